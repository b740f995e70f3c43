"""Orpheus's commands for spending, giving and regaining Vitalité (energy) and
Volonté (willpower).
"""

from typing import Annotated

from ledger.engine.command import CharacterCommand, GroupCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument
from ledger.engine.values import CHARACTER, LABEL, NUMBER, SCORE
from ledger.games.orpheus import pools
from ledger.games.orpheus.rolls import Rolling
from ledger.games.orpheus.scores import rule_scores, typed_scores
from ledger.games.orpheus.sheet import (
    RANCOEUR,
    VITALITE,
    VOLONTE,
    alike,
    checked_target,
    is_apparition,
    require_able,
)
from ledger.model import limits
from ledger.model.events import Event
from ledger.model.refusals import Refused
from ledger.model.state import Subject

VITALITE_PER_VOLONTE = 3
NIGHT_HOURS = 8
# For each purpose of a gain: its pool, then the least and the most that it gives.
_EARNINGS = {
    "nature": (VOLONTE, 1, 1),
    "triumph": (VOLONTE, 2, 3),
    "memorial": (VITALITE, 1, limits.AMOUNT),
    "evil": (RANCOEUR, 1, limits.AMOUNT),
}


class BenefitUsed(Event):
    """The event that a character spent a point of Vitalité (energy) on a Bénéfice, a special
    ability.
    """

    topic = "orpheus.benefit-used.v1"
    subject: int
    benefit: str = ""


class Given(Event):
    """The event that a character gave Vitalité (energy) to another."""

    topic = "orpheus.given.v1"
    subject: int
    target: int
    amount: int
    cost: int


class Converted(Event):
    """The event that a character turned `points` of Volonté (willpower) into Vitalité (energy)."""

    topic = "orpheus.converted.v1"
    subject: int
    points: int


class Rested(Event):
    """The event that a character rested for some hours."""

    topic = "orpheus.rested.v1"
    subject: int
    hours: int
    in_body: bool = False


class Meditated(Event):
    """The event that a character meditated to regain willpower."""

    topic = "orpheus.meditated.v1"
    subject: int


class Earned(Event):
    """The event that gives the reason why a character gained points, such as a triumph."""

    topic = "orpheus.earned.v1"
    subject: int
    purpose: str


class Benefit(CharacterCommand):
    """The command that spends a point of Vitalité (energy) on a Bénéfice, a special ability."""

    topic = "command.orpheus.benefit.v1"
    french = "benefice"
    benefit: Annotated[str, Argument(LABEL, joined=True)] = ""

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_able(draft, who)
        draft.emit(BenefitUsed(subject=who.id, benefit=self.benefit))
        pools.pay(draft, who, VITALITE, 1, "orpheus.benefit")


class Give(CharacterCommand):
    """The command that gives Vitalité (energy) to another character. It costs double unless both
    are in the same athanor (team).
    """

    topic = "command.orpheus.give.v1"
    french = "donner"
    target: Annotated[int, Argument(CHARACTER)]
    amount: Annotated[int, Argument(NUMBER)]

    def decide_for(self, draft: Draft, who: Subject) -> None:
        target = checked_target(draft, who, self.target)
        _require_positive(self.amount, "orpheus.give")
        together = alike(who.sheet.get("athanor"), target.sheet.get("athanor"))
        cost = self.amount if together else 2 * self.amount

        draft.emit(Given(subject=who.id, target=target.id, amount=self.amount, cost=cost))
        pools.pay(draft, who, VITALITE, cost, "orpheus.give", to=target.id)
        pools.gain(draft, target, VITALITE, self.amount, "orpheus.give", giver=who.id)


class Convert(CharacterCommand):
    """The command that turns each point of Volonté (willpower) into three of Vitalité (energy)."""

    topic = "command.orpheus.convert.v1"
    french = "convertir"
    amount: Annotated[int, Argument(NUMBER)] = 1

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_able(draft, who)
        _require_positive(self.amount, "orpheus.convert")
        draft.emit(Converted(subject=who.id, points=self.amount))
        pools.pay(draft, who, VOLONTE, self.amount, "orpheus.convert")
        pools.gain(draft, who, VITALITE, VITALITE_PER_VOLONTE * self.amount, "orpheus.convert")


class Rest(GroupCommand):
    """The command that restores Vitalité (energy) and Volonté (willpower) for hours of rest."""

    topic = "command.orpheus.rest.v1"
    french = "repos, reposer"
    hours: Annotated[int, Argument(NUMBER)]

    def decide_for(self, draft: Draft, who: Subject) -> None:
        if "dead" in who.statuses:
            require_able(draft, who)
        _require_positive(self.hours, "orpheus.rest")
        nights, in_body = self.hours // NIGHT_HOURS, not is_apparition(who)

        draft.emit(Rested(subject=who.id, hours=self.hours, in_body=in_body))
        pools.gain(draft, who, VITALITE, self.hours if in_body else nights, "orpheus.rest")
        pools.gain(draft, who, VOLONTE, nights, "orpheus.rest")


class Meditate(Rolling):
    """The command that rolls the skill Méditation to regain Volonté (willpower)."""

    topic = "command.orpheus.meditate.v1"
    french = "mediter"
    terms: Annotated[tuple[str, ...], Argument(SCORE, many=True)] = ()

    def decide_for(self, draft: Draft, who: Subject) -> None:
        scores = typed_scores(draft, who, self.terms) or rule_scores(draft, who, "Méditation")
        require_able(draft, who)
        draft.emit(Meditated(subject=who.id))
        roll = self.resolve(draft, self.ready(who, scores, 8), "orpheus.meditate")
        pools.gain(draft, who, VOLONTE, roll.successes, "orpheus.meditate")
        if roll.botch:
            draft.hinge("orpheus.meditate", "orpheus.critical-meditation")
            pools.lose(draft, who, VOLONTE, 1, "orpheus.meditate")


def earn(draft: Draft, who: Subject, pool: str, amount: int, purpose: str) -> None:
    """Add the points of `gain --for REASON`, and forbid a pool or an amount that the rules do not
    give for that reason.
    """
    due, least, most = _EARNINGS[purpose]
    if pool != due or not least <= amount <= most:
        draft.forbid("orpheus.gain", purpose)
    draft.emit(Earned(subject=who.id, purpose=purpose))
    pools.gain(draft, who, pool, amount, "orpheus.gain")


def _require_positive(amount: int, rule: str) -> None:
    if amount < 1:
        raise Refused(rule)
