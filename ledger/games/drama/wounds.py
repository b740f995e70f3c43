"""Damage taken and healed, and who is down."""

from typing import Annotated

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument
from ledger.engine.values import ALL, GROUP, NUMBER, NUMBER_OR_ALL, require_amount
from ledger.games.common.scores import score_key
from ledger.games.drama.sheet import DAMAGE, DOWN
from ledger.model.events import Confidential
from ledger.model.state import Subject


class LifeCompared(Confidential):
    """Why it went down, or got up."""

    topic = "drama.life-compared.v1"
    damage: int
    life: int


class Hurt(Command):
    topic = "command.drama.hurt.v1"
    french = "blesser"
    who: Annotated[int, Argument(GROUP)]
    amount: Annotated[int, Argument(NUMBER)]

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        require_amount(self.amount)
        draft.gain(who, DAMAGE, self.amount, "drama.hurt")
        settle(draft, who)


class Heal(Command):
    topic = "command.drama.heal.v1"
    french = "soigner"
    who: Annotated[int, Argument(GROUP)]
    amount: Annotated[int, Argument(NUMBER_OR_ALL)]

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        require_amount(self.amount)
        amount = max(1, who.pool(DAMAGE)) if self.amount == ALL else self.amount
        heal(draft, who, amount, "drama.heal")


def life_of(who: Subject) -> int | None:
    if "life" in who.sheet:
        return who.number("life")
    force, constitution = score_key(who, "Force", "Strength"), score_key(who, "Constitution")
    if force is None or constitution is None:
        return None
    return 4 * (who.number(force) + who.number(constitution)) + 10


def wound(draft: Draft, who: Subject, damage: int) -> None:
    if damage:
        draft.gain(who, DAMAGE, damage, "drama.damage")
        settle(draft, who)


def heal(draft: Draft, who: Subject, amount: int, rule: str) -> None:
    draft.lose(who, DAMAGE, amount, rule)
    settle(draft, who)


def settle(draft: Draft, who: Subject) -> None:
    life, damage = life_of(who), who.pool(DAMAGE)
    down = life is not None and damage >= life
    if down != (DOWN in who.statuses):
        if life is not None:
            draft.emit(LifeCompared(subject=who.id, damage=damage, life=life))
        draft.hold_status(who, DOWN, down, "drama.life")
