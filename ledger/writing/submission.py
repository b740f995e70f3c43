"""Submits one line or command, keeping what must not change if the write is tried again."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.engine.command import Command, Rewrite
from ledger.engine.entry import Entry, Submitted
from ledger.engine.past import Scope
from ledger.engine.values import read_name
from ledger.history.reader import History
from ledger.model.dice import Dice
from ledger.model.refusals import Refused
from ledger.notation.parser import commands_in, words_of
from ledger.notation.readings import strict_reading
from ledger.notation.tokens import tidy
from ledger.writing.batch import Batch
from ledger.writing.lines import enter_line

Asked = str | Sequence[str] | Command
"""A line, the words of one, or a command that was built directly."""


_KEYS_LAST_ROWS = 20_000
"""How far back a key is looked for. A repeat comes within minutes, and this is many evenings."""


@dataclass
class Submission:
    """One line or command that is to be recorded. `Campaign.submit` explains the fields."""

    asked: Asked
    dice: Dice
    seen: int | None
    key: str
    in_french: bool = False
    exact: bool = False
    then: Sequence[str] = ()
    """The words of a second line, which is recorded with the first and undone with it."""
    before: Sequence[str] = ()
    """Like `then`, for a line that must come first."""
    _pinned: Command | None = None

    def fill(self, batch: Batch) -> Entry | None:
        """Add the command's entries to the batch and return the last, or return the entry that
        already has this key.
        """
        closing = [Submitted(key=read_name(tidy(self.key)))] if self.key else []
        if closing and (earlier := _entry_with_key(batch.history, closing[0].key)):
            return earlier
        if self._pinned:
            return batch.enter(self._pinned, self.dice, closing)
        scope = batch.scope._replace(in_french=self.in_french)

        def enter(commands: list[Command]) -> Entry | None:
            first = commands[0]
            was_weighed = first.pinned or (self.exact and isinstance(first, Rewrite))
            if was_weighed and self.seen not in (None, scope.history.last):
                raise Refused("void.unseen", entry=scope.history.last)
            if first.pinned:
                self._pinned = first
            before, then = (_companions(line, first, scope) for line in (self.before, self.then))
            return batch.enter_all([*before, *commands, *then], self.dice, closing)

        if isinstance(self.asked, Command):  # which gets no second guess
            return enter(commands_in(strict_reading(words_of(self.asked, scope)), scope))
        if self.exact:
            return enter(commands_in(strict_reading(self.asked), scope))
        return enter_line(self.asked, scope, enter)


def _entry_with_key(history: History, key: str) -> Entry | None:
    """Return the recent entry that was submitted with this key, if there is one."""
    since = max(0, history.tip.position - _KEYS_LAST_ROWS)
    found = next(history.events(Submitted, where=("key", key), after=since), None)
    return history.entry(found[0]) if found else None


def _companions(line: Sequence[str], main: Command, scope: Scope) -> list[Command]:
    """Return the commands of a line that goes with the `main` one, whispered if that one is."""
    commands = commands_in(strict_reading(line), scope) if line else []
    return [each.model_copy(update={"whisper": each.whisper or main.whisper}) for each in commands]
