"""With `--lang fr` or a French locale, everything that Greffier says is French."""

import re

import pytest

from cli.terminal.directory import LISTINGS
from ledger.engine.registry import GAMES, RULE_SETS, commands_of
from projections.language.catalogue import section
from tests.support import ROOT

ENGLISH = re.compile(
    r"\b(the|and|of|is|with|not|no|such|error|missing|try|entry|file|why|dice|against|players"
    r"|spend|spent|undo|debt|damage|level|tool|weakness|botch|heroic|down|dead|vitality|willpower"
    r"|french|english)\b",
    re.IGNORECASE,
)
RULE_ID = re.compile(r"\([a-z-]+\.[a-z.-]+\)|postgresql://\S+|--file\b")
CAST = (
    "personnage ajouter Alex drama=2 Force=3",
    "personnage ajouter Kate --jeu orpheus vitalite=3 niveau=2",
    "personnage ajouter Zoé --jeu ardeur ardeur=1 outil:Épée=2 trait:Épée=1",
)


def english_in(text):
    return ENGLISH.findall(RULE_ID.sub("", text))


@pytest.fixture
def french(shell, monkeypatch):
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    shell.campaign("drama", *CAST)
    return shell


@pytest.mark.parametrize(
    ("settings", "words", "in_french"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "", True),
        ({"LANG": "en_GB", "LC_MESSAGES": "fr_BE"}, "", True),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "", False),
        ({"LC_ALL": "en_US", "GREFFIER_LANG": "fr"}, "", True),
        ({}, "--lang fr", True),
        ({}, "--langue=Français", True),
        ({"LANG": "fr_FR"}, "--lang en", False),
    ],
)
def test_the_option_then_the_locale_choose_the_language(
    shell, monkeypatch, settings, words, in_french
):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert shell(f"status {words}", code=1).err.startswith("Erreur" if in_french else "Error")


def test_a_mistake_in_the_settings_is_still_refused_in_the_language_asked(shell):
    assert shell("--lang fr status -f", code=2).err.startswith("Erreur")


def test_all_help_is_french(french):
    writing = [f"{c.game} {c.verb}" for rule_set in RULE_SETS for c in commands_of(rule_set)]
    for topic in ("", *GAMES, *LISTINGS, *(name.removeprefix("table ") for name in writing)):
        assert not english_in(french(f"aide {topic}").out), topic


@pytest.mark.quick_cases(7)
@pytest.mark.parametrize(
    "line",
    [
        # click's own errors
        *("litige voir", "etat --a", "etat --joueurs=3", "etat --joueur", "etat a b", "journal -x"),
        *("exporter docx", "creer autre.greffier", "journal --derniers -1", "--lang de", "etat -f"),
        # those that name a command, an option or a word of a game
        *("sence fin", "amender 2 annuler", "jet Kate Force", "orpheus puiser Kate 1"),
        *("depenser Alex truc 1", "depenser Kate truc 1", "depenser Alex d 1"),
        *("attendre Alex dette 3", "depenser Kate niveau 1", "perso modifier Alex dette=2"),
        *("regle truc 3", "regle echec-critique x", "corriger 2 Alex --poser x --pourquoi y"),
        *("perso modifier Zoé outl:Arc=1", "ardeur agir Zoé Épée --diff 3", "ardeur agir Zoé 1"),
        *("jet Alex Force --des 1,2", "enregistrer absent.txt"),
    ],
)
def test_a_refusal_is_french_down_to_the_words_that_it_suggests(french, line):
    refusal = french(line, code=None)
    assert refusal.code and refusal.err.startswith(("Erreur : ", "Refusé : "))
    assert not english_in(refusal.err)


def test_a_suggestion_is_given_once_whatever_its_spellings(shell):
    shell.campaign("drama", *CAST)
    assert ": drama, debt, damage\n" in shell("spend Alex x 1", code=1).err


def test_a_name_of_the_gms_is_never_translated(french):
    french("personnage ajouter Tool")
    assert "Tool" in french("depenser Toll drama 1", code=1).err


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("line", ["etat Kate", "regles", "journal", "audit", "exporter md"])
def test_reading_is_french(french, line):
    french("record -", stdin="roll Alex Force --heroic --dice 3\ndie Alex\nrevive Alex now")
    assert not english_in(french(line).out)


def test_the_french_catalogue_has_french_typography():
    for path in (ROOT / "projections").rglob("fr/*.toml"):
        for key, text in section("fr", path.stem).items():
            prose = re.sub(r"\{[^}]*\}", "x", text)
            assert not re.search(r"\w'\w|[“”]|\w[;!?](\s|$)|\w: ", prose), key
