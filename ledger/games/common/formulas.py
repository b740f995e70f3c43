"""The parser of dice formulas such as `2d6+Force`. They use only whole numbers, and are never run
as code.

formula = [sign] term {sign term}
term    = number | score | [number | "(" sum ")"] "d" (number | "%" | "F") [reading]
reading = ("kh" | "kl") [number] | "t" number
sum     = a formula with no die
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ledger.engine.values import read_number
from ledger.model import limits
from ledger.model.dice import FATE, die_name
from ledger.model.records import Model
from ledger.model.refusals import BadUsage, Refused

_SIGNS = str.maketrans(dict.fromkeys("−–—", "-"))
_DICE = re.compile(
    r"(?:([0-9]*)|\(([^()]+)\)) ?d([0-9]+|%|f)(?:(k[hl])([0-9]*)|(t)([0-9]+))?", re.IGNORECASE
)
_LIKE_DICE = re.compile(r"(?:^| )[0-9]*d[0-9%]", re.IGNORECASE)
_SCORE = re.compile(r"[^\W\d_][\w'’. -]*\??")
_TERM = re.compile(r" *([-+]?) *((?:\([^()]*\)|[^-+()])+)")


class Reading(Model):
    """How a group of dice gives a result: their sum, the highest or lowest few, or a count of
    successes.
    """

    sides: int
    way: Literal["", "kh", "kl", "t"] = ""
    number: int = 0
    """How many dice are kept, or the least face that counts."""
    sign: int = 1

    def counts(self, faces: Sequence[int]) -> list[bool]:
        """Return, for each die rolled, whether it counts towards the result."""
        if self.way in ("", "t"):
            return [not self.way or face >= self.number for face in faces]
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.way == "kh")
        return [place in ranked[: self.number] for place in range(len(faces))]

    def value(self, faces: Sequence[int]) -> int:
        """Return the result of the dice rolled: the sum of those that are kept, or the number of
        successes.
        """
        counted = [face for face, counts in zip(faces, self.counts(faces), strict=True) if counts]
        return self.sign * (len(counted) if self.way == "t" else sum(counted))

    def spelt(self, count: int) -> str:
        """Return `count` such dice in the notation of formulas, such as `4d6kh3`."""
        return f"{count}{die_name(self.sides)}{self.way}{self.number if self.way else ''}"


class Addend(NamedTuple):
    """A signed number or score name in a formula. A hyphen in a name may prove to be a minus."""

    sign: int
    value: int | str


class DiceTerm(NamedTuple):
    """A group of dice in a formula: how many there are, and how they are read."""

    size: tuple[Addend, ...]
    reading: Reading


Formula = tuple[Addend | DiceTerm, ...]


@lru_cache(maxsize=1024)
def parse_formula(text: str) -> Formula:
    """Parse a formula such as `2d6+Force` into its terms, or refuse it."""
    limits.require_within("formula", len(text), limits.FORMULA_LENGTH)
    terms: list[Addend | DiceTerm] = []
    for sign, word in _signed_words(text):
        before = terms[-1] if terms else None
        term = _dice(found, sign) if (found := _DICE.fullmatch(word)) else _addend(word, sign, text)
        if sign < 0 and _is_score(before) and _is_score(term) and f"-{word}" in text:
            assert isinstance(before, Addend)
            terms[-1] = Addend(before.sign, f"{before.value}-{word}")
        else:
            terms.append(term)
    return tuple(terms)


def parse_sum(text: str) -> tuple[Addend, ...]:
    """Parse a formula that must have no dice."""
    terms = parse_formula(text)
    if has_dice(terms):
        raise BadUsage("usage.formula", "dice", text=text)
    return tuple(term for term in terms if isinstance(term, Addend))


def has_dice(formula: Formula) -> bool:
    """Return whether a formula rolls any dice."""
    return any(isinstance(term, DiceTerm) for term in formula)


def _signed_words(text: str) -> Iterator[tuple[int, str]]:
    typed, place = text.translate(_SIGNS).strip(), 0
    while not place or place < len(typed):
        if not (found := _TERM.match(typed, place)) or (place and not found[1]):
            raise BadUsage("usage.formula", text=text, part=typed[place:] or typed)
        yield -1 if found[1] == "-" else 1, found[2].strip()
        place = found.end()


def _is_score(term: Addend | DiceTerm | None) -> bool:
    return isinstance(term, Addend) and isinstance(term.value, str)


def _addend(word: str, sign: int, text: str) -> Addend:
    if word.isascii() and word.isdecimal():
        return Addend(sign, read_number(word))
    if _SCORE.fullmatch(word) and not _LIKE_DICE.search(word):
        return Addend(sign, word)
    again = _DICE.match(word) and re.search(r"!|[0-9%f](?:x|e|r|ro|rr)[0-9<>=]*$", word.lower())
    raise BadUsage("usage.formula", "again" if again else "", text=text, part=word or text)


def _dice(found: re.Match[str], sign: int) -> DiceTerm:
    count, computed, die, keep, kept, counted, least = found.groups()
    sides = {"%": 100, "f": FATE}.get(die.lower()) or read_number(die)
    if sides != FATE and not 2 <= sides <= limits.SIDES:
        raise Refused("limit.sides", most=limits.SIDES)
    size = parse_sum(computed) if computed else (Addend(1, read_number(count or "1")),)
    if not computed:
        limits.require_within("dice", int(size[0].value), limits.DICE)
    way = (keep or counted or "").lower()
    number = read_number(kept or least or ("1" if keep else "0"))
    reading = {"sides": sides, "way": way, "number": number, "sign": sign}
    return DiceTerm(size, Reading.model_validate(reading))
