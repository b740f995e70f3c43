"""`find`: the entries that have every word, in their text or in the titles over them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ledger.engine.entry import Entry
from ledger.history.reader import Watch
from ledger.model.names import plain
from ledger.model.refusals import BadUsage
from ledger.model.remarks import Rank
from projections.language.blocks import Block, Line, Object
from projections.language.catalogue import LANGUAGES, Words
from projections.language.narrator import Narrator
from projections.reports.chapters import scene_title, session_title
from projections.reports.entries import entry_object
from projections.reports.log import words_of


class Found:
    def __init__(self, narrator: Narrator, typed: Sequence[str], watch: Watch) -> None:
        self._narrator, view = narrator, narrator.view
        outline, every = view.outline, words_in(" ".join(typed))
        wanted = telling(every)
        found: list[tuple[bool, Rank, Entry]] = []
        for entry in view.entries():
            watch(entry.number)
            # An amendment's line is found where it stands in the story.
            rank = view.remarks.rank(entry.number)
            scene = outline.scene_at(rank)
            titles = f"{outline.session_at(rank).title} {scene.title if scene else ''}"
            text = plain.__wrapped__(f"{titles} {words_of(entry, narrator)}")
            if all(word in text for word in wanted):
                found.append((all(word in text for word in every), rank, entry))
        exact = any(whole for whole, _, _ in found)
        kept = [(rank, entry) for whole, rank, entry in found if whole or not exact]
        self.entries = sorted(kept, key=lambda pair: (pair[0], pair[1].number))
        self.words_kept = None if exact else wanted

    def blocks(self) -> Iterator[Block]:
        narrator, words, outline = self._narrator, self._narrator.words, self._narrator.view.outline
        if not self.entries:
            yield Line(words("story.find.none"))
        elif self.words_kept:
            yield Line(words("story.find.fewer", kept=self.words_kept), "quiet")
        scene = None
        by_scene = groupby(
            self.entries, lambda e: (outline.session_at(e[0]), outline.scene_at(e[0]))
        )
        for place, ((session, at), found) in enumerate(by_scene):
            scene = at or scene
            title = session_title(session, words) + (f" › {scene_title(at, words)}" if at else "")
            yield from (*[Line()] * bool(place), Line(title, "heading"))
            yield from (narrator.tell(entry) for _, entry in found)
        if scene:
            yield from (Line(), Line(words("story.find.next", entry=scene.entry), "quiet"))

    def data(self) -> Iterator[Object]:
        outline = self._narrator.view.outline
        for rank, entry in self.entries:
            scene = outline.scene_at(rank)
            where = scene and {"title": scene.title, "entry": scene.entry}
            yield entry_object(entry, self._narrator) | {"scene": where}


def words_in(text: str) -> list[str]:
    if not (words := re.findall(r"[^\s',]+", plain(text))):
        raise BadUsage("usage.empty")
    return words


def telling(words: list[str]) -> list[str]:
    """Without `the`, `sur` and their like, which nobody remembers rightly."""
    small = {word for lang in LANGUAGES for word in Words(lang)("story.find.small").split()}
    return [word for word in words if word not in small] or words
