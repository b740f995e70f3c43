"""`find`: searches for entries that have every word, in their text or in their headings."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ledger.engine.entry import Entry
from ledger.history.reader import Watch
from ledger.model.names import plain
from ledger.model.refusals import BadUsage
from ledger.model.remark_index import Rank
from projections.audience.view import View
from projections.language.blocks import Block, Line, Object, Told
from projections.language.catalogue import LANGUAGES, Words
from projections.language.narrator import Narrator
from projections.reports.chapters import runs_of, scene_title, session_title
from projections.reports.entries import entry_object
from projections.reports.log import searched_text
from projections.reports.search import candidates

PAGE_LENGTH = 30
MOST_READ = 2000
_BATCH = 100


class Found:
    """The report of a search: the entries that have every word, grouped by session and scene."""

    def __init__(self, narrator: Narrator, typed: Sequence[str], watch: Watch) -> None:
        self._narrator, view = narrator, narrator.view
        wanted = without_small_words(words_in(" ".join(typed)))
        self.entries: list[tuple[Rank, Entry, Told]] = []
        for entry, told_by in _searched(narrator, wanted):
            watch(entry.number)
            rank = view.remarks.rank(entry.number)
            if _has_words(entry, rank, wanted, told_by):
                self.entries.append((rank, entry, told_by.tell(entry)))
        self.entries.sort(key=lambda found: (found[0], found[1].number))

    def blocks(self) -> Iterator[Block]:
        words, outline = self._narrator.words, self._narrator.view.outline
        if not self.entries:
            yield Line(words("story.find.none"))
        scene = None
        by_scene = groupby(
            self.entries, lambda e: (outline.session_at(e[0]), outline.scene_at(e[0]))
        )
        for place, ((session, at), found) in enumerate(by_scene):
            scene = at or scene
            title = session_title(session, words) + (f" › {scene_title(at, words)}" if at else "")
            if place:
                yield Line()
            yield Line(title, "heading")
            yield from (told for _, _, told in found)
        if scene:
            yield from (Line(), Line(words("story.find.next", entry=scene.entry), "quiet"))

    def data(self) -> Iterator[Object]:
        outline = self._narrator.view.outline
        for rank, entry, told in self.entries:
            scene = outline.scene_at(rank)
            where = scene and {"title": scene.title, "entry": scene.entry}
            yield entry_object(entry, self._narrator) | {"text": told.story, "scene": where}


class SearchPage:
    """The latest entries that have every word, from entry `until` backwards.

    The index cannot narrow a search for a word of Greffier's own wording. The page then stops after
    `MOST_READ` entries, even if it is not full, so that it opens quickly in a long campaign.
    """

    def __init__(self, narrator: Narrator, typed: str, until: int | None = None) -> None:
        view, wanted = narrator.view, without_small_words(words_in(typed))
        numbers: Sequence[int] = range(min(until or view.last, view.last), 0, -1)
        if (found := _candidates(narrator, wanted)) is not None:
            numbers = [number for number in numbers if number in found]
        self.entries: list[Entry] = []
        self.earlier: int | None = None
        """The `until` of the next page, if more may be found."""
        for read, entry in enumerate(_backwards(numbers, view)):
            fits = _has_words(entry, view.remarks.rank(entry.number), wanted, narrator)
            if (fits and len(self.entries) == PAGE_LENGTH) or (found is None and read == MOST_READ):
                self.earlier = entry.number
                break
            if fits:
                self.entries.append(entry)


def _backwards(numbers: Sequence[int], view: View) -> Iterator[Entry]:
    """Yield the entries of descending numbers. Storage reads forwards, hence the batches."""
    for start in range(0, len(numbers), _BATCH):
        yield from reversed(list(view.entries_among(reversed(numbers[start : start + _BATCH]))))


def _has_words(entry: Entry, rank: Rank, wanted: Sequence[str], narrator: Narrator) -> bool:
    """Return whether each word is in the entry, or in the titles over its place in the story."""
    titles = narrator.view.outline.titles_at(rank)
    text = plain.__wrapped__(f"{titles} {searched_text(entry, narrator)}")
    return all(word in text for word in wanted)


def _searched(narrator: Narrator, wanted: Sequence[str]) -> Iterator[tuple[Entry, Narrator]]:
    view, found = narrator.view, _candidates(narrator, wanted)
    for run, told_by in runs_of(narrator, view.outline.stretch(None)):
        if found is None or told_by is not narrator:
            yield from ((entry, told_by) for entry, _ in told_by.view.walk(run) if entry)
        else:
            numbers = sorted(n for n in found if run.holds(view.outline.rank_in_record(n)))
            yield from ((entry, narrator) for entry in view.entries_among(numbers))


def _candidates(narrator: Narrator, wanted: Sequence[str]) -> set[int] | None:
    by_word = ((word, candidates(narrator, word)) for word in wanted)
    found = [each | _under(word, narrator.view) for word, each in by_word if each is not None]
    return set.intersection(*found) if found else None


def _under(word: str, view: View) -> set[int]:
    """Return the entries under a title that has the word, and the amendments of those."""
    outline, remarks = view.outline, view.remarks
    stretches = [
        *(outline.stretch(each.number) for each in outline.sessions if word in plain(each.title)),
        *(outline.stretch_of(each) for each in outline.scenes if word in plain(each.title)),
    ]
    numbers = {n for each in stretches for n in range(each.start[0], each.stop[0] + 1)}
    return numbers | {by for by in remarks.targets if remarks.place_of(by) in numbers}


def words_in(text: str) -> list[str]:
    """Split a search into words, without case or accents. Refuse an empty search."""
    if not (words := re.findall(r"[^\s',]+", plain(text))):
        raise BadUsage("usage.empty")
    return words


def without_small_words(words: list[str]) -> list[str]:
    """Drop stop words such as `the` and `sur` from a search, unless it has no others.

    Nobody remembers them rightly.
    """
    small = {word for lang in LANGUAGES for word in Words(lang)("story.find.small").split()}
    return [word for word in words if word not in small] or words
