"""Reads the stored models. Whatever is wrong with one, the caller gets `None` and does without."""

import os
from collections.abc import Sequence
from hashlib import sha256
from itertools import pairwise
from pickle import UnpicklingError
from typing import Any, Self

from ledger.history.memory import Changed
from ledger.history.reader import History
from ledger.storage.cache import Cache, Page, Unusable, cache_folder
from ledger.storage.chain import Tip
from ledger.storage.store import Store
from projections.index.pickling import edition, unpacked

END, CHANGES = "end", "changes"
"""Two models: an empty one that holds the link, and each page's changed subjects."""


class Index:
    def __init__(self, cache: Cache) -> None:
        self.cache, self.tip = cache, Tip()

    @classmethod
    def of(cls, store: Store) -> Self:
        """A backup has its campaign's id, and may go its own way: each place has its own file."""
        place = store.label if "://" in store.label else os.path.realpath(store.label)
        digest = sha256(os.fsencode(f"{store.campaign} {place}")).hexdigest()[:32]
        return cls(Cache(cache_folder() / f"{digest}.index", edition()))

    def opened(self, history: History) -> Self:
        """Takes it up where it stands, if that is on this chain."""
        self.tip = Tip()
        try:
            if position := self.cache.position():
                ends = [page.tip for page in self.cache.pages(END)]
                if [end.position for end in ends] != [position] or not history.continues(ends[0]):
                    raise Unusable(is_damaged=True)
                self.tip = ends[0]
        except Unusable as trouble:
            self.meet(trouble)
        return self

    def fold(self, name: str) -> tuple[int, Any] | None:
        for page in self._pages(name, 0, self.tip.position):
            try:
                return (page.tip.position, unpacked(page.data)) if page.tip == self.tip else None
            except UnpicklingError:
                self.discard()
        return None

    def changes(self, after: int, until: int) -> tuple[Tip, Sequence[Changed]] | None:
        pages = self.run_of(CHANGES, after, until)
        return (pages[-1].tip, [unpacked(page.data) for page in pages]) if pages else None

    def run_of(self, model: str, after: int, until: int) -> list[Page]:
        """Pages with no gap, of which the first covers what follows `after`."""
        pages = self._pages(model, after, min(until, self.tip.position))
        if pages and pages[0].after > after:
            self.discard()
        if any(one.tip.position != other.after for one, other in pairwise(pages)):
            self.discard()
        return pages if self.tip.position else []

    def meet(self, trouble: Unusable) -> None:
        if trouble.is_damaged:
            self.discard()

    def discard(self) -> None:
        self.cache.discard()
        self.tip = Tip()

    def _pages(self, model: str, after: int, until: int) -> list[Page]:
        try:
            return self.cache.pages(model, after, until) if after < until else []
        except Unusable as trouble:
            self.meet(trouble)
            return []
