"""The base classes for storing a campaign's records and snapshots, built on the eventsourcing
library.
"""

import struct
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import chain
from typing import Any, NamedTuple

from eventsourcing.persistence import (
    AggregateRecorder,
    EventStore,
    JSONTranscoder,
    Mapper,
    StoredEvent,
)

from ledger.model.records import Audience
from ledger.model.refusals import Refused
from ledger.storage.chain import LOST_END, Row, Tip, follows

LOCK_WAIT_SECONDS = 30

_SEAL = struct.Struct(">Qc16s32s")
SEAL_SIZE = _SEAL.size
_AUDIENCES: dict[bytes, Audience] = {b"a": "all", b"s": "secret", b"g": "gm"}
_LETTERS = {audience: letter for letter, audience in _AUDIENCES.items()}


Stored = Sequence[Any]
"""A row as the table has it: its position, its topic in bytes, then its seal and data as one."""


class Conflict(Exception):
    """Raised when another writer appended first. Nothing was written."""


@contextmanager
def unless_damaged() -> Iterator[None]:
    """Suppress the `file.damaged` refusal, raised when the database finds its pages corrupt."""
    try:
        yield
    except Refused as refusal:
        if refusal.rule != "file.damaged":
            raise


def endings(pair: bytes) -> tuple[bytes, bytes]:
    """Return the two ways that a JSON key and its value can appear: before `,` or before `}`."""
    return pair + b",", pair + b"}"


class Snapshot(NamedTuple):
    """A stored copy of the state at the position `originator_version`."""

    originator_id: str
    originator_version: int
    topic: str
    data: bytes


class RowMapper(Mapper[str]):
    """Converts rows to and from eventsourcing's stored events.

    The stock mapper would store Python paths.
    """

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        row: Row = domain_event
        return StoredEvent(row.campaign, row.position, row.topic, state_of(row))

    def to_domain_event(self, stored_event: StoredEvent) -> Row:
        event = stored_event
        return row_from(event.originator_id, event.originator_version, event.topic, event.state)


def state_of(row: Row) -> bytes:
    """Pack a record into the bytes stored in the database: its entry number, visibility, salt and
    chain hash, then its JSON.
    """
    return _SEAL.pack(row.entry, _LETTERS[row.audience], row.salt, row.link) + row.data


def row_from(campaign: Any, position: int, topic: str, state: bytes) -> Row:
    """Rebuild a row from its stored columns.

    Malformed bytes give a row that fails the chain's check.
    """
    try:
        entry, letter, salt, link = _SEAL.unpack_from(state)
        audience, data = _AUDIENCES[letter], state[_SEAL.size :]
        # Made for every row that is read: this spares the named tuple's own constructor.
        return tuple.__new__(
            Row, (campaign, position, entry, audience, topic or "", salt, link, data)
        )
    except (struct.error, KeyError, TypeError):
        return Row(campaign, position, 0, "gm", "", b"", b"", b"")  # fails the chain's check


class SnapshotMapper(Mapper[str]):
    """Converts snapshots to and from eventsourcing's stored events."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        return StoredEvent(*domain_event)

    def to_domain_event(self, stored_event: StoredEvent) -> Snapshot:
        event = stored_event
        campaign = str(event.originator_id)
        return Snapshot(campaign, event.originator_version, event.topic, event.state or b"")


class Rows(ABC):
    """The interface for reading a campaign's rows.

    Ranges are of positions: `after` < position <= `until`.
    """

    campaign: str

    @abstractmethod
    def read(self, after: int, until: int) -> Sequence[Row]:
        """Return the rows in a range of positions, in order."""

    def stored(self, after: int, until: int) -> Sequence[Stored]:
        """Return the rows in a range as raw columns, for the fast check of the whole chain."""
        return [
            (row.position, row.topic.encode(), state_of(row)) for row in self.read(after, until)
        ]

    @abstractmethod
    def find(self, topic: str, after: int, until: int, limit: int, pair: bytes) -> Sequence[Row]:
        """Return up to `limit` records of the type `topic` whose JSON contains the key and value
        `pair`, using the index.
        """

    @abstractmethod
    def snapshot(self, until: int) -> Snapshot | None:
        """Return the latest snapshot up to the position `until`, without checking that it
        is valid.
        """


class Store(Rows):
    """The base class of the databases that hold a campaign.

    `label` names it in messages, and holds no password.
    """

    def __init__(
        self, label: str, campaign: str, events: AggregateRecorder, snapshots: AggregateRecorder
    ) -> None:
        self.label = label
        self.campaign = campaign
        self._events: Any = EventStore(RowMapper(JSONTranscoder()), events)
        self._snapshots: Any = EventStore(SnapshotMapper(JSONTranscoder()), snapshots)

    @abstractmethod
    def guarded(self) -> AbstractContextManager[None]:
        """Return a context that turns the database's errors into `Conflict` or a refusal."""

    @abstractmethod
    def drop_snapshots(self) -> None:
        """Delete all the campaign's snapshots."""

    @abstractmethod
    def close(self) -> None:
        """Close the connection to the database."""

    @abstractmethod
    def append_parts(self, parts: Iterable[Sequence[Row]]) -> None:
        """Append several lists of rows in one transaction."""

    def append(self, rows: Sequence[Row], preceded_by: Iterable[Sequence[Row]] = ()) -> None:
        """Append all the rows or none. Raise `Conflict` if another writer appended first."""
        with self.guarded():
            if preceded_by:
                self.append_parts(chain(preceded_by, [rows]))
            else:
                self._events.put(rows)

    def read(self, after: int, until: int) -> Sequence[Row]:
        with self.guarded():
            return list(self._events.get(self.campaign, gt=after, lte=until))

    def tip(self) -> Tip:
        """Return the position and hash of the last record, or `LOST_END` if that record
        is damaged.
        """
        with unless_damaged(), self.guarded():
            rows = list(self._events.get(self.campaign, desc=True, limit=2))
            if len(rows) == 2 and follows(*rows):
                return Tip.at(rows[0])
        return LOST_END

    def snapshot(self, until: int) -> Snapshot | None:
        return self._first_snapshot(gt=0, lte=until, desc=True)

    def next_snapshot(self, after: int) -> Snapshot | None:
        """Return the first snapshot after a position, if there is one."""
        return self._first_snapshot(gt=after)

    def _first_snapshot(self, **query: int) -> Snapshot | None:
        with unless_damaged(), self.guarded():
            return next(self._snapshots.get(self.campaign, limit=1, **query), None)
        return None

    def is_intact(self) -> bool:
        """Return whether the database finds no damage in its own pages or its index."""
        return True

    def keep(self, snapshots: Iterable[Snapshot]) -> None:
        """Store some snapshots, ignoring any failure.

        They are a cache, and must not fail an entry that is written.
        """
        if waiting := list(snapshots):
            with suppress(Conflict, Refused), self.guarded():
                self._snapshots.put(waiting)
