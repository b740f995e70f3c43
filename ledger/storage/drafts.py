"""Creates temporary files next to their destination, and cleans up those that a killed process
left.

Each has a lock file, which its process holds until it ends, however it ends. The lock is not on the
temporary file itself, where it would get in SQLite's way.
"""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

_PREFIX = ".greffier-"
_NAME = re.compile(r"(\.greffier-(?:[0-9a-f]{8}-[0-9a-f]{12}|[0-9a-f]{12}|\w{8}))\.(?:tmp|lock)")
_ABANDONED_SECONDS = 24 * 3600


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """Give a temporary path in the same folder as `path`, and remove it when the block ends."""
    clear_stale(path.parent)
    lock = path.parent / f"{_our_prefix()}{os.urandom(6).hex()}.lock"
    with lock.open("xb") as held:
        try:
            if sys.platform != "win32":  # where being open is enough
                import fcntl

                with suppress(OSError):  # a disk with no locks gives none to `clear_stale` either
                    fcntl.flock(held, fcntl.LOCK_EX)
            yield lock.with_suffix(".tmp")
        finally:
            with suppress(OSError):  # else the lock stays, and the next run tries again
                _remove(lock.with_suffix(".tmp"))
                held.close()
                lock.unlink()


def clear_stale(folder: Path) -> None:
    """Remove the temporary files that killed commands left in a folder.

    It never fails: what cannot be cleared is only clutter.
    """
    with suppress(OSError):
        names = [name for name in os.listdir(folder) if name.startswith(_PREFIX)]  # noqa: PTH208
        for stem in {found[1] for found in map(_NAME.fullmatch, names) if found}:
            with suppress(OSError):
                _clear(folder / f"{stem}.tmp", folder / f"{stem}.lock")


def _clear(draft: Path, lock: Path) -> None:
    """Remove a temporary file and its lock, unless a live process may still be using them."""
    # A lock says nothing of a draft that a sync client brought from another machine.
    if not (lock.name.startswith(_our_prefix()) and lock.exists()):
        changed = [path.lstat().st_mtime for path in (draft, lock) if os.path.lexists(path)]
        if not changed or time.time() - max(changed) < _ABANDONED_SECONDS:
            return
    with suppress(FileNotFoundError):
        _remove_unless_held(lock)
    _remove(draft)


def _remove_unless_held(lock: Path) -> None:
    """Remove a lock file. Raise `OSError` if the process that holds it is alive."""
    if sys.platform == "win32":
        lock.unlink()  # Windows does not remove a file that is open
    else:
        import fcntl

        with lock.open("r+b", buffering=0) as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            lock.unlink()


def _remove(draft: Path) -> None:
    if draft.is_dir() and not draft.is_symlink():
        for file in draft.iterdir():
            file.unlink()
        draft.rmdir()
    draft.unlink(missing_ok=True)
    draft.with_suffix(".tmp-journal").unlink(missing_ok=True)  # SQLite's


def _our_prefix() -> str:
    """Return the start of the names of this machine's drafts.

    It depends on the system too, as Windows and its Linux do not share their locks.
    """
    if sys.platform == "win32":
        machine = os.environ.get("COMPUTERNAME", "")
    else:
        machine = os.uname().nodename
    return f"{_PREFIX}{crc32(os.fsencode(sys.platform + machine)):08x}-"
