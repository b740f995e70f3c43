"""One page of a session's record, for a phone: its entries in order, under their scenes."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from ledger.engine.entry import Entry
from projections.audience.view import View
from projections.models.outline import Scene, Session

PAGE_LENGTH = 60
"""How many entries a page has."""
_LEAD = 5
"""How many entries come before the one that was asked for, if its scene starts too far back."""


class Group(NamedTuple):
    """Consecutive entries of one scene, or of a stretch between scenes."""

    session: Session
    scene: Scene | None
    entries: list[Entry]


def by_scene(entries: Iterable[Entry], view: View) -> Iterator[Group]:
    """Group consecutive entries by the session and the scene in which the record files them."""

    def place(entry: Entry) -> tuple[Session, Scene | None]:
        rank = view.rank(entry)
        return view.outline.session_at(rank), view.outline.scene_at(rank)

    return (Group(*where, list(found)) for where, found in groupby(entries, place))


class SessionPage:
    """Some consecutive entries of one session, from its start or from entry `first`.

    Pages are counted in entries that the reader may see, so their number tells of no secret.
    """

    def __init__(self, view: View, session: int, first: int | None = None) -> None:
        numbers, rank = _in_order(view, session), view.outline.rank_in_record
        start = bisect_left(numbers, rank(first), key=rank) if first else 0
        shown = list(islice(view.entries_among(numbers[start:]), PAGE_LENGTH + 1))
        before = list(islice(view.entries_among(reversed(numbers[:start])), PAGE_LENGTH))
        self.groups = list(by_scene(shown[:PAGE_LENGTH], view))
        self.earlier = before[-1].number if before else None
        """The `first` of the previous page, if there is one."""
        self.later = shown[-1].number if len(shown) > PAGE_LENGTH else None
        """The `first` of the next page, if there is one."""


def start_of_page(entry: Entry, view: View) -> int:
    """Return the `first` of a page that has this entry, and the start of its scene if that fits."""
    rank, outline = view.rank(entry), view.outline
    session = outline.session_at(rank)
    opening = (outline.scene_at(rank) or session).rank
    numbers = _in_order(view, session.number)
    start = bisect_left(numbers, opening, key=outline.rank_in_record)
    backwards = reversed(numbers[start : numbers.index(entry.number) + 1])
    before = list(islice(view.entries_among(backwards), PAGE_LENGTH))
    return before[-1 if len(before) < PAGE_LENGTH else _LEAD].number


def _in_order(view: View, session: int) -> list[int]:
    """Return the numbers of a session's entries, with the lines of it that were inserted later."""
    outline = view.outline
    stretch, rank = outline.stretch(session), outline.rank_in_record
    numbers = {*stretch.numbers, *outline.forgotten}
    return sorted((number for number in numbers if stretch.holds(rank(number))), key=rank)
