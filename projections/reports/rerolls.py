"""Finds the dice that were thrown again: by an amendment, or after their roll was voided."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import Rolled, Summed
from ledger.model.remarks import Replaced, Voided
from projections.audience.covers import CHANGING
from projections.audience.view import View
from projections.language.catalogue import faces_shown
from projections.language.narrator import Narrator

_FURTHEST = 300
"""A character's next entry is looked for this far after a roll, which is a long evening."""
_NOT_OF_THE_ACTION = {"line", "read_as", "why", "by", "secret", "whisper"}


class Reroll(NamedTuple):
    """The entries that hold the two throws of one roll. The second may have no dice left."""

    first: Entry
    second: Entry

    def told(self, narrator: Narrator) -> str:
        """Say who threw again, and give both throws."""
        first, second = (
            ", ".join(f for roll in entry.all(Rolled) for f in faces_shown(roll.faces, roll.sides))
            for entry in self
        )
        name = narrator.name(self.first.all(Rolled)[0].subject)
        numbers = {"entry": self.first.number, "again": self.second.number}
        key = "verdict.reroll" if second else "verdict.unrolled"
        return narrator.words(key, name=name, first=first, second=second, **numbers)


def rerolls_in(change: Entry, view: View) -> Iterator[Reroll]:
    """Yield the rerolls that an amendment made, where the reader may see both throws."""
    for replaced in change.all(Replaced):
        voided, number = view.remarks.voided, change.number
        remarks = view.remarks.all_on(replaced.entry, number)
        amendments = [by for by, remark in remarks if isinstance(remark, Replaced)]
        standing = [by for by in amendments if voided.get(by, number) >= number]
        earlier = view.find_entry(max(standing, default=replaced.entry))
        if earlier and not _keeps_faces(earlier, change):
            yield Reroll(earlier, change)
    for void in change.all(Voided):
        roll = view.find_entry(void.entry) if void.cause == "asked" else None
        if roll and (reroll := _after_void(roll, view)):
            yield reroll


def reroll_ending_in(entry: Entry, view: View) -> Reroll | None:
    """Return the reroll of which this entry is the second throw, if the first was voided."""
    if not entry.all(Rolled):
        return None
    earlier = range(entry.number - 1, entry.number - 1 - _FURTHEST, -1)
    voided = view.entries_among(n for n in earlier if n in view.remarks.voided)
    subject = entry.all(Rolled)[0].subject
    own = (roll for roll in voided if subject in [each.subject for each in roll.all(Rolled)[:1]])
    reroll = next((_after_void(roll, view) for roll in own), None)
    return reroll if reroll and reroll.second.number == entry.number else None


def _after_void(roll: Entry, view: View) -> Reroll | None:
    """Return the reroll of a voided entry, if its character next did the same with other dice."""
    if roll.all(Rolled) and not _is_a_change(roll):
        again = _next_of(roll.all(Rolled)[0].subject, roll, view)
        if again and _action_of(again) == _action_of(roll) and _other_faces(roll, again):
            return Reroll(roll, again)
    return None


def _is_a_change(entry: Entry) -> bool:
    return any(isinstance(event, CHANGING) for event in entry.events)


def _next_of(subject: int, roll: Entry, view: View) -> Entry | None:
    """Return the next entry of play in which a character acts, as the reader sees it."""
    for entry in islice(view.entries(roll.number + 1), _FURTHEST):
        if entry.verb != "secret" and not _is_a_change(entry):
            named = (key for event in entry.all(Rolled) or entry.events for key in event.subjects())
            if next(named, None) == subject:
                return entry
    return None


def _action_of(entry: Entry) -> object:
    """Return what is equal for two entries of the same command, whatever their dice.

    Players have no commands, so theirs are compared by the verb and the terms of the first sum.
    """
    if command := entry.command:
        thrown = {slot.replace("-", "_") for slot in command.throws()}
        values = vars(command).items()
        skipped = _NOT_OF_THE_ACTION | thrown
        return entry.verb, {k: v for k, v in values if k not in skipped and v is not None}
    summed = (term for each in entry.all(Summed)[:1] for term in each.terms if not term.sides)
    terms = [term.name if term.origin == "dice" else term for term in summed]  # as in `2d6`
    return entry.verb, terms, [(roll.slot, roll.sides) for roll in entry.all(Rolled)[:1]]


def _other_faces(one: Entry, other: Entry) -> bool:
    """Return whether a die that both entries threw shows another face."""
    before, after = _faces_by_slot(one), _faces_by_slot(other)
    pairs = (
        pair for slot in before for pair in zip(before[slot], after.get(slot, ()), strict=False)
    )
    return any(was != now for was, now in pairs)


def _keeps_faces(earlier: Entry, amendment: Entry) -> bool:
    """Return whether an amendment has every die of the earlier entry, with the same face."""
    count = [sum(len(roll.faces) for roll in each.all(Rolled)) for each in (earlier, amendment)]
    return count[0] <= count[1] and not _other_faces(earlier, amendment)


def _faces_by_slot(entry: Entry) -> dict[str, list[int]]:
    faces: dict[str, list[int]] = {}
    for roll in entry.all(Rolled):
        faces.setdefault(roll.slot, []).extend(roll.faces)
    return faces
