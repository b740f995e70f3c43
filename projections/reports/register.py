"""`register`: each movement of a character's pools, with its running balance."""

from collections.abc import Iterator

from ledger.engine.registry import game_named
from ledger.model.events import PoolMoved
from ledger.model.refusals import Refused
from projections.audience.view import View
from projections.games.common.movements import Movement, movement_object, register_table
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator


class Register:
    def __init__(self, narrator: Narrator, name: str, pool: str | None) -> None:
        self._narrator, view = narrator, narrator.view
        key = view.character(name)
        self.card = view.cards[key]
        if not view.shows_balances(key):
            raise Refused("secret.npc", name=self.card.name)
        own = [card.name for card in view.cards.values() if card.kind == "pool"]
        named = pool and game_named(self.card.system).pool_named(pool, own)
        self.movements = movements(view, key, named)

    def blocks(self) -> list[Block]:
        return [
            Line(self.card.name, "title"),
            register_table(self.movements, self._narrator, stamped=True),
        ]

    def data(self) -> Iterator[Object]:
        return (movement_object(movement, self._narrator) for movement in self.movements)


def movements(view: View, subject: int, pool: str | None) -> Iterator[Movement]:
    for entry in view.entries_with(PoolMoved, where=("subject", subject)):
        for move in entry.all(PoolMoved):
            if move.subject == subject and pool in (None, "", move.pool):
                yield Movement(entry, move)
