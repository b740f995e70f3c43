"""Computes the exact distribution of a formula's dice, without listing every throw."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import comb

from ledger.games.common.formulas import Reading
from ledger.model.dice import faces_of
from projections.games.common.odds import Spread, added

MOST_STEPS = 1_000_000
"""A step is one product of two counts."""

Handfuls = tuple[tuple[int, Reading], ...]
"""How many dice each has, and how they are read."""


@lru_cache(maxsize=256)
def spread_of(handfuls: Handfuls) -> Spread | None:
    """Return the distribution of the total of these dice, or `None` if that is too costly.

    The cost is estimated before any work is done, and compared with `MOST_STEPS`.
    """
    if _steps(handfuls) > MOST_STEPS:
        return None
    return added(0, (part for count, reading in handfuls for part in _parts(count, reading)))


def _keeps_some(count: int, reading: Reading) -> bool:
    return reading.way in ("kh", "kl") and reading.number < count


def _parts(count: int, reading: Reading) -> Iterator[Spread]:
    """Yield independent distributions whose sum is that of one group of dice."""
    if _keeps_some(count, reading):
        yield _kept(count, reading)
    else:
        yield from [Counter(reading.value([face]) for face in faces_of(reading.sides))] * count


def _kept(count: int, reading: Reading) -> Spread:
    """Return the distribution of the sum of the highest, or the lowest, few dice.

    It goes through the faces from the best down, and counts the ways for each number of dice to
    show each.
    """
    faces, keep = sorted(faces_of(reading.sides), reverse=reading.way == "kh"), reading.number
    if not keep:
        return Counter({0: len(faces) ** count})
    done, sums_of = Spread(), [Counter({0: 1}), *(Spread() for _ in range(keep - 1))]
    for place, face in enumerate(faces):
        worse = len(faces) - place - 1
        for dealt in reversed(range(keep)):
            left, short = count - dealt, keep - dealt
            choices = [comb(left, same) for same in range(left + 1)]
            # With enough dice on this face, the others need only be worse.
            enough = sum(choices[same] * worse ** (left - same) for same in range(short, left + 1))
            for total, ways in sums_of[dealt].items():
                done[reading.sign * (total + short * face)] += ways * enough
                for same in range(1, short):
                    sums_of[dealt + same][total + same * face] += ways * choices[same]
    return done


def _steps(handfuls: Handfuls) -> int:
    """Estimate how many multiplications `spread_of` would need."""
    steps, totals = 0, 1
    for count, reading in handfuls:
        sides, keep = len(faces_of(reading.sides)), reading.number
        if _keeps_some(count, reading):
            sums = sum((1 + dealt * sides // 2) * (keep - dealt) + count for dealt in range(keep))
            steps += sides * sums
            widths = [1 + keep * (sides - 1)]
        else:
            widths = [2 if reading.way == "t" else sides] * count
        for width in widths:
            steps += totals * width
            totals += width - 1
    return steps
