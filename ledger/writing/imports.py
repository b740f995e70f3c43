"""Records the new rolls of a virtual tabletop's chat log in a campaign, as one entry."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ledger.engine.entry import Entry
from ledger.engine.values import LABEL, TEXT
from ledger.games.common.imports import Import
from ledger.history.reader import History
from ledger.model.dice import TypedOnly
from ledger.model.rolls import RollImported
from ledger.notation.tokens import join, tidy
from ledger.vtt.chat import ChatLog
from ledger.writing.batch import Batch


class Imported(NamedTuple):
    """The result of importing a chat log."""

    log: ChatLog
    entry: Entry | None
    """`None` if every roll was known, and so nothing was written."""
    changed: list[tuple[int, RollImported]]
    """Known rolls that have other dice in this log, each with the entry that imported it."""

    @property
    def new(self) -> list[RollImported]:
        """The rolls that this import added."""
        return self.entry.all(RollImported) if self.entry else []

    @property
    def known(self) -> int:
        """The number of the log's rolls that had been imported before."""
        return len(self.log.rolls) - len(self.new)


@dataclass
class LogImport:
    """A chat log that is to be imported, with the options of the command."""

    log: ChatLog
    name: str = ""
    why: str | None = None
    by: str | None = None
    secret: bool = False

    def fill(self, batch: Batch) -> Imported:
        """Add to the batch one entry with the log's new rolls, if it has any."""
        asked = {"why": (self.why, TEXT), "by": (self.by, LABEL)}
        said: dict[str, Any] = {
            option: kind.read(tidy(text), batch.scope)
            for option, (text, kind) in asked.items()
            if text is not None
        }
        line = join(["import", self.name])
        command = Import(rolls=tuple(self.log.rolls), line=line, secret=self.secret, **said)
        news = command.resolved(batch.scope)
        has_known = len(news.rolls) < len(self.log.rolls)
        changed = list(self._changed(batch.history)) if has_known else []
        return Imported(self.log, batch.enter(news, TypedOnly()) if news.rolls else None, changed)

    def _changed(self, history: History) -> Iterator[tuple[int, RollImported]]:
        """Yield the rolls imported before that have other dice in this log.

        The message was edited since, or an earlier release read only some of its dice.
        """
        now = {(roll.platform, roll.message): roll.dice for roll in self.log.rolls}
        for entry, event, _ in history.events(RollImported):
            was = event.roll
            dice = now.get((was.platform, was.message), was.dice)
            if entry not in history.remarks.voided and sorted(dice) != sorted(was.dice):
                yield entry, event
