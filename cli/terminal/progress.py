"""A progress bar on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import click

T = TypeVar("T")

_PATIENCE_SECONDS = 0.5


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done. The bar is wiped at the end."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    began, drawn = time.monotonic(), False
    bar = click.progressbar(length=total, label=label, file=sys.stderr, width=0)

    def watch(done: int) -> None:
        nonlocal drawn
        if drawn := time.monotonic() - began > _PATIENCE_SECONDS:
            bar.update(done - bar.pos)

    try:
        yield watch
    finally:
        if drawn:
            click.echo("\r\x1b[K\x1b[?25h", err=True, nl=False)  # and shows the cursor again


def watched(items: Sequence[T], label: str) -> Iterable[T]:
    with progress(label, len(items)) as watch:
        for done, item in enumerate(items):
            if not done % 500:
                watch(done)
            yield item
