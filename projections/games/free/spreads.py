"""Computes the distribution of a formula, with its brackets, explosions and rerolls.

An exploding die has no highest total. It is followed for `depth` explosions, and all that lies
beyond is one outcome, of which only the bounds are known. So each outcome is a range of totals.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial, reduce
from typing import TypeVar

from ledger.games.common.dice_readings import Reading, Run
from ledger.games.common.formula_parts import Filled, Operation, Part
from ledger.games.free.bands import Natural
from ledger.model.dice import faces_of
from ledger.model.events import Term
from projections.games.free.like_dice import best_of, spread_of, steps_of, steps_of_best

MOST_STEPS = 1_000_000
"""The most work that the odds of one roll may take. A step is one multiplication."""
_CHOICE_STEPS = 4
"""What one step of choosing the best results costs, in steps of a sum."""
_ENDLESS = 10**30
"""The bound of a die that may go on exploding. Dividing it leaves a bound."""

Faces = tuple[int, ...]
Outcome = tuple[int, int, Faces | None, Faces]
"""The lowest and the highest total; then, of the faces that naturals ask for, those on kept dice
and those on any. The kept ones are `None` if they depend on how far a die explodes."""
Outcomes = Counter[Outcome]
_Choice = tuple[tuple[tuple[int, int, Faces | None], ...], bool, Faces]
"""The best results so far; whether the right ones are in doubt; and the faces on any die."""
T = TypeVar("T")


class NoOdds(Exception):
    """Raised when odds cannot be given. `why` is the catalogue's key for the reason."""

    def __init__(self, why: str) -> None:
        self.why = why


