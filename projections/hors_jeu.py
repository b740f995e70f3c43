"""The read model of the periods that characters spent hors-jeu (out of play) in the game Ardeur."""

from typing import NamedTuple

from ledger.engine.entry import Excerpt
from ledger.games.ardeur.sheet import HORS_JEU
from ledger.history.difference import AMENDMENT
from ledger.model.events import StatusChange, StatusSet
from ledger.model.remarks import Inserted, Replaced, Voided
from projections.runtime.projection import Projection
from projections.runtime.tables import Database


class Spell(NamedTuple):
    """One period that a character spent hors-jeu (out of play), with its first and last entries.

    `entry` is the entry that wrote this version of the row.
    """

    entry: int
    subject: int
    began: int
    ended: int | None = None
    annulled: bool = False
    """Whether an amendment ended it, by showing that it should not have happened."""


class HorsJeu(Projection):
    """The read model that tracks when each character goes out of play (hors-jeu) and comes back."""

    name = "hors-jeu"
    version = 1
    topics = (StatusChange, Voided, Replaced, Inserted)

    def __init__(self, database: Database) -> None:
        self._spells = database.table(Spell, index="subject")

    def process(self, entry: Excerpt) -> None:
        """Open a period out of play when the hors-jeu status is set, and close it when lifted."""
        amended = {remark.entry for remark in entry.all(Voided, Replaced, Inserted)}
        for change in entry.all(StatusChange):
            if change.status != HORS_JEU:
                continue
            number, subject = entry.number, change.subject
            last = self._spells.last("subject = ?", subject)
            if last and last.ended is None:
                if not isinstance(change, StatusSet):
                    annulled = change.rule == AMENDMENT
                    self._spells.add(Spell(number, subject, last.began, number, annulled))
            elif isinstance(change, StatusSet):
                # Taking back the amendment that annulled a spell resumes that spell.
                began = last.began if last and last.annulled and last.ended in amended else number
                self._spells.add(Spell(number, subject, began))

    def spells(self) -> list[Spell]:
        """Return every period that a character spent out of play, earliest first."""
        latest = {(row.subject, row.began): row for row in self._spells.select()}
        return list(latest.values())
