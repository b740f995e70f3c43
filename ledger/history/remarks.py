"""Follows a campaign's remarks as its entries are appended, so that each is read only once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from ledger.model.records import Audience
from ledger.model.remarks import Remark, Remarks

RemarksAfter = Callable[[int], Iterable[tuple[int, Remark, Audience]]]
"""Reads the remarks that come after a position."""


@dataclass
class RemarksFollower:
    """The remarks up to `position`, and whether some entries were entered as secret."""

    position: int = 0
    remarks: Remarks = field(default_factory=lambda: Remarks(()))
    entered_secret: dict[int, bool] = field(default_factory=dict)
    """For the entries that were asked about. The rules ask about the same few for every line."""

    def catch_up(self, position: int, read: RemarksAfter) -> None:
        """Read the remarks that have been appended, up to `position`."""
        if position > self.position:
            self.remarks = self.remarks.extended([found[:2] for found in read(self.position)])
            self.position = position

    def copy(self) -> "RemarksFollower":
        """Return a follower for entries that may never be appended."""
        return replace(self, entered_secret=self.entered_secret.copy())
