"""The index of the remarks: which entries are void, amended or secret, and their order in play."""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import takewhile

from ledger.model.remarks import (
    Affected,
    Amending,
    Concealing,
    Hidden,
    Inserted,
    Remark,
    Replaced,
    Revealed,
    RevealedTo,
    Starred,
    Voided,
)

Rank = tuple[int, ...]
"""A sort key that puts entries in the order of play, with inserted lines where they belong."""
_ITSELF = sys.maxsize


class Remarks:
    """An index of all that entries say about earlier ones: which are void, amended, hidden or
    revealed.

    Each remark comes with the number of the entry that made it.
    """

    def __init__(self, remarks: Iterable[tuple[int, Remark]]) -> None:
        self.all = list(remarks)
        voids = [(by, r.entry, r.cause) for by, r in self.all if isinstance(r, Voided)]
        struck = {(by, entry) for by, entry, _ in voids}
        self.voided, undone = voided_by(voids)
        """Each entry that is void, with the amendment that voided it."""
        self.on: dict[int, list[tuple[int, Remark]]] = {}
        """The remarks that still stand, by the entry that they speak of."""
        self.inserted: dict[int, list[int]] = {}
        self.replaced: dict[int, list[int]] = {}
        self.targets: dict[int, int] = {}
        """For each `amend` and `insert`, the entry that it replaces or goes before."""
        self.amendments = {by for by, remark in self.all if isinstance(remark, Amending)}
        self.secrecy: dict[int, bool] = {}
        """Whether each entry that was hidden or revealed is secret now."""
        self.changed: set[int] = set()
        """The entries that were ever voided, reworded or given another result."""
        self._stars: dict[int, bool] = {}
        self._speakers: set[int] = set()
        self._earlier: Remarks | None = None
        for by, remark in self.all:
            lapsed = by in undone or (
                by in self.voided and not isinstance(remark, Voided | Affected)
            )
            # An entry that was voided with `--hide` comes back as a secret.
            stays_hidden = isinstance(remark, Concealing) and (by, remark.entry) in struck
            self._take(by, remark, stands=stays_hidden or not lapsed)

    def _take(self, by: int, remark: Remark, stands: bool) -> None:
        """Add one remark to the indexes.

        Each list is replaced, as it may be shared with the remarks that these extend.
        """
        entry = remark.entry
        self._speakers.add(by)
        if isinstance(remark, Replaced | Inserted):
            self.targets[by] = entry
        if isinstance(remark, Inserted):
            self.inserted[entry] = [*self.inserted.get(entry, ()), by]
        if isinstance(remark, Voided | Replaced | Affected):
            self.changed.add(entry)
        if stands and isinstance(remark, Starred):
            self._stars[entry] = remark.starred
        elif stands:
            self.on[entry] = [*self.on.get(entry, ()), (by, remark)]
            if isinstance(remark, Replaced):
                self.replaced[entry] = [*self.replaced.get(entry, ()), by]
            elif isinstance(remark, Hidden | Revealed):
                self.secrecy[entry] = isinstance(remark, Hidden)

    def extended(self, new: Sequence[tuple[int, Remark]]) -> "Remarks":
        """Return a new index that also has some later events about earlier entries.

        All is worked out again only when a remark's own entry is voided.
        """
        voided = {remark.entry for _, remark in new if isinstance(remark, Voided)}
        if voided & self._speakers or voided & {by for by, _ in new}:
            return Remarks([*self.all, *new])
        if not new:
            return self
        later = copy(self)
        later._earlier = None
        vars(later).update({name: copy(held) for name, held in vars(later).items()})
        for by, remark in new:
            later.all.append((by, remark))
            later._take(by, remark, stands=True)
            if isinstance(remark, Amending):
                later.amendments.add(by)
            if isinstance(remark, Voided):
                later.voided[remark.entry] = by
        return later

    def is_secret(self, number: int, entered_secret: bool) -> bool:
        """Return whether an entry is secret now, given whether it was entered as secret."""
        return self.secrecy.get(number, entered_secret)

    def whispered_to(self, number: int, at_first: Iterable[int]) -> frozenset[int]:
        """Return the PCs to whom an entry is whispered now, given those that it was entered for."""
        readers = set(at_first)
        for _, remark in self.on.get(number, ()):
            if isinstance(remark, Concealing):
                readers.clear()
            elif isinstance(remark, RevealedTo):
                readers.add(remark.subject)
        return frozenset(readers)

    def is_starred(self, number: int) -> bool:
        """Return whether an entry is marked as worth retelling."""
        return self._stars.get(number, False)

    def place_of(self, number: int) -> int:
        """Return the entry at whose position an `amend` or an `insert` takes effect.

        For any other entry, that is itself.
        """
        while number in self.targets:
            number = self.targets[number]
        return number

    def reach(self, number: int) -> int:
        """Return the earliest entry that would be affected if this one were amended
        or cancelled.
        """
        struck = [remark.entry for remark in self._made_by(number) if isinstance(remark, Voided)]
        return min([self.place_of(number), *map(self.reach, struck)])

    def disturb(self, place: int, since: int) -> bool:
        """Return whether an amendment later than entry `since` changes anything before entry
        `place`.
        """
        later = (remark for _, remark in self._from(since + 1) if isinstance(remark, Amending))
        return any(self.reach(remark.entry) < place for remark in later)

    def all_on(self, entry: int, before: int) -> list[tuple[int, Remark]]:
        """Return the remarks on an entry that came before entry `before`, standing or not."""
        between = takewhile(lambda pair: pair[0] < before, self._from(entry))
        return [(by, remark) for by, remark in between if remark.entry == entry]

    def hidden_or_revealed_since(self, last: int) -> set[int]:
        """Return the entries whose secrecy may have changed after entry `last`."""
        found, pending = set[int](), [remark for _, remark in self._from(last + 1)]
        for remark in pending:
            if isinstance(remark, Concealing | Revealed | RevealedTo):
                found.add(remark.entry)
            elif isinstance(remark, Voided):  # it may take back a `hide`, or bring one back
                pending += self._made_by(remark.entry)
        return found

    def _made_by(self, number: int) -> list[Remark]:
        return [r for _, r in takewhile(lambda pair: pair[0] == number, self._from(number))]

    def _from(self, by: int) -> Iterator[tuple[int, Remark]]:
        first = bisect_left(self.all, by, key=lambda pair: pair[0])
        return map(self.all.__getitem__, range(first, len(self.all)))

    def slot_of(self, number: int) -> int:
        """Return the entry whose command is replaced, if entry `number` is an `amend`.

        For any other entry, return its own number.
        """
        target = self.targets.get(number)
        return number if target is None or number in self.inserted.get(target, ()) else target

    def versions(self, number: int) -> list[int]:
        """Return an entry's number, then the numbers of the `amend` entries that replaced its
        command and still count.
        """
        return [number, *self.replaced.get(number, ())]

    def superseded(self) -> set[int]:
        """Return the entries whose line no longer counts: they were voided, or amended since."""
        superseded = set(self.voided)
        for entry, amendments in self.replaced.items():
            versions = [entry, *(by for by in amendments if by not in self.voided)]
            superseded.update(versions if entry in self.voided else versions[:-1])
        return superseded

    def rank(self, number: int) -> Rank:
        """Return a key that sorts entries in the order of play, with inserted commands where they
        belong.

        An inserted command comes before its target entry, and after those inserted there earlier.
        """
        if number not in self.targets:
            return typed_rank(number)
        path = [self.slot_of(number), _ITSELF]
        while path[0] in self.targets:
            path.insert(0, self.targets[path[0]])
        return tuple(path)

    def speaking_of(self, entries: Iterable[int]) -> set[int]:
        """Return these entries, and the later ones that refer to them and so would give
        them away.
        """
        found = set(entries)
        for by, remark in self._from(min(found, default=0)):
            if remark.entry in found and not isinstance(remark, Concealing):
                found.add(by)
        return found

    def until(self, last: int) -> "Remarks":
        """Return this index of amendments, disputes and secrecy as it was just after
        entry `last`.
        """
        kept = bisect_right(self.all, last, key=lambda pair: pair[0])
        if kept == len(self.all):
            return self
        if (earlier := self._earlier) is None or len(earlier.all) > kept:
            earlier = Remarks(self.all[:kept])
        self._earlier = earlier.extended(self.all[len(earlier.all) : kept])  # an audit walks on
        return self._earlier


def voided_by(voids: Sequence[tuple[int, int, str]]) -> tuple[dict[int, int], set[int]]:
    """Work out which entries are cancelled, given that a cancellation can itself be cancelled.

    Each of `voids` is (cancelling entry, cancelled entry, cause). Return a mapping from each
    cancelled entry to the one that cancelled it, and the set of those that the GM cancelled on
    purpose.
    """
    undone: set[int] = set()
    for by, entry, cause in reversed(voids):
        if cause == "asked" and by not in undone:
            undone.add(entry)
    return {entry: by for by, entry, _ in voids if by not in undone}, undone


def typed_rank(number: int) -> Rank:
    """Return the sort key of an entry at the position where it was recorded, even if it inserts a
    command earlier.
    """
    return number, _ITSELF
