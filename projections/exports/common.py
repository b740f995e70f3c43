"""Helpers that the export formats share: listing entries, the title and dates, writing lines."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO

from ledger.engine.entry import Entry
from ledger.model.state import TABLE
from projections.audience.view import View
from projections.exports import Export

WATCH_EVERY = 256
_LINES_AT_ONCE = 512


def entries_of(export: Export) -> Iterator[Entry]:
    """Yield the entries that an export covers, and report progress on the way."""
    for entry in export.narrator.view.entries_of(export.session):
        if not entry.number % WATCH_EVERY:
            export.watch(entry.number)
        yield entry


def campaign_title(view: View) -> str:
    """Return the campaign's title."""
    return view.cards[TABLE].name


def session_dates(view: View) -> dict[int, str]:
    """Return the ISO date of each session that has one, by session number."""
    return {session.number: session.date for session in view.outline.sessions if session.date}


def write_lines(lines: Iterable[str], out: BinaryIO) -> None:
    """Write lines to a binary file as UTF-8, in batches."""
    left = iter(lines)
    while some := list(islice(left, _LINES_AT_ONCE)):
        out.write("\n".join([*some, ""]).encode())
