"""Keeps the balances of the GM's own pools in line with their definitions.

It opens and resets them, holds them to their maximum, and sets the statuses of empty or full pools.
"""

from collections.abc import Iterable, Mapping

from ledger.engine.draft import Draft
from ledger.engine.registry import game_for
from ledger.engine.values import require_amount
from ledger.model.events import Adjusted
from ledger.model.marks import Mark, Span
from ledger.model.names import plain
from ledger.model.own_pools import HELD, MAX, TABLE_POOL, OwnPool, is_table_pool
from ledger.model.refusals import Refused
from ledger.model.state import Subject

_HELD = Mark("held", list[str])
"""The statuses that a character's pools hold, as against those given by hand."""


def pool_meant(draft: Draft, who: Subject, typed: str) -> tuple[str, OwnPool | None]:
    """Look up a pool by its typed name. Return its full name, and its definition if the GM defined
    it.
    """
    own = {pool.name: pool for pool in _pools_of(draft, who)}
    for shared in draft.in_play(TABLE_POOL):
        if shared is not who and plain(shared.name) == plain(typed):
            raise Refused("pool.table", own=shared.name, name=who.name)
    name = game_for(draft, who.card.system).pool_named(typed, list(own))
    if name in own:
        draft.named.add(own[name].id)
    return name, own.get(name)


def open_pools(
    draft: Draft, who: Subject, pools: Iterable[OwnPool], given: Mapping[str, int]
) -> None:
    """Give a character an opening balance in each of these pools: the one `given`, or the pool's
    default.
    """
    for pool in pools:
        balance, most = given.get(pool.name, pool.opening(who)), pool.maximum(who)
        balance = max(0, pool.min) if balance is None else balance
        require_amount(balance, least=pool.min)
        if most is not None and balance > most:
            raise Refused(
                "sheet.maximum", name=who.name, pool=pool.name, balance=balance, most=most
            )
        if balance < 0:
            rule = "pool.opening"
            draft.emit(Adjusted(subject=who.id, pool=pool.name, before=0, after=balance, rule=rule))
        else:
            draft.gain(who, pool.name, balance, "pool.opening")
    settle(draft, who)


def maxima_of(draft: Draft, who: Subject) -> dict[str, int | None]:
    """Return the character's maximum in each of the GM's own pools, or `None` if it has none."""
    return {pool.name: pool.maximum(who) for pool in _pools_of(draft, who)}


def follow_maxima(draft: Draft, who: Subject, former: Mapping[str, int | None]) -> None:
    """Adjust a character's balances in custom pools whose maximum has changed. `former` has the old
    maxima.

    A balance comes down to a maximum that was lowered. An empty pool that starts full is filled
    when it first gets a maximum.
    """
    for pool in _pools_of(draft, who):
        was, most, balance = former[pool.name], pool.maximum(who), who.pool(pool.name)
        if most is None:
            continue
        if was is None and pool.start == MAX and balance == max(0, pool.min):
            draft.gain(who, pool.name, most - balance, "pool.opening")
        elif balance > most and (was is None or most < was):
            draft.lose(who, pool.name, balance - most, "pool.maximum")
    settle(draft, who)


def settle(draft: Draft, who: Subject) -> None:
    """Update the statuses that a character gets automatically when a custom pool is empty
    or full.
    """
    pools = _pools_of(draft, who)
    held = sorted({status for pool in pools for status in pool.statuses(who)})
    for status in who.marked(_HELD) or ():
        if status not in held:
            draft.lift_status(who, status, HELD)
    for status in held:
        draft.set_status(who, status, HELD)
    draft.mark(who, _HELD, held or None)


def reset_pools(draft: Draft, span: Span) -> None:
    """Restore the starting balance of each custom pool that is set to reset at a new scene or
    session.
    """
    cast = draft.in_play() if any(pool.reset == span for pool in draft.own_pools()) else ()
    for who in (*cast, *draft.in_play(TABLE_POOL)):
        for pool in _pools_of(draft, who):
            if pool.reset == span and (start := pool.opening(who)) is not None:
                bring_to(draft, who, pool.name, start, "pool.reset")
        settle(draft, who)


def _pools_of(draft: Draft, who: Subject) -> list[OwnPool]:
    """Return the GM's own pools in which a character, or a pool of the table, has a balance."""
    if not is_table_pool(who.card):
        return draft.own_pools()
    return [] if who.card.retired else [OwnPool.of(who)]


def bring_to(draft: Draft, who: Subject, pool: str, balance: int, rule: str) -> None:
    """Raise or lower a pool to a given balance."""
    move = draft.gain if balance > who.pool(pool) else draft.lose
    move(who, pool, abs(balance - who.pool(pool)), rule)
