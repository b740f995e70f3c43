"""Chooses the commands that lower and raise a balance: for − and + buttons, or `Zoé -1 ardeur`."""

from collections.abc import Sequence

from ledger.engine.registry import game_named
from ledger.model.own_pools import is_table_pool, own_pool_of
from ledger.model.state import State, Subject


def verbs_that_move(who: Subject, pool: str, state: State) -> Sequence[str]:
    """Return the verb that lowers a pool and the one that raises it, each with any flag.

    There are none for a pool that only the rules move, such as a debt.
    """
    own = own_pool_of(who, pool, state)
    is_a_clock = own and is_table_pool(who.card) and own.max is not None
    suffered = is_a_clock or (own and (own.empty or own.full))
    return game_named(who.card.system).steps.get(pool, ("lose" if suffered else "spend", "gain"))
