"""Prepares an entry's dice rolls for display in an HTML page."""

from itertools import zip_longest
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.dice import die_name
from ledger.model.events import Rolled
from projections.language.catalogue import faces_shown
from projections.language.narrator import Narrator
from projections.language.teller import teller_named


class ShownDice(NamedTuple):
    """One roll, ready for a page to draw: who threw, the kind of die, and the faces."""

    label: str
    die: str
    dice: list[tuple[str, str]]
    """Each face and, where not all count alike, what it was worth."""


def shown_dice_in(entry: Entry, narrator: Narrator) -> list[ShownDice]:
    """Return each of an entry's rolls, ready for a page to draw."""
    return [
        ShownDice(_label(rolled, entry, narrator), die_name(rolled.sides), _dice(rolled, entry))
        for rolled in entry.all(Rolled)
        if rolled.faces
    ]


def _dice(rolled: Rolled, entry: Entry) -> list[tuple[str, str]]:
    worths = teller_named(rolled.rule.partition(".")[0]).worths(rolled, entry)
    return list(zip_longest(faces_shown(rolled.faces, rolled.sides), worths, fillvalue=""))


def _label(rolled: Rolled, entry: Entry, narrator: Narrator) -> str:
    """Return who threw, and under which rule if they threw under several."""
    name = narrator.name(rolled.subject)
    rules = {other.rule for other in entry.all(Rolled) if other.subject == rolled.subject}
    return f"{name} · {narrator.rule_name(rolled.rule)}" if len(rules) > 1 else name
