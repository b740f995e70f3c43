"""The story by session and scene, as blocks that `md` and `discord` each lay out."""

from collections.abc import Iterator

from ledger.entries import Entry
from ledger.rules.table.spans import SessionStarted
from ledger.state import State
from projections.blocks import Line, Table, Told
from projections.cast import balance_tables, cast_of
from projections.exports import Request
from projections.exports.common import WATCH_EVERY, campaign_title
from projections.exports.secrecy import holds_secrets
from projections.pages.replay import scene_started, scene_title, session_title
from projections.sessions import session_starts, walk
from projections.voice import Voice


def chronicle(request: Request) -> Iterator[Line | Table | Told]:
    """A line is the `title`, a `warning`, a session's `heading`, a `quiet` caption, or a scene."""
    voice, view = request.voice, request.voice.view
    yield Line(campaign_title(view), "title")
    if holds_secrets(request):
        yield Line(voice.words("export.secrets.notice"), "warning")
    starts = session_starts(view)
    session, state, involved = None, State(), set[int]()
    for entry, state in walk(view, request.session):
        if not entry.number % WATCH_EVERY:
            request.watch(entry.number)
        undone = entry.number in view.margins.voided and entry.verb == "session start"
        if session is None or (entry.session != session and not undone):
            if session is not None:
                yield from _closing_balances(state, involved, voice)
            session, involved = entry.session, set()
            yield Line(_heading(entry, starts, voice), "heading")
        if scene := scene_started(entry, voice):
            yield Line(scene_title(scene, voice))
        yield voice.tell(entry)
        involved.update(key for event in entry.events for key in event.subjects())
    yield from _closing_balances(state, involved, voice)


def _heading(first: Entry, starts: dict[int, SessionStarted], voice: Voice) -> str:
    if first.session == 0 and starts:
        return voice.words("export.prologue")
    return session_title(first.session, starts.get(first.session), voice)


def _closing_balances(state: State, involved: set[int], voice: Voice) -> Iterator[Line | Table]:
    """Those of each PC, and of the NPCs who took part."""
    cast = [
        who
        for who in cast_of(state)
        if voice.view.shows_balances(who.id) and (who.id in involved or not who.card.npc)
    ]
    if cast:
        yield Line(voice.words("page.replay.closing"), "quiet")
        yield from balance_tables(cast, voice)
