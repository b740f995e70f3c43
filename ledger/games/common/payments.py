"""`pay`: moves an amount of one of the GM's own pools from one holder to another."""

from dataclasses import replace
from typing import Annotated

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument
from ledger.engine.past import Scope
from ledger.engine.values import CHARACTER, NUMBER, POOL, require_amount, spell_character
from ledger.games.common.own_balances import pool_meant, settle
from ledger.model.names import find
from ledger.model.own_pools import OwnPool, is_table_pool
from ledger.model.refusals import Refused
from ledger.model.state import Subject

PAYMENT = "pool.pay"


def _read_holder(text: str, scope: Scope) -> int:
    return (scope.state.table_pool(text) or scope.state.find(text)).id


def _spell_holder(key: int, scope: Scope) -> str:
    who = scope.state.subjects.get(key)
    if who and is_table_pool(who.card) and not who.card.retired:
        return who.name
    return spell_character(key, scope)


HOLDER = replace(CHARACTER, read=_read_holder, spell=_spell_holder)
"""A character, or a pool of the table."""


class Pay(Command):
    """The command that moves an amount between two characters or pools of the table."""

    topic = "command.table.pay.v1"
    french = "payer"

    who: Annotated[int, Argument(HOLDER)]
    to: Annotated[int, Argument(HOLDER)]
    pool: Annotated[str, Argument(POOL)]
    amount: Annotated[int, Argument(NUMBER)]

    def decide(self, draft: Draft) -> None:
        payer, payee = draft.holder(self.who), draft.holder(self.to)
        if payer is payee:
            raise Refused("name.same", "twice", name=payer.name)
        taken, given = self._pool_of(draft, payer, payee), self._pool_of(draft, payee, payer)
        require_amount(self.amount)
        draft.spend(payer, taken.name, self.amount, PAYMENT, to=payee.id)
        balance, most = payee.pool(given.name), given.maximum(payee)
        if most is not None and balance + self.amount > most:
            facts = {"room": max(0, most - balance), "amount": self.amount, "most": most}
            raise Refused("pool.room", name=payee.name, **facts)
        draft.gain(payee, given.name, self.amount, PAYMENT, giver=payer.id)
        settle(draft, payer)
        settle(draft, payee)

    def _pool_of(self, draft: Draft, who: Subject, other: Subject) -> OwnPool:
        """Return the pool that the payment moves on one side.

        Between two pools of the table, the line names either, or a pool that characters have.
        """
        if not is_table_pool(who.card):
            name, own = pool_meant(draft, who, self.pool)
            if own is None:
                raise Refused("pool.ruled", pool=name)
            return own
        if is_table_pool(other.card):
            names = (who.name, other.name, *(pool.name for pool in draft.own_pools()))
            find(self.pool, {name: name for name in names}, "own-pool")
        return OwnPool.of(who)
