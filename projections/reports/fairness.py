"""Pearson's chi-squared test of a die's faces against a fair die's."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, erfc, exp, gamma, sqrt
from typing import Literal, NamedTuple

from ledger.model.dice import faces_of

_MOST_BANDS = 20
_BANDS_OF_A_LARGE_DIE = 10
_LEAST_EXPECTED = 5
"""In each band: below this, the statistic does not follow the chi-squared law closely enough."""

Verdict = Literal["one-face", "too-few", "ordinary", "odd", "suspect"]


class Band(NamedTuple):
    """A face of a die, or a range of faces, with how often it was seen and was expected."""

    faces: range
    seen: int
    expected: float


class ChiSquared(NamedTuple):
    """The result of a chi-squared test: its statistic, degrees of freedom and p-value."""

    statistic: float
    freedom: int
    p: float
    """The chance that fair dice stray at least this far."""


@dataclass
class Sample:
    """A count of how often each face of one kind of die came up."""

    sides: int
    faces: Counter[int] = field(default_factory=Counter)

    @property
    def possible(self) -> range:
        """The faces that this kind of die has."""
        return faces_of(self.sides)

    @property
    def count(self) -> int:
        """The number of dice thrown."""
        return self.faces.total()

    @property
    def mean(self) -> float:
        """The average of the faces thrown."""
        return sum(face * times for face, times in self.faces.items()) / self.count

    @property
    def fair_mean(self) -> float:
        """The average that a fair die would give."""
        return (self.possible[0] + self.possible[-1]) / 2

    @property
    def needed(self) -> int:
        """The fewest dice for which the chi-squared test is valid."""
        return ceil(_LEAST_EXPECTED * len(self.possible) / min(map(len, self._runs())))

    def bands(self) -> list[Band]:
        """Return the seen and the expected counts of each face, or of ranges on a large die."""
        count, size = self.count, len(self.possible)
        return [Band(run, self._seen(run), count * len(run) / size) for run in self._runs()]

    def _seen(self, run: range) -> int:
        return sum(times for face, times in self.faces.items() if face in run)

    def test(self) -> ChiSquared | None:
        """Run the chi-squared test. Return `None` if there are too few dice, or only one face."""
        if self.sides == 1 or self.count < self.needed:
            return None
        bands = self.bands()
        statistic = sum((band.seen - band.expected) ** 2 / band.expected for band in bands)
        return ChiSquared(statistic, len(bands) - 1, upper_tail(statistic, len(bands) - 1))

    def verdict(self) -> Verdict:
        """Return how fair the dice look: `odd` below a p-value of 5%, and `suspect` below 1%."""
        if (test := self.test()) is None:
            return "one-face" if self.sides == 1 else "too-few"
        return "ordinary" if test.p >= 0.05 else "odd" if test.p >= 0.01 else "suspect"

    def _runs(self) -> list[range]:
        first, size = self.possible[0], len(self.possible)
        number = size if size <= _MOST_BANDS else _BANDS_OF_A_LARGE_DIE
        edges = (first + size * place // number for place in range(number + 1))
        return [range(first, stop) for first, stop in pairwise(edges)]


def upper_tail(statistic: float, freedom: int) -> float:
    """Return the p-value of a chi-squared statistic.

    It is a finite sum, as each two degrees of freedom add one term.
    """
    half = statistic / 2
    odd = freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = sum(exp(-half) * half**power / gamma(power + 1) for power in powers)
    return min(1.0, (erfc(sqrt(half)) if odd else 0.0) + float(terms))
