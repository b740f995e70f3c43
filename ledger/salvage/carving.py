"""Recovers what it can of the rows in a damaged SQLite file, which is only ever read."""

import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.history.opening import is_sound
from ledger.history.reader import Watch
from ledger.salvage.pages import INDEX_ROOT, TABLE_ROOT, Pages
from ledger.salvage.remains import HIGHEST, LOWEST, Piece, Remains
from ledger.storage.journals import journal_of
from ledger.storage.snapshots import FOLD

_SECTOR = 4096


def bytes_of(path: Path) -> bytes:
    """Return a database file's bytes, after rolling back on a copy any write that a crash
    interrupted.
    """
    data, journal = _readable(path), journal_of(path.resolve())
    if not (journal.is_file() and journal.stat().st_size):
        return data
    with TemporaryDirectory() as folder:
        (copy := Path(folder, "copy")).write_bytes(data)
        if is_sound(copy):  # the journal may be an older file's
            return data
        shutil.copyfile(journal, journal_of(copy))
        with suppress(sqlite3.Error), closing(sqlite3.connect(copy)) as database:
            database.execute("PRAGMA schema_version")  # any reading rolls the write back
        return copy.read_bytes()


def _readable(path: Path) -> bytes:
    """Return a file's bytes, with zeros for the sectors that a failing disk refuses."""
    with path.open("rb", buffering=0) as file:
        with suppress(OSError):
            return file.readall()
        sectors = []
        for start in range(0, path.stat().st_size, _SECTOR):
            try:
                file.seek(start)
                sectors.append(file.read(_SECTOR))
            except OSError:
                sectors.append(bytes(_SECTOR))
        return b"".join(sectors)


def carve(data: bytes, watch: Watch) -> Remains:
    """Scan the bytes of a damaged SQLite file, and return all that looks like a stored record or a
    snapshot.

    `watch` is called with the percentage done.
    """
    pages, remains, ids = Pages(data), Remains(), Counter[bytes]()
    free, snapshot, topics = pages.free(), FOLD.encode(), dict[bytes, bytes]()
    for page in range(1, pages.count + 1):
        for campaign, position, topic, state in () if page in free else pages.cells(page):
            ids[campaign] += 1
            topic = topics.setdefault(topic, topic)  # held once, for the memory's sake
            if state is None:
                remains.topics.setdefault(position, topic)
            elif topic == snapshot:
                remains.snapshots[position].append(Piece(topic, state))
            else:
                remains.add(position, Piece(topic, state))
        if not page % 256:
            watch(100 * page // pages.count)
    named = (each for each, _ in ids.most_common() if re.fullmatch(b"[0-9a-f]{32}", each))
    remains.campaign = next(named, b"").decode()
    if (last := pages.last_of(TABLE_ROOT)) and last.state is not None:
        remains.last = last.position
    _read_index(pages, remains)
    return remains


def _read_index(pages: Pages, remains: Remains) -> None:
    remains.blind, before, is_blind = [], LOWEST, False
    for cell in pages.walk(INDEX_ROOT, set()):
        if cell is None or cell.state is not None:
            is_blind = True
            continue
        key = cell.topic, cell.position
        if is_blind:
            remains.blind.append((before, key))
        before, is_blind = key, False
    if is_blind or before == LOWEST:
        remains.blind.append((before, HIGHEST))
