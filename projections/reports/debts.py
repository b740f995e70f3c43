"""`debts`: who owes Points Drama (the game Drama's currency), since when, and each repayment."""

from collections.abc import Iterator

from ledger.games.drama.sheet import DEBT
from projections.debts import Debt, Debts
from projections.games.common.movements import Movement, movement_object, register_table
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator
from projections.reports.register import movements_in


class DebtsReport:
    """The report of the points that one character, or each, owes in the game Drama."""

    def __init__(self, narrator: Narrator, who: int | None) -> None:
        self._narrator, self._who = narrator, who
        every = narrator.view.projection(Debts).all()
        self.debts = [debt for debt in every if who in (None, debt.subject)]

    def blocks(self) -> Iterator[Block]:
        """Yield a line for each debt, then a table of its borrowings and repayments."""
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
            yield register_table(self._movements(debt), narrator, indent=2)

    def data(self) -> Object:
        """Return the debts as JSON."""
        return {"debts": [self._object(debt) for debt in self.debts]}

    def _movements(self, debt: Debt) -> Iterator[Movement]:
        numbers = dict.fromkeys(movement.entry for movement in debt.movements)
        found = movements_in(self._narrator.view.entries_among(numbers), debt.subject, DEBT)
        return (each for each in found if each.move.change)

    def _object(self, debt: Debt) -> Object:
        return {
            "character": self._narrator.name(debt.subject),
            "owed": debt.owed,
            "since": debt.since,
            "cleared": debt.cleared,
            "movements": [movement_object(each, self._narrator) for each in self._movements(debt)],
        }
