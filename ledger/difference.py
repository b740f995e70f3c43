"""The difference between two states, written as events."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from ledger.draft import Draft
from ledger.events import (
    Adjusted,
    CardChange,
    Event,
    HouseRuleSet,
    Introduced,
    Marked,
    Renamed,
    SheetChanged,
    StatusLifted,
    StatusSet,
    Withdrawn,
)
from ledger.state import NOBODY, TABLE, State, Subject

RULE = "void.difference"
V = TypeVar("V")


def append_difference(draft: Draft, old: State, new: State, line: Draft | None) -> None:
    """Move the draft's subjects as `old` differs from `new`. `line` is the amendment's own."""
    heard = zip(line.events, line.audiences, strict=True) if line else ()
    said = {_gist(event) for event, audience in heard if audience == "all"}
    for key in sorted(old.subjects.keys() | new.subjects.keys()):
        was, becomes = old.subjects.get(key, Subject(key)), new.subjects.get(key, Subject(key))
        if was == becomes:
            continue
        for event in _changes(draft.subject(key), was, becomes):
            # The rerun went through secret entries too, so text that it brings back is the GM's.
            draft.emit(event, None if _gist(event) in said or _is_plain(event) else "gm")


def _changes(now: Subject, was: Subject, becomes: Subject) -> Iterator[Event]:
    key = now.id
    if becomes.card not in (was.card, NOBODY):
        yield Introduced(subject=key, **becomes.card._asdict())
    if now.card is NOBODY:
        return
    for pool in _differing(was.pools, becomes.pools):
        before = now.pool(pool)
        after = max(0, before + becomes.pool(pool) - was.pool(pool))
        yield Adjusted(subject=key, pool=pool, before=before, after=after, rule=RULE)
    for status in _differing(was.statuses, becomes.statuses):
        if status in becomes.statuses:
            yield StatusSet(subject=key, status=status, until=becomes.statuses[status], rule=RULE)
        else:
            yield StatusLifted(subject=key, status=status, rule=RULE)
    written = HouseRuleSet if key == TABLE else SheetChanged
    for name in _differing(was.sheet, becomes.sheet):
        yield written(
            subject=key, key=name, before=now.sheet.get(name), after=becomes.sheet.get(name)
        )
    for name in _differing(was.marks, becomes.marks):
        yield Marked(
            subject=key, key=name, before=now.marks.get(name), after=becomes.marks.get(name)
        )
    if becomes.card is NOBODY:
        yield Withdrawn(subject=key)


def _differing(one: Mapping[str, V], other: Mapping[str, V]) -> list[str]:
    return sorted(key for key in one.keys() | other.keys() if one.get(key) != other.get(key))


def _gist(event: Event) -> object:
    """What a change brings into view, whatever it replaced."""
    match event:
        case Introduced() | Renamed():
            return event.subject, event.name
        case SheetChanged(before=int() | None):
            return event.subject, event.key, event.after
        case StatusSet():
            return event.subject, ("status", event.status)
    return id(event)


def _is_plain(event: Event) -> bool:
    """Whether it holds nobody's own words."""
    if isinstance(event, StatusSet):
        return ":" not in event.status
    return isinstance(event, Withdrawn | HouseRuleSet) or not isinstance(
        event, CardChange | SheetChanged
    )
