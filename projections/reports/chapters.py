"""Walks the record or the story by session and scene, for `replay` and the exports."""

from collections import deque
from collections.abc import Iterator

from ledger.engine.entry import Entry
from ledger.history.outline import Scene, Session, Stretch
from ledger.model.state import State
from projections.audience.view import View
from projections.language.catalogue import Words

Part = Session | Scene | Entry | None
"""A heading, an entry, or `None` for the end."""


def unfold(view: View, stretch: Stretch) -> Iterator[tuple[Part, State]]:
    """Each part with the state just before it: one object, which the walk goes on to change."""
    outline = view.outline
    starts: list[Session | Scene] = [*outline.sessions, *outline.scenes]
    headings = deque(sorted((s for s in starts if stretch.holds(s.rank)), key=lambda s: s.rank))
    for entry, state in view.walk(stretch):
        while headings and (entry is None or headings[0].rank <= view.rank(entry)):
            yield headings.popleft(), state
        yield entry, state


def session_title(session: Session, words: Words) -> str:
    number, date = words("page.replay.session", number=session.number), session.date
    return " · ".join(filter(None, [number, session.title, date and words.date(date)]))


def scene_title(scene: Scene, words: Words) -> str:
    return scene.title or words("page.replay.scene")
