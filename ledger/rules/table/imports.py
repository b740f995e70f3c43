"""Bringing in rolls from a virtual tabletop."""

from typing import Self

from ledger.commands import Command
from ledger.draft import Draft
from ledger.events import Event
from ledger.evidence import ChatRoll, RollImported, imported_rolls
from ledger.notation.syntax import Scope


class LogImported(Event):
    topic = "log-imported.v1"
    platform: str


class Import(Command):
    topic = "command.table.import.v1"
    french = "importer"
    amendable = False
    rolls: tuple[ChatRoll, ...]
    first: int = 1

    def bound(self, scope: Scope) -> Self:
        """Keep the new rolls only, and number them after every roll ever imported."""
        known = {(e.roll.platform, e.roll.message) for _, e in imported_rolls(scope.history)}
        new = tuple(roll for roll in self.rolls if (roll.platform, roll.message) not in known)
        last = max((e.number for _, e, _ in scope.history.events(RollImported)), default=0)
        return self.model_copy(update={"rolls": new, "first": last + 1})

    def decide(self, draft: Draft) -> None:
        for platform in dict.fromkeys(roll.platform for roll in self.rolls):
            draft.emit(LogImported(platform=platform))
        for number, roll in enumerate(self.rolls, self.first):
            draft.emit(RollImported(number=number, roll=roll), "gm" if roll.secret else "all")
