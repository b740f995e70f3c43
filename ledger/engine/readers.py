"""Decides who may read a new entry: everyone, the players of some PCs, or the GM alone.

Each reason for secrecy leaves some readers. An entry keeps those that every reason leaves.
"""

from ledger.engine.command import Rewrite
from ledger.engine.draft import Draft
from ledger.engine.past import Past
from ledger.model.clock import Ended, SessionStarted, ends_a_public_scene, is_boundary
from ledger.model.events import Masked, Renamed
from ledger.model.readers import EVERYONE, GM_ALONE, Readers, common_readers
from ledger.model.remarks import Concealing
from ledger.model.state import ALIAS


def readers_of(draft: Draft, history: Past) -> Readers:
    """Return who may read a new entry.

    An entry that could give another away has no readers that the other lacks.
    """
    line = draft.quoted
    # The reason given for a `hide` may say what it hides. A line put in its place may be public.
    if line is None and any(isinstance(event, Concealing) for event in draft.events):
        return GM_ALONE
    events = (line or draft).events
    renamed = (e.subject for e in events if isinstance(e, Renamed) and type(e) is not Masked)
    return common_readers(
        readers_of_play(draft),
        readers_of_play(line) if line else EVERYONE,
        *map(history.who_knows, (*renamed, *(line or draft).named)),
        *map(history.readers, draft.command.draws_on(history)),
    )


def readers_of_play(draft: Draft) -> Readers:
    """Return who may read an entry, from its line, its aside and the action that it continues.

    It needs no history, so it also serves when old commands are rerun.
    """
    command = draft.command
    if command.whisper:
        return frozenset(command.whisper)
    renames_masked = any(
        type(e) is Renamed and draft.subject(e.subject).has(ALIAS) for e in draft.events
    )
    if command.secret or renames_masked or any(t.secret for t in command.throws().values()):
        return GM_ALONE
    return common_readers(_readers_in_an_aside(draft), draft.continued_whisper or EVERYONE)


def readers_left(before: Draft, after: Draft) -> Readers:
    """Return the readers that an entry keeps, if a change to the past takes some away from it.

    `before` and `after` are the entry rerun without and with the change. Return `EVERYONE` if
    it loses none.
    """
    if _masks(after) and not _masks(before):
        return GM_ALONE
    had = readers_of_play(before)
    kept = common_readers(had, readers_of_play(after))
    return EVERYONE if kept == had else kept


def _masks(draft: Draft) -> bool:
    return any(type(event) is Masked for event in draft.events)


def _readers_in_an_aside(draft: Draft) -> Readers:
    """Return the readers of the aside that an entry is played in, or that it begins.

    A session begins and ends in public, and so does the scene or the cut that follows an aside. A
    public scene also ends in public, even during a cut's aside.
    """
    before, after = draft.aside_before, draft.aside_after
    if isinstance(draft.command, Rewrite) or (before is EVERYONE and after is EVERYONE):
        return common_readers(before, after)
    if bounds := [*filter(is_boundary, draft.events)]:
        return EVERYONE if isinstance(bounds[-1], SessionStarted | Ended) else after
    return EVERYONE if ends_a_public_scene(draft.events) else common_readers(before, after)
