"""Keeps the tables of a long campaign's projections on disk, from one command to the next.

Each file is a SQLite database, with a projection's rows and its position. It is replaced whole, so
no reader meets half of it. A file that is missing, damaged or out of reach only costs time.
"""

import os
import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Self
from zlib import crc32

from ledger.history.reader import Watch, unwatched
from ledger.storage.store import Store

Progress = Callable[[], AbstractContextManager[Watch]]
"""Starts a display of progress, for as long as a projection catches up."""

_CHECKSUM = slice(68, 72)
"""The bytes that SQLite's file header leaves to the application."""


def no_progress() -> AbstractContextManager[Watch]:
    """Return a context manager that stands in for a progress bar, and displays nothing."""
    return nullcontext(unwatched)


class Cache(NamedTuple):
    """The folder in which one campaign's read models are cached. Only the user can read it."""

    folder: Path
    progress: Progress = no_progress
    is_read_only: bool = False

    @classmethod
    def of(cls, store: Store, progress: Progress = no_progress) -> Self:
        """Return the cache folder for a campaign's store, named by a hash of its id and location.

        So a backup has its own, since it may be written to.
        """
        from platformdirs import user_cache_dir  # slow to load, and most campaigns are short

        root = os.environ.get("GREFFIER_CACHE") or user_cache_dir("greffier", appauthor=False)
        place = store.label if "://" in store.label else os.path.realpath(store.label)
        digest = sha256(os.fsencode(f"{store.campaign} {place}")).hexdigest()[:32]
        return cls(Path(root, digest), progress)

    def load(self, name: str) -> bytes:
        """Return the bytes of the cached SQLite file `name`, or none if missing or corrupt."""
        with suppress(OSError):
            image = (self.folder / f"{name}.sqlite").read_bytes()
            if image[_CHECKSUM] == _checksum(image):
                return image
        return b""

    def is_writable(self) -> bool:
        """Return whether the cache can be written to, creating its folder if needed."""
        if self.is_read_only:
            return False
        with suppress(OSError):
            for folder in (self.folder.parent, self.folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return os.access(self.folder, os.W_OK)

    def save(self, name: str, image: bytes) -> None:
        """Write the bytes of a SQLite database to the cache as `name`, with a checksum."""
        from tempfile import NamedTemporaryFile  # slow to load, and most commands save nothing

        with suppress(OSError), NamedTemporaryFile(dir=self.folder, delete=False) as file:
            try:
                file.write(image)
                file.seek(_CHECKSUM.start)
                file.write(_checksum(image))
                file.close()
                Path(file.name).replace(self.folder / f"{name}.sqlite")
            finally:
                Path(file.name).unlink(missing_ok=True)
            # Before 1.2, the cache was one file, which holds the GM's secrets too.
            self.folder.with_suffix(".index").unlink(missing_ok=True)

    def clear(self) -> None:
        """Delete the campaign's cache folder, with every file in it."""
        shutil.rmtree(self.folder, ignore_errors=True)


def _checksum(image: bytes) -> bytes:
    data = memoryview(image)
    return crc32(data[_CHECKSUM.stop :], crc32(data[: _CHECKSUM.start])).to_bytes(4)
