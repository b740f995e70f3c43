"""Follows a campaign for one reader, in a process that stays open while others write."""

from collections import deque

from ledger.campaign import Campaign
from ledger.engine.entry import Entry
from projections.audience import Reader, view_for
from projections.language.blocks import Block, Line
from projections.queries import Queries

_ENTRIES_KEPT = 200
_MOST_TOLD = 20


class Live:
    def __init__(self, campaign: Campaign, reader: Reader) -> None:
        self.campaign, self.reader = campaign, reader
        self._view = view_for(reader, campaign.history())
        self.seen = 0
        """The last entry that `news` has gone through."""
        self.recent: deque[Entry] = deque(maxlen=_ENTRIES_KEPT)
        """The last entries that the reader may see, whoever made them."""
        self._catch_up(self._view.last)

    def queries(self) -> Queries:
        """Of the campaign as it is now. Only what was appended since the last call is read."""
        history = self.campaign.history()
        if history.last < self._view.last:
            self._view = view_for(self.reader, history)
        self._view.follow(history)
        return Queries(history, self.reader, view=self._view)

    def news(self) -> list[Block]:
        """Tells, once each, the new entries that were not just written through this campaign."""
        seen, mine = self.seen, self.campaign.written
        narrator = self.queries().narrator
        new = [entry for entry in self._catch_up(self._view.last) if entry.number not in mine]
        if not (told := new[-_MOST_TOLD:]):
            return []
        # Players are not told how many entries they cannot see.
        count = len(new) if self._view.players else self.seen - seen - sum(n > seen for n in mine)
        key = "prompt.meanwhile" if count == len(told) else "prompt.meanwhile-many"
        heading = Line(narrator.words(key, count=count, told=len(told)), "warning")
        return [heading, *map(narrator.tell, told)]

    def active(self) -> list[int]:
        """The subjects of the last entries, latest first."""
        events = (event for entry in reversed(self.recent) for event in reversed(entry.events))
        return list(dict.fromkeys(key for event in events for key in event.subjects()))

    def _catch_up(self, last: int) -> list[Entry]:
        if last <= self.seen:
            return []
        new = list(self._view.entries(max(self.seen, last - _ENTRIES_KEPT) + 1))
        self.recent.extend(new)
        self.seen = last
        return new
