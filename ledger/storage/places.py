"""Opens or creates the store at a place, which is a file's path or a `postgresql://` URL."""

import os
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.model.refusals import Refused
from ledger.storage.sqlite import FileCheck, SQLiteStore, is_campaign
from ledger.storage.store import Store

if TYPE_CHECKING:
    from ledger.storage.postgres import PostgresStore

Place = str | os.PathLike[str]


def is_url(place: Place) -> bool:
    """Return whether a place is a PostgreSQL URL."""
    return os.fspath(place).lower().startswith(("postgresql:", "postgres:"))


def holds_campaign(place: Place) -> bool:
    """Return whether a location is a database URL or a campaign's SQLite file, as against a `jsonl`
    export.
    """
    with suppress(OSError):
        if Path(place).is_file():  # a pipe can be read only once
            return is_campaign(Path(place))
    return "://" in os.fspath(place)


def name_of(place: Place) -> str:
    """Return the file's name without its suffix, or the URL's `campaign`."""
    if is_url(place):
        from ledger.storage.address import Address  # most campaigns are files

        return Address.read(os.fspath(place)).campaign
    return _path(os.fsencode(place).decode(errors="replace")).stem


def open_store(place: Place, is_sound: FileCheck | None = None) -> Store:
    """Open the store of an existing campaign, in a file or on a server."""
    if is_url(place):
        return _postgres().open(os.fspath(place))
    return SQLiteStore.open(_path(place), is_sound)


def create_store(place: Place, campaign: str) -> AbstractContextManager[Store]:
    """Create an empty store for a `with` block to fill.

    If the block fails, nothing is left at `place`.
    """
    if is_url(place):
        return _postgres().create(os.fspath(place), campaign)
    return SQLiteStore.create(_path(place), campaign)


def _path(place: Place) -> Path:
    if "://" in os.fspath(place):  # a mistyped URL is not repeated: it may hold a password
        raise Refused("file.scheme")
    return Path(place)


def _postgres() -> type["PostgresStore"]:
    try:
        from ledger.storage.postgres import PostgresStore  # psycopg is optional, and slow to load
    except ImportError as error:
        raise Refused("file.extra") from error
    return PostgresStore
