"""The sentences for a change to a balance, such as a spend, a payment or a clock's tick."""

from collections.abc import Iterator
from itertools import pairwise

from ledger.engine.entry import Entry
from ledger.engine.registry import game_named
from ledger.games.common.payments import PAYMENT
from ledger.model.events import FellShort, Gained, Lost, PoolMoved
from ledger.model.own_pools import is_table_pool
from projections.language.catalogue import scoped
from projections.language.phraser import Phraser


def pool_sentence(move: PoolMoved, entry: Entry, phraser: Phraser) -> str:
    """Return what is said of a change to a balance, or `""` if it needs no sentence."""
    if move.rule == PAYMENT and move.other is not None:
        return _payment(move, move.other, entry, phraser)
    if is_table_pool(phraser.card(move.subject)) and (said := _of_the_table(move, phraser)):
        return said
    return _movement(move, entry, phraser)


def _way(move: PoolMoved) -> str:
    return "up" if isinstance(move, Gained) or move.change > 0 else "down"


def _of_the_table(move: PoolMoved, phraser: Phraser) -> str:
    way = _way(move)
    key = f"move.table-pool.{move.rule.removeprefix('pool.')}_{way}"
    if not move.change:
        key = f"move.table-pool.unmoved_{way}"
    elif isinstance(move, Gained) and move.excess:
        key = "move.table-pool.filled"
    facts = phraser.facts(move) | {"moved": abs(move.change)}
    return phraser.words.sentence(key, **facts) if phraser.words.has(key) else ""


def _payment(move: PoolMoved, other: int, entry: Entry, phraser: Phraser) -> str:
    """Return the same sentence for both sides of a payment, as players may see only one."""
    is_received = isinstance(move, Gained)
    payer, payee = (other, move.subject) if is_received else (move.subject, other)
    unpaid = 0 if is_received else sum(short.missing for short in entry.all(FellShort))
    amount = str(abs(move.change) + unpaid)
    for side in entry.all(PoolMoved):
        if side.rule == PAYMENT and not is_table_pool(phraser.card(side.subject)):
            amount += f" {side.pool}"
            break
    from_table, to_table = (is_table_pool(phraser.card(key)) for key in (payer, payee))
    case = {
        (False, False): "",
        (False, True): "_in",
        (True, False): "_out",
        (True, True): "_across",
    }
    facts = {"payer": phraser.mention(payer), "payee": phraser.mention(payee), "amount": amount}
    return phraser.words.sentence(f"move.payment{case[from_table, to_table]}", **facts)


def _movement(move: PoolMoved, entry: Entry, phraser: Phraser) -> str:
    excess = move.excess if isinstance(move, Gained | Lost) else 0
    unpaid = _unpaid(move, entry)
    facts = phraser.facts(move) | {
        "pool": phraser.pool(move.subject, move.pool),
        "amount": abs(move.change) + excess + unpaid,
        "moved": abs(move.change),
    }
    said = []
    if key := next(filter(phraser.words.has, _movement_keys(move, unpaid, phraser)), ""):
        alike = [
            other.subject
            for other in entry.all(PoolMoved)
            if (other.rule, other.pool, other.change) == (move.rule, move.pool, move.change)
        ]
        said.append(phraser.say_of_all(key, alike, move.subject, **facts))
    if excess and isinstance(move, Gained):
        said.append(phraser.say(move, "capped" if move.change else "full", **facts))
    return " ".join(said)


def _unpaid(move: PoolMoved, entry: Entry) -> int:
    """Return the part of a spend that the pool lacked, if it was recorded as played."""
    events = (event for event in entry.events if isinstance(event, PoolMoved | FellShort))
    following = next((then for event, then in pairwise(events) if event is move), None)
    if isinstance(following, FellShort) and following.subject == move.subject:
        return following.missing
    return 0


def _movement_keys(move: PoolMoved, unpaid: int, phraser: Phraser) -> Iterator[str]:
    """Yield the catalogue's possible keys for a change to a pool, the most specific first.

    A game may have its own words for a rule that every game shares.
    """
    way = _way(move)
    system = phraser.system(move.subject)
    is_own = bool(system) and move.pool not in game_named(system).pools
    for rule in (f"{'own' if is_own else system}.{move.rule}", move.rule):
        key = f"{scoped('move', rule)}_{way}"
        if not (move.change or unpaid):
            yield from (f"{key}_{move.pool}_unmoved", f"{key}_unmoved")
            continue
        if move.change and not move.after:
            yield f"{key}_emptied"
        yield from (f"{key}_{move.pool}", key)
