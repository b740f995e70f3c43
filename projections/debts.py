"""The read model of debts in the game Drama: who owes points, since when, and each repayment."""

from typing import NamedTuple

from ledger.engine.entry import Excerpt
from ledger.games.drama.sheet import DEBT
from ledger.history.difference import AMENDMENT
from ledger.model.events import PoolMoved
from projections.runtime.projection import Projection
from projections.runtime.tables import Database


class DebtMovement(NamedTuple):
    """One change to what a character owes."""

    entry: int
    subject: int
    owed: int
    debt: int
    """Numbers the debt that it belongs to, among the character's own."""


class Debt(NamedTuple):
    """One debt of Points Drama that a character ran up, with each change to it until repaid."""

    subject: int
    movements: list[DebtMovement]

    @property
    def since(self) -> int:
        """The number of the entry in which the debt began."""
        return self.movements[0].entry

    @property
    def owed(self) -> int:
        """The number of points that are still to be repaid."""
        return self.movements[-1].owed

    @property
    def cleared(self) -> int | None:
        """The number of the entry that repaid the debt in full, or `None` if some is still owed."""
        return None if self.owed else self.movements[-1].entry


class Debts(Projection):
    """The read model that stores each change to what a character owes, grouped into debts."""

    name = "debts"
    version = 1
    topics = (PoolMoved,)

    def __init__(self, database: Database) -> None:
        self._movements = database.table(DebtMovement, index="subject")

    def process(self, entry: Excerpt) -> None:
        """Store an entry's changes to what characters owe. One from 0 opens a new debt."""
        for move in entry.all(PoolMoved):
            if move.pool == DEBT and move.change:
                last = self._movements.last("subject = ?", move.subject)
                debt = last.debt if last else 0
                # Undoing the last repayment reopens that debt, and does not start another.
                if move.before == 0 and move.rule != AMENDMENT:
                    debt += 1
                self._movements.add(DebtMovement(entry.number, move.subject, move.after, debt))

    def all(self) -> list[Debt]:
        """Return every debt, cleared or not, in the order in which they were incurred."""
        debts: dict[tuple[int, int], Debt] = {}
        for row in self._movements.select():
            debts.setdefault((row.subject, row.debt), Debt(row.subject, [])).movements.append(row)
        return list(debts.values())
