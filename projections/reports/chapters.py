"""Iterates over a campaign's entries with session and scene headings, for `replay` and exports."""

from collections import deque
from collections.abc import Iterator

from ledger.engine.entry import Entry
from ledger.model.state import State
from projections.audience.story import StoryView
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.models.outline import Scene, Session, Stretch

Part = Session | Scene | Entry | None
"""A heading, an entry, or `None` where a walk ends, as a session does."""


def walk_with_headings(
    narrator: Narrator, stretch: Stretch
) -> Iterator[tuple[Part, State, Narrator]]:
    """Yield the session headings, scene headings and entries of part of a campaign, in order.

    Each comes with the game state just before it, which is then changed in place, and with the
    `Narrator` that turns it into text.
    """
    outline = narrator.view.outline
    for run, told_by in runs_of(narrator, stretch):
        starts: list[Session | Scene] = [*outline.sessions, *outline.scenes]
        headings = deque(sorted((s for s in starts if run.holds(s.rank)), key=lambda s: s.rank))
        for entry, state in told_by.view.walk(run):
            while headings and (entry is None or headings[0].rank <= told_by.view.rank(entry)):
                yield headings.popleft(), state, told_by
            yield entry, state, told_by


def runs_of(narrator: Narrator, stretch: Stretch) -> list[tuple[Stretch, Narrator]]:
    """Split a range of the campaign into parts, each with the `Narrator` to format its entries.

    A session that was wholly inserted afterwards needs one that applies corrections, since the
    uncorrected log has no balances for it.
    """
    outline, start = narrator.view.outline, stretch.start
    runs: list[tuple[Stretch, Narrator]] = []
    for session in () if isinstance(narrator.view, StoryView) else outline.sessions:
        if session.entry in outline.forgotten and stretch.holds(session.rank):
            whole = outline.stretch(session.number)
            if not whole.numbers:
                runs += [(Stretch(start, whole.start), narrator), (whole, of_the_story(narrator))]
                start = whole.stop
    runs.append((Stretch(start, stretch.stop), narrator))
    return [(run, told_by) for run, told_by in runs if run.start < run.stop]


def of_the_story(narrator: Narrator) -> Narrator:
    """Return a narrator of the story (the campaign as amended), for the same reader."""
    return Narrator(StoryView(narrator.view.record), narrator.words)


def session_title(session: Session, words: Words) -> str:
    """Return a session's heading: its number, its title and its date."""
    number, date = words("page.replay.session", number=session.number), session.date
    return " · ".join(filter(None, [number, session.title, date and words.date(date)]))


def scene_title(scene: Scene, words: Words) -> str:
    """Return a scene's title, or a default one if it has none."""
    is_new_cut = scene.is_cut and not scene.back_to
    return scene.title or words("cut.untitled" if is_new_cut else "page.replay.scene")
