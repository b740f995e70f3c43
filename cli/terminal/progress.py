"""A progress bar on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TypeVar

T = TypeVar("T")

_PATIENCE_SECONDS = 0.5


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done. Quick work never imports the bar."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    began = time.monotonic()
    update: Callable[[int], None] | None = None
    with ExitStack() as stack:

        def watch(done: int) -> None:
            nonlocal update
            if update is None and time.monotonic() - began > _PATIENCE_SECONDS:
                update = _start_bar(stack, label, total)
            if update:
                update(done)

        yield watch


def _start_bar(stack: ExitStack, label: str, total: int) -> Callable[[int], None]:
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = stack.enter_context(bar).add_task(label, total=total)
    return lambda done: bar.update(task, completed=done)


def watched(items: Sequence[T], label: str) -> Iterable[T]:
    with progress(label, len(items)) as watch:
        for done, item in enumerate(items):
            if not done % 500:
                watch(done)
            yield item
