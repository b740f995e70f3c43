"""Opens a campaign's database, checking first that an SQLite journal left by a crash is safe to
roll back.
"""

from contextlib import closing, suppress
from pathlib import Path

from ledger.model.refusals import Refused
from ledger.storage.places import Place, open_store
from ledger.storage.sqlite import SQLiteStore
from ledger.storage.store import Store


def open_checked(place: Place) -> Store:
    """Open a campaign's database. A leftover SQLite journal is rolled back only if the file is not
    valid without it.
    """
    return open_store(place, is_sound)


def is_sound(copy: Path) -> bool:
    """Tell whether a file with no journal passes all of `verify`, and holds no unfinished write."""
    from ledger.history.verification import verify_store  # only a crash pays for this import

    with suppress(Refused), closing(SQLiteStore.open(copy)) as store:
        return store.size() == copy.stat().st_size and verify_store(store, ()).ok
    return False
