"""The types of command arguments, such as a number, a character or dice faces, with
their parsers.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ledger.engine.dates import read_date
from ledger.engine.fields import ValueType, spellings
from ledger.engine.past import Past, Scope
from ledger.model import limits
from ledger.model.dice import FATE, Throw, imports_of, joined, of_kinds
from ledger.model.names import plain
from ledger.model.refusals import BadUsage, Refused
from ledger.model.rolls import RollImported

_NUMBER = re.compile(r"([-+−–—]?)([0-9]+)")
_FATE_FACES = {"+": 1, "0": 0} | dict.fromkeys("-−–", -1)


def is_number(text: str) -> bool:
    """Return whether a text is a whole number, with or without a sign."""
    return _NUMBER.fullmatch(text) is not None


def read_number(text: str) -> int:
    """Return the whole number that a text spells. Refuse any other text, or too large a number."""
    match = _NUMBER.fullmatch(text)
    if not match:
        raise BadUsage("usage.number", text=text)
    size = int(match[2].lstrip("0")[:20] or 0)
    limits.require_within("amount", size, limits.AMOUNT)
    return size if match[1] in ("", "+") else -size


def read_name(text: str, limit: str = "name", longest: int = limits.NAME_LENGTH) -> str:
    """Return a name with its spaces tidied. Refuse one that is empty or too long."""
    name = " ".join(text.split())
    if not plain(name):
        raise BadUsage("usage.empty")
    limits.require_within(limit, len(name), longest)
    return name


def read_choice(text: str, choices: Mapping[str, str]) -> str:
    """Return the word among `choices` that a text spells, in English or in French."""
    for spelling, word in spellings(choices):
        if plain(spelling) == plain(text).replace(" ", "-"):
            return word
    raise BadUsage("usage.choice", text=text, words=choices)


def read_entry(text: str) -> int:
    """Return the entry number in `12` or `#12`."""
    if not re.fullmatch(r"#?[0-9]{1,12}", text):
        raise BadUsage("usage.entry", text=text)
    return int(text.removeprefix("#"))


def read_pair(text: str) -> tuple[str, str]:
    """Split `KEY=VALUE` into its key and its value."""
    key, equals, value = text.partition("=")
    if not equals:
        raise BadUsage("usage.pair", text=text)
    return read_name(key), value.strip()


def require_amount(amount: int, least: int = 1) -> None:
    """Refuse an amount below `least`."""
    if amount < least:
        raise Refused("pool.amount", amount=amount, least=least)


def choice(choices: Mapping[str, str]) -> ValueType:
    """Return an argument type that accepts one of a fixed set of words, in English or in French."""
    return ValueType("choice", lambda text, _: read_choice(text, choices), choices)


def named(what: str) -> ValueType:
    """Return an argument type that accepts any name, which the rule then looks up itself, such as a
    score's.
    """
    return ValueType(what, lambda text, _: read_name(text))


def _read_text(text: str, _: Scope) -> str:
    if not text.strip():
        raise BadUsage("usage.empty")
    return text.strip()


def _read_faces(text: str, scope: Scope) -> Throw:
    faces = re.split(r"\s*[,;]\s*|\s+", text.strip().strip("[]()").strip())
    if all(re.fullmatch(r"[@rR][0-9]+", face) for face in faces):  # PowerShell swallows an @
        limits.require_within("dice", len(faces), limits.DICE)
        return joined([throw_of(scope.history, face[1:]) for face in faces])
    if text.startswith("@"):
        return throw_of(scope.history, text[1:])
    if (signs := "".join(faces)).strip("0") and set(signs) <= _FATE_FACES.keys():
        limits.require_within("dice", len(signs), limits.DICE)
        return Throw(faces=tuple(_FATE_FACES[sign] for sign in signs), sides=FATE)
    if not all(map(is_number, faces)):
        raise BadUsage("usage.faces", text=text)
    limits.require_within("dice", len(faces), limits.DICE)
    return Throw(faces=tuple(map(read_number, faces)))


def _read_past_entry(text: str, scope: Scope) -> int:
    return scope.history.require(read_entry(text))


def _read_award(text: str, scope: Scope) -> tuple[int, int]:
    name, _, amount = text.rpartition("=")
    if not name:
        raise BadUsage("usage.pair", text=text)
    return scope.state.find(name).id, read_number(amount)


def spell_character(key: int, scope: Scope) -> str:
    """Return the name of the character with this id. Refuse one that is not in play."""
    who = scope.state.subjects.get(key)
    if who and who.card.kind == "character" and not who.card.retired:
        return who.name
    raise Refused("name.unknown", "gone", entry=key)


def spell_list(values: Iterable[object], _: Scope) -> str:
    """Join values with commas, as they are typed in one argument."""
    return ",".join(map(str, values))


def _spell_faces(throw: Throw, scope: Scope) -> str:
    return spell_list([f"@{roll}" for roll in imports_of(throw)] or throw.faces, scope)


def _spell_award(award: tuple[int, int], scope: Scope) -> str:
    return f"{spell_character(award[0], scope)}={award[1]}"


def _read_amount(text: str, _: Scope) -> int:
    return ALL if plain(text) in ("all", "tout", "tous", "toutes") else read_number(text)


ALL = limits.AMOUNT
"""The amount that stands for all that there is."""

TEXT = ValueType("text", _read_text)
LINE = ValueType("line", _read_text)
NUMBER = ValueType("number", lambda text, _: read_number(text))
NUMBER_OR_ALL = ValueType("number", _read_amount)
DATE = ValueType("date", lambda text, scope: read_date(text, scope.in_french))
PAIR = ValueType("pair", lambda text, _: read_pair(text), spell=lambda pair, _: "=".join(pair))
FACES = ValueType("faces", _read_faces, spell=_spell_faces)
ENTRY = ValueType("entry", _read_past_entry)
ENTRIES = ValueType(
    "entries",
    lambda text, scope: tuple(_read_past_entry(part.strip(), scope) for part in text.split(",")),
    spell=spell_list,
)
AWARD = ValueType("award", _read_award, spell=_spell_award)
CHARACTER = ValueType(
    "character", lambda text, scope: scope.state.find(text).id, spell=spell_character
)
GROUP = replace(CHARACTER)
"""A character, or several: the parser then makes a command for each, or lists them all."""
LABEL = named("label")
POOL = named("pool")
STATUS = named("status")
SCORE = named("score")


def throw_of(history: Past, typed: str) -> Throw:
    """Return the dice of a roll imported from a chat log, given its number or its message id."""
    by_number = re.fullmatch(r"[0-9]{1,12}", typed)
    where = ("number", int(typed)) if by_number else ("message", typed)
    remarks = history.remarks
    for entry, event, audience in history.events(RollImported, where=where):
        if entry not in remarks.voided:
            return Throw(
                faces=tuple(face for _, face in event.roll.dice),
                origin="imported",
                source=event.number,
                secret=event.roll.secret or remarks.is_secret(entry, audience != "all"),
            ).model_copy(update=of_kinds([sides for sides, _ in event.roll.dice]))
    raise Refused("dice.unknown", roll=typed)
