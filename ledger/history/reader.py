"""Reads a campaign up to a fixed point, a page at a time, checking the chain as it goes."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from heapq import merge
from itertools import groupby, islice
from typing import TypeVar

from pydantic_core import to_json

from ledger.engine.entry import Entry
from ledger.engine.past import Bookmark, Where
from ledger.history.decoding import changes_in, entries_in, record_in
from ledger.history.memory import Memory
from ledger.history.rerun import state_before
from ledger.model.events import Event
from ledger.model.records import UPCASTERS, Audience, Record, topics_of
from ledger.model.refusals import Damaged, Refused
from ledger.model.remarks import Amending, Hidden, Remark, Remarks
from ledger.model.state import State
from ledger.storage import snapshots
from ledger.storage.chain import Receipt, Row, Tip, checked
from ledger.storage.recent import Recent
from ledger.storage.seeking import end_before, pages, search_end, tip_at
from ledger.storage.store import Rows

E = TypeVar("E", bound=Event)
Watch = Callable[[int], None]
"""Told now and then which entry a long piece of work has reached."""

_PAGE = 2048
_FEW = 64
"""So many rows are read sooner than the index is asked for each topic."""
_CLOSE = 3
"""So many entries are read through sooner than the last of them is searched for."""
_START = Tip()
_STATES_KEPT, _STATES_APART = 24, 16
_NEAR = 1000
"""So many rows are folded sooner than a snapshot is read."""


def unwatched(entry: int) -> None:
    pass


class History:
    """The entries up to `tip`. What other writers append later is not seen."""

    def __init__(self, source: Rows, tip: Tip, memory: Memory | None = None) -> None:
        self.source = source
        self.tip = tip
        self.memory = memory or Memory()

    @cached_property
    def remarks(self) -> Remarks:
        memory = self.memory
        if not memory.position and (shelved := memory.shelved("remarks")):
            memory.position, (memory.remarks, entered_secret) = shelved
            memory.entered_secret.update(entered_secret)
        if self.tip.position > memory.position:
            if new := [found[:2] for found in self.events(Remark, after=memory.position)]:
                memory.remarks = memory.remarks.extended(new)
            memory.position = self.tip.position
        return memory.remarks.until(self.last)

    def is_secret(self, number: int) -> bool:
        remarks, known = self.remarks, self.memory.entered_secret
        if number not in known:
            known[number] = self.entry(number).secret
        return remarks.is_secret(number, known[number])

    def is_unknown(self, subject: int) -> bool:
        """Whether players have seen no entry that brings the subject in."""
        return subject <= self.last and all(map(self.is_secret, self.remarks.versions(subject)))

    def state_before(self, number: int) -> State:
        """The state, as amended, in which entry `number` is decided."""
        return state_before(self, number)

    @property
    def bookmarks(self) -> dict[object, Bookmark]:
        memory = self.memory
        if not memory.bookmarks and (shelved := memory.shelved("bookmark")):
            memory.bookmarks[shelved[1].number] = shelved[1]
        return memory.bookmarks

    @property
    def mark(self) -> Tip:
        return self.tip

    def continues(self, mark: Tip) -> bool:
        return mark.position <= self.tip.position and tip_at(self.source, mark.position) == mark

    @property
    def last(self) -> int:
        return self.tip.entry

    def require(self, number: int) -> int:
        if not 1 <= number <= self.last:
            self.check_end()
            raise Refused("entry.unknown", entry=number, last=self.last)
        return number

    def until(self, number: int) -> "History":
        earlier = History(self.source, self._end_of(self.require(number)), self.memory)
        try:
            earlier.check_end()
        except Damaged as damage:
            if damage.entry <= number:
                raise
            earlier.tip = self._walk_to(number)  # a later row lied about its entry
        return earlier

    def unaided(self) -> "History":
        """The same, for a long walk that takes nothing on the word of a stored read model."""
        return History(Recent(self.source), self.tip, Memory(soundness=self.memory.soundness))

    def up_to(self, number: int) -> "History":
        """As `until`, and 0 is before the first entry."""
        return self.until(number) if number else History(self.source, _START, self.memory)

    def receipt(self) -> Receipt:
        self.check()
        return Receipt(self.source.campaign, self.last, self.tip.link)

    def check(self, watch: Watch = unwatched) -> None:
        """Raises `Damaged` unless the whole chain is sound. A process checks each row once."""
        self.memory.soundness.require(self.source, self.tip, self.check_slowly, watch)
        self.check_end()

    def check_slowly(self) -> None:
        """Unlike the hashes alone, it can tell which entry is the first damaged one."""
        _read_through(self.rows())

    def check_end(self) -> None:
        """Raises `Damaged` unless the last entry is whole and sound."""
        if self.tip.position:
            _read_through(self.rows(end_before(self.source, self.tip.position, self.last)))

    # In order

    def rows(self, after: Tip = _START) -> Iterator[Row]:
        try:
            yield from checked(
                pages(self.source, after.position, self.tip.position), after, self.tip.position
            )
        except Damaged:
            if after.position:  # only a walk from the start can say that what comes before is sound
                _read_through(self.rows())
            raise

    def archive(self, watch: Watch, shown: Callable[[Row], bool] | None = None) -> Iterator[str]:
        """Its lines. Only the rows that are `shown` are given whole."""
        from ledger.storage.archive import archive_lines  # its models are slow to load

        def rows() -> Iterator[Row]:
            for row in self.rows():
                if not row.position % 256:
                    watch(row.entry)
                yield row

        return archive_lines(self.source.campaign, self.tip, rows(), shown)

    def entries(self, first: int = 1) -> Iterator[Entry]:
        return entries_in(self.rows(self._end_of(min(first - 1, self.last))))

    def walk(self, numbers: range) -> Iterator[tuple[Entry, State]]:
        """Each entry with the state just before it, which the walk goes on to change."""
        start = self.up_to(numbers.start - 1)
        state, position = start.state(), start.tip.position
        remarks = self.remarks
        reached = {remarks.reach(r.entry) for _, r in remarks.all if isinstance(r, Amending)}
        if isinstance(self.source, Recent):
            self.source.start_at(position)
        for entry in islice(entries_in(self.rows(start.tip)), len(numbers)):
            yield entry, state
            state.fold(entry.events)
            if entry.number in state.subjects:  # it will be asked whether players know of it
                self.memory.entered_secret[entry.number] = entry.secret
            position += entry.header.size
            if entry.number + 1 in reached:
                History(self.source, tip_at(self.source, position), self.memory).remember(state)

    def entries_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        following: Iterator[Entry] = iter(())
        reached = -_CLOSE
        for number in numbers:
            if not 0 < number - reached <= _CLOSE:
                following = self._from(number)
            yield next(entry for entry in following if entry.number == number)
            reached = number

    def entry(self, number: int) -> Entry:
        return next(self._from(self.require(number)))

    def _from(self, number: int) -> Iterator[Entry]:
        if position := self.memory.inside.get(number):
            before = end_before(self.source, position, number)
            if before.entry == number - 1:
                return entries_in(self.rows(before))
        return self.entries(number)

    def state(self) -> State:
        for tip, state in reversed(self.memory.states):
            if self.tip.position - tip.position < _NEAR and self.continues(tip):
                return state.copy().fold(changes_in(self.rows(tip)))
        return self.load()[0]

    def remember(self, state: State) -> None:
        """Told the state at each tip in turn, it keeps one now and then."""
        states = self.memory.states
        if not states or not 0 <= self.last - states[-1][0].entry < _STATES_APART:
            kept = [each for each in states[-_STATES_KEPT:] if each[0].entry < self.last]
            self.memory.states = *kept, (self.tip, state.copy())

    def load(self) -> tuple[State, int]:
        """The state at the tip, and the position of the snapshot that it was folded from."""
        self.check_end()
        state, start = self._latest_snapshot()
        shelf, taken_at = self.memory.shelf, start.position
        shelved = shelf.changes(taken_at, self.tip.position) if shelf else None
        if shelved and self.continues(shelved[0]):
            start, subjects = shelved[0], state.subjects
            latest = {key: who for changed in shelved[1] for key, who in changed.items()}
            state = State({key: who for key, who in (subjects | latest).items() if who})
        return state.fold(changes_in(self.rows(start))), taken_at

    # By kind of event

    def events(
        self, *kinds: type[E], where: Where | None = None, after: int = 0
    ) -> Iterator[tuple[int, E, Audience]]:
        """Each event of these kinds, with its entry's number. Unchecked: an index finds them."""
        for row in self.find(kinds, where, after):
            event = record_in(row)
            if row.audience != "gm" and type(event) is not Hidden:  # spares reading its entry
                self.memory.entered_secret.setdefault(row.entry, row.audience == "secret")
            else:
                self.memory.inside[row.entry] = row.position
            # The search also finds the field inside another, which counts if the event lacks it.
            if isinstance(event, kinds) and (not where or vars(event).get(*where) == where[1]):
                yield row.entry, event, row.audience

    def rare_events(
        self, kind: type[E], where: Where | None = None
    ) -> Sequence[tuple[int, E, Audience]]:
        """As `events`, but remembered: asked again, it reads only what is new."""
        name, memory = f"{kind.__name__} {where}", self.memory
        position, found = memory.rare.get(name) or memory.shelved(name) or (0, [])
        if self.tip.position > position:
            found = [*found, *self.events(kind, where=where, after=position)]
        memory.rare[name] = max(position, self.tip.position), found
        return found[: bisect_right(found, self.last, key=lambda each: each[0])]

    def entries_with(self, *kinds: type[Event], where: Where | None = None) -> Iterator[Entry]:
        """The entries that hold an event of these kinds."""
        for number, rows in groupby(self.find(kinds, where), key=lambda row: row.entry):
            yield next(entries_in(self.rows(end_before(self.source, next(rows).position, number))))

    def find(
        self, kinds: Iterable[type[Record]], where: Where | None = None, after: int = 0
    ) -> Iterator[Row]:
        """The rows past position `after` that may hold such a record."""
        pair = to_json(dict([where]))[1:-1] if where else b""
        if where and where[0] == "subject" and not after and 1 < int(where[1]) <= self.last:
            after = self._end_of(int(where[1]) - 1).position  # its id is the entry that made it

        def of_topic(topic: str) -> Iterator[Row]:
            position = after
            while page := self.source.find(topic, position, self.tip.position, _PAGE, pair):
                yield from page
                position = page[-1].position

        topics = [*topics_of(*kinds), *UPCASTERS]
        if after and not where and self.tip.position - after <= _FEW:
            return (
                row for row in self.source.read(after, self.tip.position) if row.topic in topics
            )
        return merge(*map(of_topic, topics), key=lambda row: row.position)

    # Finding a place

    def _end_of(self, number: int) -> Tip:
        """A search of the positions, which gives way to a walk if the rows look damaged."""
        if number == self.last:
            return self.tip
        if number == self.last - 1 > 0:  # a follower asks for each entry as it comes
            end = end_before(self.source, self.tip.position, self.last)
            if end.entry == number:
                return end
        known = [tip for tip, _ in self.memory.states if tip.position < self.tip.position]
        low = max((tip for tip in known if tip.entry <= number), default=_START)
        high = min((tip for tip in known if tip.entry > number), default=self.tip)
        return search_end(self.source, number, low, high) or self._walk_to(number)

    def _walk_to(self, number: int) -> Tip:
        """Unlike a search, a walk from the start reaches all that comes before a damaged row."""
        position = 0
        for entry in self.entries():
            position += entry.header.size
            if entry.number == number:
                break
        return tip_at(self.source, position)

    def _latest_snapshot(self) -> tuple[State, Tip]:
        until = self.tip.position
        while snapshot := self.source.snapshot(until):
            tip = tip_at(self.source, snapshot.originator_version)
            if snapshots.is_for(snapshot, tip.link) and (state := snapshots.state_in(snapshot)):
                return state, tip
            until = snapshot.originator_version - 1
        return State(), _START


def _read_through(rows: Iterator[Row]) -> None:
    """For the checks that reading makes."""
    deque(rows, maxlen=0)
