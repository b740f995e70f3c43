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
    """One face, or a run of a large die's faces."""

    faces: range
    seen: int
    expected: float


class ChiSquared(NamedTuple):
    statistic: float
    freedom: int
    p: float
    """The chance that fair dice stray at least this far."""


@dataclass
class Sample:
    """The faces shown by one kind of die."""

    sides: int
    faces: Counter[int] = field(default_factory=Counter)

    @property
    def possible(self) -> range:
        return faces_of(self.sides)

    @property
    def count(self) -> int:
        return self.faces.total()

    @property
    def mean(self) -> float:
        return sum(face * times for face, times in self.faces.items()) / self.count

    @property
    def fair_mean(self) -> float:
        return (self.possible[0] + self.possible[-1]) / 2

    @property
    def needed(self) -> int:
        """The fewest dice that the test can judge."""
        return ceil(_LEAST_EXPECTED * len(self.possible) / min(map(len, self._runs())))

    def bands(self) -> list[Band]:
        count = self.count
        return [
            Band(
                run,
                sum(times for face, times in self.faces.items() if face in run),
                count * len(run) / len(self.possible),
            )
            for run in self._runs()
        ]

    def test(self) -> ChiSquared | None:
        if self.sides == 1 or self.count < self.needed:
            return None
        bands = self.bands()
        statistic = sum((band.seen - band.expected) ** 2 / band.expected for band in bands)
        return ChiSquared(statistic, len(bands) - 1, upper_tail(statistic, len(bands) - 1))

    def verdict(self) -> Verdict:
        if (test := self.test()) is None:
            return "one-face" if self.sides == 1 else "too-few"
        return "ordinary" if test.p >= 0.05 else "odd" if test.p >= 0.01 else "suspect"

    def _runs(self) -> list[range]:
        first, size = self.possible[0], len(self.possible)
        number = size if size <= _MOST_BANDS else _BANDS_OF_A_LARGE_DIE
        edges = (first + size * place // number for place in range(number + 1))
        return [range(first, stop) for first, stop in pairwise(edges)]


def upper_tail(statistic: float, freedom: int) -> float:
    """The chi-squared law's tail: a finite sum, as each two degrees of freedom add one term."""
    half = statistic / 2
    odd = freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = sum(exp(-half) * half**power / gamma(power + 1) for power in powers)
    return min(1.0, odd * erfc(sqrt(half)) + float(terms))
