"""What a salvage puts on the record."""

from collections.abc import Iterable
from itertools import groupby

from ledger.model.events import Event

INFERRED = "salvage.inferred"
"""The rule of a change that a lost entry must have made, as later ones show."""

Ranges = tuple[tuple[int, int], ...]
"""Of entries: each has its first and its last."""


class EntryLost(Event):
    """Its entry stands for one that was lost. `verb` is that one's, if it is known."""

    topic = "entry-lost.v1"
    verb: str = ""


class Salvaged(Event):
    """From the first that was `lost`, entries have new links, which no older receipt matches."""

    topic = "salvaged.v1"
    lost: Ranges
    open_end: bool = False
    """More entries may have been lost, after the last that is here."""


class HiddenInDoubt(Event):
    """Its entry hides `count` others, as a lost one may have done."""

    topic = "hidden-in-doubt.v1"
    count: int


def numbers_in(ranges: Ranges) -> Iterable[int]:
    return (number for first, last in ranges for number in range(first, last + 1))


def ranges_of(numbers: Iterable[int]) -> Ranges:
    runs = (list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return tuple((run[0][1], run[-1][1]) for run in runs)
