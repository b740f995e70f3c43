"""Puts a new file in place safely."""

import os
from contextlib import suppress
from pathlib import Path

from ledger.model.refusals import unusable


def draft_beside(path: Path) -> Path:
    """A name to write under meanwhile. In the same folder, it is on the same disk."""
    return path.parent / f".greffier-{os.urandom(6).hex()}.tmp"


def publish(draft: Path, path: Path) -> None:
    """Gives a finished file its name, unless that name is taken."""
    try:
        try:
            path.hardlink_to(draft)  # unlike a rename, this fails if the name was taken meanwhile
        except FileExistsError:
            raise
        except OSError:  # a memory stick has no hard links
            path.touch(exist_ok=False)
            draft.replace(path)
    except OSError as error:
        raise unusable(path, error) from error
    with suppress(OSError):  # so that the name outlives a power cut, where a folder can be synced
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
