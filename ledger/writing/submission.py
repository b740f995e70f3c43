"""One line or command on its way into the campaign, through as many tries as races impose."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.engine.command import Command
from ledger.engine.entry import Entry, Submitted
from ledger.engine.past import Scope
from ledger.engine.values import read_name
from ledger.model.dice import Dice
from ledger.model.refusals import Refused
from ledger.notation.parser import parse, words_of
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
    _command: Command | None = None

    def fill(self, batch: Batch) -> Entry | None:
        closing = [Submitted(key=read_name(tidy(self.key)))] if self.key else []
        for submitted in closing:
            for number, _, _ in batch.history.events(Submitted, where=("key", submitted.key)):
                return batch.history.entry(number)
        if self._command is None or not self._command.pinned:
            self._command = self._read(batch.scope)
        return batch.enter(self._command, self.dice, closing)

    def _read(self, scope: Scope) -> Command:
        asked, last = self.asked, scope.history.last
        command = parse(words_of(asked, scope) if isinstance(asked, Command) else asked, scope)
        if command.pinned and self.seen not in (None, last):
            raise Refused("void.unseen", entry=last)
        return command
