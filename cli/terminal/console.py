"""Handles what differs in Windows's standard streams: escape codes, and closed pipes."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from ledger.model import windows

_ESCAPE_CODES = 0x0001 | 0x0004  # processed output, and virtual terminal processing


def takes_codes(stream: TextIO) -> bool:
    """Return whether the stream obeys ANSI escape codes. On Windows, turn them on first."""
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if not windows.IS_WINDOWS:
        return True
    import ctypes  # slow to load

    with suppress(OSError, ValueError):
        kernel, handle = _console_of(stream)
        mode = ctypes.c_ulong()
        return bool(
            kernel.GetConsoleMode(handle, ctypes.pointer(mode))
            and kernel.SetConsoleMode(handle, mode.value | _ESCAPE_CODES)
        )
    return False


def _console_of(stream: TextIO) -> tuple[Any, Any]:
    if sys.platform != "win32":
        raise OSError(errno.ENOTTY, "not a Windows console")
    import ctypes
    import msvcrt

    return ctypes.WinDLL("kernel32"), ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))


@contextmanager
def watching_pipe() -> Iterator[None]:
    """Raise `BrokenPipeError` for a write to a closed pipe, which Windows reports as EINVAL."""
    try:
        yield
    except OSError as error:
        if windows.IS_WINDOWS and error.errno == errno.EINVAL and error.filename is None:
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
        raise
