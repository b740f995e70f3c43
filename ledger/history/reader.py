"""Reads a campaign up to a fixed point, a page at a time, checking the chain as it goes."""

import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from heapq import merge
from itertools import groupby, islice
from typing import Any, TypeVar, cast

from pydantic import ValidationError
from pydantic_core import to_json

from ledger.engine.command import Command
from ledger.engine.entry import Entered, Entry
from ledger.engine.past import Where
from ledger.engine.registry import decoder
from ledger.history.rerun import Resumable, rerun_to
from ledger.history.soundness import Soundness
from ledger.model.events import Event
from ledger.model.records import UPCASTERS, Audience, Record, topics_of
from ledger.model.refusals import Damaged, Refused
from ledger.model.remarks import Hidden, Remark, Remarks
from ledger.model.state import Change, State
from ledger.storage import snapshots
from ledger.storage.chain import Receipt, Row, Tip, checked
from ledger.storage.store import Rows

E = TypeVar("E", bound=Event)
Watch = Callable[[int], None]
"""Told now and then which entry a long piece of work has reached."""

_PAGE = 2048
_FEW = 64
"""So many rows are read sooner than the index is asked for each topic."""
_START = Tip()
_STATES_KEPT, _STATES_APART = 24, 8
_NEAR = 1000
"""So many rows are folded sooner than a snapshot is read."""


def unwatched(entry: int) -> None:
    pass


@dataclass
class Memory:
    """What the histories of one chain have worked out so far. The past never changes."""

    position: int = 0
    remarks: Remarks = field(default_factory=lambda: Remarks(()))
    """Those up to `position`."""
    entered_secret: dict[int, bool] = field(default_factory=dict)
    inside: dict[int, int] = field(default_factory=dict)
    """By entry, a position that is in it, which spares a search."""
    states: tuple[tuple[Tip, State], ...] = ()
    """A few recent ones, in order, from which an amendment can start."""
    rerun: Resumable | None = None
    rare: dict[object, tuple[int, list[Any]]] = field(default_factory=dict)
    """For each question to `rare_events`, the position reached and what was found."""
    soundness: Soundness = field(default_factory=Soundness)

    def copy(self) -> "Memory":
        """For entries that may never be appended."""
        return replace(
            self, entered_secret=self.entered_secret.copy(), inside={}, rare=self.rare.copy()
        )


