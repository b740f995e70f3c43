"""Exact distributions of dice: each total, with the number of ways to throw it."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction

Spread = Counter[int]


def added(constant: int, dice: Iterable[Iterable[int]]) -> Spread:
    """Return the distribution of a constant plus some dice.

    Each die is given as the values of its faces, or as a whole distribution.
    """
    spread = Counter({constant: 1})
    for die in dice:
        faces, wider = Counter(die), Spread()
        for total, ways in spread.items():
            for face, times in faces.items():
                wider[total + face] += ways * times
        spread = wider
    return spread


def faces(sides: int) -> range:
    """Return the values that a die adds to a sum. They are negative if `sides` is."""
    return range(1, sides + 1) if sides > 0 else range(sides, 0)


def chance(one: Spread, other: Spread, wins: Callable[[int, int], bool]) -> Fraction:
    """Return the exact probability that a total from `one` beats a total from `other`."""
    ways = sum(
        a * b for mine, a in one.items() for theirs, b in other.items() if wins(mine, theirs)
    )
    return Fraction(ways, one.total() * other.total())
