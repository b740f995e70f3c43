"""The dice of an entry, as the page draws them."""

from typing import NamedTuple

from ledger.entries import Entry
from ledger.events import Rolled
from ledger.rules.orpheus.rolls import Counted
from projections.voice import Voice


class Throw(NamedTuple):
    label: str
    sides: int
    dice: list[tuple[int, str]]
    """Each face and, in a pool that counts successes, what it was worth."""


def throws_in(entry: Entry, voice: Voice) -> list[Throw]:
    difficulties = {counted.slot: counted.difficulty for counted in entry.all(Counted)}
    return [
        Throw(
            _label(rolled, entry, voice),
            rolled.sides,
            [(face, _worth(face, difficulties.get(rolled.slot))) for face in rolled.faces],
        )
        for rolled in entry.all(Rolled)
        if rolled.faces
    ]


def _label(rolled: Rolled, entry: Entry, voice: Voice) -> str:
    """Who threw, and what for if they threw under several rules."""
    name = voice.name(rolled.subject)
    rules = {other.rule for other in entry.all(Rolled) if other.subject == rolled.subject}
    return f"{name} · {voice.rule_name(rolled.rule)}" if len(rules) > 1 else name


def _worth(face: int, difficulty: int | None) -> str:
    if difficulty is None:
        return ""
    return "cancels" if face == 1 else "succeeds" if face >= difficulty else "fails"
