"""Who owes Points Drama, since which entry, and each repayment."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ledger.games.drama.sheet import DEBT
from ledger.history.difference import AMENDMENT
from ledger.model.events import PoolMoved
from projections.audience.view import View
from projections.games.common.movements import Movement, movement_object, register_table
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator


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


class Debts:
    def __init__(self, narrator: Narrator, who: int | None) -> None:
        self._narrator, self._who = narrator, who
        self.debts = [each for each in debts_in(narrator.view) if who in (None, each.subject)]

    def blocks(self) -> Iterator[Block]:
        narrator, debts = self._narrator, self.debts
        if not debts:
            key = "drama.debts.never" if self._who else "drama.debts.none"
            yield Line(narrator.words(key, name=narrator.name(self._who or 0)))
        for place, debt in enumerate(debts):
            facts = {"name": narrator.name(debt.subject), "owed": debt.owed, "since": debt.since}
            key = "drama.debts.owes" if debt.owed else "drama.debts.cleared"
            if place:
                yield Line()
            said = narrator.words(key, cleared=debt.cleared, **facts)
            yield Line(said, "warning" if debt.owed else "good")
            yield register_table(debt.movements, narrator, indent=2)

    def data(self) -> Object:
        return {"debts": [debt_object(debt, self._narrator) for debt in self.debts]}


def debts_in(view: View) -> list[Debt]:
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


def debt_object(debt: Debt, narrator: Narrator) -> Object:
    return {
        "character": narrator.name(debt.subject),
        "owed": debt.owed,
        "since": debt.since,
        "cleared": debt.cleared,
        "movements": [movement_object(movement, narrator) for movement in debt.movements],
    }
