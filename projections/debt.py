"""Who owes Points Drama, since which entry, and each repayment."""

from dataclasses import dataclass, field

from ledger.difference import AMENDMENT
from ledger.events import PoolMoved
from ledger.rules.drama.sheet import DEBT
from projections.audience import View
from projections.pools import Movement


@dataclass
class Debt:
    """From the entry that took a character's debt above 0 to the one that cleared it."""

    subject: int
    movements: list[Movement] = field(default_factory=list)

    @property
    def since(self) -> int:
        return self.movements[0].entry.number

    @property
    def owed(self) -> int:
        return self.movements[-1].move.after

    @property
    def cleared(self) -> int | None:
        return None if self.owed else self.movements[-1].entry.number


def debts(view: View) -> list[Debt]:
    found: list[Debt] = []
    latest: dict[int, Debt] = {}
    for entry in view.entries_with(PoolMoved, where=("pool", DEBT)):
        for move in entry.all(PoolMoved):
            if move.pool != DEBT or not move.change:
                continue
            # Undoing the last repayment reopens that debt, rather than starting another.
            if move.subject not in latest or (not move.before and move.rule != AMENDMENT):
                latest[move.subject] = Debt(move.subject)
                found.append(latest[move.subject])
            latest[move.subject].movements.append(Movement(entry, move))
    return found
