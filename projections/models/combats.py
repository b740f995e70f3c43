"""The read model of combat rounds and initiative orders, each with the entry that set it."""

from typing import NamedTuple

from ledger.engine.entry import Excerpt
from ledger.model.clock import ROUND, OrderSet
from ledger.model.events import Marked
from projections.runtime.projection import Projection
from projections.runtime.tables import Database


class RoundChange(NamedTuple):
    """A table row for a change of the combat round's number, which is `None` outside a combat."""

    entry: int
    before: int | None
    after: int | None


class OrderChange(NamedTuple):
    """A table row for an entry that set the order of initiative."""

    entry: int


class Combats(Projection):
    """The read model of which entries set each combat round and initiative order.

    The players' view uses it to show only a round or an order that was set in public.
    """

    name = "combats"
    version = 1
    topics = (Marked, OrderSet)

    def __init__(self, database: Database) -> None:
        self.rounds = database.table(RoundChange)
        self.orders = database.table(OrderChange)

    def process(self, entry: Excerpt) -> None:
        """Add a row for each new round, each end of a combat and each new order."""
        for marked in entry.all(Marked):
            if marked.key == ROUND.key:
                numbers = ROUND.read(marked.before), ROUND.read(marked.after)
                self.rounds.add(RoundChange(entry.number, *numbers))
        if entry.all(OrderSet):
            self.orders.add(OrderChange(entry.number))
