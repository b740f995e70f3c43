"""File helpers: the URI by which SQLite opens a path, flushing to disk, and publishing a new file
without overwriting.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from ledger.model.refusals import refusing_os_errors


def uri_of(path: Path) -> str:
    """Return the URI by which SQLite opens a file.

    Every separator is escaped, or SQLite takes the start of a network share's path for a host.
    """
    return f"file:{quote(os.fsencode(path.absolute()), safe='')}"


def sync(descriptor: int) -> None:
    """Wait until a file's data is on the disk.

    On macOS, `fsync` alone stops at the drive's own cache.
    """
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every disk can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def publish(draft: Path, path: Path) -> None:
    """Give a finished temporary file its final name. Refuse if that name is taken."""
    with refusing_os_errors(path):
        try:
            path.hardlink_to(draft)  # unlike a rename, this fails if the name was taken meanwhile
        except OSError:  # a memory stick has no hard links; a name that is taken fails here too
            path.touch(exist_ok=False)
            draft.replace(path)
    with suppress(OSError):  # so that the name outlives a power cut, where a folder can be synced
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)
