"""`log`: lists entries, filtered by session, character or text, or only the last few."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.names import plain
from projections.audience.view import View
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator
from projections.reports.entries import entry_object
from projections.reports.search import candidates


class Log(NamedTuple):
    """The report that lists entries in order, each in a few sentences."""

    narrator: Narrator
    entries: Iterator[Entry]

    def blocks(self) -> Iterator[Block]:
        first = next(self.entries, None)
        yield self.narrator.tell(first) if first else Line(self.narrator.words("page.log.none"))
        yield from map(self.narrator.tell, self.entries)

    def data(self) -> Iterator[Object]:
        return (entry_object(entry, self.narrator) for entry in self.entries)


def select(
    narrator: Narrator, session: int | None, who: str | None, grep: str | None, last: int | None
) -> Iterator[Entry]:
    """Return the entries of a session, about a character or with some text, or the last few."""
    view, wanted = narrator.view, _filter(narrator, session, who, grep)
    key = view.character(who) if who else None
    if (who or grep) and (found := candidates(narrator, plain(grep or ""), key)) is not None:
        numbers = sorted(filter(view.span(session).__contains__, found), reverse=last is not None)
        entries = filter(wanted, view.entries_among(numbers))
        return entries if last is None else reversed(list(islice(entries, last)))
    if last is None:
        return filter(wanted, view.entries_of(session))
    return last_entries(view, wanted, last, session)


def last_entries(
    view: View, wanted: Callable[[Entry], bool], count: int, session: int | None = None
) -> Iterator[Entry]:
    """Return the last `count` entries that `wanted` accepts, oldest first."""
    span = view.span(session)
    return _between(view, _start_of_last(view, span, wanted, count), span.stop, wanted)


def of_forgotten(
    narrator: Narrator, session: int, who: str | None, grep: str | None, last: int | None
) -> Log:
    """Return the log of a session that was recorded late and inserted in the past.

    It is read with corrections applied, since no entry was typed at that point.
    """
    view = narrator.view
    walked = (entry for entry, _ in view.walk(view.outline.stretch(session)) if entry)
    entries = filter(_filter(narrator, session, who, grep), walked)
    return Log(narrator, entries if last is None else iter(deque(entries, last)))


def _filter(
    narrator: Narrator, session: int | None, who: str | None, grep: str | None
) -> Callable[[Entry], bool]:
    key = narrator.view.character(who) if who else None

    def wanted(entry: Entry) -> bool:
        if session not in (None, entry.session):
            return False
        if key and key not in entry.subjects():
            return False
        # Bypass the cache of `plain`, which is for names: whole stories would flush it.
        return not grep or plain(grep) in plain.__wrapped__(searched_text(entry, narrator))

    return wanted


def searched_text(entry: Entry, narrator: Narrator) -> str:
    """Return all the text of an entry that a search looks in, its typed line included."""
    told = narrator.tell(entry)
    line = entry.command.line if entry.command else ""
    return " ".join((told.story, told.moves, told.why, *told.notes, line))


def _between(view: View, first: int, stop: int, wanted: Callable[[Entry], bool]) -> Iterator[Entry]:
    return filter(wanted, takewhile(lambda entry: entry.number < stop, view.entries(first)))


def _start_of_last(view: View, span: range, wanted: Callable[[Entry], bool], count: int) -> int:
    """Return the number from which to read to get the last `count` wanted entries.

    It reads backwards in growing steps, so that the end of a long campaign costs little.
    """
    stop, step = span.stop, 16
    while count > 0 and stop > span.start:
        first = max(span.start, stop - step)
        numbers = [entry.number for entry in _between(view, first, stop, wanted)]
        if len(numbers) >= count:
            return numbers[-count]
        count -= len(numbers)
        stop, step = first, min(step * 4, 10_000)
    return stop
