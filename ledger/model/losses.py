"""The events that record what was lost when a campaign was recovered from a damaged file."""

from collections.abc import Iterable
from itertools import groupby

from ledger.model.events import Event

INFERRED = "salvage.inferred"
"""The rule of a change that a lost entry must have made, as later ones show."""

Ranges = tuple[tuple[int, int], ...]
"""Ranges of entry numbers, each given by its first and its last."""


class EntryLost(Event):
    """The event that marks its entry as a placeholder for one lost to file damage.

    `verb` is the name of the lost command, if it is known.
    """

    topic = "entry-lost.v1"
    verb: str = ""


class Salvaged(Event):
    """The event that the campaign was rebuilt from a damaged file.

    From the first `lost` entry on, the hashes are new, so receipts taken earlier no longer match.
    """

    topic = "salvaged.v1"
    lost: Ranges
    open_end: bool = False
    """More entries may have been lost, after the last that is here."""


class HiddenInDoubt(Event):
    """The event that recovery from a damaged file hid `count` entries from players, because a lost
    entry may have made them secret.
    """

    topic = "hidden-in-doubt.v1"
    count: int


def numbers_in(ranges: Ranges) -> Iterable[int]:
    """Return each number that some (first, last) ranges cover."""
    return (number for first, last in ranges for number in range(first, last + 1))


def ranges_of(numbers: Iterable[int]) -> Ranges:
    """Group sorted numbers into (first, last) ranges of consecutive ones."""
    runs = (list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return tuple((run[0][1], run[-1][1]) for run in runs)
