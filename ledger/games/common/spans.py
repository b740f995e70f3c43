"""Rounds, combats, scenes and sessions: how each starts and ends, and what lapses with it."""

from collections.abc import Sequence

from ledger.engine.draft import Draft
from ledger.model.clock import ORDER, ROUND, SCENE, CombatStarted, Ended, OrderSet, order_of
from ledger.model.marks import Span
from ledger.model.refusals import Refused
from ledger.model.state import Subject


def in_combat(draft: Draft) -> bool:
    return draft.table.has(ROUND)


def require_combat(draft: Draft) -> None:
    if not in_combat(draft):
        raise Refused("combat.none")


def ensure_combat(draft: Draft) -> None:
    if not in_combat(draft):
        draft.emit(CombatStarted())
        draft.mark(draft.table, ROUND, 1)
        start(draft, "combat")


def set_order(
    draft: Draft, order: Sequence[Sequence[Subject]], rule: str, totals: Sequence[int] = ()
) -> None:
    ranks = tuple(tuple(who.id for who in rank) for rank in order)
    draft.emit(OrderSet(order=ranks, rule=rule, totals=tuple(totals)))
    draft.mark(draft.table, ORDER, [list(rank) for rank in ranks])


def leave_order(draft: Draft, who: Subject) -> None:
    ranks = order_of(draft.table)
    left = [[key for key in rank if key != who.id] for rank in ranks]
    draft.mark(draft.table, ORDER, [rank for rank in left if rank] or None)


def start(draft: Draft, span: Span) -> None:
    for game in draft.games():
        game.started(draft, span)


def lapse(draft: Draft, span: Span) -> None:
    """Let the games act, then lift the statuses and wipe the marks that last for `span`."""
    for game in draft.games():
        game.ending(draft, span)
    for subject in (draft.table, *draft.in_play(), *draft.in_play("context")):
        for status in sorted(s for s, until in subject.statuses.items() if until == span):
            draft.lift_status(subject, status, "clock.lapse")
        draft.wipe_marks(subject, span)


def end_combat(draft: Draft) -> None:
    if in_combat(draft):
        draft.emit(Ended(span="combat"))
        lapse(draft, "round")
        lapse(draft, "combat")


def end_scene(draft: Draft, asked: bool = False) -> None:
    """Play that no `scene start` opened is a scene too, though its end goes unannounced."""
    end_combat(draft)
    if asked or draft.table.has(SCENE):
        draft.emit(Ended(span="scene"))
    lapse(draft, "round")
    lapse(draft, "scene")
