"""The file that holds a campaign's read models. It is only a cache: every failure is `Unusable`.

A model is a run of pages. Each covers some positions, and holds the link at which it ends.
"""

import os
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from eventsourcing.persistence import PersistenceError, Tracking
from eventsourcing.sqlite import SQLiteDatastore, SQLiteTrackingRecorder

from ledger.storage.chain import Tip
from ledger.storage.paths import uri_of
from ledger.storage.sqlite import code_of

_FOLLOWER = "index"
_LOCK_WAIT_SECONDS = 1
_PASSING = ("BUSY", "LOCKED", "FULL", "CANTOPEN", "PERM")


class Unusable(Exception):
    """If it `is_damaged`, it is worth making again. Else it is busy, or out of reach."""

    def __init__(self, is_damaged: bool) -> None:
        self.is_damaged = is_damaged


class Page(NamedTuple):
    after: int
    tip: Tip
    data: bytes


def cache_folder() -> Path:
    if chosen := os.environ.get("GREFFIER_CACHE"):
        return Path(chosen)
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (which raises for a user with no home)
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or home, "greffier", "Cache")
    usual = home / ("Library/Caches" if sys.platform == "darwin" else ".cache")
    return Path(os.environ.get("XDG_CACHE_HOME") or usual, "greffier")


class _Recorder(SQLiteTrackingRecorder):
    def construct_create_table_statements(self) -> list[str]:
        return [
            *super().construct_create_table_statements(),
            "CREATE TABLE IF NOT EXISTS pages (model TEXT, position INTEGER, after INTEGER, "
            "entry INTEGER, link BLOB, checksum INTEGER, data BLOB, PRIMARY KEY (model, position))",
        ]


class Cache:
    """`edition` names the code that wrote it: a page of any other is taken for damage."""

    def __init__(self, path: Path, edition: bytes) -> None:
        self.path, self._edition = path, edition

    def position(self) -> int:
        if not os.path.lexists(self.path):
            return 0
        with self._opened() as recorder:
            return recorder.max_tracking_id(_FOLLOWER) or 0

    def pages(self, model: str, after: int = 0, until: int = sys.maxsize) -> list[Page]:
        """Those that end past `after`, and no later than `until`."""
        with self._opened() as recorder, recorder.datastore.transaction(commit=False) as cursor:
            cursor.execute(
                "SELECT after, position, entry, link, data, checksum FROM pages "
                "WHERE model=? AND position>? AND position<=? ORDER BY position",
                (model, after, until),
            )
            found = [(Page(r[0], Tip(r[1], r[2], r[3]), r[4]), r[5]) for r in cursor.fetchall()]
            if any(self._checksum(model, page) != checksum for page, checksum in found):
                raise Unusable(is_damaged=True)
        return [page for page, _ in found]

    def prepare(self) -> None:
        """Only the user can read it, as it holds the GM's secrets."""
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            os.close(os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600))
        except OSError as error:
            raise Unusable(is_damaged=False) from error
        with self._opened() as recorder:
            recorder.create_table()
        if not os.access(self.path.parent, os.W_OK):  # SQLite's journal goes beside the file
            raise Unusable(is_damaged=False)

    def advance(self, start: int, end: int, pages: Sequence[tuple[str, Page]]) -> None:
        """From one position to another, whole or not at all. A page that begins at 0 begins its
        model afresh.
        """
        with self._opened() as recorder, recorder.datastore.transaction(commit=True) as cursor:
            if (recorder._max_tracking_id(_FOLLOWER, cursor) or 0) != start:
                raise Unusable(is_damaged=False)  # another process got there first
            recorder._insert_tracking(cursor, Tracking(_FOLLOWER, end))
            for model, page in pages:
                if not page.after:
                    cursor.execute("DELETE FROM pages WHERE model=?", (model,))
                place = model, page.tip.position, page.after, page.tip.entry, page.tip.link
                values = *place, self._checksum(model, page), page.data
                cursor.execute("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)", values)

    def discard(self) -> None:
        for path in (self.path, Path(f"{self.path}-journal")):
            with suppress(OSError):
                path.unlink()

    def _checksum(self, model: str, page: Page) -> int:
        return crc32(page.data, crc32(self._edition + repr((model, *page[:2])).encode()))

    @contextmanager
    def _opened(self) -> Iterator[_Recorder]:
        """For one step at a time, so that any process can discard the file."""
        database = SQLiteDatastore(f"{uri_of(self.path)}?mode=rw", lock_timeout=_LOCK_WAIT_SECONDS)
        database.pool.is_journal_mode_wal = True  # or it would switch, and need to write to read
        try:
            yield _Recorder(database)
        except (PersistenceError, sqlite3.Error, ValueError, TypeError, AssertionError) as error:
            raise Unusable(code_of(error) not in _PASSING) from error
        finally:
            database.close()
