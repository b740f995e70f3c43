"""The commands that change or check a balance: `spend`, `gain`, `lose`, `expect`,
`reconcile`.

A game can add its own rules to them, such as debts or caps.
"""

import re
from typing import Annotated

from ledger.engine.command import GroupCommand, TypedDice
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option, ValueType
from ledger.engine.game import Game
from ledger.engine.past import Scope
from ledger.engine.registry import game_for
from ledger.engine.values import (
    NUMBER,
    POOL,
    is_number,
    named,
    read_choice,
    read_number,
    require_amount,
)
from ledger.games.common.formula_rolls import filled, roll_formulas
from ledger.games.common.formulas import parse_formula
from ledger.games.common.own_balances import pool_meant, settle
from ledger.model.events import Adjusted, Reconciled
from ledger.model.names import plain
from ledger.model.own_pools import POOL_KINDS, OwnPool, is_table_pool
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject


def _read_amount(text: str, scope: Scope) -> int | str:
    has_own_pools = any(any(scope.state.in_play(kind)) for kind in POOL_KINDS)
    if is_number(text) or not has_own_pools:
        return read_number(text)
    parse_formula(text)
    return text


def _names_a_pool(draft: Draft, formula: str) -> bool:
    """Return whether a formula names a pool that characters have, and the table has not."""
    words = re.findall(r"\w+", plain(formula))
    return any(plain(pool.name) in words for pool in draft.own_pools())


class PoolCommand(GroupCommand):
    """The base class of commands that name a character and a pool, or a pool of the table.

    A pool of the table is stored both as `who` and as `pool`.
    """

    pool: Annotated[str, Argument(POOL)]

    def decide(self, draft: Draft) -> None:
        self.decide_for(draft, draft.holder(self.who))


class Movement(PoolCommand):
    """The base class of `spend`, `gain` and `lose`."""

    amount: Annotated[int | str, Argument(ValueType("number", _read_amount))]
    """A number; or, for one of the GM's own pools, a formula."""
    dice: TypedDice = None

    def decide_for(self, draft: Draft, who: Subject) -> None:
        name, own = pool_meant(draft, who, self.pool)
        if isinstance(self.amount, int):
            require_amount(amount := self.amount)
        elif own and not (is_table_pool(who.card) and _names_a_pool(draft, self.amount)):
            parts = filled(draft, who, parse_formula(self.amount))
            amount = max(0, *roll_formulas(draft, [(who, parts)], "pool.formula"))
        else:
            raise BadUsage("usage.number", text=self.amount)
        if own:
            self.move_own(draft, who, own, amount)
            settle(draft, who)
        else:
            self.move(draft, game_for(draft, who.card.system), who, name, amount)

    def move(self, draft: Draft, game: Game, who: Subject, pool: str, amount: int) -> None:
        """Change the balance of one of the game's pools."""
        raise NotImplementedError

    def move_own(self, draft: Draft, who: Subject, pool: OwnPool, amount: int) -> None:
        """Change the balance of one of the GM's own pools, by default as a plain counter."""
        self.move(draft, Game(), who, pool.name, amount)


class Spend(Movement):
    """The command that pays from a pool, and is refused if the balance is too low."""

    topic = "command.table.spend.v1"
    french = "depenser"

    def move(self, draft: Draft, game: Game, who: Subject, pool: str, amount: int) -> None:
        game.spend(draft, who, pool, amount)


class Gain(Movement):
    """The command that adds to a pool."""

    topic = "command.table.gain.v1"
    french = "gagner"

    purpose: Annotated[str, Option(named("purpose"), "pour", name="for")] = ""

    def move(self, draft: Draft, game: Game, who: Subject, pool: str, amount: int) -> None:
        if self.purpose and not game.purposes:
            raise Refused("game.purpose", name=who.name, game=game.name)
        purpose = self.purpose and read_choice(self.purpose, game.purposes)
        game.gain(draft, who, pool, amount, purpose)

    def move_own(self, draft: Draft, who: Subject, pool: OwnPool, amount: int) -> None:
        if self.purpose:
            raise Refused("game.purpose", "own", own=pool.name)
        draft.gain(who, pool.name, amount, "pool.gain", cap=pool.maximum(who))


class Lose(Movement):
    """The command that takes from a pool, down to its floor."""

    topic = "command.table.lose.v1"
    french = "perdre"

    def move(self, draft: Draft, game: Game, who: Subject, pool: str, amount: int) -> None:
        game.lose(draft, who, pool, amount)


class Comparison(PoolCommand):
    """The base class of commands that compare a balance with a typed amount."""

    amount: Annotated[int, Argument(NUMBER)]

    def checked(self, draft: Draft, who: Subject) -> tuple[str, OwnPool | None]:
        """Check the fields, and return the pool's name, and its definition if the GM defined it."""
        meant = pool_meant(draft, who, self.pool)
        require_amount(self.amount, least=draft.floor(who, meant[0]))
        return meant


class Expect(Comparison):
    """The command that checks that a balance has a given value, and records nothing."""

    topic = "command.table.expect.v1"
    french = "attendre, controler"
    writes = False
    amendable = False

    def decide_for(self, draft: Draft, who: Subject) -> None:
        pool, _ = self.checked(draft, who)
        if (balance := who.pool(pool)) != self.amount:
            facts = {"pool": pool, "of_game": who.card.system, "balance": balance}
            case = "table" if is_table_pool(who.card) else ""
            raise Refused("pool.expect", case, name=who.name, amount=self.amount, **facts)


class Reconcile(Comparison):
    """The command that sets a balance to what the paper sheet says."""

    topic = "command.table.reconcile.v1"
    french = "rapprocher"

    difference: int = 0
    """Unused. The first release stored it."""

    def decide_for(self, draft: Draft, who: Subject) -> None:
        pool, own = self.checked(draft, who)
        former = who.pool(pool)
        draft.emit(Reconciled(subject=who.id, pool=pool))
        adjust(draft, who, pool, self.amount - former, "pool.reconcile")
        if own:
            settle(draft, who)
        else:
            game_for(draft, who.card.system).reconciled(draft, who, pool, former)


def adjust(draft: Draft, who: Subject, pool: str, change: int, rule: str) -> None:
    """Change a balance, down to its floor at most, without the side effects of any rule."""
    if change:
        before = who.pool(pool)
        after = max(draft.floor(who, pool), before + change)
        draft.emit(Adjusted(subject=who.id, pool=pool, before=before, after=after, rule=rule))
