"""The entries by session and scene, ready for the template."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.history.outline import Scene, Session
from ledger.model.events import PoolMoved, StatusSet
from ledger.model.remarks import DisputeOpened, DisputeSettled, Remark
from ledger.model.state import State, Subject
from projections.audience.view import View
from projections.exports.html.balances import bands
from projections.exports.html.dice import Handful, handfuls_in
from projections.language.blocks import Section, Table, Told
from projections.language.narrator import Narrator
from projections.reports.cast import balance_tables, cast_of
from projections.reports.chapters import scene_title

_HUES = 8
"""As many as base.css has."""
_LEAF = 50
"""A browser lays out a long story one leaf at a time, as it comes into view."""
_CLOCK = ("init", "session", "scene", "combat", "round")


class Run(NamedTuple):
    """A stretch of a sentence: plain words, a character's name, or a link to an entry."""

    text: str
    hue: int | None = None
    link: bool = False


class Passage(NamedTuple):
    told: Told
    who: Sequence[int]
    moods: Sequence[str]
    throws: Sequence[Handful]
    moves: Sequence[tuple[int, str]]
    amended: Section | None
    """How the entry reads now, if an amendment has changed it."""
    kind: str = "passage"


class SessionHeading(NamedTuple):
    first: int
    number: int
    title: str
    date: str
    kind: str = "session"


class SceneHeading(NamedTuple):
    title: str
    kind: str = "scene"


class Closing(NamedTuple):
    tables: Sequence[Table]
    kind: str = "closing"


Piece = Passage | SessionHeading | SceneHeading | Closing


class Passages:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._rows: list[Piece] = []
        self._has_balances = False
        cards = narrator.view.cards
        characters = [key for key, card in cards.items() if card.kind == "character"]
        characters.sort(key=lambda key: cards[key].npc)
        self.hues = {key: rank % _HUES for rank, key in enumerate(characters)}
        self.sessions: list[SessionHeading] = []
        self.numbers: set[int] = set()
        self._involved: set[int] = set()

    def add(self, entry: Entry, narrator: Narrator, explained: Sequence[Section]) -> None:
        narrator, told = narrator.as_of(entry), narrator.tell(entry)
        self._has_balances |= narrator.view.moves_state(entry)
        who = sorted(
            {key for event in entry.events for key in event.subjects() if key in self.hues}
        )
        moved: dict[int, list[PoolMoved]] = {}
        for move in entry.all(PoolMoved):
            moved.setdefault(move.subject, []).append(move)
        newcomers = narrator.newcomers(entry)
        moves = [
            (key, said) for key, own in moved.items() if (said := narrator.moves(own, newcomers))
        ]
        moods = list(self._moods(entry, told, narrator.view))
        amended = next((section for section in explained if section.kind == "amended"), None)
        self._rows.append(Passage(told, who, moods, handfuls_in(entry, narrator), moves, amended))
        self.numbers.add(entry.number)
        self._involved.update(who)

    def close(self, state: State) -> None:
        """Ends a session with the balances of its PCs."""
        heroes = [
            _as_named_today(who, self._narrator) for who in cast_of(state) if not who.card.npc
        ]
        if heroes:
            self._rows.append(Closing(list(balance_tables(heroes, state, self._narrator))))

    def leaves(self) -> Iterator[Sequence[Piece]]:
        return (self._rows[start : start + _LEAF] for start in range(0, len(self._rows), _LEAF))

    def characters(self) -> dict[int, str]:
        """Those who appear, PCs first."""
        return {key: self._narrator.name(key) for key in self.hues if key in self._involved}

    def runs(self, text: str, who: Sequence[int] = ()) -> Iterator[Run]:
        hues = {self._narrator.name(key): self.hues[key] for key in who}
        marked = [*map(re.escape, sorted(hues, key=len, reverse=True)), "#[0-9]{1,12}"]
        for place, part in enumerate(re.split(rf"(?<!\w)({'|'.join(marked)})(?!\w)", text)):
            if place % 2 and part in hues:
                yield Run(part, hues[part])
            elif part:
                yield Run(part, link=place % 2 == 1 and int(part[1:]) in self.numbers)

    def open_scene(self, scene: Scene) -> None:
        self._rows.append(SceneHeading(scene_title(scene, self._narrator.words)))

    def open_session(self, session: Session | None, before: State) -> None:
        """Closes the one before, if there is one. `None` is the end of the page."""
        if self._has_balances and (self.sessions or session is None):
            self.close(before)
        self._has_balances = False
        if session:
            date = session.date and self._narrator.words.date(session.date)
            self.sessions.append(SessionHeading(session.entry, session.number, session.title, date))
            self._rows.append(self.sessions[-1])

    def _moods(self, entry: Entry, told: Told, view: View) -> Iterator[str]:
        """The classes that set an entry apart."""
        remarks = [remark for _, remark in view.remarks.on.get(entry.number, ())]
        moods = {
            "narration": entry.verb == "note",
            "clock": entry.verb.partition(" ")[0] in _CLOCK,
            "grave": any(change.status in bands() for change in entry.all(StatusSet)),
            "remarking": bool(entry.all(Remark)),
            "disputed": any(isinstance(r, DisputeOpened | DisputeSettled) for r in remarks),
            "secret": view.is_secret(entry),
            "voided": told.voided,
        }
        return (mood for mood, holds in moods.items() if holds)


def _as_named_today(who: Subject, narrator: Narrator) -> Subject:
    named = who.copy()
    named.card = who.card._replace(name=narrator.name(who.id))
    return named
