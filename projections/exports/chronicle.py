"""Builds the headings, entries and tables that the Markdown and Discord exports both format."""

from collections.abc import Iterator

from ledger.engine.entry import Entry
from ledger.model.state import State
from projections.exports import Export
from projections.exports.common import WATCH_EVERY, campaign_title
from projections.language.blocks import Line, Table, Told
from projections.language.narrator import Narrator
from projections.models.outline import Scene, Session
from projections.reports.cast import balance_tables, cast_of, sheet_rows
from projections.reports.chapters import scene_title, session_title, walk_with_headings
from projections.tale.chapters import chapters_of
from projections.tale.prose import Storyteller, is_bookkeeping, run_together
from projections.tale.summaries import is_star_or_summary, summaries_of


def chronicle(export: Export, sheets: bool = False) -> Iterator[Line | Table | Told]:
    """Yield the campaign as headings, entries and closing balances, for a text export.

    A line's tone says what it is: the `title`, a `warning`, a session's `heading`, its summary as
    `good`, a `quiet` caption, or with no tone a scene.
    """
    narrator, view, words = export.narrator, export.narrator.view, export.narrator.words
    yield Line(campaign_title(view), "title")
    if export.holds_secrets():
        yield Line(words("export.secrets.notice"), "warning")
    if sheets and (rows := sheet_rows(narrator)):
        yield Line(words("story.cast"), "heading")
        yield Table(rows, words("story.cast-head").split("|"))
    yield from _highlights(export) if export.brief else _every_entry(export)


def _every_entry(export: Export) -> Iterator[Line | Table | Told]:
    """Yield each entry. In the story, those of play have their words first, then their numbers."""
    view, summaries = export.narrator.view, summaries_of(export.narrator.view)
    storyteller = Storyteller(export.narrator) if export.tells_the_story else None
    involved: set[int] | None = None  # who has taken part, once the session has changed the state
    stretch = view.outline.stretch(export.session)
    for part, state, narrator in walk_with_headings(export.narrator, stretch):
        if involved is not None and (part is None or isinstance(part, Session)):
            yield from _closing_balances(state, involved, narrator)
            involved = None
        if isinstance(part, Session):
            yield from _heading(part, summaries.get(part.number, ""), narrator)
        elif isinstance(part, Scene):
            yield Line(scene_title(part, narrator.words))
        elif part:
            if not part.number % WATCH_EVERY:
                export.watch(part.number)
            if not storyteller:
                yield narrator.tell(part)
            elif not is_star_or_summary(part):  # those show under a heading, or as a star
                yield _as_a_story(part, storyteller, narrator)
            if narrator.view.moves_state(part):
                involved = involved or set()
                involved.update(part.subjects())


def _as_a_story(entry: Entry, storyteller: Storyteller, narrator: Narrator) -> Told:
    if is_bookkeeping(entry) or not (prose := storyteller.tell(entry)).sentences:
        return narrator.tell(entry)
    text, figures = run_together(prose.sentences, narrator.words), " · ".join(prose.figures)
    return Told(entry.number, text, figures, "", narrator.notes(entry))


def _highlights(export: Export) -> Iterator[Line | Table | Told]:
    """Yield each session's summary, and under each scene its notes and its highlights."""
    narrator = export.narrator
    stretch = narrator.view.outline.stretch(export.session)
    for chapter in chapters_of(narrator, stretch, watch=export.watch):
        yield from _heading(chapter.session, chapter.summary, narrator)
        kept = {id(highlight.moment): highlight.text for highlight in chapter.highlights}
        for section in chapter.sections:
            if section.scene:
                yield Line(scene_title(section.scene, narrator.words))
            for moment in section.moments:
                if id(moment) in kept or any(entry.verb == "note" for entry in moment.entries):
                    notes = [narrator.words("word.secret")] if moment.is_secret else []
                    yield Told(moment.entry, kept.get(id(moment), moment.text), "", "", notes)
        involved = {key for entry in chapter.entries for key in entry.subjects()}
        yield from _closing_balances(chapter.closing, involved, narrator)


def _heading(session: Session, summary: str, narrator: Narrator) -> Iterator[Line]:
    words = narrator.words
    is_prologue = not session.number and len(narrator.view.outline.sessions) > 1
    yield Line(
        words("export.prologue") if is_prologue else session_title(session, words), "heading"
    )
    if summary:
        yield Line(summary, "good")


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
