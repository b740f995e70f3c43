"""Moving a pool by hand. Each game has its say: debt, caps, hors-jeu."""

from typing import Annotated

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option
from ledger.engine.game import Game
from ledger.engine.values import GROUP, NUMBER, POOL, named, read_choice, require_amount
from ledger.model.events import Adjusted, Reconciled
from ledger.model.refusals import Refused
from ledger.model.state import Subject


class PoolCommand(Command):
    who: Annotated[int, Argument(GROUP)]
    pool: Annotated[str, Argument(POOL)]
    amount: Annotated[int, Argument(NUMBER)]

    def checked(self, draft: Draft, least: int = 1) -> tuple[Game, Subject, str]:
        who = draft.character(self.who)
        game = draft.game(who.card.system)
        pool = game.pool_named(self.pool)
        require_amount(self.amount, least)
        return game, who, pool


class Spend(PoolCommand):
    topic = "command.table.spend.v1"
    french = "depenser"

    def decide(self, draft: Draft) -> None:
        game, who, pool = self.checked(draft)
        game.spend(draft, who, pool, self.amount)


class Gain(PoolCommand):
    topic = "command.table.gain.v1"
    french = "gagner"
    purpose: Annotated[str, Option(named("purpose"), "pour", name="for")] = ""

    def decide(self, draft: Draft) -> None:
        game, who, pool = self.checked(draft)
        if self.purpose and not game.purposes:
            raise Refused("game.purpose", name=who.name, game=game.name)
        purpose = self.purpose and read_choice(self.purpose, game.purposes)
        game.gain(draft, who, pool, self.amount, purpose)


class Lose(PoolCommand):
    topic = "command.table.lose.v1"
    french = "perdre"

    def decide(self, draft: Draft) -> None:
        game, who, pool = self.checked(draft)
        game.lose(draft, who, pool, self.amount)


class Expect(PoolCommand):
    topic = "command.table.expect.v1"
    french = "attendre, controler"
    writes = False
    amendable = False

    def decide(self, draft: Draft) -> None:
        _, who, pool = self.checked(draft, least=0)
        if (balance := who.pool(pool)) != self.amount:
            raise Refused(
                "pool.expect", name=who.name, pool=pool, balance=balance, amount=self.amount
            )


class Reconcile(PoolCommand):
    topic = "command.table.reconcile.v1"
    french = "rapprocher"
    difference: int = 0
    """Unused. The first release stored it."""

    def decide(self, draft: Draft) -> None:
        game, who, pool = self.checked(draft, least=0)
        former = who.pool(pool)
        draft.emit(Reconciled(subject=who.id, pool=pool))
        adjust(draft, who, pool, self.amount - former, "pool.reconcile")
        game.reconciled(draft, who, pool, former)


def adjust(draft: Draft, who: Subject, pool: str, change: int, rule: str) -> None:
    if change:
        before = who.pool(pool)
        after = max(0, before + change)
        draft.emit(Adjusted(subject=who.id, pool=pool, before=before, after=after, rule=rule))
