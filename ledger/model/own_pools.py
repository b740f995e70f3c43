"""The definition of a custom resource pool, such as hit points, that the GM adds to those of the
game.
"""

from typing import NamedTuple, Self

from ledger.model.names import plain
from ledger.model.state import Card, Score, State, Subject, SubjectKind

TABLE_POOL: SubjectKind = "table-pool"
POOL_KINDS: tuple[SubjectKind, ...] = ("pool", TABLE_POOL)

MAX = "max"
"""The `start` of a pool that starts full."""

MOST_SEGMENTS = 12
"""A pool of the table whose maximum is at most this is a clock."""
HELD = "pool.status"
"""The rule of a status that is held while a pool is empty, or full."""


class OwnPool(NamedTuple):
    """The definition of a pool that the GM added with `pool add`."""

    id: int
    name: str
    max: Score | None
    """A number, or the name of a score."""
    start: Score
    reset: str
    empty: str
    full: str
    min: int = 0

    @classmethod
    def of(cls, definition: Subject) -> Self:
        """Build a custom pool's definition from the entity whose sheet stores its settings."""
        sheet = definition.sheet
        reset, empty, full = (str(sheet.get(key, "")) for key in ("reset", "empty", "full"))
        most, start = sheet.get("max"), sheet.get("start", 0)
        least = definition.number("min")
        return cls(definition.id, definition.name, most, start, reset, empty, full, least)

    def maximum(self, who: Subject) -> int | None:
        """Return a character's maximum in this pool, or `None` if there is none."""
        if not isinstance(self.max, str):
            return self.max
        wanted = plain(self.max)
        keys = (key for key in sorted(who.sheet) if plain(key.rpartition(":")[2]) == wanted)
        scores = (n for key in keys if isinstance(n := who.sheet[key], int))
        return next((max(0, self.min, score) for score in scores), None)

    def lacks_maximum(self, who: Subject) -> bool:
        """Return whether the pool's maximum is a score that this character does not have."""
        return self.max is not None and self.maximum(who) is None

    def opening(self, who: Subject) -> int | None:
        """Return a character's starting balance in this pool, or `None` if it starts full and the
        character has no maximum.
        """
        most = self.maximum(who)
        if isinstance(self.start, str):
            return most
        return max(self.min, self.start if most is None else min(self.start, most))

    def statuses(self, who: Subject) -> list[str]:
        """Return the statuses that a character has because this pool is empty or full."""
        balance, most = who.pool(self.name), self.maximum(who)
        is_empty = balance <= self.min and not self.lacks_maximum(who)
        is_full = most is not None and balance >= most
        return [s for s, holds in ((self.empty, is_empty), (self.full, is_full)) if s and holds]


def own_pools(state: State) -> list[OwnPool]:
    """Return the pools that the GM has defined for every character."""
    return [OwnPool.of(definition) for definition in state.defined_pools()]


def is_table_pool(card: Card | None) -> bool:
    """Return whether a card is that of a pool of the table."""
    return card is not None and card.kind == TABLE_POOL


def holds_balances(card: Card | None) -> bool:
    """Return whether a card is that of a character or of a pool of the table."""
    return card is not None and card.kind in ("character", TABLE_POOL)


def own_pool_of(who: Subject, pool: str, state: State) -> OwnPool | None:
    """Return the definition of one of a holder's pools, or `None` if it is the game's."""
    if is_table_pool(who.card):
        return OwnPool.of(who)
    return next((own for own in own_pools(state) if own.name == pool), None)


def is_score_of(pool: str, key: str) -> bool:
    """Return whether a key of a sheet is a score that has the pool's name."""
    return plain(key) == plain(f"score:{pool}")
