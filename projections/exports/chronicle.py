"""The story by session and scene, as blocks that `md` and `discord` each lay out."""

from collections.abc import Iterator

from ledger.engine.entry import Entry
from ledger.model.clock import SessionStarted
from ledger.model.state import State
from projections.exports import Export
from projections.exports.common import WATCH_EVERY, campaign_title
from projections.language.blocks import Line, Table, Told
from projections.language.narrator import Narrator
from projections.reports.cast import balance_tables, cast_of
from projections.reports.replay import scene_started, scene_title, session_title
from projections.reports.sessions import session_starts, walk


def chronicle(export: Export) -> Iterator[Line | Table | Told]:
    """A line is the `title`, a `warning`, a session's `heading`, a `quiet` caption, or a scene."""
    narrator, view = export.narrator, export.narrator.view
    yield Line(campaign_title(view), "title")
    if export.holds_secrets():
        yield Line(narrator.words("export.secrets.notice"), "warning")
    starts = session_starts(view)
    session, state, involved = None, State(), set[int]()
    for entry, state in walk(view, export.session):
        if not entry.number % WATCH_EVERY:
            export.watch(entry.number)
        undone = entry.number in view.remarks.voided and entry.verb == "session start"
        if session is None or (entry.session != session and not undone):
            if session is not None:
                yield from _closing_balances(state, involved, narrator)
            session, involved = entry.session, set()
            yield Line(_heading(entry, starts, narrator), "heading")
        if scene := scene_started(entry, narrator):
            yield Line(scene_title(scene, narrator))
        yield narrator.tell(entry)
        involved.update(key for event in entry.events for key in event.subjects())
    yield from _closing_balances(state, involved, narrator)


def _heading(first: Entry, starts: dict[int, SessionStarted], narrator: Narrator) -> str:
    if first.session == 0 and starts:
        return narrator.words("export.prologue")
    return session_title(first.session, starts.get(first.session), narrator)


def _closing_balances(
    state: State, involved: set[int], narrator: Narrator
) -> Iterator[Line | Table]:
    """Those of each PC, and of the NPCs who took part."""
    cast = [
        who
        for who in cast_of(state)
        if narrator.view.shows_balances(who.id) and (who.id in involved or not who.card.npc)
    ]
    if cast:
        yield Line(narrator.words("page.replay.closing"), "quiet")
        yield from balance_tables(cast, narrator)
