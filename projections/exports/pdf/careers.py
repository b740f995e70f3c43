"""Follows each PC through the book's chapters: its balances, its luck and its setbacks.

It reads the story, and not the projections of the record, so that it agrees with the chapters
after an amendment.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import Introduced, PoolMoved, StatusChange, StatusSet
from ledger.model.state import State, Subject
from projections.exports.pdf.chapters import is_empty_prologue
from projections.language.narrator import Narrator
from projections.language.teller import teller_named
from projections.tale.chapters import Chapter

_EVEN_ODDS = Fraction(1, 2)
"""A success that was this likely, or more, beat no odds."""


class Place(NamedTuple):
    """An entry of the book. `step` counts those before it, and `text` is how it was told."""

    step: int
    session: int
    entry: int
    text: str
    secret: bool


@dataclass
class Setback:
    """A time hors-jeu, a death or a debt. `kind` is the game's status or pool."""

    kind: str
    began: Place
    ended: Place | None = None


@dataclass
class Career:
    """What became of one character in the book."""

    arrival: int = 0
    """The step at which it joined."""
    balances: dict[str, list[tuple[int, int]]] = field(default_factory=dict)
    """For each pool that moved, its first balance and each new one, with their steps."""
    setbacks: list[Setback] = field(default_factory=list)
    longest_odds: tuple[Fraction, Place] | None = None

    def note_balance(self, pool: str, step: int, before: int, after: int) -> None:
        """Take note of a balance, if it is a new one."""
        points = self.balances.setdefault(pool, [(self.arrival, before)])
        if step == self.arrival:
            points[:] = [(step, after)]
        elif points[-1][1] != after:
            points.append((step, after))

    def note_setback(self, kind: str, holds: bool, place: Place) -> None:
        """Open a setback that now holds, or close one that no longer does."""
        current = next((s for s in reversed(self.setbacks) if s.kind == kind and not s.ended), None)
        if holds and not current:
            self.setbacks.append(Setback(kind, place))
        elif current and not holds:
            current.ended = place


class Careers:
    """Collects the careers of the characters, one chapter at a time."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self.of: dict[int, Career] = defaultdict(Career)
        self.closing = State()
        self.steps = 0
        self.sessions: list[tuple[int, int]] = []
        """The first step and the number of each session."""

    def add(self, chapter: Chapter) -> None:
        """Take in the next chapter."""
        session, for_gm = chapter.session.number, not self._narrator.view.players
        told = {e.number: m for m in chapter.moments if m.kind != "fight" for e in m.entries}
        places: dict[int, Place] = {}
        self.sessions.append((self.steps, session))
        takes_room = not is_empty_prologue(chapter)
        for entry in chapter.entries:
            if takes_room:
                self.steps += 1
            moment = told.get(entry.number)
            text, secret = (
                moment.text if moment else "",
                for_gm and (moment.is_secret if moment else entry.secret),
            )
            places[entry.number] = Place(self.steps, session, entry.number, text, secret)
            self._note(entry, places[entry.number])
        for luck in chapter.rolls:
            best = self.of[luck.subject].longest_odds
            if luck.succeeded and luck.chance < (best[0] if best else _EVEN_ODDS):
                self.of[luck.subject].longest_odds = luck.chance, places[luck.entry]
        self.closing = chapter.closing

    def pcs(self) -> list[Subject]:
        """Return the PCs as the book leaves them, with those who retired in the course of it."""
        cast = (who for who in self.closing.subjects.values() if who.card.kind == "character")
        # One whose arrival was lost to damage has no card, and so no game.
        pcs = (who for who in cast if who.card.system and not who.card.npc)
        return [who for who in pcs if not who.card.retired or who.id in self.of]

    def _note(self, entry: Entry, place: Place) -> None:
        for card in entry.all(Introduced):
            if card.subject == entry.number:
                self.of[card.subject].arrival = place.step
        for move in entry.all(PoolMoved):
            career = self.of[move.subject]
            career.note_balance(move.pool, place.step, move.before, move.after)
            is_debt = move.pool in teller_named(self._narrator.system(move.subject)).owed
            if is_debt and not (move.before and move.after):
                career.note_setback(move.pool, move.after > 0, place)
        for change in entry.all(StatusChange):
            if change.status in teller_named(self._narrator.system(change.subject)).grave:
                holds = isinstance(change, StatusSet)
                self.of[change.subject].note_setback(change.status, holds, place)
