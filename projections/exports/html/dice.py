"""The dice of an entry, as the page draws them."""

from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import Rolled
from projections.language.narrator import Narrator
from projections.language.teller import teller_named


class Handful(NamedTuple):
    label: str
    sides: int
    dice: list[tuple[int, str]]
    """Each face and, in a pool that counts successes, what it was worth."""


def handfuls_in(entry: Entry, narrator: Narrator) -> list[Handful]:
    return [
        Handful(
            _label(rolled, entry, narrator),
            rolled.sides,
            [
                (face, teller_named(rolled.rule.partition(".")[0]).worth(face, rolled, entry))
                for face in rolled.faces
            ],
        )
        for rolled in entry.all(Rolled)
        if rolled.faces
    ]


def _label(rolled: Rolled, entry: Entry, narrator: Narrator) -> str:
    """Who threw, and what for if they threw under several rules."""
    name = narrator.name(rolled.subject)
    rules = {other.rule for other in entry.all(Rolled) if other.subject == rolled.subject}
    return f"{name} · {narrator.rule_name(rolled.rule)}" if len(rules) > 1 else name
