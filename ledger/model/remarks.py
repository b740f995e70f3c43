"""What later entries say of earlier ones: amendments, corrections, disputes and secrecy."""

import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from ledger.model.events import Event
from ledger.model.marks import Mark

DISPUTED = Mark("dispute", bool)
"""On the table, about each entry whose dispute is open."""


class Remark(Event):
    """Speaks of an earlier `entry`."""

    entry: int


class Voided(Remark):
    """It was `asked` for, or it became `impossible`, or its own entry is `gone`."""

    topic = "voided.v1"
    cause: Literal["asked", "impossible", "gone"]


class Restored(Remark):
    """The void that struck it out was taken back."""

    topic = "restored.v1"


class Replaced(Remark):
    """The entry now reads as this amendment's line."""

    topic = "replaced.v1"


class Inserted(Remark):
    """This amendment's line now stands just before the entry."""

    topic = "inserted.v1"


class Affected(Remark):
    """An amendment gave the entry another result, and the GM accepted it."""

    topic = "affected.v1"


class Corrected(Remark):
    topic = "corrected.v1"


class DisputeOpened(Remark):
    topic = "dispute-opened.v1"
    text: str


class DisputeSettled(Remark):
    topic = "dispute-settled.v1"
    verdict: Literal["stands", "overturned"]


class Revealed(Remark):
    topic = "revealed.v1"


class Hidden(Remark):
    topic = "hidden.v1"


Amending = Voided | Replaced | Inserted
Tying = Voided | Affected | Restored | Inserted
"""In a public entry, these would tie a secret one to whatever is amended."""
Rank = tuple[int, ...]
"""Sorts entries as the story has them."""
_ITSELF = sys.maxsize


class Remarks:
    """The remarks of a campaign, each with the number of the entry that made it."""

    def __init__(self, remarks: Iterable[tuple[int, Remark]]) -> None:
        self.all = list(remarks)
        voids = [(by, remark) for by, remark in self.all if isinstance(remark, Voided)]
        struck = {(by, void.entry) for by, void in voids}
        undone: set[int] = set()
        for by, void in reversed(voids):  # a void that is itself voided undoes nothing
            if void.cause == "asked" and by not in undone:
                undone.add(void.entry)
        # Voiding an amendment brings back what it had swept away.
        self.voided = {void.entry: by for by, void in voids if by not in undone}
        self.on: dict[int, list[tuple[int, Remark]]] = defaultdict(list)
        """The remarks that still stand, by the entry that they speak of."""
        self.inserted: dict[int, list[int]] = defaultdict(list)
        self.replaced: dict[int, list[int]] = defaultdict(list)
        self.targets: dict[int, int] = {}
        """For each `amend` and `insert`, its entry."""
        self.amendments = {by for by, remark in self.all if isinstance(remark, Amending)}
        self.secrecy: dict[int, bool] = {}
        """Whether each entry that was hidden or revealed is secret now."""
        for by, remark in self.all:
            if isinstance(remark, Replaced | Inserted):
                self.targets[by] = remark.entry
            if isinstance(remark, Inserted):
                self.inserted[remark.entry].append(by)
            lapsed = by in undone or (
                by in self.voided and not isinstance(remark, Voided | Affected)
            )
            # An entry that was voided with `--hide` comes back as a secret.
            if lapsed and not (isinstance(remark, Hidden) and (by, remark.entry) in struck):
                continue
            self.on[remark.entry].append((by, remark))
            if isinstance(remark, Replaced):
                self.replaced[remark.entry].append(by)
            elif isinstance(remark, Hidden | Revealed):
                self.secrecy[remark.entry] = isinstance(remark, Hidden)

    def is_secret(self, number: int, entered_secret: bool) -> bool:
        return self.secrecy.get(number, entered_secret)

    def place_of(self, number: int) -> int:
        """The ordinary entry at which an amendment acts."""
        while number in self.targets:
            number = self.targets[number]
        return number

    def slot_of(self, number: int) -> int:
        """The entry whose line an `amend` gives. Any other entry speaks for itself."""
        target = self.targets.get(number)
        return number if target is None or number in self.inserted.get(target, ()) else target

    def versions(self, number: int) -> list[int]:
        """An entry, then the standing amendments that gave it another line."""
        return [number, *self.replaced.get(number, ())]

    def rank(self, number: int) -> Rank:
        """An inserted line comes before its entry, and after those inserted there earlier."""
        path = [self.slot_of(number), _ITSELF]
        while path[0] in self.targets:
            path.insert(0, self.targets[path[0]])
        return tuple(path)

    def speaking_of(self, entries: Iterable[int]) -> set[int]:
        """These entries, and the later ones that would give them away."""
        found = set(entries)
        for by, remark in self.all:
            if remark.entry in found and not isinstance(remark, Hidden):
                found.add(by)
        return found

    def until(self, last: int) -> "Remarks":
        """As they stood after entry `last`."""
        kept = bisect_right(self.all, last, key=lambda pair: pair[0])
        return self if kept == len(self.all) else Remarks(self.all[:kept])


def typed_rank(number: int) -> Rank:
    """Where an entry was typed, even if its line stands earlier."""
    return number, _ITSELF
