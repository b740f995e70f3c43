"""Brings the stored models up to date, a page at a time. It never writes to the campaign."""

from collections.abc import Iterator

from ledger.history.memory import Memory
from ledger.history.reader import History, Watch
from ledger.history.rerun import first_unsettled, settled_before
from ledger.model.refusals import Refused
from ledger.model.state import Change
from ledger.storage.cache import Page, Unusable
from ledger.storage.chain import Tip
from projections.audience.players import PlayersView
from projections.audience.view import View
from projections.index.pickling import packed
from projections.index.shelf import CHANGES, END, Index
from projections.index.terms import TERMS, WORDING, Terms, entries_with_rows, wording_of
from projections.language.catalogue import LANGUAGES

PAGE_ROWS = 1000
_NO_WAIT_ROWS = 10_000
RECENT = 500
"""In entries: how far back an amendment usually reaches."""


def catch_up(history: History, watch: Watch | None) -> None:
    index = history.memory.shelf
    if not isinstance(index, Index):
        return
    behind = history.tip.position - index.tip.position
    if behind < PAGE_ROWS or (behind > _NO_WAIT_ROWS and watch is None):
        return
    start = index.opened(history).tip
    try:
        if history.tip.position - start.position >= PAGE_ROWS:
            index.cache.prepare()
            _advance(History(history.source, history.tip, Memory(shelf=index)), index, watch)
    except Unusable as trouble:
        index.meet(trouble)
    except Refused:
        pass  # a question that reads the damaged entry says so itself


def _advance(history: History, index: Index, watch: Watch | None) -> None:
    start = index.tip
    pages = list(_pages(history, start, watch))
    end = pages[-1][1].tip
    folds = _folds(History(history.source, end, history.memory))
    pages += [(name, Page(0, end, packed(fold))) for name, fold in folds]
    if index.tip == start:  # else what was taken from it proved damaged
        index.cache.advance(start.position, end.position, pages)
        index.tip = end


def _pages(history: History, start: Tip, watch: Watch | None) -> Iterator[tuple[str, Page]]:
    state = History(history.source, start, history.memory).state()
    terms, changed = Terms(), set[int]()
    for entry, rows in entries_with_rows(history, start):
        for event in entry.events:
            if isinstance(event, Change):
                state.apply(event)
                changed.add(event.subject)
        terms.add(entry, rows)
        if (tip := Tip.at(rows[-1])).position - start.position >= PAGE_ROWS or tip == history.tip:
            subjects = {key: state.subjects.get(key) for key in changed}
            yield CHANGES, Page(start.position, tip, packed(subjects))
            yield TERMS, Page(start.position, tip, terms.encode())
            start, terms, changed = tip, Terms(), set()
            if watch:
                watch(entry.number)


def _folds(history: History) -> Iterator[tuple[str, object]]:
    memory = history.memory
    yield END, None
    yield from View(history).folds()
    yield from PlayersView(history, history).folds()
    yield from ((name, found) for name, (_, found) in memory.rare.items())
    yield "remarks", (history.remarks, memory.entered_secret)
    place = max(2, history.last - RECENT)
    if place - first_unsettled(history.remarks, place) > RECENT:
        settled_before(history, place)
        yield "bookmark", history.bookmarks[place]
    for lang in LANGUAGES:
        name = f"{WORDING} {lang}"
        yield name, shelved[1] if (shelved := memory.shelved(name)) else wording_of(lang)
