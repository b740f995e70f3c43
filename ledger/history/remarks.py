"""Keeps up to date, as entries are appended, the index of which ones are amended, disputed or
hidden.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from ledger.engine.entry import Whispered
from ledger.model.records import Audience
from ledger.model.remark_index import Remarks
from ledger.model.remarks import Remark

RemarksAfter = Callable[[int], Iterable[tuple[int, Remark | Whispered, Audience]]]
"""Reads the remarks and the whispers that come after a position."""


@dataclass
class RemarksFollower:
    """A cache of the remarks (events that amend, dispute or hide an earlier entry) that were read
    up to `position`.
    """

    position: int = 0
    remarks: Remarks = field(default_factory=lambda: Remarks(()))
    entered_secret: dict[int, bool] = field(default_factory=dict)
    """Whether an entry was entered in secret, cached as the rules ask about the same few."""
    whispers: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """For each entry that was entered as a whisper, the PCs that it was for."""

    def catch_up(self, position: int, read: RemarksAfter) -> None:
        """Add to the cache the events about earlier entries that have been appended up to
        `position`.
        """
        if position > self.position:
            new = list(read(self.position))
            self.whispers |= {by: e.to for by, e, _ in new if isinstance(e, Whispered)}
            remarks = [(by, event) for by, event, _ in new if isinstance(event, Remark)]
            self.remarks = self.remarks.extended(remarks)
            self.position = position

    def copy(self) -> "RemarksFollower":
        """Return a separate copy of the cache, for use with new entries that may never be saved."""
        return replace(self, entered_secret={**self.entered_secret}, whispers={**self.whispers})
