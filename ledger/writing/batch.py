"""Entries that are decided and sealed, and wait to be appended together."""

from collections.abc import Sequence
from datetime import datetime

from ledger.engine.command import Command
from ledger.engine.draft import decide_next
from ledger.engine.entry import Entered, Entry
from ledger.engine.fields import Scope
from ledger.history.reader import History
from ledger.model.dice import Dice
from ledger.model.events import Event
from ledger.model.records import Audience
from ledger.model.remarks import Hidden, Remarks
from ledger.model.state import State
from ledger.storage import snapshots
from ledger.storage.chain import Row, Tip, seal
from ledger.storage.store import Rows, Snapshot


class Batch(Rows):
    """Reads as the campaign will once it is appended, so a line can amend one just above it."""

    def __init__(self, history: History, state: State, snapshot_at: int) -> None:
        self.campaign = history.source.campaign
        self.state = state
        self.snapshot_at = snapshot_at
        self.history = History(self, history.tip)
        self.scope = Scope(state, self.history)
        self.rows: list[Row] = []
        self.snapshots: list[Snapshot] = []
        self._stored = history.source
        self._start = history.tip.position
        self._by_topic: dict[str, list[Row]] = {}
        self._now = datetime.now().astimezone().isoformat(timespec="seconds")

    def enter(self, command: Command, dice: Dice, closing: Sequence[Event] = ()) -> Entry | None:
        """Decide and seal one entry; `None` for a command that only checks."""
        draft = decide_next(self.history, self.state, command, dice)
        if not command.writes:
            return None
        for event in closing:
            draft.emit(event)
        secret = self._is_secret(command)
        self.state.fold(draft.events)
        header = Entered(
            at=self._now,
            verb=command.verb,
            game=command.game,
            rules=draft.rules,
            session=self.state.session,
            size=len(draft.events) + 2,
            by=command.by,
            why=command.why,
            about=command.about(),
        )
        audiences = draft.audiences
        if secret:
            audiences = list(map(_in_secret, draft.events, audiences))
        entry = Entry(draft.number, header, command, tuple(draft.events), tuple(audiences), secret)
        self._seal(entry, command)
        return entry

    def _is_secret(self, command: Command) -> bool:
        if command.secret or any(throw.secret for throw in command.throws().values()):
            return True
        if not (about := command.about()):
            return False
        remarks = Remarks.of(self.history)
        return any(remarks.is_secret(n, self.history.entry(n).secret) for n in about)

    def _seal(self, entry: Entry, command: Command) -> None:
        records: list[tuple[str, bytes, Audience]] = [
            (Entered.topic, entry.header.encode(), "secret" if entry.secret else "all"),
            (command.topic, command.encode(), "gm"),
        ]
        for event, audience in zip(entry.events, entry.audiences, strict=True):
            records.append((event.topic, event.encode(), audience))
        rows = seal(self.campaign, self.history.tip, records)
        self.rows += rows
        for row in rows[2:]:
            self._by_topic.setdefault(row.topic, []).append(row)
        tip = self.history.tip = Tip.at(rows[-1])
        if snapshots.is_due(self.state, tip.position - self.snapshot_at):
            self.snapshots.append(snapshots.take(self.campaign, tip, self.state))
            self.snapshot_at = tip.position

    def read(self, after: int, until: int) -> Sequence[Row]:
        start = self._start
        stored = self._stored.read(after, min(until, start)) if after < start else ()
        return [*stored, *self.rows[max(0, after - start) : max(0, until - start)]]

    def find(self, topic: str, after: int, until: int, limit: int, part: bytes) -> Sequence[Row]:
        if stored := self._stored.find(topic, after, min(until, self._start), limit, part):
            return stored
        waiting = self._by_topic.get(topic, ())
        return [row for row in waiting if after < row.position <= until and part in row.data]

    def snapshot(self, until: int) -> Snapshot | None:
        waiting = (s for s in reversed(self.snapshots) if s.originator_version <= until)
        return next(waiting, None) or self._stored.snapshot(min(until, self._start))


def _in_secret(event: Event, audience: Audience) -> Audience:
    # The players' archive must be able to show why it withholds an entry that was once public.
    return "secret" if audience == "all" and not isinstance(event, Hidden) else audience
