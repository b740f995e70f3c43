"""A campaign that stays open all evening, while others may write to it too."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ledger.campaign import Campaign
from ledger.history.reader import History, Where, record_in
from ledger.model.events import CardChange, Event
from ledger.model.records import UPCASTERS, Audience, topics_of
from ledger.model.remarks import Remark
from ledger.storage.chain import Tip
from ledger.storage.store import Store
from ledger.writing.batch import Batch

T = TypeVar("T")
E = TypeVar("E", bound=Event)
_Memory = dict[tuple[type[Event], ...], tuple[Tip, list[Any]]]

_REMEMBERED = (CardChange, Remark)
"""Every answer needs all of these, and they are few."""


class FollowedCampaign(Campaign):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.written = range(0)
        """The entries of the last write made through this object."""
        self._memory: _Memory = {}

    def history(self) -> History:
        return _Remembering(super().history(), self._memory)

    def write(self, fill: Callable[[Batch], T]) -> T:
        def counted(batch: Batch) -> tuple[T, range]:
            first = batch.history.last + 1
            return fill(batch), range(first, batch.history.last + 1)

        result, self.written = super().write(counted)
        return result


class _Remembering(History):
    """The past never changes, so only what was appended since the last look needs reading."""

    def __init__(self, history: History, memory: _Memory) -> None:
        super().__init__(history.source, history.tip)
        self._memory = memory

    def events(
        self, *kinds: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        if where or not all(issubclass(kind, _REMEMBERED) for kind in kinds):
            return super().events(*kinds, where=where)
        tip, known = self._memory.get(kinds, (None, []))
        if tip and tip.position < self.tip.position:
            known = [*known, *self._since(tip, kinds)]
        elif tip != self.tip:
            known = list(super().events(*kinds))
        self._memory[kinds] = self.tip, known
        return iter(known)

    def _since(self, tip: Tip, kinds: tuple[type[E], ...]) -> Iterator[tuple[int, E, Audience]]:
        topics = {*topics_of(*kinds), *UPCASTERS}
        for row in self.rows(tip):
            if row.topic in topics and isinstance(event := record_in(row), kinds):
                yield row.entry, event, row.audience
