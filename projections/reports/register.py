"""`register`: lists each change to a character's pools with the running balance, as a bank does."""

from collections.abc import Iterable, Iterator

from ledger.engine.entry import Entry
from ledger.engine.registry import game_named
from ledger.model.events import PoolMoved
from ledger.model.names import plain
from ledger.model.own_pools import holds_balances, is_table_pool
from ledger.model.refusals import Refused
from projections.audience.view import View
from projections.games.common.movements import Movement, movement_object, register_table
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator
from projections.pools import Pools


class Register:
    """The report of every change to one character's pools, to one of them, or to the table's."""

    def __init__(self, narrator: Narrator, name: str, pool: str | None) -> None:
        self._narrator, view = narrator, narrator.view
        key = _table_pool(view, name) or view.character(name)
        self.card = view.cards[key]
        if not view.shows_balances(key):
            raise Refused("secret.npc", name=self.card.name)
        own = [card.name for card in view.cards.values() if card.kind == "pool"]
        own = [self.card.name] if is_table_pool(self.card) else own
        named = pool and game_named(self.card.system).pool_named(pool, own)
        numbers = dict.fromkeys(row.entry for row in view.projection(Pools).movements(key, named))
        self.movements = movements_in(view.entries_among(numbers), key, named)

    def blocks(self) -> list[Block]:
        return [
            Line(self.card.name, "title"),
            register_table(self.movements, self._narrator, stamped=True),
        ]

    def data(self) -> Iterator[Object]:
        return (movement_object(movement, self._narrator) for movement in self.movements)


def _table_pool(view: View, name: str) -> int | None:
    """Return the id of the latest pool of the table with this whole name, retired or not.

    A character who is in play under that name comes first.
    """
    bearers = [
        (not card.retired, key)
        for key, card in view.cards.items()
        if holds_balances(card) and plain(card.name) == plain(name)
    ]
    _, key = max(bearers, default=(False, 0))
    return key if is_table_pool(view.cards.get(key)) else None


def last_movements(
    narrator: Narrator, subject: int, pool: str | None, count: int, until: int
) -> list[Movement]:
    """Return the last `count` changes to a character's pools up to entry `until`, oldest first."""
    rows = narrator.view.projection(Pools).movements(subject, pool)
    numbers = dict.fromkeys([row.entry for row in rows if row.entry <= until][-count:])
    return list(movements_in(narrator.view.entries_among(numbers), subject, pool))[-count:]


def movements_in(entries: Iterable[Entry], subject: int, pool: str | None) -> Iterator[Movement]:
    """Yield the changes that these entries made to one of a character's pools, or to them all."""
    for entry in entries:
        for move in entry.all(PoolMoved):
            if move.subject == subject and pool in (None, "", move.pool):
                yield Movement(entry, move)
