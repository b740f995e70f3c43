"""The sentences for a payment, and for the movements of a pool of the table."""

from ledger.engine.entry import Entry
from ledger.games.common.payments import PAYMENT
from ledger.model.events import FellShort, Gained, PoolMoved
from ledger.model.own_pools import is_table_pool
from projections.language.phraser import Phraser


def pool_sentence(move: PoolMoved, entry: Entry, phraser: Phraser) -> str:
    """Return what is said of a payment or of a pool of the table, or `""` for any other move."""
    if move.rule == PAYMENT and move.other is not None:
        return _payment(move, move.other, entry, phraser)
    if not is_table_pool(phraser.card(move.subject)):
        return ""
    way = "up" if isinstance(move, Gained) or move.change > 0 else "down"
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
