"""What the formats share: their entries, their sessions' dates, and lines written as UTF-8."""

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
    for entry in export.narrator.view.entries_of(export.session):
        if not entry.number % WATCH_EVERY:
            export.watch(entry.number)
        yield entry


def campaign_title(view: View) -> str:
    return view.cards[TABLE].name


def session_dates(view: View) -> dict[int, str]:
    return {session.number: session.date for session in view.outline.sessions if session.date}


def date_of(entry: Entry, dates: dict[int, str]) -> str:
    """The day that its session was played, or failing that the day that it was recorded."""
    return dates.get(entry.session) or entry.header.at[:10]


def write_lines(lines: Iterable[str], out: BinaryIO) -> None:
    left = iter(lines)
    while some := list(islice(left, _LINES_AT_ONCE)):
        out.write("\n".join([*some, ""]).encode())
