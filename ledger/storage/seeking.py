"""Finds the positions in the log at which entries start and end.

It checks no hash: the reader checks the rows that it uses.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import count

from ledger.storage.chain import Row, Tip
from ledger.storage.store import Rows

_LARGEST_PAGE = 2048


def pages(source: Rows, after: int, end: int) -> Iterator[Row]:
    """Yield the rows up to the position `end` or to the first gap, read in growing pages."""
    size = 12  # most readers want one entry
    while after < end:
        until = min(after + size, end)
        page = source.read(after, until)
        yield from page
        if len(page) < until - after:
            return
        after, size = until, min(size * 4, _LARGEST_PAGE)


def tip_at(source: Rows, position: int) -> Tip:
    """Return the position, entry number and hash of the record at a position in the log."""
    return Tip.at(next(iter(source.read(position - 1, position)), None))


def end_before(source: Rows, position: int, entry: int) -> Tip:
    """Return where the entry before `entry` ends, by reading backwards from `position`, which lies
    inside `entry`.
    """
    reach = 8
    while True:
        after = max(0, position - reach)
        rows = source.read(after, position)
        for row in reversed(rows):
            if 0 < row.entry < entry:
                return Tip.at(row)
        if after == 0 or len(rows) < reach or rows[-1].entry != entry or not entry:
            return Tip()
        reach *= 8


def search_end(source: Rows, entry: int, low: Tip, high: Tip) -> Tip | None:
    """Find the last record of `entry` by bisecting between two positions in the log. Return `None`
    if the records look damaged.
    """
    if not entry:
        return low
    for turn in count():
        if high.position - low.position < 2:
            break
        # Entries are of much the same size, so the first guesses go by proportion.
        share = (entry + 0.5 - low.entry) / max(1, high.entry - low.entry) if turn < 4 else 0.5
        guess = low.position + int((high.position - low.position) * min(share, 1))
        after, until = max(low.position, guess - 8), min(high.position - 1, guess + 8)
        tips = [low, *map(Tip.at, source.read(after, until)), high]
        entries = [tip.entry for tip in tips]
        if len(tips) - 2 != until - after or entries != sorted(entries) or high.entry <= entry:
            break
        place = bisect_right(entries, entry)
        low, high = tips[place - 1 : place + 1]
    return low if low.entry == entry and high.position == low.position + 1 else None
