"""Each time that someone was hors-jeu: by which entry, and until which."""

from dataclasses import dataclass

from ledger.difference import RULE as AMENDMENT
from ledger.entries import Entry
from ledger.events import StatusChange, StatusSet
from ledger.rules.ardeur.sheet import HORS_JEU
from projections.audience import View


@dataclass
class Spell:
    subject: int
    began: Entry
    ended: Entry | None = None
    annulled: bool = False
    """An amendment has since shown that it should not have happened."""


def spells(view: View) -> list[Spell]:
    found: list[Spell] = []
    running: dict[int, Spell] = {}
    for entry in view.entries_with(StatusChange, where=("status", HORS_JEU)):
        for change in entry.all(StatusChange):
            if change.status != HORS_JEU:
                continue
            if isinstance(change, StatusSet) and change.subject not in running:
                found.append(running.setdefault(change.subject, Spell(change.subject, entry)))
            elif not isinstance(change, StatusSet) and (spell := running.pop(change.subject, None)):
                spell.ended, spell.annulled = entry, change.rule == AMENDMENT
    for spell in found:
        spell.annulled |= spell.began.number in view.margins.voided
    return found
