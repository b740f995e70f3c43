"""A campaign's rows and snapshots, in two of eventsourcing's event stores."""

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
    """Another writer appended first. Nothing was written."""


@contextmanager
def unless_damaged() -> Iterator[None]:
    """Leaves the block if the database finds its own pages damaged."""
    try:
        yield
    except Refused as refusal:
        if refusal.rule != "file.damaged":
            raise


def endings(pair: bytes) -> tuple[bytes, bytes]:
    """A JSON key and its value, before another pair or last of all."""
    return pair + b",", pair + b"}"


class Snapshot(NamedTuple):
    originator_id: str
    originator_version: int
    topic: str
    data: bytes


class RowMapper(Mapper[str]):
    """Stores a row's seal, then its bytes. The stock mapper would store Python paths."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        row: Row = domain_event
        return StoredEvent(row.campaign, row.position, row.topic, state_of(row))

    def to_domain_event(self, stored_event: StoredEvent) -> Row:
        event = stored_event
        return row_from(event.originator_id, event.originator_version, event.topic, event.state)


def state_of(row: Row) -> bytes:
    return _SEAL.pack(row.entry, _LETTERS[row.audience], row.salt, row.link) + row.data


def row_from(campaign: Any, position: int, topic: str, state: bytes) -> Row:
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
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        return StoredEvent(*domain_event)

    def to_domain_event(self, stored_event: StoredEvent) -> Snapshot:
        event = stored_event
        campaign = str(event.originator_id)
        return Snapshot(campaign, event.originator_version, event.topic, event.state or b"")


class Rows(ABC):
    """What reading a campaign needs. Ranges are of positions: `after` < position <= `until`."""

    campaign: str

    @abstractmethod
    def read(self, after: int, until: int) -> Sequence[Row]: ...

    def stored(self, after: int, until: int) -> Sequence[Stored]:
        """For the check of a whole chain, which a store can spare the making of rows."""
        return [
            (row.position, row.topic.encode(), state_of(row)) for row in self.read(after, until)
        ]

    @abstractmethod
    def find(self, topic: str, after: int, until: int, limit: int, pair: bytes) -> Sequence[Row]:
        """The first rows of one topic whose bytes hold one of `endings(pair)`, by the index."""

    @abstractmethod
    def snapshot(self, until: int) -> Snapshot | None:
        """The latest one, sound or not."""


class Store(Rows):
    """One campaign in one database. `label` names it in messages, and holds no password."""

    def __init__(
        self, label: str, campaign: str, events: AggregateRecorder, snapshots: AggregateRecorder
    ) -> None:
        self.label = label
        self.campaign = campaign
        self._events: Any = EventStore(RowMapper(JSONTranscoder()), events)
        self._snapshots: Any = EventStore(SnapshotMapper(JSONTranscoder()), snapshots)

    @abstractmethod
    def guarded(self) -> AbstractContextManager[None]:
        """Turns the database's errors into `Conflict` or a refusal."""

    @abstractmethod
    def drop_snapshots(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def append_parts(self, parts: Iterable[Sequence[Row]]) -> None:
        """In one transaction."""

    def append(self, rows: Sequence[Row], preceded_by: Iterable[Sequence[Row]] = ()) -> None:
        """All of them or none."""
        with self.guarded():
            if preceded_by:
                self.append_parts(chain(preceded_by, [rows]))
            else:
                self._events.put(rows)

    def read(self, after: int, until: int) -> Sequence[Row]:
        with self.guarded():
            return list(self._events.get(self.campaign, gt=after, lte=until))

    def tip(self) -> Tip:
        """A last row that is damaged cannot say how far the campaign goes."""
        with unless_damaged(), self.guarded():
            rows = list(self._events.get(self.campaign, desc=True, limit=2))
            if len(rows) == 2 and follows(*rows):
                return Tip.at(rows[0])
        return LOST_END

    def snapshot(self, until: int) -> Snapshot | None:
        with unless_damaged(), self.guarded():
            latest = self._snapshots.get(self.campaign, gt=0, lte=until, desc=True, limit=1)
            return next(latest, None)
        return None

    def next_snapshot(self, after: int) -> Snapshot | None:
        with unless_damaged(), self.guarded():
            return next(self._snapshots.get(self.campaign, gt=after, limit=1), None)
        return None

    def is_intact(self) -> bool:
        """False if the database can tell that its pages or its index are damaged."""
        return True

    def keep(self, snapshots: Iterable[Snapshot]) -> None:
        """Snapshots are a cache: failing to keep one must not fail an entry that is written."""
        if waiting := list(snapshots):
            with suppress(Conflict, Refused), self.guarded():
                self._snapshots.put(waiting)
