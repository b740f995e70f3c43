"""Stores a campaign in one SQLite file."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import starmap
from pathlib import Path

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteConnection, SQLiteDatastore

from ledger.model import windows
from ledger.model.refusals import Refused, unusable
from ledger.storage.chain import FORMAT, Row
from ledger.storage.drafts import clear_stale, draft_beside
from ledger.storage.journals import journal_of, settle
from ledger.storage.paths import publish, uri_of
from ledger.storage.store import (
    LOCK_WAIT_SECONDS,
    Conflict,
    Store,
    Stored,
    endings,
    row_from,
    unless_damaged,
)

APPLICATION_ID = int.from_bytes(b"GREF")

FileCheck = Callable[[Path], bool]
"""Tells whether a copy of a campaign's file is sound without its journal."""

_RULES = {
    "NOTADB": "file.foreign",
    "CORRUPT": "file.damaged",
    "READONLY": "file.denied",
    "CANTOPEN": "file.denied",
    "PERM": "file.denied",
    "FULL": "file.full",
    "BUSY": "file.busy",
    "LOCKED": "file.busy",
}
# SQLite has one code for most failures. These say that the tables are not as we laid them out.
_DAMAGE = re.compile(
    "no such (table|column|index|collation)|has no column|no query solution"
    "|unsupported file format|Could not decode"
)
# A value of the wrong type is damage for the chain to report, not a reason to stop reading.
# A topic that is not text is no topic: the index would miss it, though its bytes were the same.
_COLUMNS = (
    "originator_id, originator_version, "
    "CASE typeof(topic) WHEN 'text' THEN topic END topic, CAST(state AS BLOB) state"
)


def code_of(error: Exception) -> str:
    """Return an SQLite error's main code, such as `BUSY` for `SQLITE_BUSY_TIMEOUT`.

    It is empty if SQLite did not raise it.
    """
    name = getattr(error.__cause__ or error, "sqlite_errorname", None)
    return name.split("_")[1] if name else ""


class _Database(SQLiteDatastore):
    """The library's SQLite datastore, set up for durable writes and for leftover journals."""

    def __init__(self, path: Path, is_sound: FileCheck | None) -> None:
        self._file, self._is_sound = Path(os.path.realpath(path)), is_sound
        self._journal = journal_of(self._file)
        uri = f"{uri_of(path)}?mode=rw"  # which never creates a file
        super().__init__(uri, lock_timeout=LOCK_WAIT_SECONDS, originator_id_type="text")
        # Keeps the pool from switching to WAL, under which a copy of the one file can be short.
        self.pool.is_journal_mode_wal = True

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        # Not only on opening: SQLite looks for a journal at the start of each transaction.
        if self._is_sound and os.access(self._journal, os.F_OK):
            settle(self._file, self._is_sound, LOCK_WAIT_SECONDS)
        with super().get_connection(commit=commit) as connection:
            try:
                if commit:  # else a power cut could bring the journal back, and undo the entry
                    connection.cursor().execute("PRAGMA synchronous=EXTRA")
                    connection.cursor().execute("PRAGMA fullfsync=ON")  # macOS needs this too
                yield connection
            except BaseException:
                connection.rollback()  # a failed COMMIT keeps its rows, and its lock on the file
                raise


class _Recorder(SQLiteAggregateRecorder):
    """The library's recorder, with a query that tolerates columns of the wrong type."""

    def __init__(self, datastore: SQLiteDatastore, table: str) -> None:
        super().__init__(datastore, table)
        self.select_events_statement = (
            f"SELECT {_COLUMNS} FROM {table} "
            "WHERE originator_id=? AND typeof(originator_version)='integer' "
        )


