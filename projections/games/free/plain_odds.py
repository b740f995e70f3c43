"""Computes the distribution of like dice that are each thrown once, without listing the throws."""

from collections import Counter
from math import comb

from ledger.games.common.dice_readings import Reading
from ledger.model.dice import faces_of
from projections.games.common.odds import Spread, added


def spread_of(count: int, reading: Reading) -> Spread:
    """Return the distribution of the value of `count` dice."""
    if reading.keeping(count)[0] < count:
        return _kept(count, reading)
    die = Counter(reading.sign * reading.worth((face,)) for face in faces_of(reading.sides))
    return added(0, [die] * count)


def steps_of(count: int, reading: Reading) -> int:
    """Estimate how many multiplications `spread_of` would need."""
    sides, (keep, _) = len(faces_of(reading.sides)), reading.keeping(count)
    if keep < count:
        return sides * sum((1 + done * sides // 2) * (keep - done) + count for done in range(keep))
    width = 2 if reading.way == "t" else sides
    return sum((1 + done * (width - 1)) * width for done in range(count))


def _kept(count: int, reading: Reading) -> Spread:
    """Return the distribution of the sum of the highest, or the lowest, few dice.

    It goes through the faces from the best down, and counts the ways for each number of dice to
    show each.
    """
    keep, highest = reading.keeping(count)
    faces = sorted(faces_of(reading.sides), reverse=highest)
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
