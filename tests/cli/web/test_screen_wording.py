"""No form, refusal, advice or report shows an option or a command's name in the browser."""

import re
from html import unescape
from string import Formatter

import pytest

from cli.terminal.directory import LISTED
from cli.web.common.pages import words_in
from ledger.engine.registry import GAMES, RULE_SETS, commands_of
from projections.assist.actions import name_of
from projections.language.catalogue import LANGUAGES, Words, files_of, section
from projections.language.manual import topics_in
from tests.cli.web.clients import ANA, CAST, GM, ok

TERMINAL_ONLY = re.compile(
    r"""
    help\.(?!option\.) | help.*\.example | demo\. | step\..*\.line | screen\. | cues- | html\.
    | prompt\.(?!duplicate|takeover) | export\.secrets\.(players|gm) | story\.replay\.secrets
    | damage\.salvage\.next | rolls\.import\.next | \w+\.(next\.|first-character)
    | book\.receipt-check
    | refused\.(or-else-|any-file|usage\.(playing|whatif|preset))
    | refused\.file\.(which|scheme|url|rejected|unreachable|missing_server|extra)
    | refused\.export\.(exists|terminal|pipe|hidden|picture)
    """,
    re.VERBOSE,
)
"""Messages that no page shows. The exported page and book are the same from any front end."""
ABOUT_TYPED_LINES = ("web.files.private-hint", "web.files.hidden-name-hint")
"""They say what to write in a session file, which is made of lines."""
LINES_WITH_A_LABEL = re.compile(r"ardeur\.spells\.(still|ended|annulled|by-amendment)")
"""`Zoé: hors-jeu since…` speaks of the status, and not of the command."""


def syntax_in(text, lang):
    """The options, commands and placeholders in some text, found without the product's help."""
    topics = [*topics_in(*RULE_SETS), *LISTED]
    names = "|".join(sorted({topic.name(Words(lang)) for topic in topics}, key=len, reverse=True))
    patterns = (
        r"(?<![\w-])(--[a-z{]|-[a-z] )\S*",
        r"(?<!\.)\bgreffier [a-z]+",
        r"\b(NAME|NOM|TEXTE?|FILE|FICHIER|ENTRY|ENTRÉE|REASON|MOTIF|LINE|LIGNE)\b",
        rf": ({names})( [^\n]*[^.?\n])?$",
        rf"\b({names}) \{{\w+:q\}}",
        r"\b(character (add|set)|personnage (ajouter|modifier)|(combat|scene|seance) debut)\b",
        r"\b(depenser|reveler|etat|regles|seances|declarer|reagir|heroique|verifier)\b",
        r"\b(with|avec) (react|rebuild|reconstruire|verify|episode (end|fin))\b",
        r"\w+-max\b|once-per-round|heroic-(timing|defence|doubled)|une-fois-par-tour",
    )
    return [found[0] for each in patterns for found in re.finditer(each, text, re.MULTILINE)]


def keys_of(lang):
    return [key for path in files_of(lang) for key in section(lang, path.stem)]


def template(words, key):
    return words._text(key)


def shown_in(html):
    """What a person reads or hears of some HTML, but for the line that it would record."""
    html = re.sub(r'<p class="line">.*?</p>', "", html, flags=re.DOTALL)
    hints = re.findall(r'(?:title|placeholder|aria-label)="([^"]*)"', html)
    return unescape("\n".join([re.sub(r"\s*<[^>]*>\s*", "\n", html), *hints]))