class SQLiteStore(Store):
    """The store of one campaign in an SQLite file."""

    def __init__(
        self, path: Path, label: str, campaign: str = "", is_sound: FileCheck | None = None
    ) -> None:
        self._path = path
        self._database = _Database(path, is_sound)
        self._tables = [_Recorder(self._database, f"stored_{n}") for n in ("events", "snapshots")]
        super().__init__(label, campaign, *self._tables)

    @classmethod
    def open(cls, path: Path, is_sound: FileCheck | None = None) -> "SQLiteStore":
        """Open an existing campaign file.

        `is_sound` is a function that checks the file alone, to tell whether a leftover journal
        belongs to an older copy. Without it, SQLite rolls back any journal that it finds.
        """
        try:
            path.stat()
        except FileNotFoundError as error:
            raise Refused("file.missing", "campaign", path=str(path)) from error
        except OSError as error:
            raise unusable(path, error) from error
        if not path.is_file():
            raise Refused("file.folder" if path.is_dir() else "file.foreign", path=str(path))
        clear_stale(path.parent)
        store = cls(path, str(path), is_sound=is_sound)
        try:
            store._identify()
        except Refused:
            store.close()
            raise
        return store

    @classmethod
    @contextmanager
    def create(cls, path: Path, campaign: str) -> Iterator["SQLiteStore"]:
        """Create a file for a `with` block to fill.

        It appears under its name only once the block has ended well.
        """
        if os.path.lexists(path):
            case = "folder" if os.path.isdir(path) else ""  # noqa: PTH112 (`is_dir` may raise)
            raise Refused("file.exists", case, path=str(path))
        with ExitStack() as stack:
            try:
                draft = stack.enter_context(draft_beside(path))
                draft.touch(exist_ok=False)
            except (FileNotFoundError, NotADirectoryError) as error:
                raise Refused("file.missing", "folder", path=str(path.parent)) from error
            except OSError as error:
                raise unusable(path, error) from error
            with closing(cls(draft, str(path), campaign)) as store:
                store._create_tables()
                yield store
            publish(draft, path)

    def read(self, after: int, until: int) -> Sequence[Row]:
        """Return the rows up to the first page that SQLite cannot read.

        The chain's check can then name the damaged entry.
        """
        with unless_damaged():
            # The recorder's own query, without the object that it would build for each row.
            page = "AND originator_version>? AND originator_version<=? ORDER BY originator_version"
            query = self._tables[0].select_events_statement + page
            return list(starmap(row_from, self._run(query, (self.campaign, after, until))))
        if until - after < 2:
            return []
        middle = (after + until) // 2
        rows = self.read(after, middle)
        return [*rows, *self.read(middle, until)] if len(rows) == middle - after else rows

    def stored(self, after: int, until: int) -> Sequence[Stored]:
        return self._run(
            "SELECT originator_version, "
            "CASE typeof(topic) WHEN 'text' THEN CAST(topic AS BLOB) END, CAST(state AS BLOB) "
            "FROM stored_events WHERE originator_id=? "
            "AND originator_version>? AND originator_version<=? ORDER BY originator_version",
            (self.campaign, after, until),
        )

    def find(self, topic: str, after: int, until: int, limit: int, pair: bytes) -> Sequence[Row]:
        found = self._run(
            f"SELECT {_COLUMNS} FROM stored_events INDEXED BY stored_topics "
            "WHERE originator_id=? AND stored_events.topic=? "
            "AND originator_version>? AND originator_version<=? "
            "AND (instr(CAST(state AS BLOB), ?) OR instr(CAST(state AS BLOB), ?)) "
            "ORDER BY originator_version LIMIT ?",
            (self.campaign, topic, after, until, *endings(pair), limit),
        )
        return list(starmap(row_from, found))

    def append_parts(self, parts: Iterable[Sequence[Row]]) -> None:
        stored = (self._events.mapper.to_stored_event(row) for rows in parts for row in rows)
        values = ((e.originator_id, e.originator_version, e.topic, e.state) for e in stored)
        with self._database.transaction(commit=True) as cursor:
            cursor.sqlite_cursor.executemany(self._tables[0].insert_events_statement, values)

    def is_intact(self) -> bool:
        with unless_damaged():
            return bool(self._run("PRAGMA integrity_check(1)")[0][0] == "ok")
        return False

    def size(self) -> int:
        """Return the size that the file's header gives. An unfinished write leaves it longer."""
        return int(self._run("PRAGMA page_count")[0][0] * self._run("PRAGMA page_size")[0][0])

    def drop_snapshots(self) -> None:
        self._run("DELETE FROM stored_snapshots", commit=True)

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            raise Conflict from error
        except (PersistenceError, sqlite3.Error, UnicodeDecodeError) as error:
            raise self._refusal(error) from error

    def _refusal(self, error: Exception) -> Refused:
        code, facts = code_of(error) or "ERROR", {"path": self.label, "cause": str(error)}
        if isinstance(error, UnicodeDecodeError) or (
            code == "ERROR" and _DAMAGE.search(str(error))
        ):
            return Refused("file.damaged", **facts)
        if code == "CANTOPEN" and windows.is_held(str(self._path)):
            return Refused("file.busy", "held", **facts)
        return Refused(_RULES.get(code, "file.unusable"), **facts)

    def _identify(self) -> None:
        if self._run("PRAGMA application_id")[0][0] != APPLICATION_ID:
            raise Refused("file.foreign", path=self.label)
        if (version := self._run("PRAGMA user_version")[0][0]) > FORMAT:
            raise Refused("file.newer", path=self.label, version=version, known=FORMAT)
        opening = "SELECT originator_id FROM stored_events WHERE originator_version=1"
        lowest = "AND originator_id=(SELECT min(originator_id) FROM stored_events)"
        # Without the id, SQLite scans every row. That is left for a file with a damaged id.
        first = self._run(f"{opening} {lowest}") or self._run(f"{opening} LIMIT 1")
        if not first:
            raise Refused("file.damaged", path=self.label)
        self.campaign = str(first[0][0])

    def _create_tables(self) -> None:
        for statement in (
            f"PRAGMA application_id={APPLICATION_ID}",
            f"PRAGMA user_version={FORMAT}",
            *(sql for table in self._tables for sql in table.create_table_statements),
            "CREATE INDEX stored_topics ON stored_events "
            "(originator_id, topic, originator_version)",
        ):
            self._run(statement, commit=True)

    def _run(
        self, sql: str, values: Sequence[object] = (), commit: bool = False
    ) -> list[sqlite3.Row]:
        with self.guarded(), self._database.transaction(commit=commit) as cursor:
            cursor.execute(sql, values)
            return list(cursor.fetchall())


def is_campaign(path: Path) -> bool:
    """Return whether a file is a campaign, by its header alone.

    A damaged or a newer one is recognised too.
    """
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3") and int.from_bytes(header[68:]) == APPLICATION_ID
