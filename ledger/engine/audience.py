"""The one policy for writing: the audience with which each row is sealed.

The rules say only what an event shows. The filter for reading is `projections/audience/`.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ledger.engine.command import Command, Rewrite
from ledger.engine.past import Past
from ledger.model.events import (
    CardChange,
    Event,
    HouseRuleSet,
    Introduced,
    Renamed,
    SheetChanged,
    StatusSet,
    Withdrawn,
)
from ledger.model.records import Audience
from ledger.model.remarks import Hidden
from ledger.model.rolls import RollImported
from ledger.model.state import Subject

if TYPE_CHECKING:
    from ledger.engine.draft import Draft

COMMAND: Audience = "gm"
"""A typed line may hold anything."""


def of_event(event: Event, shows: Subject | None, from_secret: bool) -> Audience:
    """`shows` is whose sheet or balance it gives away; `from_secret`, that it may repeat one."""
    whispered = isinstance(event, RollImported) and event.roll.secret
    of_npc = shows is not None and shows.card.npc
    return "gm" if event.gm_only or from_secret or whispered or of_npc else "all"


def is_secret(command: Command, draft: "Draft", history: Past) -> bool:
    """Whether the whole entry is. Secrecy spreads to whatever could give a secret away."""
    lines = command, command.new_line() if isinstance(command, Rewrite) else None
    return (
        any(line.secret or _is_whispered(line) for line in lines if line)
        or any(isinstance(event, Hidden) for event in draft.events)  # its reason may say what
        or any(map(history.is_secret, command.draws_on(history)))
    )


def of_header(secret: bool) -> Audience:
    return "secret" if secret else "all"


def of_events(draft: "Draft", secret: bool) -> tuple[Audience, ...]:
    # The players' archive must be able to show why it withholds an entry that was once public.
    return tuple(
        "secret" if secret and audience == "all" and type(event) is not Hidden else audience
        for event, audience in zip(draft.events, draft.audiences, strict=True)
    )


def may_repeat_a_secret(
    change: Event, line: "Draft | None", changed: Mapping[int, Sequence[Event]], history: Past
) -> bool:
    """For an amendment's difference, whose rerun went through secret entries too.

    `line` is the amendment's own, and `changed` has the new events of the entries that it changed.
    """
    said = zip(line.events, line.audiences, strict=True) if line else ()
    if any(_gist(event) == _gist(change) and audience == "all" for event, audience in said):
        return False
    return not _is_plain(change) or _was_set_in_secret(change, changed, history)


def _is_whispered(line: Command) -> bool:
    return any(throw.secret for throw in line.throws().values())


def _was_set_in_secret(
    change: Event, changed: Mapping[int, Sequence[Event]], history: Past
) -> bool:
    """Whether the last entry to set this status or house rule, then or as amended, is secret."""
    if not isinstance(change, StatusSet | HouseRuleSet):
        return False
    gist = _gist(change)
    written = history.events(type(change), where=("subject", change.subject))
    setters = {number: audience for number, each, audience in written if _gist(each) == gist}
    setters |= {number: "all" for number, events in changed.items() if gist in map(_gist, events)}
    return bool(setters) and (setters[max(setters)] == "gm" or history.is_secret(max(setters)))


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
