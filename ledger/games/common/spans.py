"""Starts and ends periods of play (rounds, combats, scenes, sessions), and keeps the initiative
order.
"""

from collections.abc import Mapping, Sequence

from ledger.engine.draft import Draft
from ledger.engine.registry import games_for
from ledger.games.common.own_balances import reset_pools
from ledger.model.clock import (
    ORDER,
    ROUND,
    SCENE,
    CombatStarted,
    Ended,
    OrderSet,
    keeping,
    order_of,
)
from ledger.model.marks import Mark, Span
from ledger.model.refusals import Refused
from ledger.model.state import Subject

_RANKS = Mark("ranks", dict[str, list[int]], lasts="combat")


def in_combat(draft: Draft) -> bool:
    """Return whether a combat is under way."""
    return draft.table.has(ROUND)


def require_combat(draft: Draft) -> None:
    """Refuse the command unless a combat is under way."""
    if not in_combat(draft):
        raise Refused("combat.none")


def ensure_combat(draft: Draft) -> None:
    """Start a combat, unless one is under way."""
    if not in_combat(draft):
        draft.emit(CombatStarted())
        draft.mark(draft.table, ROUND, 1)
        start(draft, "combat")


def take_places(
    draft: Draft, ranks: Mapping[int, Sequence[int]], rule: str, together: bool = False
) -> None:
    """Put some characters in the initiative order, or move them in it.

    The others keep their places. `ranks` has each one's total, then whatever breaks a tie; or
    nothing, for a place that the GM gives. With `together`, equal ranks act at once.
    """
    known = {int(key): rank for key, rank in (draft.table.marked(_RANKS) or {}).items()}
    known |= {key: list(rank) for key, rank in ranks.items()}
    order = keeping(order_of(draft.table), lambda key: key not in ranks)
    for key in ranks:
        mine, theirs = known[key], [known.get(rank[0], []) for rank in order]
        if mine and together and mine in theirs:
            order[theirs.index(mine)].append(key)
        else:  # before the first who rolled lower, or else last
            lower = (place for place, other in enumerate(theirs) if other and other < mine)
            order.insert(next(lower, len(order)), [key])
    firsts = [known.get(rank[0]) for rank in order]
    totals = tuple(rank[0] for rank in firsts if rank) if all(firsts) else ()
    draft.emit(OrderSet(order=tuple(map(tuple, order)), rule=rule, totals=totals))
    draft.mark(draft.table, ORDER, order)
    draft.mark(
        draft.table, _RANKS, {str(key): known.get(key, []) for rank in order for key in rank}
    )


def leave_order(draft: Draft, who: Subject) -> None:
    """Remove a character from the initiative order."""
    left = keeping(order_of(draft.table), lambda key: key != who.id)
    draft.mark(draft.table, ORDER, left or None)


def start(draft: Draft, span: Span) -> None:
    """Apply the games' rules for the start of a period of play, such as a scene, and refill the
    pools that reset then.
    """
    for game in games_for(draft):
        game.started(draft, span)
    reset_pools(draft, span)


def lapse(draft: Draft, span: Span) -> None:
    """End a period of play, such as a round: apply the games' rules, then clear the statuses and
    temporary values that expire with it.
    """
    for game in games_for(draft):
        game.ending(draft, span)
    for subject in (draft.table, *draft.busy(), *draft.in_play("context")):
        lift_statuses(draft, subject, span)
        draft.wipe_marks(subject, span)


def lift_statuses(draft: Draft, subject: Subject, span: Span) -> None:
    """Remove a character's statuses that expire with a period of play, such as a scene."""
    for status in sorted(s for s, until in subject.statuses.items() if until == span):
        draft.lift_status(subject, status, "clock.lapse")


def end_combat(draft: Draft) -> None:
    """End the combat and its round, if one is under way."""
    if in_combat(draft):
        draft.emit(Ended(span="combat"))
        lapse(draft, "round")
        lapse(draft, "combat")


def end_scene(draft: Draft, asked: bool = False) -> None:
    """End the scene, and any combat in it.

    Play that no `scene start` opened is a scene too, though its end is recorded only if `asked`.
    """
    end_combat(draft)
    if asked or draft.table.has(SCENE):
        draft.emit(Ended(span="scene"))
    lapse(draft, "round")
    lapse(draft, "scene")