class History:
    """The entries up to `tip`. What other writers append later is not seen."""

    def __init__(self, source: Rows, tip: Tip, memory: Memory | None = None) -> None:
        self.source = source
        self.tip = tip
        self.memory = memory or Memory()

    @cached_property
    def remarks(self) -> Remarks:
        memory = self.memory
        if self.tip.position > memory.position:
            if new := [found[:2] for found in self.events(Remark, after=memory.position)]:
                memory.remarks = memory.remarks.extended(new)
            memory.position = self.tip.position
        return memory.remarks.until(self.last)

    def is_secret(self, number: int) -> bool:
        known = self.memory.entered_secret
        if number not in known:
            known[number] = self.entry(number).secret
        return self.remarks.is_secret(number, known[number])

    def is_unknown(self, subject: int) -> bool:
        """Whether players have seen no entry that brings the subject in."""
        return subject <= self.last and all(map(self.is_secret, self.remarks.versions(subject)))

    def state_before(self, number: int) -> State:
        """The state, as amended, in which entry `number` is decided."""
        self.memory.rerun = rerun_to(self, number, self.memory.rerun)
        return self.memory.rerun.state.copy()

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
            _read_through(self.rows(self._before(self.tip.position, self.last)))

    # In order

    def rows(self, after: Tip = _START) -> Iterator[Row]:
        try:
            yield from checked(self._pages(after.position), after, self.tip.position)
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
        for entry in islice(entries_in(self.rows(start.tip)), len(numbers)):
            yield entry, state
            state.fold(entry.events)
            position += entry.header.size
            if not entry.number % _STATES_APART:
                History(self.source, self._tip_at(position), self.memory).remember(state)

    def entry(self, number: int) -> Entry:
        if position := self.memory.inside.get(self.require(number)):
            found = next(entries_in(self.rows(self._before(position, number))))
            if found.number == number:
                return found
        return next(self.entries(number))

    def state(self) -> State:
        for tip, state in reversed(self.memory.states):
            if 0 <= self.tip.position - tip.position < _NEAR and self._tip_at(tip.position) == tip:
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
        return state.fold(changes_in(self.rows(start))), start.position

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
        position, found = self.memory.rare.get((kind, where), (0, []))
        if self.tip.position > position:
            found = [*found, *self.events(kind, where=where, after=position)]
            self.memory.rare[kind, where] = self.tip.position, found
        return found[: bisect_right(found, self.last, key=lambda each: each[0])]

    def entries_with(self, *kinds: type[Event], where: Where | None = None) -> Iterator[Entry]:
        """The entries that hold an event of these kinds."""
        for number, rows in groupby(self.find(kinds, where), key=lambda row: row.entry):
            yield next(entries_in(self.rows(self._before(next(rows).position, number))))

    def find(
        self, kinds: Iterable[type[Record]], where: Where | None = None, after: int = 0
    ) -> Iterator[Row]:
        """The rows past position `after` that may hold such a record."""
        pair = to_json(dict([where]))[1:-1] if where else b""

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

    def _pages(self, after: int) -> Iterator[Row]:
        size = 12  # most readers want one entry
        while after < self.tip.position:
            until = min(after + size, self.tip.position)
            page = self.source.read(after, until)
            yield from page
            if len(page) < until - after:
                return
            after, size = until, min(size * 4, _PAGE)

    def _tip_at(self, position: int) -> Tip:
        return Tip.at(next(iter(self.source.read(position - 1, position)), None))

    def _end_of(self, number: int) -> Tip:
        """A binary search of the positions, which gives way to a walk if the rows look damaged."""
        if number == self.last:
            return self.tip
        if (
            number == self.last - 1 > 0
            and (end := self._before(self.tip.position, self.last)).entry == number
        ):
            return end  # a follower asks for each entry as it comes
        known = [tip for tip, _ in self.memory.states if tip.position < self.tip.position]
        low = max((tip for tip in known if tip.entry <= number), default=_START)
        high = min((tip for tip in known if tip.entry > number), default=self.tip)
        while number and high.position - low.position > 1:
            middle = self._tip_at((low.position + high.position) // 2)
            if not low.position < middle.position or not low.entry <= middle.entry <= high.entry:
                break
            low, high = (middle, high) if middle.entry <= number else (low, middle)
        if number == 0 or (low.entry == number and high.position == low.position + 1):
            return low
        return self._walk_to(number)

    def _walk_to(self, number: int) -> Tip:
        """Unlike a search, a walk from the start reaches all that comes before a damaged row."""
        position = 0
        for entry in self.entries():
            position += entry.header.size
            if entry.number == number:
                break
        return self._tip_at(position)

    def _before(self, position: int, entry: int) -> Tip:
        """The end of the entry before the one that holds `position`."""
        reach = 8
        while True:
            after = max(0, position - reach)
            rows = self.source.read(after, position)
            for row in reversed(rows):
                if 0 < row.entry < entry:
                    return Tip.at(row)
            if after == 0 or len(rows) < reach or rows[-1].entry != entry or not entry:
                return _START
            reach *= 8

    def _latest_snapshot(self) -> tuple[State, Tip]:
        until = self.tip.position
        while snapshot := self.source.snapshot(until):
            tip = self._tip_at(snapshot.originator_version)
            if snapshots.is_for(snapshot, tip.link) and (state := snapshots.state_in(snapshot)):
                return state, tip
            until = snapshot.originator_version - 1
        return State(), _START


def _read_through(rows: Iterator[Row]) -> None:
    """For the checks that reading makes."""
    deque(rows, maxlen=0)


def record_in(row: Row) -> Record:
    if not row.topic:
        raise Refused("chain.unreadable")
    try:
        return decoder(row.topic)(row.data)
    except ValidationError as error:
        if all(fault["type"] == "extra_forbidden" for fault in error.errors()):
            raise Refused("file.newer", "topic", topic=row.topic) from error
        raise Damaged(row.entry) from error


_MOVES_STATE: dict[str, bool] = {}
"""By topic, learnt from the first record of each."""


def changes_in(rows: Iterable[Row]) -> Iterator[Record]:
    """The records that the fold acts on. The others are not worth decoding."""
    for row in rows:
        if _MOVES_STATE.get(row.topic, True) and not row.topic.startswith("command."):
            record = record_in(row)
            _MOVES_STATE[row.topic] = isinstance(record, Change)
            yield record


def entries_in(rows: Iterator[Row]) -> Iterator[Entry]:
    for opening in rows:
        header = record_in(opening)
        if not isinstance(header, Entered) or header.size < 2:
            raise Damaged(opening.entry)
        rest = list(islice(rows, min(header.size - 1, sys.maxsize)))
        if len(rest) != header.size - 1 or rest[-1].entry != opening.entry:
            raise Damaged(opening.entry)
        command, *events = map(record_in, rest)
        if not isinstance(command, Command):
            raise Damaged(opening.entry)
        audiences = tuple([row.audience for row in rest[1:]])
        secret = opening.audience != "all"
        facts = cast("tuple[Event, ...]", tuple(events))
        yield Entry(opening.entry, header, command, facts, audiences, secret)
