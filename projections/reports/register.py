"""`register`: each movement of a character's pools, with its running balance."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import takewhile

from ledger.engine.entry import Entry
from ledger.engine.registry import game_named
from ledger.model.events import PoolMoved
from ledger.model.refusals import Refused
from projections.games.common.movements import Movement, movement_object, register_table
from projections.index import search_for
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
        self.movements = movements(narrator, key, named)

    def blocks(self) -> list[Block]:
        return [
            Line(self.card.name, "title"),
            register_table(self.movements, self._narrator, stamped=True),
        ]

    def data(self) -> Iterator[Object]:
        return (movement_object(movement, self._narrator) for movement in self.movements)


def movements(narrator: Narrator, subject: int, pool: str | None) -> Iterator[Movement]:
    view, found = narrator.view, _candidates(narrator, subject)
    if found is None:
        return _moves_in(view.entries_with(PoolMoved, where=("subject", subject)), subject, pool)
    return _moves_in(view.entries_among(sorted(found)), subject, pool)


def last_movements(
    narrator: Narrator, subject: int, pool: str | None, count: int, until: int
) -> list[Movement]:
    """Up to entry `until`, in order."""
    if (found := _candidates(narrator, subject)) is None:
        earlier = takewhile(lambda m: m.entry.number <= until, movements(narrator, subject, pool))
        return list(deque(earlier, count))
    latest: list[Movement] = []
    for entry in narrator.view.entries_among(n for n in sorted(found, reverse=True) if n <= until):
        latest[:0] = _moves_in([entry], subject, pool)
        if len(latest) >= count:
            break
    return latest[-count:]


def _candidates(narrator: Narrator, subject: int) -> set[int] | None:
    return search.about(subject) if (search := search_for(narrator)) else None


def _moves_in(entries: Iterable[Entry], subject: int, pool: str | None) -> Iterator[Movement]:
    for entry in entries:
        for move in entry.all(PoolMoved):
            if move.subject == subject and pool in (None, "", move.pool):
                yield Movement(entry, move)
