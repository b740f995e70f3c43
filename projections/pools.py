"""The read model of characters' pools of points: each balance, and each change that led to it."""

from typing import NamedTuple

from ledger.engine.entry import Excerpt
from ledger.model.events import PoolMoved
from projections.runtime.projection import Projection
from projections.runtime.tables import Database


class PoolMovement(NamedTuple):
    """One change to one pool of one character."""

    entry: int
    subject: int
    pool: str
    before: int
    after: int


class Pools(Projection):
    """The read model that stores each change to a pool. The latest one gives its balance."""

    name = "pools"
    version = 1
    topics = (PoolMoved,)

    def __init__(self, database: Database) -> None:
        self._movements = database.table(PoolMovement, index="subject")

    def process(self, entry: Excerpt) -> None:
        """Add a row for each spend, gain, loss and adjustment."""
        for move in entry.all(PoolMoved):
            row = PoolMovement(entry.number, move.subject, move.pool, move.before, move.after)
            self._movements.add(row)

    def balances(self, subject: int) -> dict[str, int]:
        """Return a character's balance in each pool that has ever moved."""
        latest = self._movements.last_of_each("pool", "subject = ?", subject)
        return {movement.pool: movement.after for movement in latest}

    def movements(self, subject: int, pool: str | None = None) -> list[PoolMovement]:
        """Return the changes to one of a character's pools, or to them all, oldest first."""
        if pool:
            return self._movements.select("subject = ? AND pool = ?", subject, pool)
        return self._movements.select("subject = ?", subject)
