"""A progress bar on standard error, for work that turns out to be long."""

import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import click

from cli.terminal.console import takes_codes
from ledger.model import windows

T = TypeVar("T")

_DELAY_SECONDS = 0.5


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show a progress bar if the work is long, and yield a function to call with the amount done.

    The bar is erased at the end.
    """
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    began, drawn = time.monotonic(), False
    bar = click.progressbar(length=total, label=label, file=sys.stderr, width=0)

    def watch(done: int) -> None:
        nonlocal drawn
        if time.monotonic() - began > _DELAY_SECONDS:
            drawn = True
            bar.update(done - bar.pos)

    try:
        yield watch
    finally:
        if drawn:
            click.echo(_erase_code(), err=True, nl=False)


def _erase_code() -> str:
    """Return the text that erases the bar's line."""
    if not windows.IS_WINDOWS or takes_codes(sys.stderr):
        return "\r\x1b[K\x1b[?25h"  # and shows the cursor, which click hides except on Windows
    return f"\r{' ' * (shutil.get_terminal_size().columns - 1)}\r"


def watched(items: Sequence[T], label: str) -> Iterable[T]:
    """Yield the items, while a progress bar shows how many are done."""
    with progress(label, len(items)) as watch:
        for done, item in enumerate(items):
            if not done % 500:
                watch(done)
            yield item
