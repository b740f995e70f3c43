"""`recap`: "Previously…", with a session's summary, its highlights and where things stand."""

from collections.abc import Iterator

from ledger.model.refusals import Refused
from projections.language.blocks import Line, Object, Table
from projections.language.narrator import Narrator
from projections.reports.cast import balance_tables, cast_of
from projections.reports.chapters import session_title
from projections.tale.chapters import Chapter, chapters_of


class Recap:
    """The recap of one session, by default the latest in which the reader saw any play."""

    def __init__(self, narrator: Narrator, session: int | None, states: bool = False) -> None:
        self._narrator, self.chapter = narrator, _chapter(narrator, session, states)
        self.pcs = [who for who in cast_of(self.chapter.closing) if not who.card.npc]

    @property
    def title(self) -> str:
        """The session's heading, or nothing if the table keeps no sessions."""
        session = self.chapter.session
        return session_title(session, self._narrator.words) if session.number else ""

    def blocks(self) -> Iterator[Line | Table]:
        words, chapter = self._narrator.words, self.chapter
        yield Line(words("tale.previously"), "title")
        if self.title:
            yield Line(self.title, "quiet")
        if chapter.summary:
            yield from (Line(), Line(chapter.summary))
        yield Line()
        yield from (Line(f"• {highlight.text}") for highlight in chapter.highlights)
        if not chapter.highlights:
            yield Line(words("tale.no-highlights"), "quiet")
        if self.pcs:
            yield from (Line(), Line(words("tale.standing"), "heading"))
            yield from balance_tables(self.pcs, chapter.closing, self._narrator)

    def data(self) -> Object:
        return {
            "session": self.chapter.session.number,
            "summary": self.chapter.summary or None,
            "highlights": [
                {"entry": each.entry, "kind": each.kind, "text": each.text}
                for each in self.chapter.highlights
            ],
        }


def _chapter(narrator: Narrator, session: int | None, states: bool) -> Chapter:
    outline = narrator.view.outline
    numbers = [each.number for each in reversed(outline.sessions)] if session is None else [session]
    for number in numbers:
        [chapter] = chapters_of(narrator, outline.stretch(number), states)
        if session is not None or chapter.summary or _has_play(chapter):
            return chapter
    raise Refused("session.unplayed")


def _has_play(chapter: Chapter) -> bool:
    """Return whether anything happened. Bringing on characters is only preparation."""
    return any(entry.verb != "character add" for m in chapter.moments for entry in m.entries)
