"""Puts several lines in the past as one amendment, with an entry for each.

Their consequences are worked out once, with the last. Line by line, a spend could make a later
entry impossible before the gain that follows it was in.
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
        """Add to the batch the entry that inserts one line.

        `closing` is given only with the last line.
        """
        batch, history, place = self.batch, self.batch.history, self.before
        if line.amendable or not line.writes:
            decided = decide(history.state_before(place), line, dice, history.last + 1)
            # A rerun never draws, so the line keeps the faces that were drawn for it.
            thrown = {
                s.replace("-", "_"): t
                for s, t in throws_in(decided.events).items()
                if t.origin == "drawn"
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
