"""`sessions`: lists the campaign's sessions, each with its date and its scenes."""

from collections.abc import Iterator

from projections.language.blocks import Block, Line, Object, Table
from projections.language.narrator import Narrator
from projections.models.outline import Scene, Session
from projections.reports.chapters import scene_title, session_title


class Sessions:
    """The report that lists the sessions, each with its date and its scenes."""

    def __init__(self, narrator: Narrator) -> None:
        self._words, outline = narrator.words, narrator.view.outline
        self.scenes: dict[Session, list[Scene]] = {session: [] for session in outline.sessions[1:]}
        for scene in (each for each in outline.scenes if not each.back_to):
            self.scenes.get(outline.session_at(scene.rank), []).append(scene)

    def blocks(self) -> Iterator[Block]:
        words = self._words
        for session, scenes in self.scenes.items():
            yield Line(session_title(session, words), "heading")
            if scenes:
                rows = [(f"#{scene.entry}", scene_title(scene, words)) for scene in scenes]
                yield Table(rows, right=(0,), indent=2)
        yield Line(words(f"story.sessions.{'next' if self.scenes else 'none'}"), "quiet")

    def data(self) -> Object:
        return {
            "sessions": [
                {
                    "number": session.number,
                    "title": session.title,
                    "date": session.date or None,
                    "scenes": [{"title": scene.title, "entry": scene.entry} for scene in scenes],
                }
                for session, scenes in self.scenes.items()
            ]
        }
