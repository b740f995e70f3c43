"""Each movement of a character's pools, with its running balance."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.entries import Entry
from ledger.events import PoolMoved
from ledger.refusals import Refused
from ledger.rules import game_named
from projections.audience import View


class Movement(NamedTuple):
    entry: Entry
    move: PoolMoved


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
