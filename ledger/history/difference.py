"""The difference between two states, written as events."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from ledger.engine.draft import Draft
from ledger.history.reader import History
from ledger.history.rerun import WhatIf
from ledger.model.events import (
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
from ledger.model.remarks import Remarks
from ledger.model.state import NOBODY, TABLE, Subject

AMENDMENT = "void.difference"
V = TypeVar("V")


def append_difference(draft: Draft, found: WhatIf, history: History) -> None:
    """Move the draft's subjects as the supposed state differs from the recorded one."""
    old, new, line = found.recorded, found.supposed, found.line
    heard = zip(line.events, line.audiences, strict=True) if line else ()
    said = {_gist(event) for event, audience in heard if audience == "all"}
    for key in sorted(old.subjects.keys() | new.subjects.keys()):
        was, becomes = old.subjects.get(key, Subject(key)), new.subjects.get(key, Subject(key))
        if was == becomes:
            continue
        for event in _changes(draft.subject(key), was, becomes):
            # The rerun went through secret entries too, so text that it brings back is the GM's.
            public = _gist(event) in said or (
                _is_plain(event) and not _comes_of_a_secret(event, found, history)
            )
            draft.emit(event, None if public else "gm")


def _comes_of_a_secret(event: Event, found: WhatIf, history: History) -> bool:
    """Whether the last entry to set this status or house rule, then or as amended, is secret."""
    if not isinstance(event, StatusSet | HouseRuleSet):
        return False
    gist = _gist(event)
    written = history.events(type(event), where=("subject", event.subject))
    setters = {number: audience for number, each, audience in written if _gist(each) == gist}
    for number, (_, after) in found.changed.items():
        if gist in map(_gist, after):
            setters[number] = "secret" if history.entry(number).secret else "all"
    if not setters:
        return False
    last = max(setters)
    return setters[last] == "gm" or Remarks.of(history).is_secret(last, setters[last] == "secret")


def _changes(now: Subject, was: Subject, becomes: Subject) -> Iterator[Event]:
    key = now.id
    if becomes.card not in (was.card, NOBODY):
        yield Introduced(subject=key, **becomes.card._asdict())
    if now.card is NOBODY:
        return
    for pool in _differing(was.pools, becomes.pools):
        before = now.pool(pool)
        after = max(0, before + becomes.pool(pool) - was.pool(pool))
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


def _gist(event: Event) -> object:
    """What a change brings into view."""
    match event:
        case Introduced() | Renamed():
            return event.subject, event.name
        case SheetChanged():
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
