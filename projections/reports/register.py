"""`register`: lists each change to a character's pools with the running balance, as a bank does."""

from collections.abc import Iterable, Iterator

from ledger.engine.entry import Entry
from ledger.engine.registry import game_named
from ledger.model.events import PoolMoved
from ledger.model.refusals import Refused
from projections.games.common.movements import Movement, movement_object, register_table
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator
from projections.pools import Pools


class Register:
    """The report of every change to one character's pools, or to one of them."""

    def __init__(self, narrator: Narrator, name: str, pool: str | None) -> None:
        self._narrator, view = narrator, narrator.view
        key = view.character(name)
        self.card = view.cards[key]
        if not view.shows_balances(key):
            raise Refused("secret.npc", name=self.card.name)
        own = [card.name for card in view.cards.values() if card.kind == "pool"]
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
