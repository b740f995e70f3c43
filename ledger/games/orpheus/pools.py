"""Moves an Orpheus pool, with what follows: its cap, the levels of Rancœur, the statuses."""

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
    """The event that a character spent enough Vitalité at once to attract spectres."""

    topic = "orpheus.spectres-drawn.v1"
    subject: int

    def outcome(self, name: Naming) -> Outcome:
        return {"spectres": True}


def pay(draft: Draft, who: Subject, pool: str, cost: int, rule: str, to: int | None = None) -> None:
    """Spend from a pool, and update the statuses. Spending much Vitalité attracts spectres."""
    draft.spend(who, pool, cost, rule, to)
    if pool == VITALITE and cost > _QUIET_SPENDING:
        draft.emit(SpectresDrawn(subject=who.id))
    settle(draft, who)


def gain(
    draft: Draft, who: Subject, pool: str, amount: int, rule: str, giver: int | None = None
) -> None:
    """Add to a pool up to its maximum, and update the level of Rancœur and the statuses."""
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
    """Turn a character's points of Rancœur into levels, as far as they suffice."""
    each = int(draft.house_rule(POINTS_PER_LEVEL))
    levels = min(who.pool(RANCOEUR) // each, TOP_LEVEL - who.pool(LEVEL))
    if levels > 0:
        draft.lose(who, RANCOEUR, levels * each, "orpheus.level")
        gain(draft, who, LEVEL, levels, "orpheus.level")
        if each != POINTS_PER_LEVEL.default:
            draft.hinge("orpheus.level", "orpheus.points-per-level")


def _break_levels(draft: Draft, who: Subject, loss: int) -> None:
    missing = loss - who.pool(RANCOEUR)
    if missing <= 0 or not who.pool(LEVEL):
        return
    draft.hinge("orpheus.level", "orpheus.break-levels", shows=who)
    if draft.house_rule(BREAK_LEVELS) == "on":
        each = int(draft.house_rule(POINTS_PER_LEVEL))
        broken = draft.lose(who, LEVEL, min(ceil(missing / each), who.pool(LEVEL)), "orpheus.level")
        draft.gain(who, RANCOEUR, broken * each, "orpheus.level")


def has_rancoeur(draft: Draft, who: Subject) -> bool:
    """Return whether a character has Rancœur that can be taken, in points or in a level that may be
    broken.
    """
    breakable = who.pool(LEVEL) and draft.house_rule(BREAK_LEVELS) == "on"
    return bool(who.pool(RANCOEUR) or breakable)


def settle(draft: Draft, who: Subject) -> None:
    """Set or lift the statuses that follow from balances: helpless, incapacitated and spectre."""
    drained = is_apparition(who) and not who.pool(VITALITE)
    draft.hold_status(who, "helpless", drained, "orpheus.apparition")
    draft.hold_status(who, "incapacitated", wounds(who) >= BOXES, "orpheus.health")
    draft.hold_status(who, "spectre", who.pool(LEVEL) >= TOP_LEVEL, "orpheus.level")
