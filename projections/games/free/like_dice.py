"""Computes the distribution of a group of identical dice, without listing every throw."""

from collections import Counter
from math import comb

from ledger.games.common.dice_readings import Reading
from ledger.model.dice import faces_of
from projections.games.common.odds import Spread, added


def spread_of(count: int, reading: Reading) -> Spread:
    """Return the distribution of the value of `count` dice that are each thrown once."""
    die = Counter(reading.worth((face,)) for face in faces_of(reading.sides))
    keep, highest = reading.keeping(count)
    spread = best_of(die, count, keep, highest) if keep < count else added(0, [die] * count)
    return Counter({reading.sign * total: ways for total, ways in spread.items()})


def steps_of(count: int, reading: Reading) -> int:
    """Estimate how many multiplications `spread_of` would need."""
    sides, (keep, _) = len(faces_of(reading.sides)), reading.keeping(count)
    if keep < count:
        return steps_of_best(sides, count, keep)
    width = 2 if reading.way == "t" else sides
    return sum((1 + done * (width - 1)) * width for done in range(count))


def steps_of_best(values: int, count: int, keep: int) -> int:
    """Estimate how many multiplications `best_of` would need, for a die of so many values."""
    return values * sum((1 + done * values // 2) * (keep - done) + count for done in range(keep))


def best_of(die: Spread, count: int, keep: int, highest: bool) -> Spread:
    """Return the distribution of the sum of the `keep` highest, or lowest, of `count` like dice.

    It goes through the values from the best down, and counts the ways for each number of dice to
    show each.
    """
    worse = die.total()
    if not keep:
        return Counter({0: worse**count})
    done, sums_of = Spread(), [Counter({0: 1}), *(Spread() for _ in range(keep - 1))]
    for value, times in sorted(die.items(), reverse=highest):
        worse -= times
        for dealt in reversed(range(keep)):
            left, short = count - dealt, keep - dealt
            choices = [comb(left, same) * times**same for same in range(left + 1)]
            # With enough dice on this value, the others need only be worse.
            enough = sum(choices[same] * worse ** (left - same) for same in range(short, left + 1))
            for total, ways in sums_of[dealt].items():
                done[total + short * value] += ways * enough
                for same in range(1, short):
                    sums_of[dealt + same][total + same * value] += ways * choices[same]
    return done
