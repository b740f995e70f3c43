"""Inserts several forgotten commands before an earlier entry, as one change to the past.

Their consequences are worked out once, after the last. One at a time, a spend could make a later
entry impossible before the gain that follows it was inserted.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.engine.command import Command
from ledger.engine.deciding import decide
from ledger.engine.entry import Grouped
from ledger.games.common.rewordings import Insert
from ledger.model.dice import Dice, TypedOnly, throws_in
from ledger.model.events import Event
from ledger.writing.batch import Batch


class Insertion(NamedTuple):
    """Inserts several lines, one by one, before an earlier entry."""

    batch: Batch
    before: int
    first: int
    """The number that the first line's entry takes."""
    accept: bool

    def enter(self, line: Command, dice: Dice, closing: Sequence[Event] | None) -> None:
        """Add to the batch the entry that inserts one command in the past.

        `closing`, the bookkeeping events that end the group, is given only with the last command.
        """
        batch, history, place = self.batch, self.batch.history, self.before
        if line.amendable or not line.writes:
            decided = decide(history.state_before(place), line, dice, history.last + 1)
            # A rerun never draws, so the line keeps the faces that were drawn for it.
            thrown = {
                slot.replace("-", "_"): throw
                for slot, throw in throws_in(decided.events).items()
                if throw.origin == "drawn"
            }
            line = line.model_copy(update=thrown)
        if line.writes:
            several = closing is not None and self.first <= history.last
            insert = Insert(
                entry=place,
                text=line.line,
                line=line.line,
                accept=self.accept,
                waits=closing is None,
                first=self.first if several else 0,
            )
            ending = [Grouped(first=self.first), *(closing or ())] if several else closing or ()
            batch.enter(insert.bringing(line, place), TypedOnly(), ending)
