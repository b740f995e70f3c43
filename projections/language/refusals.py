"""Builds the error message for a refused command: what went wrong, then what to do next."""

from collections.abc import Mapping, Sequence
from typing import Any

from ledger.engine.registry import game_named
from ledger.games.common.payments import Pay
from ledger.model.refusals import Refused
from ledger.notation.forms import form_of, share_out
from ledger.notation.tokens import join, split
from projections.language import manual
from projections.language.blocks import Line, NextStep
from projections.language.catalogue import Words, scoped
from projections.language.safe_text import inert
from projections.language.spelling import respelt, respelt_once
from projections.language.steps import suggest

_LONGEST_QUOTE = 120
_FLAGS = {
    **{
        f"refused.pool.short{case}": [NextStep("as-played", "", {"as_played": "on"})]
        for case in ("", "_floor", "_table")
    },
    "refused.void.depends": [NextStep("accept", "", {"accept": "on"})],
}
"""The refusals that one more option on the same line overcomes."""


def describe(refusal: Refused, words: Words) -> str:
    """Return the full error message for a refused command: its cause, then lines of advice."""
    return "\n".join(lines_of(refusal, words))


def cause(refusal: Refused, words: Words) -> str:
    """Return the first line of a refused command's error message, which says what went wrong."""
    return lines_of(refusal, words)[0]


def lines_of(refusal: Refused, words: Words) -> list[str]:
    """Return a refused command's error message as lines of text: the cause, then the advice."""
    return [line.text for line in explain(refusal, words)]


def explain(refusal: Refused, words: Words) -> list[Line]:
    """Return a refused command's error message as `Line` blocks: the cause, then the advice.

    A line that suggests a command also carries it as data, so that a page can show a button.
    """
    facts = _spelt(refusal.facts, words) | _game_words(refusal, words)
    facts.setdefault("file", words("refused.any-file"))
    key = key_of(refusal)
    steps = [_payment(facts["payment"])] if "payment" in facts else _FLAGS.get(key, [])
    lines = suggest(steps, key, words, **facts)
    if creation := _creation(facts, words):  # in place of the usual advice, such as to add a PC
        lines = (lines if refusal.case else lines[:1]) + creation
    if "amended" in facts:
        located = words("refused.amended", entry=facts["amended"], cause=lines[0].text)
        lines[0] = lines[0]._replace(text=located)
    if facts.get("overridable"):
        lines.append(Line(words("refused.overridable")))
    if "example" in facts and "form" not in facts:
        lines.append(Line(words("refused.example", example=facts["example"])))
    if words.has(other := f"refused.or-else-{facts.get('listed')}"):
        lines.append(Line(words(other)))
    return lines


def key_of(refusal: Refused) -> str:
    """Return the catalogue's key for a refusal's message."""
    return scoped("refused", refusal.rule) + (f"_{refusal.case}" if refusal.case else "")


def _payment(arguments: Sequence[str]) -> NextStep:
    """Return the step that records the payment which these words, after `pay`, describe."""
    given = share_out(form_of(Pay), arguments).items()
    return NextStep("pay", "table.pay", {field: texts[0] or "on" for field, (_, texts) in given})


def _creation(facts: Mapping[str, Any], words: Words) -> list[Line]:
    """Return the advice to add the NPC or the pool that a line named, if the refusal offers it."""
    if arguments := facts.get("new_npc"):  # `NAME`, or `NAME --system GAME`
        name, *option = split(arguments)
        values = {"name": name, "npc": "on", "system": option[-1] if option else None}
        step = NextStep("new-npc", "table.character add", values)
        return suggest([step], "refused.new-npc", words, arguments=arguments)
    if "new_pool" in facts:
        step = NextStep("new-pool", "table.pool add", {"name": facts["new_pool"]})
        return suggest([step], "refused.new-pool", words)
    return []


def excerpt(text: str) -> str:
    """Return a user's text made safe to quote in a message, and cut short if it is long."""
    return inert(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…")


def _game_words(refusal: Refused, words: Words) -> dict[str, Any]:
    """Translate the facts that are a game's words, which the ledger gives as ids or spellings."""
    given: Mapping[str, Any] = refusal.facts
    facts: dict[str, Any] = {}
    if "because" in given:
        facts["because"] = cause(given["because"], words)
    if "column" in given:
        first, second = divmod(given["column"] - 1, 26)  # as a spreadsheet does: A to Z, then AA
        facts["column"] = (chr(64 + first) if 1 <= first <= 26 else "") + chr(65 + second)
    if "pool" in given:
        is_own = "of_game" in given and given["pool"] not in game_named(given["of_game"]).pools
        pool = given["pool"]
        facts["pool_word"] = join([pool]) if is_own else respelt(pool, "pool", words)
    if "setting" in given:
        facts["setting"] = respelt(given["setting"], "house-rule", words)
    what = "key" if refusal.rule == "usage.key" else given.get("what")
    if what and "choices" in given:
        facts["choices"] = respelt_once(given["choices"], what, words)
    if refusal.rule == "void.line" and "verb" in given:
        facts["verb"] = manual.verb_spelling("table", given["verb"], words)
    return facts


def _spelt(given: Mapping[str, Any], words: Words) -> dict[str, Any]:
    """Return the facts, with commands, options and values as the reader would type them."""
    facts: dict[str, Any] = {
        key: inert(fact) if isinstance(fact, str) else fact for key, fact in given.items()
    }
    if "payment" in facts:
        facts["arguments"] = inert(join(facts["payment"]))
    if "text" in facts:
        facts["text"] = excerpt(facts["text"])
    if "volumes" in facts:
        facts["options"] = [_volume_options(volume, words) for volume in facts["volumes"]]
    if "words" in facts:
        facts["choices"] = [words.spelling(*choice) for choice in facts["words"].items()]
    if "command" in facts:
        options = form_of(facts["command"]).by_name
        if "choices" in facts and all(str(choice)[:2] == "--" for choice in facts["choices"]):
            names = (manual.name_of(options[choice[2:]], words) for choice in facts["choices"])
            facts["choices"] = list(dict.fromkeys(f"--{name}" for name in names))
        facts["example"] = manual.topic_of(facts["command"]).example(words)
    if not isinstance(facts.get("parameter", ""), str):
        facts["parameter"] = manual.spelt(facts["parameter"], words)
    if words.lang != "en":
        for key in facts.keys() & {"option", "one", "other"}:
            facts[key] = manual.option_spelling(facts[key], words)
    if "verbs" in facts:
        facts["verbs"] = [manual.verb_spelling(facts["system"], v, words) for v in facts["verbs"]]
        facts["verb"] = manual.verb_spelling(facts["game"], facts["verb"], words)
    return facts


def _volume_options(volume: tuple[int, int, bool], words: Words) -> str:
    """Return the options that export one volume of a book."""
    first, last, brief = volume
    sessions = first if first == last else f"{first}..{last}"
    return words(f"book.volume{'_brief' if brief else ''}", sessions=sessions)
