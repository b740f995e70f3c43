"""`hors-jeu`: lists the periods that characters spent out of play, in the game Ardeur."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.games.ardeur.sheet import HORS_JEU
from ledger.model.events import StatusSet
from projections.audience.view import View
from projections.hors_jeu import HorsJeu, Spell
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator


class ToldSpell(NamedTuple):
    """A period that a character spent hors-jeu (out of play), adjusted for later corrections."""

    subject: int
    began: Entry
    ended: int | None = None
    annulled: bool = False
    """An amendment has since shown that it should not have happened."""
    by_amendment: bool = False
    """The table never played it: an amendment has since shown that it should have."""


class HorsJeuReport:
    """The report of the times that one character, or anyone, was hors-jeu (out of play)."""

    def __init__(self, narrator: Narrator, who: int | None) -> None:
        self._narrator, self._who, view = narrator, who, narrator.view
        played = [_reviewed(spell, view) for spell in view.projection(HorsJeu).spells()]
        every = sorted([*played, *_found_later(view, played)], key=lambda s: s.began.number)
        self.spells = [spell for spell in every if who in (None, spell.subject)]

    def blocks(self) -> Iterator[Block]:
        """Yield a heading for each period out of play, followed by the entry that caused it."""
        narrator, spells = self._narrator, self.spells
        if not spells:
            key = "ardeur.spells.never" if self._who else "ardeur.spells.none"
            yield Line(narrator.words(key, name=narrator.name(self._who or 0)))
        for spell in spells:
            facts = {"name": narrator.name(spell.subject), "session": spell.began.session}
            bounds = {"began": spell.began.number, "ended": spell.ended}
            title = narrator.words(f"ardeur.spells.{_kind_of(spell)}", **facts, **bounds)
            yield from (Line(title, "heading"), narrator.tell(spell.began), Line())
        if spells:
            yield Line(narrator.words("ardeur.spells.next", entry=spells[-1].began.number), "quiet")

    def data(self) -> Object:
        """Return the periods that characters spent out of play, as JSON."""
        return {"spells": [self._object(spell) for spell in self.spells]}

    def _object(self, spell: ToldSpell) -> Object:
        return {
            "character": self._narrator.name(spell.subject),
            "session": spell.began.session,
            "entry": spell.began.number,
            "until": spell.ended,
            "annulled": spell.annulled,
            "by_amendment": spell.by_amendment,
        }


def _kind_of(spell: ToldSpell) -> str:
    if spell.by_amendment:
        return "by-amendment"
    if spell.annulled:
        return "annulled"
    return "ended" if spell.ended else "still"


def _reviewed(spell: Spell, view: View) -> ToldSpell:
    """Count a spell as annulled too if the entry that began it is void, or no longer does so."""
    began = view.entry(spell.began)
    amended = view.as_amended(began)
    is_spared = amended is not None and spell.subject not in _put_out_by(amended)
    annulled = bool(spell.annulled) or is_spared or spell.began in view.remarks.voided
    return ToldSpell(spell.subject, began, spell.ended, annulled)


def _found_later(view: View, known: list[ToldSpell]) -> Iterator[ToldSpell]:
    """Yield the spells that an amendment put in a scene that was over, so that none was played."""
    for number, remarks in list(view.remarks.on.items()):
        entry = view.find_entry(number)
        if entry and (amended := view.as_amended(entry)):
            beginnings = {number, *(by for by, _ in remarks)}
            listed = {spell.subject for spell in known if spell.began.number in beginnings}
            for subject in _put_out_by(amended) - listed:
                yield ToldSpell(subject, amended, by_amendment=True)


def _put_out_by(entry: Entry) -> set[int]:
    return {change.subject for change in entry.all(StatusSet) if change.status == HORS_JEU}
