"""The commands for the basic powers that all ghosts have in Orpheus, such as sensing or passing
through walls.
"""

from math import ceil
from typing import Annotated, Literal, Self

from ledger.engine.command import CharacterCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option
from ledger.engine.past import Scope
from ledger.engine.values import CHARACTER, NUMBER, choice
from ledger.games.orpheus import pools
from ledger.games.orpheus.actions import use_action
from ledger.games.orpheus.dice import USUAL_DIFFICULTY
from ledger.games.orpheus.energy import VITALITE_PER_VOLONTE, Converted
from ledger.games.orpheus.rolls import MISERY, Opposable
from ledger.games.orpheus.scores import rule_scores, volonte
from ledger.games.orpheus.sheet import (
    RANCOEUR,
    RANK,
    VITALITE,
    VOLONTE,
    alike,
    checked_target,
    group_of,
    require_able,
    require_apparition,
    require_same_group,
)
from ledger.model.events import Confidential, Event, Naming, Outcome
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject

Name = Literal["dead-eyes", "incorporeal", "pass", "detect", "misery", "calm", "lifeline"]
POWER = choice(
    {
        "dead-eyes": "yeux-morts, yeux-mort",
        "incorporeal": "incorporel",
        "pass": "traverser",
        "detect": "detecter, detection",
        "misery": "chagrin",
        "calm": "calmer",
        "lifeline": "ligne-de-vie",
    }
)
_COSTS = {"incorporeal": 2, "pass": 1, "detect": 1, "misery": 1, "lifeline": 1}
_RULES = {"pass": "orpheus.incorporeal", "calm": "orpheus.misery"}
_SEVERING = 10


class PowerUsed(Event):
    """The event that a character used one of the basic powers that all ghosts have."""

    topic = "orpheus.power-used.v1"
    subject: int
    power: Name
    rule: str
    target: int | None = None


class VitalityRead(Confidential):
    """The event that a power showed how much Vitalité (energy) its target has."""

    topic = "orpheus.vitality-read.v1"
    points: int

    def outcome(self, name: Naming) -> Outcome:
        return {"vitalite": self.points}


class GroupDetected(Confidential):
    """The event that a power showed which group of ghosts its target belongs to, and whether its
    nature (personality type) is the user's.
    """

    topic = "orpheus.group-detected.v1"
    gm_only = True  # a sheet's text may have been written in secret, a PC's too
    group: str
    same_nature: bool

    def outcome(self, name: Naming) -> Outcome:
        return {"group": self.group or None, "same_nature": self.same_nature}


class Severed(Event):
    """The event that a character freed a ghost of a tether, a tie to the world of the living."""

    topic = "orpheus.severed.v1"
    subject: int
    target: int


class Power(Opposable):
    """The command that uses one of a ghost's base powers, such as `detect` or `incorporeal`."""

    topic = "command.orpheus.power.v1"
    french = "pouvoir"
    power: Annotated[Name, Argument(POWER)]
    target: Annotated[int | None, Argument(CHARACTER)] = None

    def resolved(self, scope: Scope) -> Self:
        if self.target is None and self.power in ("detect", "misery", "calm"):
            raise BadUsage("usage.target")
        if self.target is not None and self.power == "incorporeal":
            raise BadUsage("usage.extra", text=scope.state.subjects[self.target].name)
        rolls = self.power == "calm" or (self.power == "dead-eyes" and self.target is not None)
        if not rolls and (self.willpower or self.mod or self.reported):
            raise BadUsage("orpheus.roll", "none")
        opposed = self.defence_willpower or self.defence_mod or self.defence_successes is not None
        if self.power != "calm" and opposed:
            raise BadUsage("orpheus.roll", "unopposed")
        return self

    def decide_for(self, draft: Draft, who: Subject) -> None:
        target = None if self.target is None else draft.target(self.target, of=who)
        require_able(draft, who)
        if self.power != "dead-eyes":
            require_apparition(draft, who)
        if target and self.power in ("misery", "calm"):
            require_same_group(draft, who, target)
        if target and self.power == "calm" and not who.has(MISERY.about(target.id)):
            draft.forbid("orpheus.misery", name=who.name, target=target.name)

        rule = _RULES.get(self.power, f"orpheus.{self.power}")
        free = self.power == "pass" and "incorporeal" in who.statuses
        draft.emit(PowerUsed(subject=who.id, power=self.power, rule=rule, target=self.target))
        pools.pay(draft, who, VITALITE, 0 if free else _COSTS.get(self.power, 0), rule)
        if self.power == "incorporeal":
            draft.set_status(who, "incorporeal", rule, until="scene")
        elif target:
            self._work_on(draft, who, target, rule)

    def _work_on(self, draft: Draft, who: Subject, target: Subject, rule: str) -> None:
        if self.power == "dead-eyes":
            scores = rule_scores(draft, who, "Perception", "Conscience")
            pool = self.ready(who, scores, USUAL_DIFFICULTY)
            if self.resolve(draft, pool, rule).successes:
                draft.emit(VitalityRead(subject=target.id, points=target.pool(VITALITE)))
        elif self.power == "detect":
            same = alike(who.sheet.get("nature"), target.sheet.get("nature"))
            draft.emit(GroupDetected(subject=target.id, group=group_of(target), same_nature=same))
        elif self.power == "misery":
            draft.mark(who, MISERY.about(target.id), True)
        elif self.power == "calm":
            pool = self.ready(who, volonte(who), USUAL_DIFFICULTY)
            against = self.opposing(target, volonte(target), USUAL_DIFFICULTY)
            self.resolve(draft, pool, rule, against)


class Sever(CharacterCommand):
    """The command that spends ten Vitalité (energy) to free another ghost of a tie to the living
    world, which raises that ghost's rank.
    """

    topic = "command.orpheus.sever.v1"
    french = "rompre"
    target: Annotated[int, Argument(CHARACTER)]
    relief: Annotated[int, Option(NUMBER, "apaisement")] = 5

    def decide_for(self, draft: Draft, who: Subject) -> None:
        target = checked_target(draft, who, self.target)
        require_apparition(draft, who)
        require_same_group(draft, who, target)
        if self.relief < 0:
            raise Refused("orpheus.sever")
        use_action(draft, who, rolls=False)

        draft.emit(Severed(subject=who.id, target=target.id))
        needed = ceil((_SEVERING - who.pool(VITALITE)) / VITALITE_PER_VOLONTE)
        if needed > 0:
            draft.emit(Converted(subject=who.id, points=needed))
            paid = draft.spend(who, VOLONTE, needed, "orpheus.sever")
            draft.gain(who, VITALITE, VITALITE_PER_VOLONTE * paid, "orpheus.sever")
        draft.spend(who, VITALITE, _SEVERING, "orpheus.sever")
        draft.emit(pools.SpectresDrawn(subject=who.id))
        pools.gain(draft, target, RANK, 1, "orpheus.sever")
        pools.gain(draft, who, VITALITE, max(0, _SEVERING - who.pool(VITALITE)), "orpheus.sever")
        pools.lose(draft, who, RANCOEUR, self.relief, "orpheus.sever")
