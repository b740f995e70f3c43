"""Result bands: labelled ranges of a roll's total, such as `7..9=partial`."""

import re
from itertools import pairwise
from math import inf
from typing import Self

from ledger.engine.values import read_name, read_number
from ledger.model import limits
from ledger.model.names import plain
from ledger.model.records import Model
from ledger.model.refusals import BadUsage, Refused

_N = r"[-+−]?[0-9]+"
_RANGES = (
    rf"(?P<low>{_N})?(?:\.\.\.?|…)(?P<high>{_N})?",
    rf"(?P<low>(?P<high>{_N}))",
    r"(?P<low>[0-9]+)[-–](?P<high>[0-9]+)",
    r"(?P<low>[0-9]+)\+(?P<high>)",
    r"(?P<low>)(?P<high>[0-9]+)[-–]",
)


class Band(Model):
    """A range of totals with a label, such as `7..9=partial`. An end that is `None` is open."""

    low: int | None = None
    high: int | None = None
    label: str

    @classmethod
    def read(cls, text: str) -> Self:
        """Parse a band such as `7..9=partial`.

        Its range may also be as rule books print it: `7-9`, `10+` or `6-`.
        """
        totals, _, label = text.partition("=")
        found = next(filter(None, (re.fullmatch(r, totals.strip()) for r in _RANGES)), None)
        if not found or "=" in label or not plain(label):
            raise BadUsage("usage.band", text=text)
        low, high = (read_number(found[end]) if found[end] else None for end in ("low", "high"))
        band = cls(low=low, high=high, label=read_name(label))
        if band.ends[0] > band.ends[1]:
            raise BadUsage("usage.band", text=text)
        return band

    @property
    def ends(self) -> tuple[float, float]:
        """The lowest and the highest total, with infinity for an open end."""
        return -inf if self.low is None else self.low, inf if self.high is None else self.high

    @property
    def totals(self) -> str:
        """The range as text, such as `7..9`."""
        if self.low is not None and self.low == self.high:
            return str(self.low)
        return "..".join("" if end is None else str(end) for end in (self.low, self.high))

    def holds(self, total: int) -> bool:
        """Return whether a total is in the range."""
        return self.ends[0] <= total <= self.ends[1]


def require_apart(bands: tuple[Band, ...]) -> None:
    """Refuse result bands (ranges of a roll's total) that overlap, or too many of them."""
    limits.require_within("bands", len(bands), limits.BANDS)
    for one, other in pairwise(sorted(bands, key=lambda band: band.ends)):
        if one.ends[1] >= other.ends[0]:
            raise Refused("free.band", one_band=one.totals, other_band=other.totals)
