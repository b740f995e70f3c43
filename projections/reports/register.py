"""Each movement of a character's pools, with its running balance."""

from collections.abc import Iterator

from ledger.engine.registry import game_named
from ledger.model.events import PoolMoved
from ledger.model.refusals import Refused
from projections.audience.view import View
from projections.games.common.movements import Movement


def register(view: View, name: str, pool: str | None = None) -> Iterator[Movement]:
    key = view.character(name)
    card = view.cards[key]
    if not view.shows_balances(key):
        raise Refused("secret.npc", name=card.name)
    return movements(view, key, pool and game_named(card.system).pool_named(pool))


def movements(view: View, subject: int, pool: str | None) -> Iterator[Movement]:
    for entry in view.entries_with(PoolMoved, where=("subject", subject)):
        for move in entry.all(PoolMoved):
            if move.subject == subject and pool in (None, "", move.pool):
                yield Movement(entry, move)
