"""The command that records dice rolls imported from a virtual tabletop such as Roll20
or Foundry.
"""

from itertools import count
from typing import Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.past import Scope
from ledger.model.rolls import ChatRoll, LogImported, RollImported


class Import(Command):
    """The command that records the rolls read from a virtual tabletop's chat log."""

    topic = "command.table.import.v1"
    french = "importer"
    amendable = False
    rolls: tuple[ChatRoll, ...]
    numbers: tuple[int, ...] = ()

    def resolved(self, scope: Scope) -> Self:
        """Keep the new rolls only, and number them after every roll ever imported."""
        voided = scope.history.remarks.voided
        numbers, known = {}, set()
        for entry, event, _ in scope.history.events(RollImported):
            numbers[_identity(event.roll)] = event.number
            if entry not in voided:
                known.add(_identity(event.roll))
        new = {_identity(roll): roll for roll in self.rolls if _identity(roll) not in known}
        # A roll whose import was voided gets its number back, or it could be used a second time.
        fresh = count(max(numbers.values(), default=0) + 1)
        given = tuple(numbers.get(identity) or next(fresh) for identity in new)
        return self.model_copy(update={"rolls": tuple(new.values()), "numbers": given})

    def decide(self, draft: Draft) -> None:
        for platform in dict.fromkeys(roll.platform for roll in self.rolls):
            public = any(roll.platform == platform and not roll.secret for roll in self.rolls)
            draft.emit(LogImported(platform=platform), from_secret=not public)
        for number, roll in zip(self.numbers, self.rolls, strict=True):
            draft.emit(RollImported(number=number, roll=roll))


def _identity(roll: ChatRoll) -> tuple[str, str]:
    return roll.platform, roll.message
