"""Computes the difference between two states, as a list of events that turn one into the other."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from ledger.engine.audience import may_repeat_a_secret
from ledger.engine.draft import Draft
from ledger.engine.past import Past
from ledger.history.proposal import WhatIf
from ledger.model.events import (
    Adjusted,
    Event,
    HouseRuleSet,
    Introduced,
    Marked,
    Masked,
    SheetChanged,
    StatusLifted,
    StatusSet,
    Withdrawn,
)
from ledger.model.state import ALIAS, NOBODY, TABLE, Subject

AMENDMENT = "void.difference"
V = TypeVar("V")


def append_difference(draft: Draft, found: WhatIf, history: Past) -> None:
    """Add to an amendment's entry the events for its net effect: how the state with the change
    differs from the state without it.
    """
    old, new = found.recorded.subjects, found.supposed.subjects
    for key in found.recorded.differing(found.supposed):
        was, becomes = old.get(key, Subject(key)), new.get(key, Subject(key))
        for event in changes_between(was, becomes, draft.subject(key)):
            draft.emit(event, from_secret=may_repeat_a_secret(event, found.settings, history))


def changes_between(was: Subject, becomes: Subject, now: Subject) -> Iterator[Event]:
    """Compare two versions of a character or entity, `was` and `becomes`, and yield the events that
    make the same changes to `now`.
    """
    key, alias = now.id, becomes.marked(ALIAS)
    if becomes.card is not NOBODY and (becomes.card, alias) != (was.card, was.marked(ALIAS)):
        yield Introduced.of(key, becomes.card._replace(name=alias or becomes.name))
        if alias:
            yield Masked(subject=key, name=becomes.name, alias=alias)
    elif now.card is NOBODY:
        return
    for pool in _differing(was.pools, becomes.pools):
        before = now.pool(pool)
        least = min(0, becomes.pool(pool))
        after = max(least, before + becomes.pool(pool) - was.pool(pool))
        yield Adjusted(subject=key, pool=pool, before=before, after=after, rule=AMENDMENT)
    for status in _differing(was.statuses, becomes.statuses):
        if status in becomes.statuses:
            yield StatusSet(
                subject=key, status=status, until=becomes.statuses[status], rule=AMENDMENT
            )
        else:
            yield StatusLifted(subject=key, status=status, rule=AMENDMENT)
    written = HouseRuleSet if key == TABLE else SheetChanged
    for name in _differing(was.sheet, becomes.sheet):
        yield written(subject=key, key=name, after=becomes.sheet.get(name))
    for name in _differing(was.marks, becomes.marks):
        yield Marked(
            subject=key, key=name, before=now.marks.get(name), after=becomes.marks.get(name)
        )
    if becomes.card is NOBODY:
        yield Withdrawn(subject=key)


def _differing(one: Mapping[str, V], other: Mapping[str, V]) -> list[str]:
    return sorted(key for key in one.keys() | other.keys() if one.get(key) != other.get(key))
