"""Says which commands take a balance down and up, for a card's − and +, and for `Zoé -1 ardeur`."""

from collections.abc import Sequence

from ledger.engine.registry import game_named
from ledger.model.own_pools import own_pools
from ledger.model.state import State, Subject


def verbs_that_move(who: Subject, pool: str, state: State) -> Sequence[str]:
    """Return the verb that lowers a pool and the one that raises it, each with any flag.

    There are none for a pool that only the rules move, such as a debt.
    """
    own = next((each for each in own_pools(state) if each.name == pool), None)
    suffered = own and (own.empty or own.full)
    return game_named(who.card.system).steps.get(pool, ("lose" if suffered else "spend", "gain"))
