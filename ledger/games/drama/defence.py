"""Drama's defence rules: the defence roll or fixed combat score that an attack must exceed."""

from typing import Literal, NamedTuple

from ledger.engine.draft import Draft
from ledger.games.drama import heroic
from ledger.games.drama.dice import RollJudged, throw
from ledger.games.drama.sheet import COMBAT_SCORE, DEFENCE_FLOOR, HEROIC_DEFENCE
from ledger.model.events import Confidential, Event, Term
from ledger.model.state import Subject

Bar = Literal["defence", "combat-score"]


class Defended(Event):
    """The event that gives the total of a defence roll."""

    topic = "drama.defended.v1"
    subject: int
    total: int
    floored: bool = False
    """Whether a combat score, if there is one, had to be exceeded too."""


class CombatScoreFaced(Confidential):
    """The event that an attack was compared with its target's combat score."""

    topic = "drama.combat-score-faced.v1"
    score: int


class Guard(NamedTuple):
    """A defender's roll as the command gives it: the scores to add to the die, or a total already
    known.
    """

    terms: list[Term]
    reported: int | None


def resolve_defence(
    draft: Draft, target: Subject, guard: Guard | None, roll: RollJudged
) -> tuple[Bar | None, bool]:
    """Resolve the target's defence, and return what the attack had to exceed and whether it hit."""
    score = target.number(COMBAT_SCORE) if COMBAT_SCORE in target.sheet else None
    over_score = score is None or roll.total > score
    floored = guard is not None and draft.house_rule(DEFENCE_FLOOR) == "on"
    beaten = defend(draft, target, guard, roll, floored) if guard else roll.success
    if score is not None and (floored or not guard):
        draft.emit(CombatScoreFaced(subject=target.id, score=score))
    if not guard:
        bar: Bar | None = None if score is None else "combat-score"
        return bar, beaten and over_score
    if beaten and not over_score:
        point = "drama.defence-floor" if floored else "drama.defence-replaces"
        draft.hinge("drama.hit", point, shows=target)
        if floored:
            return "combat-score", False
    return "defence", beaten


def defend(
    draft: Draft, who: Subject, guard: Guard, roll: RollJudged, floored: bool = False
) -> bool:
    """Roll a defence, and return whether `roll` succeeds and exceeds it."""
    waiting = heroic.is_waiting(who, "roll")
    used = waiting and draft.house_rule(HEROIC_DEFENCE) == "on"
    terms = guard.terms + (heroic.bonus(draft, who, "roll", False) if used else [])
    total = throw(draft, who, terms, guard.reported, "defence-dice")
    draft.emit(Defended(subject=who.id, total=total, floored=floored))
    beaten = roll.success and roll.total > total
    otherwise = total - heroic.BONUS if used else total + heroic.BONUS
    held_anyway = floored and roll.total <= who.number(COMBAT_SCORE)
    if waiting and roll.success and beaten != (roll.total > otherwise) and not held_anyway:
        point = "drama.heroic-defended" if used else "drama.heroic-kept"
        draft.hinge("drama.heroic", point, shows=who if floored else None)
    return beaten
