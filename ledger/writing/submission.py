"""One line or command on its way into the campaign, through as many tries as races impose."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.engine.command import Command
from ledger.engine.entry import Entry, Submitted
from ledger.engine.past import Scope
from ledger.engine.values import read_name
from ledger.model.dice import Dice
from ledger.model.refusals import Refused
from ledger.notation.parser import command_in, words_of
from ledger.notation.readings import Reading, first_accepted
from ledger.notation.tokens import tidy
from ledger.writing.batch import Batch

Asked = str | Sequence[str] | Command
"""A line, the words of one, or a command that was built directly."""


@dataclass
class Submission:
    asked: Asked
    dice: Dice
    seen: int | None
    key: str
    _pinned: Command | None = None

    def fill(self, batch: Batch) -> Entry | None:
        closing = [Submitted(key=read_name(tidy(self.key)))] if self.key else []
        for submitted in closing:
            for number, _, _ in batch.history.events(Submitted, where=("key", submitted.key)):
                return batch.history.entry(number)
        if self._pinned:
            return batch.enter(self._pinned, self.dice, closing)
        line = words_of(self.asked, batch.scope) if isinstance(self.asked, Command) else self.asked
        return first_accepted(
            line, lambda read: batch.enter(self._read(read, batch.scope), self.dice, closing)
        )

    def _read(self, reading: Reading, scope: Scope) -> Command:
        command, last = command_in(reading, scope), scope.history.last
        if command.pinned and self.seen not in (None, last):
            raise Refused("void.unseen", entry=last)
        self._pinned = command if command.pinned else None
        return command
