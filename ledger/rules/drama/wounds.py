"""Damage taken and healed, and who is down."""

from typing import Annotated

from ledger.commands import Command
from ledger.draft import Draft
from ledger.notation.kinds import CHARACTER, NUMBER, require_amount
from ledger.notation.syntax import Argument
from ledger.rules.drama.sheet import DAMAGE, DOWN
from ledger.rules.table.scores import rule_term
from ledger.state import Subject


class Hurt(Command):
    topic = "command.drama.hurt.v1"
    french = "blesser"
    who: Annotated[int, Argument(CHARACTER)]
    amount: Annotated[int, Argument(NUMBER)]

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        require_amount(self.amount)
        draft.gain(who, DAMAGE, self.amount, "drama.hurt")
        settle(draft, who)


class Heal(Command):
    topic = "command.drama.heal.v1"
    french = "soigner"
    who: Annotated[int, Argument(CHARACTER)]
    amount: Annotated[int, Argument(NUMBER)]

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        require_amount(self.amount)
        heal(draft, who, self.amount, "drama.heal")


def life_of(who: Subject) -> int | None:
    if "life" in who.sheet:
        return who.number("life")
    body = rule_term(who, "Force", "Strength"), rule_term(who, "Constitution")
    if any(term.origin == "absent" for term in body):
        return None
    return 4 * sum(term.value for term in body) + 10


def wound(draft: Draft, who: Subject, damage: int) -> None:
    if damage:
        draft.gain(who, DAMAGE, damage, "drama.damage")
        settle(draft, who)


def heal(draft: Draft, who: Subject, amount: int, rule: str) -> None:
    draft.lose(who, DAMAGE, amount, rule)
    settle(draft, who)


def settle(draft: Draft, who: Subject) -> None:
    life = life_of(who)
    draft.hold_status(who, DOWN, life is not None and who.pool(DAMAGE) >= life, "drama.life")
