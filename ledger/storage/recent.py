"""A read-ahead cache of stored records, which speeds up a long pass that often looks a little way
back.
"""

from collections.abc import Sequence

from ledger.storage.chain import Row
from ledger.storage.store import Rows, Snapshot

_AT_ONCE, _KEPT = 2048, 8192


class Recent(Rows):
    """A read-ahead cache over a source of rows, which keeps the last few thousand in memory."""

    def __init__(self, source: Rows) -> None:
        self.campaign, self._source = source.campaign, source
        self._after = 0
        self._rows: list[Row] = []

    def read(self, after: int, until: int) -> Sequence[Row]:
        end = self._after + len(self._rows)
        if self._after <= after <= end < until <= end + _AT_ONCE:
            page = self._source.read(end, end + _AT_ONCE)
            if not page or page[-1].position == end + len(page):  # else the reader meets the gap
                dropped = max(0, min(len(self._rows) - _KEPT, after - self._after))
                self._after, self._rows = self._after + dropped, [*self._rows[dropped:], *page]
        if self._after <= after and until <= self._after + len(self._rows):
            return self._rows[after - self._after : max(0, until - self._after)]
        return self._source.read(after, until)

    def start_at(self, position: int) -> None:
        """Empty the cache, and expect reading to go on after `position`."""
        self._after, self._rows = position, []

    def find(self, topic: str, after: int, until: int, limit: int, pair: bytes) -> Sequence[Row]:
        return self._source.find(topic, after, until, limit, pair)

    def snapshot(self, until: int) -> Snapshot | None:
        return self._source.snapshot(until)
