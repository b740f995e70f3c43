"""The dice of an entry, as the page draws them."""

from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.games.orpheus.rolls import Counted
from ledger.model.events import Rolled
from projections.language.narrator import Narrator


class Throw(NamedTuple):
    label: str
    sides: int
    dice: list[tuple[int, str]]
    """Each face and, in a pool that counts successes, what it was worth."""


def throws_in(entry: Entry, narrator: Narrator) -> list[Throw]:
    difficulties = {counted.slot: counted.difficulty for counted in entry.all(Counted)}
    return [
        Throw(
            _label(rolled, entry, narrator),
            rolled.sides,
            [(face, _worth(face, difficulties.get(rolled.slot))) for face in rolled.faces],
        )
        for rolled in entry.all(Rolled)
        if rolled.faces
    ]


def _label(rolled: Rolled, entry: Entry, narrator: Narrator) -> str:
    """Who threw, and what for if they threw under several rules."""
    name = narrator.name(rolled.subject)
    rules = {other.rule for other in entry.all(Rolled) if other.subject == rolled.subject}
    return f"{name} · {narrator.rule_name(rolled.rule)}" if len(rules) > 1 else name


def _worth(face: int, difficulty: int | None) -> str:
    if difficulty is None:
        return ""
    return "cancels" if face == 1 else "succeeds" if face >= difficulty else "fails"
