"""The `Batch` class, which collects new entries in memory so that they are saved in one
transaction.
"""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import datetime

from ledger.engine import audience
from ledger.engine.command import Command
from ledger.engine.entry import Entered, Entry, Grouped, Whispered, header_of
from ledger.engine.past import Scope
from ledger.engine.readers import readers_of
from ledger.history.amending import decide_next
from ledger.history.reader import History
from ledger.model.dice import Dice
from ledger.model.events import Event
from ledger.model.readers import EVERYONE, Readers
from ledger.model.records import Audience
from ledger.model.remarks import Remark
from ledger.model.state import State
from ledger.storage import snapshots
from ledger.storage.chain import Row, Tip, seal
from ledger.storage.spool import Spool
from ledger.storage.store import Rows, Snapshot, Store, endings

_MOST_HELD, _LEFT_AT_HAND = 20_000, 2000


class Batch(Rows):
    """New entries that wait to be appended in one transaction.

    It reads as the campaign will once it is appended, so a line can amend one just above it.
    """

    def __init__(self, history: History, state: State, snapshot_at: int) -> None:
        self.campaign = history.source.campaign
        self.state = state
        self.snapshot_at = snapshot_at
        shared = history.follower.copy(), history.checkpoints, history.soundness
        self.history = History(self, history.tip, *shared)
        self.rows: list[Row] = []
        """The new rows that are still in memory, and not in the spool."""
        self.snapshots: list[Snapshot] = []
        self.readers: Readers = EVERYONE
        """Who may read each command that does not say so itself. An `undo` with no reason is left
        as it is, or players would go on seeing the entry that it takes back."""
        self._stored = history.source
        self._start = history.tip.position
        self._spool: Spool | None = None
        self._by_topic: dict[str, list[Row]] = {}
        self._now = datetime.now().astimezone().isoformat(timespec="seconds")

    @property
    def scope(self) -> Scope:
        """The state and the history, unsaved entries included, in which the next command's names
        are looked up.
        """
        return Scope(self.state, self.history)

    def enter(self, command: Command, dice: Dice, closing: Sequence[Event] = ()) -> Entry | None:
        """Run a command through the rules, and add the resulting entry to the batch.

        Return `None` for a command that only checks.
        """
        is_left = command.secret or command.whisper or (command.pinned and not command.why)
        if self.readers is not EVERYONE and not is_left:
            whisper = tuple(sorted(self.readers))
            command = command.model_copy(update={"secret": not whisper, "whisper": whisper})
        draft = decide_next(self.history, self.state, command, dice)
        if not command.writes:
            return None
        readers = readers_of(draft, self.history)
        if readers:
            draft.emit(Whispered(to=tuple(sorted(readers))))
        for event in closing:
            draft.emit(event)
        secret = readers is not EVERYONE
        self.state.fold(draft.events)
        header = header_of(command, draft.events, self._now, self.state.session, draft.rules)
        audiences = audience.of_events(draft, secret, self.history)
        entry = Entry(draft.number, header, command, tuple(draft.events), audiences, secret)
        self._seal(entry, command)
        return entry

    def enter_all(
        self, commands: Sequence[Command], dice: Dice, closing: Sequence[Event] = ()
    ) -> Entry | None:
        """Add the commands of one line as a group that one `undo` takes back, and return the last
        entry.
        """
        first, (*others, last) = self.history.last + 1, commands
        for command in others:
            self.enter(command, dice)
        return self.enter(last, dice, [Grouped(first=first), *closing] if others else closing)

    def _seal(self, entry: Entry, command: Command) -> None:
        """Add an entry to the batch as hashed rows, and take a snapshot if one is due."""
        records: list[tuple[str, bytes, Audience]] = [
            (Entered.topic, entry.header.encode(), audience.of_header(entry.secret)),
            (command.topic, command.encode(), audience.COMMAND),
        ]
        for event, its_audience in zip(entry.events, entry.audiences, strict=True):
            records.append((event.topic, event.encode(), its_audience))
        rows = seal(self.campaign, self.history.tip, records)
        if len(self.rows) > _MOST_HELD:
            self._spill_to_spool()
        self.rows += rows
        for row in rows:
            self._by_topic.setdefault(row.topic, []).append(row)
        tip = Tip.at(rows[-1])
        follower = self.history.follower
        is_indexed = any(isinstance(event, Remark | Whispered) for event in entry.events)
        if follower.position == self.history.tip.position and not is_indexed:
            follower.position = tip.position  # spares a search of these rows for remarks
        self.history = self.history.at(tip)
        self.history.checkpoints.keep(tip, self.state)
        if snapshots.is_due(self.state, tip.position - self.snapshot_at):
            self.snapshots.append(snapshots.take(self.campaign, tip, self.state))
            self.snapshot_at = tip.position

    def _spill_to_spool(self) -> None:
        """Move all but the latest rows from memory to a temporary file."""
        self._stored = self._spool = self._spool or Spool(self._stored, self._start)
        self._spool.add(self.rows[:-_LEFT_AT_HAND])
        self.rows = self.rows[-_LEFT_AT_HAND:]
        self._start = self.rows[0].position - 1
        for rows in self._by_topic.values():
            del rows[: bisect_right(rows, self._start, key=lambda row: row.position)]

    def append_to(self, store: Store) -> None:
        """Write the whole batch to the store, or nothing."""
        if self._spool:
            store.append(self.rows, preceded_by=self._spool.parts())
        elif self.rows:
            store.append(self.rows)

    def read(self, after: int, until: int) -> Sequence[Row]:
        start = self._start
        stored = self._stored.read(after, min(until, start)) if after < start else ()
        return [*stored, *self.rows[max(0, after - start) : max(0, until - start)]]

    def find(self, topic: str, after: int, until: int, limit: int, pair: bytes) -> Sequence[Row]:
        stop = min(until, self._start)
        if after < stop and (stored := self._stored.find(topic, after, stop, limit, pair)):
            return stored
        rows, (inner, last) = self._by_topic.get(topic, []), endings(pair)
        rows = rows[bisect_right(rows, after, key=lambda row: row.position) :]
        return [r for r in rows if r.position <= until and (inner in r.data or last in r.data)]

    def snapshot(self, until: int) -> Snapshot | None:
        waiting = (s for s in reversed(self.snapshots) if s.originator_version <= until)
        return next(waiting, None) or self._stored.snapshot(min(until, self._start))
