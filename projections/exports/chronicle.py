"""Builds the headings, entries and tables that the Markdown and Discord exports both format."""

from collections.abc import Iterator

from ledger.engine.entry import Entry
from ledger.model.events import Noted, Unmasked
from ledger.model.state import State
from projections.exports import Export
from projections.exports.common import WATCH_EVERY, campaign_title
from projections.language.blocks import Line, Table, Told
from projections.language.narrator import Narrator
from projections.language.teller import teller_named
from projections.models.outline import Scene, Session
from projections.reports.cast import balance_tables, cast_of, sheet_rows
from projections.reports.chapters import scene_title, session_title, walk_with_headings


def chronicle(export: Export, sheets: bool = False) -> Iterator[Line | Table | Told]:
    """Yield the campaign as headings, entries and closing balances, for a text export.

    A line's tone says what it is: the `title`, a `warning`, a session's `heading`, a `quiet`
    caption, or with no tone a scene.
    """
    narrator, view, words = export.narrator, export.narrator.view, export.narrator.words
    yield Line(campaign_title(view), "title")
    if export.holds_secrets():
        yield Line(words("export.secrets.notice"), "warning")
    if sheets and (rows := sheet_rows(narrator)):
        yield Line(words("story.cast"), "heading")
        yield Table(rows, words("story.cast-head").split("|"))
    involved: set[int] | None = None  # who has taken part, once the session has changed the state
    for part, state, narrator in walk_with_headings(
        export.narrator, view.outline.stretch(export.session)
    ):
        if involved is not None and (part is None or isinstance(part, Session)):
            yield from _closing_balances(state, involved, narrator)
            involved = None
        if isinstance(part, Session):
            prologue = not part.number and len(view.outline.sessions) > 1
            title = words("export.prologue") if prologue else session_title(part, words)
            yield Line(title, "heading")
        elif isinstance(part, Scene):
            yield Line(scene_title(part, words))
        elif part:
            if not part.number % WATCH_EVERY:
                export.watch(part.number)
            if not export.brief or _is_turning_point(part, narrator):
                yield narrator.tell(part)
            if narrator.view.moves_state(part):
                involved = involved or set()
                involved.update(part.subjects())


def _is_turning_point(entry: Entry, narrator: Narrator) -> bool:
    """Return whether a brief recap keeps the entry: a note, an unmasking or a turning point.

    What a character arrives with does not count.
    """
    events = (event for event in entry.events if vars(event).get("subject") != entry.number)
    return entry.number not in narrator.view.remarks.voided and any(
        isinstance(event, Noted | Unmasked)
        or teller_named(narrator.system(vars(event).get("subject", 0))).is_turning_point(event)
        for event in events
    )


def _closing_balances(
    state: State, involved: set[int], narrator: Narrator
) -> Iterator[Line | Table]:
    """Yield the balances of each PC, and of the NPCs who took part."""
    cast = [
        who
        for who in cast_of(state)
        if narrator.view.shows_balances(who.id) and (who.id in involved or not who.card.npc)
    ]
    if cast:
        yield Line(narrator.words("page.replay.closing"), "quiet")
        yield from balance_tables(cast, state, narrator)
