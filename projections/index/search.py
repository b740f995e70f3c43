"""Candidates for a search: every entry that fits is among them. `None` if any entry may fit."""

import re
from collections.abc import Sequence

from ledger.history.reader import History
from ledger.model.names import plain
from ledger.storage.chain import Tip
from projections.audience.view import View
from projections.index.shelf import Index
from projections.index.terms import TERMS, WORD, WORDING, Terms, entries_with_rows, holders

_LETTERS = re.compile(r"[^\W\d_]{3,}")
_MOST_NAMES = 200
_MOST_UNSTORED = 20_000
"""In rows."""


class Search:
    def __init__(self, history: History, view: View, lang: str) -> None:
        self._history, self._view, self._lang = history, view, lang
        self._pages: list[tuple[int, bytes]] | None = None

    def about(self, key: int) -> set[int] | None:
        """The entries whose events name a subject."""
        found = self._holding([f"\n@{key} "])
        return None if found is None else found | self._view.retold_with({key}, "")

    def saying(self, text: str) -> set[int] | None:
        """The entries that, as told, hold `text`, which is in its plain form."""
        found = [each for word in WORD.findall(text) if (each := self._saying(word)) is not None]
        return set.intersection(*found) if found else None

    def _saying(self, word: str) -> set[int] | None:
        """Past Greffier's own wording, a word comes from an entry's rows, from a name, or from a
        later entry's remark on it.
        """
        shelved, view = self._history.memory.shelved(f"{WORDING} {self._lang}"), self._view
        if not shelved or all(letters in shelved[1] for letters in _LETTERS.findall(word)):
            return None
        if (rows := self._holding([word])) is None:
            return None
        keys = view.subjects_named(lambda name: word in plain(name))
        named = self._holding([f"\n#{key} " for key in keys]) if len(keys) <= _MOST_NAMES else None
        if named is None:
            return None
        remarked = {remark.entry for by, remark in self._history.remarks.all if by in rows}
        return rows | named | remarked | view.retold_with(keys, word)

    def _holding(self, fragments: Sequence[str]) -> set[int] | None:
        if self._pages is None:
            self._pages = self._read()
        encoded = [fragment.encode(errors="replace") for fragment in fragments]
        ends = dict(pair for first, page in self._pages for pair in holders(page, first, encoded))
        self._history.memory.inside.update(ends)
        return set(ends) if self._pages else None

    def _read(self) -> list[tuple[int, bytes]]:
        """Each stored page with its first entry; then the later entries, as one more."""
        index = self._history.memory.shelf
        if not isinstance(index, Index):
            return []
        stored = index.run_of(TERMS, 0, self._history.tip.position)
        starts = [Tip(), *(page.tip for page in stored)]
        is_far = self._history.tip.position - starts[-1].position > _MOST_UNSTORED
        if not stored or is_far or not self._history.continues(starts[-1]):
            return []
        rest = Terms()
        for entry, rows in entries_with_rows(self._history, starts[-1]):
            rest.add(entry, rows)
        pages = [*(page.data for page in stored), rest.encode()]
        return [(start.entry + 1, page) for start, page in zip(starts, pages, strict=True)]
