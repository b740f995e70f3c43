"""The `History` class, which reads a campaign's entries page by page and verifies their hashes as
it goes.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from heapq import merge
from itertools import groupby
from typing import TypeVar

from pydantic_core import to_json

from ledger.engine.entry import Entry, Excerpt, Whispered
from ledger.engine.past import Where
from ledger.history.checkpoints import Checkpoints
from ledger.history.decoding import changes_in, entries_in, record_in
from ledger.history.remarks import RemarksFollower
from ledger.history.rerun import state_before
from ledger.history.soundness import Soundness
from ledger.model.events import BroughtOn, Event
from ledger.model.readers import EVERYONE, Readers
from ledger.model.records import UPCASTERS, Audience, Record, topics_of
from ledger.model.refusals import Damaged, Refused
from ledger.model.remark_index import Remarks
from ledger.model.remarks import Remark
from ledger.model.state import State
from ledger.storage import snapshots
from ledger.storage.chain import Receipt, Row, Tip, checked
from ledger.storage.seeking import end_before, pages, search_end, tip_at
from ledger.storage.store import Rows

E = TypeVar("E", bound=Event)
Watch = Callable[[int], None]
"""A callback that is told now and then which entry a long piece of work has reached."""

_PAGE = 2048
_FEW = 64
"""Up to this many rows, reading them all is quicker than asking the index for each topic."""
_CLOSE = 3
"""Up to this many entries, reading through them is quicker than searching for the last."""
_START = Tip()
_NEAR = 1000
"""Up to this many rows, folding them is quicker than reading a snapshot."""


def unwatched(entry: int) -> None:
    """Do nothing. This is the default progress callback."""


@dataclass(eq=False)
class History:
    """A read-only view of a campaign's entries up to a fixed position, `tip`. What is appended
    later is not seen.

    The views of one campaign share three caches: the index of amendments, some computed states, and
    how far the hash chain is verified.
    """

    source: Rows
    tip: Tip
    follower: RemarksFollower = field(default_factory=RemarksFollower)
    checkpoints: Checkpoints = field(default_factory=Checkpoints)
    soundness: Soundness = field(default_factory=Soundness)

    @property
    def last(self) -> int:
        """The number of the last entry."""
        return self.tip.entry

    def require(self, number: int) -> int:
        """Return `number`, or refuse it if there is no such entry."""
        if not 1 <= number <= self.last:
            self.check_end()
            raise Refused("entry.unknown", entry=number, last=self.last)
        return number

    def continues(self, tip: Tip) -> bool:
        """Return whether this history contains the record at `tip`, with the same position and
        hash.
        """
        return tip.position <= self.tip.position and tip_at(self.source, tip.position) == tip

    # The same campaign, up to another entry

    def at(self, tip: Tip) -> "History":
        """Return a view of the same campaign that ends at another position, `tip`."""
        return History(self.source, tip, self.follower, self.checkpoints, self.soundness)

    def until(self, number: int) -> "History":
        """Return the history that ends with entry `number`."""
        earlier = self.at(self._end_of(self.require(number)))
        try:
            earlier.check_end()
        except Damaged as damage:
            if damage.entry <= number:
                raise
            earlier.tip = self._walk_to(number)  # a later row lied about its entry
        return earlier

    def up_to(self, number: int) -> "History":
        """Return the history that ends with entry `number`, or an empty one for 0."""
        return self.until(number) if number else self.at(_START)

    # Remarks and secrecy

    @cached_property
    def remarks(self) -> Remarks:
        """The index of which entries have been cancelled, amended, disputed, hidden or revealed."""
        self.follow_remarks()
        return self.follower.remarks.until(self.last)

    def follow_remarks(self) -> None:
        """Update the shared index of amendments, disputes and secrecy with the entries up to this
        history's end.
        """
        kinds: tuple[type[Remark | Whispered], ...] = Remark, Whispered
        self.follower.catch_up(self.tip.position, lambda after: self.events(*kinds, after=after))

    def is_secret(self, number: int) -> bool:
        """Return whether an entry is secret now, after any `hide` or `reveal`."""
        known = self.follower.entered_secret
        if number not in known:
            known[number] = self.entry(number).secret
        return self.remarks.is_secret(number, known[number])

    def whispered_to(self, number: int) -> frozenset[int]:
        """Return the PCs whose players may read a secret entry now. A public entry has none."""
        remarks = self.remarks  # which brings the whispers up to date too
        readers = remarks.whispered_to(number, self.follower.whispers.get(number, ()))
        return readers if readers and self.is_secret(number) else frozenset()

    def readers(self, number: int) -> Readers:
        """Return who may read an entry now, after any `hide` or `reveal`."""
        return self.whispered_to(number) if self.is_secret(number) else EVERYONE

    def who_knows(self, subject: int) -> Readers:
        """Return whose players have learnt of a character or another entity.

        They are those who may read the entry that created it, or one that brought it on since.
        """
        versions = self.remarks.versions(subject)
        if subject > self.last or not all(map(self.is_secret, versions)):
            return EVERYONE
        entrances = (number for number, _, _ in self.events(BroughtOn, where=("subject", subject)))
        standing = [number for number in entrances if number not in self.remarks.voided]
        if not all(map(self.is_secret, standing)):
            return EVERYONE
        return frozenset[int]().union(*map(self.whispered_to, (*versions, *standing)))

    def is_unknown(self, subject: int) -> bool:
        """Return whether the table as a whole has yet to learn of a character or another entity."""
        return self.who_knows(subject) is not EVERYONE

    # Checking the chain

    def receipt(self) -> Receipt:
        """Verify the whole hash chain, and return a receipt: its last hash, by which later
        tampering can be detected.
        """
        self.check()
        return Receipt(self.source.campaign, self.last, self.tip.link)

    def check(self, watch: Watch = unwatched) -> None:
        """Verify the whole hash chain, and raise `Damaged` if it is broken. A process checks each
        record only once.
        """
        self.soundness.require(self.source, self.tip, self.check_slowly, watch)
        self.check_end()

    def check_after(self, tip: Tip) -> None:
        """Verify the hashes of the records after the position `tip`, and raise `Damaged` if one is
        wrong.
        """
        if tip.position:
            _read_through(self.rows(tip))
        else:
            self.check()

    def check_slowly(self) -> None:
        """Check every row one by one, which also tells which entry is the first damaged one."""
        _read_through(self.rows())

    def check_end(self) -> None:
        """Raise `Damaged` unless the last entry is complete and its hashes are right."""
        if self.tip.position:
            _read_through(self.rows(end_before(self.source, self.tip.position, self.last)))

    # Reading in order

    def rows(self, after: Tip = _START) -> Iterator[Row]:
        """Yield the stored records after a position, verifying each one's hash against the one
        before it.
        """
        try:
            yield from checked(
                pages(self.source, after.position, self.tip.position), after, self.tip.position
            )
        except Damaged:
            if after.position:  # only a walk from the start can say that what comes before is sound
                _read_through(self.rows())
            raise

    def archive(self, watch: Watch, shown: Callable[[Row], bool] | None = None) -> Iterator[str]:
        """Yield the lines of a JSON Lines export. A record that `shown` rejects is replaced by its
        hash.
        """
        from ledger.storage.archive import archive_lines  # its models are slow to load

        def rows() -> Iterator[Row]:
            for row in self.rows():
                if not row.position % 256:
                    watch(row.entry)
                yield row

        return archive_lines(self.source.campaign, self.tip, rows(), shown)

    def entries(self, first: int = 1) -> Iterator[Entry]:
        """Yield the entries from number `first` on."""
        return entries_in(self.rows(self._end_of(min(first - 1, self.last))))

    def entries_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        """Yield the entries that have these numbers, in the order given."""
        following: Iterator[Entry] = iter(())
        reached = -_CLOSE
        for number in numbers:
            if not 0 < number - reached <= _CLOSE:
                following = self.entries(number)
            yield next(entry for entry in following if entry.number == number)
            reached = number

    def entry(self, number: int) -> Entry:
        """Return one entry."""
        return next(self.entries(self.require(number)))

    # The state

    def state(self) -> State:
        """Return the state after the last entry."""
        for tip, state in reversed(self.checkpoints.recorded):
            if self.tip.position - tip.position < _NEAR and self.continues(tip):
                return state.copy().fold(changes_in(self.rows(tip)))
        return self.load()[0]

    def load(self) -> tuple[State, int]:
        """Rebuild the state from the latest snapshot and the events after it. Return it with that
        snapshot's position.
        """
        self.check_end()
        state, taken_at = self._latest_snapshot()
        start, shortcut = taken_at, self.checkpoints.shortcut
        if shortcut and self.tip.position - start.position > _NEAR:
            start = self.up_to(shortcut(state, start.entry, self.last)).tip
        return state.fold(changes_in(self.rows(start))), taken_at.position

    def state_before(self, number: int) -> State:
        """Return the state just before entry `number`, with all later changes to the past taken
        into account.
        """
        return state_before(self, number)

    # Reading by topic. The index finds these rows, so they are not checked against the chain.

    def events(
        self, *kinds: type[E], where: Where | None = None, after: int = 0
    ) -> Iterator[tuple[int, E, Audience]]:
        """Yield (entry number, event, who may see it) for each event of these kinds."""
        for row in self.find(kinds, where, after):
            event = record_in(row)
            if isinstance(event, kinds) and (not where or _matches(event, where)):
                yield row.entry, event, row.audience

    def excerpts(self, kinds: tuple[type[Record], ...], after: Tip) -> Iterator[Excerpt]:
        """Yield the records of these kinds that come after a position, grouped by entry."""
        is_everything = Event in kinds  # of which some belong to games that are not loaded yet
        rows = self.rows(after) if is_everything else self.find(kinds, after=after.position)
        for number, its_rows in groupby(rows, key=lambda row: row.entry):
            records, audiences = zip(*[(record_in(r), r.audience) for r in its_rows], strict=True)
            yield Excerpt(number, records, audiences)

    def find(
        self, kinds: Iterable[type[Record]], where: Where | None = None, after: int = 0
    ) -> Iterator[Row]:
        """Yield the rows past position `after` that may hold a record of these kinds."""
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
        """Search for the end of an entry, or walk to it if the rows look damaged."""
        if number == self.last:
            return self.tip
        if number == self.last - 1 > 0:  # a follower asks for each entry as it comes
            end = end_before(self.source, self.tip.position, self.last)
            if end.entry == number:
                return end
        return search_end(self.source, number, _START, self.tip) or self._walk_to(number)

    def _walk_to(self, number: int) -> Tip:
        """Find the end of an entry by reading from the start, which works up to any damaged row."""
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


def _matches(event: Event, where: Where) -> bool:
    """Return whether an event that the index's search found really has the value asked for.

    The search also finds the field nested in another, which counts if the event itself lacks it.
    """
    name, value = where
    return bool(vars(event).get(name, value) == value)


def _read_through(rows: Iterator[Row]) -> None:
    """Read the rows only for the checks that reading makes."""
    deque(rows, maxlen=0)
