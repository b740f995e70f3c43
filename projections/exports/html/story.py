"""Collects the body of the HTML export: headings, entries and closing balances."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.own_pools import holds_balances, is_table_pool
from ledger.model.state import State
from projections.exports.html.passages import HUES, Passage, Run, passage_of, runs_in
from projections.language.blocks import Section, Table
from projections.language.narrator import Narrator
from projections.models.outline import Scene, Session
from projections.reports.cast import balance_tables, pcs_as_named_by
from projections.reports.chapters import scene_title

_CHUNK = 50
"""A browser lays out a long story one chunk of so many rows at a time, as it comes into view."""


class SessionHeading(NamedTuple):
    """The heading of a session in the HTML export. `first` is the entry that starts it."""

    first: int
    number: int
    title: str
    date: str
    kind: str = "session"


class SceneHeading(NamedTuple):
    """The heading of a scene in the HTML export. `first` is the entry that starts it."""

    first: int
    title: str
    kind: str = "scene"


class Closing(NamedTuple):
    """The tables of the PCs' balances that end a session in the HTML export."""

    tables: Sequence[Table]
    kind: str = "closing"


Piece = Passage | SessionHeading | SceneHeading | Closing


class Passages:
    """Collects the rows of the HTML export in order: headings, entries and closing balances."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._rows: list[Piece] = []
        self._has_balances = False
        cards = narrator.view.cards
        characters = [key for key, card in cards.items() if holds_balances(card)]
        characters.sort(key=lambda key: (is_table_pool(cards[key]), cards[key].npc))
        self.hues = {key: rank % HUES for rank, key in enumerate(characters)}
        self.sessions: list[SessionHeading] = []
        self.numbers: set[int] = set()
        self._involved: set[int] = set()
        self.titles: dict[int, str] = {}
        """The session's and scene's titles for the search, at each entry where they change."""
        self._last_titles = ""

    def add(self, entry: Entry, narrator: Narrator, explained: Sequence[Section]) -> None:
        """Append an entry's row, and note which characters appear in it."""
        passage = passage_of(entry, narrator, explained)
        self._has_balances |= narrator.view.moves_state(entry)
        self._rows.append(passage)
        self.numbers.add(entry.number)
        self._involved.update(passage.who)
        view = self._narrator.view
        titles = view.outline.titles_at(view.record.remarks.rank(entry.number))
        if titles != self._last_titles:
            self.titles[entry.number] = self._last_titles = titles

    def _close(self, state: State) -> None:
        """End a session with the balances of its PCs."""
        if pcs := pcs_as_named_by(self._narrator, state):
            self._rows.append(Closing(list(balance_tables(pcs, state, self._narrator))))

    def chunks(self) -> Iterator[Sequence[Piece]]:
        """Return the rows in groups, which a browser lays out only as they come into view."""
        return (self._rows[start : start + _CHUNK] for start in range(0, len(self._rows), _CHUNK))

    def characters(self) -> dict[int, str]:
        """Return the names of the characters who appear in the page, by id, PCs first."""
        return {key: self._narrator.name(key) for key in self.hues if key in self._involved}

    def runs(self, text: str, who: Sequence[int] = ()) -> Iterator[Run]:
        """Split a sentence into plain text, the names of `who`, and links to entries."""
        hues = {self._narrator.name(key): self.hues[key] for key in who}
        return runs_in(text, hues, self.numbers.__contains__)

    def open_scene(self, scene: Scene) -> None:
        """Append a scene's heading."""
        self._rows.append(SceneHeading(scene.entry, scene_title(scene, self._narrator.words)))

    def open_session(self, session: Session | None, before: State) -> None:
        """Close the session before, if any, and append this one's heading. `None` ends the page."""
        if self._has_balances and (self.sessions or session is None):
            self._close(before)
        self._has_balances = False
        if session:
            date = session.date and self._narrator.words.date(session.date)
            self.sessions.append(SessionHeading(session.entry, session.number, session.title, date))
            self._rows.append(self.sessions[-1])
