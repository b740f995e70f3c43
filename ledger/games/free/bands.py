"""The labelled results of a roll: bands (ranges of totals) and naturals (given faces)."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Self

from ledger.engine.values import is_number, read_name, read_number
from ledger.games.common.formulas import parse_sum
from ledger.model import limits
from ledger.model.names import plain
from ledger.model.records import Model
from ledger.model.refusals import BadUsage, Refused

_N = r"[-+−]?[0-9]+"
_RANGES = (
    r"(?P<low>.*?)(?:\.\.\.?|…)(?P<high>.*)",
    rf"(?P<low>(?P<high>{_N}))",
    r"(?P<low>[0-9]+)[-–](?P<high>[0-9]+)",
    r"(?P<low>[0-9]+)\+(?P<high>)",
    r"(?P<low>)(?P<high>[0-9]+)[-–]",
)
OPEN_END = 10**12
"""A number beyond any total, which stands for the open end of a band."""


class Band(Model):
    """A range of totals with a label, such as `7..9=partial`.

    An end that is `None` is open. One that is a text is a formula, to work out at each roll.
    """

    low: int | str | None = None
    high: int | str | None = None
    label: str

    @classmethod
    def read(cls, text: str) -> Self:
        """Parse a band such as `7..9=partial` or `..skill/2=hard`.

        Its range may also be as rule books print it: `7-9`, `10+` or `6-`.
        """
        totals, _, label = text.partition("=")
        found = next(filter(None, (re.fullmatch(r, totals.strip()) for r in _RANGES)), None)
        if not found or "=" in label or not plain(label):
            raise BadUsage("usage.band", text=text)
        band = cls(low=read_end(found["low"]), high=read_end(found["high"]), label=read_name(label))
        if band.ends[0] > band.ends[1]:
            raise BadUsage("usage.band", text=text)
        return band

    @property
    def formulas(self) -> list[str]:
        """The ends that are formulas."""
        return [end for end in (self.low, self.high) if isinstance(end, str)]

    @property
    def ends(self) -> tuple[int, int]:
        """The lowest and the highest total. An end that is not a number is taken as open."""
        low, high = self.low, self.high
        return low if isinstance(low, int) else -OPEN_END, high if isinstance(
            high, int
        ) else OPEN_END

    @property
    def totals(self) -> str:
        """The range as text, such as `7..9`."""
        if isinstance(self.low, int) and self.low == self.high:
            return str(self.low)
        return "..".join("" if end is None else str(end) for end in (self.low, self.high))

    def holds(self, total: int) -> bool:
        """Return whether a total is in the range."""
        return self.ends[0] <= total <= self.ends[1]


class Natural(Model):
    """Faces that give a label whatever the total, such as `6,6=critical`."""

    faces: tuple[int, ...]
    label: str

    @classmethod
    def read(cls, text: str) -> Self:
        """Parse a natural such as `20=critical` or `6,6=critical`."""
        listed, _, label = text.partition("=")
        faces = ["100" if face == "00" else face for face in re.split(r"[,;\s]+", listed.strip())]
        if not all(map(is_number, faces)) or "=" in label or not plain(label):
            raise BadUsage("usage.band", "natural", text=text)
        limits.require_within("dice", len(faces), limits.DICE)
        return cls(faces=tuple(sorted(map(read_number, faces))), label=read_name(label))

    @property
    def listed(self) -> str:
        """The faces as text, such as `6,6`."""
        return ",".join(map(str, self.faces))

    def holds(self, kept: Collection[int], shown: Collection[int]) -> bool:
        """Return whether the dice show these faces. A single face must be on a kept die."""
        return Counter(self.faces) <= Counter(shown if self.faces[1:] else kept)


def read_end(text: str) -> int | str | None:
    """Parse an end of a band: a number, a formula with no dice, or nothing."""
    text = " ".join(text.split())
    if is_number(text):
        return read_number(text)
    return text if text and parse_sum(text) else None


def in_order(bands: Iterable[Band]) -> tuple[Band, ...]:
    """Return bands from the lowest totals to the highest."""
    return tuple(sorted(bands, key=lambda band: (band.ends, band.totals)))


def by_priority(naturals: Iterable[Natural]) -> tuple[Natural, ...]:
    """Return naturals in the order in which they are tried: most faces first, then highest."""
    return tuple(sorted(naturals, key=lambda each: (len(each.faces), each.faces), reverse=True))


def band_of(total: int, bands: Iterable[Band]) -> str | None:
    """Return the label of the narrowest band that holds a total, or `None`."""
    holding = [band for band in bands if band.holds(total)]
    return min(holding, key=lambda band: band.ends[1] - band.ends[0]).label if holding else None


def natural_of(
    kept: Collection[int], shown: Collection[int], naturals: Iterable[Natural]
) -> str | None:
    """Return the label of the first natural that the dice show, or `None`."""
    return next((each.label for each in naturals if each.holds(kept, shown)), None)


def require_apart(bands: tuple[Band, ...]) -> None:
    """Refuse too many bands, or two that overlap and whose ends are numbers."""
    limits.require_within("bands", len(bands), limits.BANDS)
    for one, other in pairwise(in_order(band for band in bands if not band.formulas)):
        if one.ends[1] >= other.ends[0]:
            raise Refused("free.band", one_band=one.totals, other_band=other.totals)
