"""Changes a balance in Orpheus, and applies what follows: its cap, new levels of Rancœur (spite),
and statuses.
"""

from math import ceil

from ledger.engine.draft import Draft
from ledger.games.orpheus.sheet import (
    BOXES,
    BREAK_LEVELS,
    LEVEL,
    POINTS_PER_LEVEL,
    RANCOEUR,
    SOUILLURES,
    TOP_LEVEL,
    VITALITE,
    is_apparition,
    maximum,
    wounds,
)
from ledger.model.events import Event, Naming, Outcome
from ledger.model.state import Subject

_QUIET_SPENDING = 3


class SpectresDrawn(Event):
    """The event that a character spent enough Vitalité (energy) at once to attract spectres, which
    are hostile ghosts.
    """

    topic = "orpheus.spectres-drawn.v1"
    subject: int

    def outcome(self, name: Naming) -> Outcome:
        return {"spectres": True}


def pay(draft: Draft, who: Subject, pool: str, cost: int, rule: str, to: int | None = None) -> None:
    """Spend from a pool, and update the statuses. Spending much Vitalité (energy) at once attracts
    hostile ghosts.
    """
    draft.spend(who, pool, cost, rule, to)
    if pool == VITALITE and cost > _QUIET_SPENDING:
        draft.emit(SpectresDrawn(subject=who.id))
    settle(draft, who)


def gain(
    draft: Draft, who: Subject, pool: str, amount: int, rule: str, giver: int | None = None
) -> None:
    """Add to a pool up to its maximum, then update the character's level of Rancœur (spite) and
    statuses.
    """
    gained = draft.gain(who, pool, amount, rule, cap=maximum(who, pool), giver=giver)
    if pool == LEVEL:
        draft.gain(who, SOUILLURES, gained, "orpheus.level")
    elif pool == RANCOEUR and amount:
        raise_levels(draft, who)
    settle(draft, who)


def lose(
    draft: Draft, who: Subject, pool: str, amount: int, rule: str, to: int | None = None
) -> int:
    """Take from a pool, update the statuses, and return what was lost."""
    if pool == RANCOEUR:
        _break_levels(draft, who, amount)
    lost = draft.lose(who, pool, amount, rule, to)
    settle(draft, who)
    return lost


def raise_levels(draft: Draft, who: Subject) -> None:
    """Convert a character's points of Rancœur (spite) into as many levels as they pay for, usually
    ten points each.
    """
    each = int(draft.house_rule(POINTS_PER_LEVEL))
    levels = min(who.pool(RANCOEUR) // each, TOP_LEVEL - who.pool(LEVEL))
    if levels > 0:
        draft.lose(who, RANCOEUR, levels * each, "orpheus.level")
        gain(draft, who, LEVEL, levels, "orpheus.level")
        if each != POINTS_PER_LEVEL.default:
            draft.hinge("orpheus.level", "orpheus.points-per-level")


def _break_levels(draft: Draft, who: Subject, loss: int) -> None:
    """Convert levels of Rancœur (spite) into points to cover a loss, if the house rule allows."""
    missing = loss - who.pool(RANCOEUR)
    if missing <= 0 or not who.pool(LEVEL):
        return
    draft.hinge("orpheus.level", "orpheus.break-levels", shows=who)
    if draft.house_rule(BREAK_LEVELS) == "on":
        each = int(draft.house_rule(POINTS_PER_LEVEL))
        broken = draft.lose(who, LEVEL, min(ceil(missing / each), who.pool(LEVEL)), "orpheus.level")
        draft.gain(who, RANCOEUR, broken * each, "orpheus.level")


def has_rancoeur(draft: Draft, who: Subject) -> bool:
    """Return whether a character has Rancœur (spite) that can be stolen: points, or a level that a
    house rule lets be broken into points.
    """
    breakable = who.pool(LEVEL) and draft.house_rule(BREAK_LEVELS) == "on"
    return bool(who.pool(RANCOEUR) or breakable)


def settle(draft: Draft, who: Subject) -> None:
    """Set or lift the statuses that follow from balances: helpless, incapacitated and spectre."""
    drained = is_apparition(who) and not who.pool(VITALITE)
    draft.hold_status(who, "helpless", drained, "orpheus.apparition")
    draft.hold_status(who, "incapacitated", wounds(who) >= BOXES, "orpheus.health")
    draft.hold_status(who, "spectre", who.pool(LEVEL) >= TOP_LEVEL, "orpheus.level")
