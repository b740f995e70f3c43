"""Rounds, combats, scenes and sessions: how each starts and ends, and what lapses with it."""

from collections.abc import Sequence
from typing import cast

from pydantic import JsonValue

from ledger.engine.draft import Draft
from ledger.engine.game import Span
from ledger.model.events import Event, Naming, Outcome
from ledger.model.refusals import Refused
from ledger.model.state import Subject

ROUND = "combat/round"
ORDER = "combat/order"
ABSENT = "scene/absent"
SCENE = "scene/title"


class SessionStarted(Event):
    topic = "session-started.v1"
    number: int
    title: str = ""
    date: str = ""


class SceneStarted(Event):
    topic = "scene-started.v1"
    title: str = ""
    absent: tuple[int, ...] = ()


class CombatStarted(Event):
    topic = "combat-started.v1"


class RoundStarted(Event):
    topic = "round-started.v1"
    number: int


class Ended(Event):
    topic = "ended.v1"
    span: Span


class OrderSet(Event):
    """Who acts when. Those who share a rank act together. `totals` has each rank's, if rolled."""

    topic = "order-set.v1"
    order: tuple[tuple[int, ...], ...]
    rule: str
    totals: tuple[int, ...] = ()

    def outcome(self, name: Naming) -> Outcome:
        return {"order": [[name(key) for key in rank] for rank in self.order]}

    def subjects(self) -> list[int]:
        return [key for rank in self.order for key in rank]


def in_combat(draft: Draft) -> bool:
    return ROUND in draft.table.marks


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
    marked: list[JsonValue] = [list(rank) for rank in ranks]
    draft.mark(draft.table, ORDER, marked)


def order_of(table: Subject) -> list[list[int]]:
    """The initiative order's ranks, each with those who act together."""
    return cast("list[list[int]]", table.marks.get(ORDER, []))


def leave_order(draft: Draft, who: Subject) -> None:
    ranks = order_of(draft.table)
    left: list[JsonValue] = [[key for key in rank if key != who.id] for rank in ranks]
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
        for key in sorted(key for key in subject.marks if key.startswith(f"{span}/")):
            draft.mark(subject, key, None)


def end_combat(draft: Draft) -> None:
    if in_combat(draft):
        draft.emit(Ended(span="combat"))
        lapse(draft, "round")
        lapse(draft, "combat")


def end_scene(draft: Draft, asked: bool = False) -> None:
    """Play that no `scene start` opened is a scene too, though its end goes unannounced."""
    end_combat(draft)
    if asked or SCENE in draft.table.marks:
        draft.emit(Ended(span="scene"))
    lapse(draft, "round")
    lapse(draft, "scene")
