"""How a group of like dice is thrown and read: rerolled, exploded, kept, dropped or counted."""

from collections.abc import Sequence
from typing import Literal

from ledger.model.dice import die_name
from ledger.model.records import Model

Run = tuple[int, ...]
"""Every face that one die showed, in order. It has several if it was rerolled, or exploded."""


class Reading(Model):
    """How a group of dice gives a result: their sum, the highest or lowest few, or a count of
    successes.
    """

    sides: int
    way: Literal["", "kh", "kl", "dh", "dl", "t"] = ""
    number: int = 0
    """How many dice are kept or dropped, or the least face that counts."""
    sign: int = 1
    reroll: int = 0
    """The face that is rolled again, once."""
    explodes: bool = False
    label: str = ""

    @property
    def may_repeat(self) -> bool:
        """Whether a die may be thrown more than once."""
        return bool(self.reroll) or self.explodes

    def throws_again(self, run: Sequence[int]) -> bool:
        """Return whether a die that has shown these faces is thrown once more."""
        is_rerolled = bool(self.reroll) and tuple(run) == (self.reroll,)
        return is_rerolled or (self.explodes and run[-1] == self.sides)

    def standing(self, run: Run) -> Run:
        """Return a die's faces, less the one that was rerolled."""
        return run[1:] if run[1:] and run[0] == self.reroll else run

    def worth(self, run: Run) -> int:
        """Return the value of one die: the sum of its faces, or how many of them are successes."""
        faces = self.standing(run)
        return sum(face >= self.number for face in faces) if self.way == "t" else sum(faces)

    def keeping(self, count: int) -> tuple[int, bool]:
        """Return how many of `count` dice are kept, and whether those are the highest."""
        if self.way in ("dh", "dl"):
            return max(0, count - self.number), self.way == "dl"
        if self.way in ("kh", "kl"):
            return min(count, self.number), self.way == "kh"
        return count, True

    def kept(self, runs: Sequence[Run]) -> list[bool]:
        """Return, for each die, whether it is kept."""
        return best([self.worth(run) for run in runs], *self.keeping(len(runs)))

    def value(self, runs: Sequence[Run]) -> int:
        """Return the result of the dice: the sum of those that are kept, or the successes."""
        pairs = zip(runs, self.kept(runs), strict=True)
        return self.sign * sum(self.worth(run) for run, is_kept in pairs if is_kept)

    def spelt(self, count: int) -> str:
        """Return `count` such dice in the notation of formulas, such as `4d6kh3`."""
        again = (f"r{self.reroll}" if self.reroll else "") + ("!" if self.explodes else "")
        way = f"{self.way}{self.number}" if self.way else ""
        return labelled(f"{count}{die_name(self.sides)}{again}{way}", self.label)


def best(values: Sequence[int], keep: int, highest: bool) -> list[bool]:
    """Return, for each value, whether it is among the `keep` best. The first wins a tie."""
    if keep >= len(values):
        return [True] * len(values)
    ranked = sorted(range(len(values)), key=values.__getitem__, reverse=highest)
    return [place in ranked[:keep] for place in range(len(values))]


def labelled(text: str, label: str) -> str:
    """Return a part of a formula with its label, if it has one: `1d8[cold]`."""
    return f"{text}[{label}]" if label else text