def form_text(gm, **values):
    regions = ok(gm.post("form", **values)).json()["regions"]
    return shown_in("".join(html for parts in regions.values() for _, _, html in parts))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_message_has_an_option_or_a_command(lang):
    shown = [key for key in keys_of(lang) if not TERMINAL_ONLY.match(key)]
    shown = [k for k in shown if k not in ABOUT_TYPED_LINES and not LINES_WITH_A_LABEL.match(k)]
    assert sum(bool(syntax_in(template(Words(lang), key), lang)) for key in shown) > 150
    found = {key: syntax_in(template(words_in(lang), key), lang) for key in shown}
    assert {key: syntax for key, syntax in found.items() if syntax} == {}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_sentences_of_the_story_are_not_taken_for_commands(lang):
    told = [key for key in keys_of(lang) if re.search(r"(^|\.)(event|spells)\.|^tale", key)]
    changed = [key for key in told if template(words_in(lang), key) != template(Words(lang), key)]
    assert sorted(changed) == [
        "ardeur.spells.next",
        "drama.event.combat-score-doubted",
        "drama.event.combat-score-faced_floor",
        "drama.event.life-unknown",
        "event.sheet-was_signed",
        "orpheus.event.found-empty_levels",
        "orpheus.event.level-doubted",
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_wording_for_the_browser_replaces_a_message_and_needs_no_other_fact(lang):
    def facts(text):
        return {field for _, field, _, _ in Formatter().parse(text) if field}

    for key, text in section(lang, "screen").items():
        if found := re.fullmatch(r"screen\.(?:instead|advice)\.(.*)", key):
            assert facts(text) <= facts(template(Words(lang), found[1])), key


@pytest.mark.parametrize("game", GAMES)
def test_no_form_has_an_option_or_a_command_blank_or_sent_blank(shell, serve, game):
    shell.campaign(game, "character add Ana", "character add Ben")
    gm, found = GM(serve()), {}
    for lang in LANGUAGES:
        for command in (*commands_of(game), *commands_of("table" if game == "drama" else game)):
            values = {"command": name_of(command), "actor": ANA}
            text = form_text(gm.speaking(lang), **values)
            if "still to give" in text.lower() or "reste à" in text.lower():
                text += shown_in(gm.post("do", **values).json()["said"])
            found[lang, command.verb] = syntax_in(text, lang)
    assert {form: syntax for form, syntax in found.items() if syntax} == {}


@pytest.mark.parametrize(
    ("game", "lang", "values", "said"),
    [
        ("ardeur", "en", {"vs": "3", "against": "Ben"}, "either “Difficulty” or “Against”"),
        ("ardeur", "fr", {"vs": "3", "against": "Ben"}, "soit «\xa0Difficulté\xa0», soit «\xa0Con"),
        ("orpheus", "en", {"terms": "7", "dice": "3"}, "“Dice” needs 7 d10"),
        ("free", "fr", {"what": "d6", "vs": "1", "under": "2"}, "soit «\xa0Réussit à partir de"),
    ],
)
def test_a_refusal_names_the_fields_of_its_form(shell, serve, game, lang, values, said):
    shell.campaign(game, "character add Ana", "character add Ben")
    gm = GM(serve()).speaking(lang)
    values = {"command": f"{game}.{'act' if game == 'ardeur' else 'roll'}", "actor": ANA, **values}
    for text in (form_text(gm, **values), shown_in(gm.post("do", **values).json()["said"])):
        assert said in text and not syntax_in(text, lang)


def test_a_command_that_a_refusal_advises_is_a_button(shell, serve):
    shell.campaign("drama", *CAST)
    answer = GM(serve()).post("form", command="drama.fury", actor=ANA).json()
    outlook = str(answer["regions"]["panel-outlook"])
    assert "Start one with “Start a combat”." in outlook
    assert 'data-form="command=table.combat+start">Start a combat<' in outlook


def test_a_users_text_is_left_as_it_is(shell, serve):
    shell.campaign("drama", *CAST)
    text = "Use --dice with: combat start"
    assert text in GM(serve()).post("do", command="table.note", text=text).json()["said"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_page_has_an_option_a_command_or_a_house_rules_key(shell, serve, lang):
    shell.campaign("drama", *CAST, "rule once-per-round on", "hurt Ana 3")
    gm = GM(serve()).speaking(lang)
    for page in ("play", "cast", "history?q=zebra", "disputes", "audit", "rolls", "files"):
        text = shown_in(ok(gm.get(page)).text)
        assert syntax_in(text, lang) == [], page
        assert not re.search("once-per-round|une-fois-par-tour", text), page
    assert not re.search("once-per|une-fois", form_text(gm, command="table.rule"))