class Spreader:
    """Computes the distribution of the parts of a formula, and gives up after `MOST_STEPS`.

    If the roll has no room for more than `depth` explosions, it `is_final`.
    """

    def __init__(self, naturals: Sequence[Natural], depth: int, is_final: bool) -> None:
        self.naturals, self.depth, self.is_final = naturals, depth, is_final
        self._steps = 0
        self._asked_for = cache(self._only_asked_for)

    def of(self, part: Part) -> Outcomes:
        """Return each outcome of a part, with the number of ways to throw it."""
        if isinstance(part, Term):
            return Counter({(part.value, part.value, (), ()): 1})
        if isinstance(part, Filled):
            return self._group(part.dice, part.reading)
        return _signed(self._operation(part), part.sign)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise NoOdds("too-long")

    def _operation(self, operation: Operation) -> Outcomes:
        parts = [self.of(part) for part in operation.parts]
        if operation.kind == "sum":
            return self._sum(parts)
        if operation.kind != "product":
            return self._best(parts, operation.keep, operation.kind == "highest")
        product = parts[0]
        for place, part in enumerate(parts[1:], 1):
            bounds = _quotient if place in operation.divisors else _product
            product = self._joined(product, part, partial(self._merged, bounds), _CHOICE_STEPS)
        return product

    def _group(self, count: int, reading: Reading) -> Outcomes:
        keep, highest = reading.keeping(count)
        if not (reading.may_repeat or self.naturals):
            self._spend(steps_of(count, reading))
            return Counter({(n, n, (), ()): ways for n, ways in spread_of(count, reading).items()})
        die = self._die(reading)
        if keep == count:
            thrown = self._sum([die] * count)
        elif self.naturals:
            thrown = self._best([die] * count, keep, highest)
        else:
            thrown = self._best_of_like(die, count, keep, highest)
        return _signed(thrown, reading.sign)

    def _best_of_like(self, die: Outcomes, count: int, keep: int, highest: bool) -> Outcomes:
        """Do as `_best` does, in far fewer steps, for like dice whose faces do not matter."""
        self._spend(steps_of_best(len(die), count, keep) * _CHOICE_STEPS)
        # An endless outcome is ranked above all others, and its mark survives a sum.
        values = Counter(
            {low + _ENDLESS if low < high else low: n for (low, high, *_), n in die.items()}
        )
        totals = Outcomes()
        for total, ways in best_of(values, count, keep, highest).items():
            totals[total % _ENDLESS, min(total, _ENDLESS), (), ()] += ways
        return totals

    def _die(self, reading: Reading) -> Outcomes:
        die, faces = Outcomes(), faces_of(reading.sides)
        plain = reading.model_copy(update={"reroll": 0})
        for run, ways in self._runs(plain):
            low = high = plain.worth(run)
            if plain.throws_again(run) and not self.is_final:
                low, high = low + plain.worth((1,)), _ENDLESS
            if reading.reroll:  # it came at once, or after the face that is rerolled
                ways *= 1 + (len(faces) if run[0] != reading.reroll else 0)
            shown = self._asked_for(run[:1])
            die[low, high, self._asked_for(shown, of_kept=True), shown] += ways
        return die

    def _runs(self, reading: Reading) -> Iterator[tuple[Run, int]]:
        """Yield each run of faces that a die may show, with its number of ways."""
        faces, depth = faces_of(reading.sides), self.depth if reading.explodes else 0
        self._spend(len(faces) * (depth + 1) ** 2 // _CHOICE_STEPS)
        for explosions in range(depth + 1):
            for face in faces if explosions == depth else faces[:-1]:
                yield (*[faces[-1]] * explosions, face), len(faces) ** (depth - explosions)

    def _only_asked_for(self, faces: Faces, of_kept: bool = False) -> Faces:
        """Return some faces in order, without those that can make no difference to a natural."""
        asking = [each.faces for each in self.naturals if not (of_kept and each.faces[1:])]
        most = {face: max((each.count(face) for each in asking), default=0) for face in set(faces)}
        return tuple(f for f in sorted(most) for _ in range(min(most[f], faces.count(f))))

    def _together(self, one: Faces, other: Faces, of_kept: bool = False) -> Faces:
        return self._asked_for(one + other, of_kept) if one and other else one or other

    def _joined(
        self, one: Counter[T], other: Outcomes, join: Callable[[T, Outcome], T], cost: int
    ) -> Counter[T]:
        self._spend(len(one) * len(other) * cost * (2 if self.naturals else 1))
        joined = Counter[T]()
        for left, ways in one.items():
            for right, times in other.items():
                joined[join(left, right)] += ways * times
        return joined

    def _merged(
        self, bounds: Callable[[Outcome, Outcome], tuple[int, int]], one: Outcome, other: Outcome
    ) -> Outcome:
        low, high = bounds(one, other)
        low = low if low > -(10**15) else -_ENDLESS  # so that endless outcomes stay few
        high = high if high < 10**15 else _ENDLESS
        if not self.naturals:
            return low, high, (), ()
        mine, theirs = one[2], other[2]
        kept = None if mine is None or theirs is None else self._together(mine, theirs, True)
        return low, high, kept, self._together(one[3], other[3])

    def _sum(self, parts: Sequence[Outcomes]) -> Outcomes:
        add = partial(self._merged, lambda one, other: (one[0] + other[0], one[1] + other[1]))
        first, *others = parts or [Counter({(0, 0, (), ()): 1})]
        return reduce(lambda total, part: self._joined(total, part, add, 1), others, first)

    def _best(self, parts: Iterable[Outcomes], keep: int, highest: bool) -> Outcomes:
        """Return the distribution of the sum of the `keep` highest, or lowest, of some results."""
        sign, choices = 1 if highest else -1, Counter[_Choice]({((), False, ()): 1})
        for part in parts:
            choose = partial(self._chosen, keep)
            choices = self._joined(choices, _signed(part, sign), choose, _CHOICE_STEPS + keep // 2)
        totals = Outcomes()
        for (best, is_doubtful, shown), ways in choices.items():
            faces = tuple(face for _, _, kept in best for face in kept or ())
            is_known = not is_doubtful and all(kept is not None for _, _, kept in best)
            low, high = sum(each[0] for each in best), sum(each[1] for each in best)
            totals[low, high, self._asked_for(faces, True) if is_known else None, shown] += ways
        return _signed(totals, sign)

    def _chosen(self, keep: int, choice: _Choice, outcome: Outcome) -> _Choice:
        """Return the best results once one more is thrown. The first wins a tie."""
        before, is_doubtful, shown = choice
        best = sorted((*before, outcome[:3]), key=lambda each: -each[0])
        if len(best) > keep:
            low, high, faces = best.pop()
            if best and low < high and high >= best[-1][0]:  # it may yet overtake a kept one
                is_doubtful |= any(kept != faces for _, _, kept in best)
                best = [(least, max(most, high), kept) for least, most, kept in best]
        return tuple(best), is_doubtful, self._together(shown, outcome[3])


def _signed(outcomes: Outcomes, sign: int) -> Outcomes:
    if sign > 0:
        return outcomes
    return Counter({(-high, -low, k, s): ways for (low, high, k, s), ways in outcomes.items()})


def _product(one: Outcome, other: Outcome) -> tuple[int, int]:
    corners = [a * b for a in one[:2] for b in other[:2]]
    return min(corners), max(corners)


def _quotient(one: Outcome, other: Outcome) -> tuple[int, int]:
    if other[0] == other[1] == 0:
        raise NoOdds("undefined")
    if other[0] <= 0 <= other[1]:
        return -_ENDLESS, _ENDLESS
    corners = [a // b for a in one[:2] for b in other[:2]]
    return min(corners), max(corners)
