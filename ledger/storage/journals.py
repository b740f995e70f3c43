"""Decides what becomes of the `-journal` file that a killed writer leaves beside a campaign.

SQLite rolls such a journal back onto whatever file has the campaign's name. If a sync client has
put a newer copy there since, that destroys its entries.
"""

import os
import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from ledger.model.refusals import refusing_os_errors
from ledger.storage.paths import sync, uri_of

unreported: dict[Path, Path] = {}
"""For each campaign that this process rolled back, the copy that was kept of it as it was found.

Any read on any thread may roll back, so a front end looks here, and removes what it has reported.
"""


def journal_of(path: Path) -> Path:
    """Return the path of the journal of a file, whose own path must be resolved."""
    return Path(f"{path}-journal")


def settle(path: Path, is_sound: Callable[[Path], bool], wait: float) -> None:
    """Deal with the SQLite journal that a crashed writer left. Wait up to `wait` seconds if its
    writer is still alive.

    If the file is valid without the journal, the journal is moved aside. Otherwise the file is
    backed up, then rolled back.
    """
    if not _is_hot(path, wait):
        return
    folder = path.with_name(f"{path.stem}-interrupted")
    with refusing_os_errors(folder):
        folder.mkdir(exist_ok=True)
        # An empty database serves as a lock between threads and processes, on every system.
        with closing(sqlite3.connect(folder / ".lock", timeout=wait)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            while _is_hot(path, wait):
                _settle_once(path, folder, is_sound, wait)


def _is_hot(path: Path, wait: float) -> bool:
    """Tell whether SQLite would roll a journal back, which it does only if its writer is dead.

    A read-only connection makes that test, with the locks of every system, and cannot act on it.
    """
    try:
        with closing(
            sqlite3.connect(f"{uri_of(path)}?mode=ro", timeout=wait, uri=True)
        ) as database:
            database.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise
        return error.sqlite_errorname == "SQLITE_READONLY_ROLLBACK"
    return False


def _settle_once(path: Path, folder: Path, is_sound: Callable[[Path], bool], wait: float) -> None:
    """Move the journal aside if the file is valid without it. Otherwise back both up, and roll
    back.
    """
    copy = folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}{path.suffix}"
    aside = Path(f"{copy}.journal")  # under this name, SQLite does not pair it with the copy
    version, is_kept = _version_of(path), False
    try:
        # Closing the file drops this process's locks on it. It has none while the journal is hot.
        _copy(path, copy)
        is_whole = is_sound(copy)
        if _version_of(path) != version:  # a sync client is still at work: look again
            return
        if is_whole:
            journal_of(path).replace(aside)
            return
        _copy(journal_of(path), aside)
        with closing(
            sqlite3.connect(f"{uri_of(path)}?mode=rw", timeout=wait, uri=True)
        ) as database:
            is_kept, unreported[path] = True, copy
            database.execute("PRAGMA schema_version")  # any reading rolls the write back
    finally:
        if not is_kept:
            copy.unlink(missing_ok=True)


def _copy(source: Path, target: Path) -> None:
    shutil.copyfile(source, target)
    with target.open("r+b") as file:
        sync(file.fileno())


def _version_of(path: Path) -> tuple[int, int, int]:
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns
