"""The parts of a formula whose scores have been looked up, and the arithmetic that joins them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ledger.games.common.dice_readings import Reading, best, labelled
from ledger.model import limits
from ledger.model.events import Term
from ledger.model.records import Model
from ledger.model.refusals import Refused


class Filled(Model):
    """A group of dice that is ready to roll, with the parts that gave their number and sides."""

    size: tuple["Part", ...]
    reading: Reading
    sides: tuple["Part", ...] = ()

    @property
    def dice(self) -> int:
        """The number of dice to roll."""
        return max(0, total_of(self.size))


class Operation(Model):
    """The sum or the product of some parts, or the sum of the `keep` highest or lowest."""

    kind: Literal["sum", "product", "highest", "lowest"]
    parts: tuple["Part", ...]
    keep: int = 0
    divisors: tuple[int, ...] = ()
    """In a product, the places of the parts that divide."""
    sign: int = 1
    label: str = ""


Part = Term | Filled | Operation


class Result(NamedTuple):
    """What a part comes to, and its arithmetic written out, as in `(4 + Force 3) × 2`."""

    value: int
    text: str
    kept: Sequence[bool] = ()
    """For each group of dice in it, whether it counts."""


def leaves_of(parts: Sequence[Part]) -> Iterator[Term | Filled]:
    """Yield the numbers, scores and groups of dice in some parts, in order."""
    for part in parts:
        yield from leaves_of(part.parts) if isinstance(part, Operation) else [part]


def groups_of(parts: Sequence[Part]) -> list[Filled]:
    """Return the groups of dice in some parts, in order."""
    return [leaf for leaf in leaves_of(parts) if isinstance(leaf, Filled)]


def total_of(parts: Sequence[Part]) -> int:
    """Return the sum of some parts that have no dice."""
    return sum(p.value if isinstance(p, Term) else evaluate(p, iter(())).value for p in parts)


def evaluate(part: Part, thrown: Iterator[int]) -> Result:
    """Work out a part. `thrown` gives the value of each of its groups of dice, in order."""
    if isinstance(part, Filled):
        value = next(thrown)
        return Result(value, _signed(str(abs(value)), value), [True])
    if isinstance(part, Term):
        size = str(abs(part.value))
        text = labelled(size, part.name) if part.origin == "number" else f"{part.name} {size}"
        return Result(part.value, _signed(text, part.value))
    results = [evaluate(each, thrown) for each in part.parts]
    counted = [True] * len(results)
    if part.kind == "product":
        value, text = _product(results, part.divisors)
    elif part.kind == "sum":
        value, text = sum(each.value for each in results), _addition(results)
    else:
        counted = best([each.value for each in results], part.keep, part.kind == "highest")
        value = sum(each.value for each, counts in zip(results, counted, strict=True) if counts)
        text = _choice(results, part)
    kept = [k and counts for each, counts in zip(results, counted, strict=True) for k in each.kept]
    return Result(part.sign * value, _signed(labelled(text, part.label), part.sign), kept)


def _signed(text: str, sign: int) -> str:
    return f"− {text}" if sign < 0 else text


def _addition(results: Sequence[Result]) -> str:
    first, *others = (each.text for each in results)
    return f"({' '.join([first, *(t if t[0] == '−' else f'+ {t}' for t in others)])})"


def _product(results: Sequence[Result], divisors: Sequence[int]) -> tuple[int, str]:
    value, text = 1, ""
    for place, each in enumerate(results):
        if place in divisors and not each.value:
            raise Refused("dice.zero")
        value = value // each.value if place in divisors else value * each.value
        limits.require_within("amount", abs(value), limits.AMOUNT)
        text += " ÷ " if place in divisors else " × " if place else ""
        text += f"({each.text})" if each.text[0] == "−" else each.text
    return value, text


def _choice(results: Sequence[Result], part: Operation) -> str:
    listed, is_highest = ", ".join(each.text for each in results), part.kind == "highest"
    if part.keep == 1:
        return f"{'max' if is_highest else 'min'}({listed})"
    return f"{{{listed}}}{'kh' if is_highest else 'kl'}{part.keep}"
