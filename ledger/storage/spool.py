"""A temporary on-disk buffer for the records of a very large write, so that they need not all be in
memory.
"""

import sqlite3
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ledger.model.refusals import Refused
from ledger.storage.chain import Row
from ledger.storage.store import Rows, Snapshot, endings

_AT_ONCE = 10_000


class Spool(Rows):
    """A temporary buffer of records that are not saved yet. Reading it gives the saved records,
    then the buffered ones.

    SQLite keeps them in an anonymous temporary file.
    """

    def __init__(self, stored: Rows, start: int) -> None:
        self.campaign, self._stored = stored.campaign, stored
        self._start = self._end = start
        self._database = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        weakref.finalize(self, self._database.close)
        with _guarded():
            self._database.executescript(
                "PRAGMA journal_mode=OFF; CREATE TABLE rows "
                "(position INTEGER PRIMARY KEY, entry, audience, topic, salt, link, data);"
                "CREATE INDEX topics ON rows (topic); BEGIN"
            )

    def add(self, rows: Sequence[Row]) -> None:
        """Append rows to the temporary store."""
        with _guarded():
            values = (row[1:] for row in rows)
            self._database.executemany("INSERT INTO rows VALUES (?, ?, ?, ?, ?, ?, ?)", values)
        self._end = rows[-1].position

    def parts(self) -> Iterator[Sequence[Row]]:
        """Yield the rows that were added, a few thousand at a time."""
        for after in range(self._start, self._end, _AT_ONCE):
            yield self.read(after, after + _AT_ONCE)

    def read(self, after: int, until: int) -> Sequence[Row]:
        stored = self._stored.read(after, min(until, self._start)) if after < self._start else ()
        return [*stored, *self._select("ORDER BY position", after, until)]

    def find(self, topic: str, after: int, until: int, limit: int, pair: bytes) -> Sequence[Row]:
        stop = min(until, self._start)
        if after < stop and (stored := self._stored.find(topic, after, stop, limit, pair)):
            return stored
        rest = "AND topic=? AND (instr(data, ?) OR instr(data, ?)) ORDER BY position LIMIT ?"
        return self._select(rest, after, until, topic, *endings(pair), limit)

    def snapshot(self, until: int) -> Snapshot | None:
        return self._stored.snapshot(min(until, self._start))

    def _select(self, rest: str, *values: object) -> list[Row]:
        with _guarded():
            query = f"SELECT ?, * FROM rows WHERE position>? AND position<=? {rest}"
            return list(map(Row._make, self._database.execute(query, (self.campaign, *values))))


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        from tempfile import gettempdir  # slow to load

        raise Refused("file.full", path=gettempdir(), cause=str(error)) from error
