"""Each time that someone was hors-jeu: by which entry, and until which."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledger.engine.entry import Entry
from ledger.games.ardeur.sheet import HORS_JEU
from ledger.history.difference import AMENDMENT
from ledger.model.events import StatusChange, StatusSet
from projections.audience.view import View
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator


@dataclass
class Spell:
    subject: int
    began: Entry
    ended: Entry | None = None
    annulled: bool = False
    """An amendment has since shown that it should not have happened."""
    by_amendment: bool = False
    """The table never played it: an amendment has since shown that it should have."""


class Spells:
    def __init__(self, narrator: Narrator, who: int | None) -> None:
        self._narrator, self._who = narrator, who
        self.spells = [each for each in spells_in(narrator.view) if who in (None, each.subject)]

    def blocks(self) -> Iterator[Block]:
        narrator, spells = self._narrator, self.spells
        if not spells:
            key = "ardeur.spells.never" if self._who else "ardeur.spells.none"
            yield Line(narrator.words(key, name=narrator.name(self._who or 0)))
        for spell in spells:
            key = "annulled" if spell.annulled else "ended" if spell.ended else "still"
            key = "by-amendment" if spell.by_amendment else key
            facts = {"name": narrator.name(spell.subject), "began": spell.began.number}
            ended = spell.ended.number if spell.ended else None
            title = narrator.words(
                f"ardeur.spells.{key}", session=spell.began.session, ended=ended, **facts
            )
            yield from (Line(title, "heading"), narrator.tell(spell.began), Line())
        if spells:
            yield Line(narrator.words("ardeur.spells.next", entry=spells[-1].began.number), "quiet")

    def data(self) -> Object:
        return {"spells": [spell_object(spell, self._narrator) for spell in self.spells]}


def spells_in(view: View) -> list[Spell]:
    found: list[Spell] = []
    running: dict[int, Spell] = {}
    for entry in view.entries_with(StatusChange, where=("status", HORS_JEU)):
        for change in entry.all(StatusChange):
            if change.status != HORS_JEU:
                continue
            if isinstance(change, StatusSet) and change.subject not in running:
                running[change.subject] = _begun(change, entry, found)
            elif not isinstance(change, StatusSet) and (spell := running.pop(change.subject, None)):
                spell.ended, spell.annulled = entry, change.rule == AMENDMENT
    for spell in found:
        amended = view.as_amended(spell.began)
        spared = amended is not None and spell.subject not in _put_out_by(amended)
        spell.annulled |= spared or spell.began.number in view.remarks.voided
    return sorted(found + list(_found_later(view, found)), key=lambda spell: spell.began.number)


def _begun(change: StatusSet, entry: Entry, found: list[Spell]) -> Spell:
    """Voiding an amendment that had annulled a spell resumes that spell."""
    last = next((spell for spell in reversed(found) if spell.subject == change.subject), None)
    if last and last.annulled and last.ended and last.ended.number in entry.header.about:
        last.ended, last.annulled = None, False
        return last
    found.append(Spell(change.subject, entry))
    return found[-1]


def _found_later(view: View, known: list[Spell]) -> Iterator[Spell]:
    """Those that an amendment put in a scene that was already over: no status was ever set."""
    for number, remarks in list(view.remarks.on.items()):
        entry = view.find_entry(number)
        if entry and (amended := view.as_amended(entry)):
            beginnings = {number, *(by for by, _ in remarks)}
            listed = {spell.subject for spell in known if spell.began.number in beginnings}
            for subject in _put_out_by(amended) - listed:
                yield Spell(subject, amended, by_amendment=True)


def _put_out_by(entry: Entry) -> set[int]:
    return {change.subject for change in entry.all(StatusSet) if change.status == HORS_JEU}


def spell_object(spell: Spell, narrator: Narrator) -> Object:
    return {
        "character": narrator.name(spell.subject),
        "session": spell.began.session,
        "entry": spell.began.number,
        "until": spell.ended.number if spell.ended else None,
        "annulled": spell.annulled,
        "by_amendment": spell.by_amendment,
    }
