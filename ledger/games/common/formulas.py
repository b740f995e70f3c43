"""The parser of dice formulas such as `2d6+Force`. They use only whole numbers, and are never run
as code.

formula = operand {("+" | "-" | "*" | "/") operand} {"+"}
operand = {"+" | "-"} (dice | number | score | bracket) ["[" label "]"]
bracket = "(" formula ")" | ("max" | "min") "(" list ")" | "{" list "}" [keep]
list    = formula {"," formula}
dice    = [number | "(" sum ")"] "d" (number | "%" | "F" | "(" sum ")") ["r" number] ["!"] [way]
way     = keep | ("t" | "cs>=") number
keep    = ("k" | "kh" | "kl" | "dh" | "dl") [number]
sum     = a formula with no die
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ledger.engine.values import read_number
from ledger.games.common.dice_readings import Reading
from ledger.games.common.formula_spellings import respelling_of
from ledger.model import limits
from ledger.model.dice import FATE
from ledger.model.refusals import BadUsage, Refused

_SIGNS = str.maketrans(dict.fromkeys("−–—", "-") | {"×": "*", "÷": "/"})
_KEEP = r"k[hl]?|d[hl]"
_WAY = rf"{_KEEP}|(?:t|cs>=)(?=[0-9])"
_SCORE = re.compile(r"\s*([^\W\d_][\w'’. ]*\??)")
_LIKE_DICE = re.compile(r"(?:^| )[0-9]*d[0-9%(]|^df(?:k[hl][0-9]*|t[0-9]+)? *(?![\w'’. ?])", re.I)
_OTHER_REPEAT = re.compile(r"d(?=[0-9%f]).*(?:!|[0-9%f](?:x|e|r|ro|rr)[0-9<>=]*$)", re.I)
MODIFIER = re.compile(rf"(?=.)(?:r[0-9]+)?!?(?:(?:{_WAY})[0-9]*)?", re.I)
"""What may follow dice, such as the `kh3` of `4d6 kh3`."""


class DiceTerm(NamedTuple):
    """A group of dice in a formula: how many there are, and how they are read."""

    size: "Formula"
    reading: Reading
    sides: "Formula" = ()
    """What gives the number of sides, if it is in brackets."""


class Bracket(NamedTuple):
    """Formulas in brackets, of which the `keep` highest or lowest are added up."""

    items: tuple["Formula", ...]
    keep: int = 1
    highest: bool = True


class Operand(NamedTuple):
    """A number, a score's name, dice or a bracket, with the operator and the sign before it.

    Precedence is left for when the sheet is known, as a hyphen in a name may prove to be a minus.
    """

    value: int | str | DiceTerm | Bracket
    operator: str = "+"
    sign: int = 1
    label: str = ""


Formula = tuple[Operand, ...]


@lru_cache(maxsize=1024)
def parse_formula(text: str) -> Formula:
    """Parse a formula such as `2d6+Force` into its operands, or refuse it."""
    limits.require_within("formula", len(text), limits.FORMULA_LENGTH)
    try:
        return _Parser(text).whole()
    except BadUsage as mistake:
        raise about_the_whole(mistake, text) from None


def about_the_whole(mistake: BadUsage, text: str) -> BadUsage:
    """Return the refusal of a formula, made to quote all its `text` and any spelling that works."""
    if len(text) <= limits.FORMULA_LENGTH:
        formula, case, target = respelling_of(text)
        if formula != text.strip() and reads_as_dice(formula):
            case = f"spelling_{case}" if case else "spelling"
            return BadUsage("usage.formula", case, text=text, spelling=formula, target=target)
    if mistake.rule != "usage.formula":
        return mistake
    part = mistake.facts.get("part", text)
    case = mistake.case or ("part" if part != text and str(part) in text else "")
    return BadUsage(
        "usage.formula", case, **mistake.facts | {"text": text, "part": part if case else text}
    )


def reads_as_dice(text: str) -> bool:
    """Return whether a text is a formula that rolls dice."""
    try:
        return len(text) <= limits.FORMULA_LENGTH and has_dice(_Parser(text).whole())
    except Refused:
        return False


def parse_sum(text: str) -> Formula:
    """Parse a formula that must have no dice."""
    formula = without_dice(parse_formula(text), text)
    if text.rstrip().endswith("+"):  # the rest of `--vs 10+ Force` is in the next word
        raise BadUsage("usage.formula", text=text, part=text)
    return formula


def without_dice(formula: Formula, text: str) -> Formula:
    """Return a formula, or refuse it if it has dice. `text` is how it was typed."""
    if has_dice(formula):
        raise BadUsage("usage.formula", "dice", text=text)
    return formula


def values_in(formula: Formula) -> Iterator[int | str | DiceTerm]:
    """Yield each number, name and group of dice of a formula, however deep in brackets."""
    for value, *_ in formula:
        if isinstance(value, Bracket):
            yield from (each for item in value.items for each in values_in(item))
            continue
        yield value
        if isinstance(value, DiceTerm):
            yield from values_in((*value.size, *value.sides))


def dice_in(formula: Formula) -> list[DiceTerm]:
    """Return the groups of dice of a formula."""
    return [value for value in values_in(formula) if isinstance(value, DiceTerm)]


def has_dice(formula: Formula) -> bool:
    """Return whether a formula rolls any dice."""
    return bool(dice_in(formula))


def checked_sides(sides: int) -> int:
    """Return a die's number of sides, or refuse it."""
    if not 2 <= sides <= limits.SIDES:
        raise Refused("limit.sides", most=limits.SIDES)
    return sides


class _Parser:
    """Reads a formula from left to right, with a method for each rule of the grammar."""

    def __init__(self, text: str) -> None:
        self._typed, self._text = text, text.translate(_SIGNS)
        self._place = self._operand_start = self._depth = 0

    def whole(self) -> Formula:
        formula = self._formula()
        self._expect(r"\Z")
        return formula

    def _take(self, pattern: str) -> re.Match[str] | None:
        """Pass over any spaces and a pattern, if that comes next."""
        found = re.compile(rf"\s*(?:{pattern})", re.I).match(self._text, self._place)
        self._place = found.end() if found else self._place
        return found

    def _expect(self, pattern: str) -> re.Match[str]:
        if not (found := self._take(pattern)):
            raise self._mistake()
        return found

    def _mistake(self) -> Refused:
        """Return the refusal that quotes the operand at which the reading stopped."""
        if any(self._text.count(one) != self._text.count(two) for one, two in ("()", "[]", "{}")):
            return BadUsage("usage.formula", "bracket", text=self._typed)
        rest = re.split(r"[-+*/]", self._text[self._place :])[0]
        part = (self._text[self._operand_start : self._place] + rest).strip() or self._typed
        case = "again" if _OTHER_REPEAT.search(part) else ""
        return BadUsage("usage.formula", case, text=self._typed, part=part)

    def _formula(self) -> Formula:
        operands = [self._operand("+")]
        while not self._take(r"(?:\+\s*)+(?=[,)}]|\Z)") and (found := self._take(r"([-+*/])")):
            before, operand = operands[-1], self._operand(found[1])
            is_bare_minus = operand == Operand(operand.value, "-")
            is_hyphen = is_bare_minus and f"-{operand.value}" in self._typed
            if is_hyphen and isinstance(operand.value, str) and isinstance(before.value, str):
                operands[-1] = before._replace(value=f"{before.value}-{operand.value}")
            else:
                operands.append(operand)
        return tuple(operands)

    def _operand(self, operator: str) -> Operand:
        sign = -1 if self._expect(r"[-+\s]*")[0].count("-") % 2 else 1
        start = self._operand_start = self._place
        value = self._value()
        found = self._take(r"\[([^\[\]]*)\]")
        label = " ".join(self._typed[found.start(1) : found.end(1)].split()) if found else ""
        self._operand_start = start
        return Operand(value, operator, sign, label)

    def _value(self) -> int | str | DiceTerm | Bracket:
        if found := self._take(r"(max|min)\s*\("):
            return Bracket(self._list(r"\)"), highest=found[1].lower() == "max")
        if self._take(r"\{"):
            return self._group(self._list(r"\}"))
        if self._take(r"\("):
            inner = self._inner()
            return (
                self._dice(without_dice(inner, self._typed))
                if self._take_d()
                else Bracket((inner,))
            )
        if found := self._take(r"([0-9]+)"):
            number = read_number(found[1])
            if not self._take_d():
                return number
            limits.require_within("dice", number, limits.DICE)
            return self._dice((Operand(number),))
        found = _SCORE.match(self._text, self._place)
        if found and not _LIKE_DICE.search(self._text[found.start(1) : found.end() + 1]):
            self._place = found.end()
            return found[1].strip()
        if not self._take_d():
            raise self._mistake()
        return self._dice((Operand(1),))

    def _take_d(self) -> bool:
        return bool(self._take(r"d(?=[0-9%f(])"))

    def _list(self, closing: str) -> tuple[Formula, ...]:
        self._depth += 1
        limits.require_within("brackets", self._depth, limits.BRACKETS)
        items = [self._formula()]
        while self._take(","):
            items.append(self._formula())
        self._expect(closing)
        self._depth -= 1
        return tuple(items)

    def _inner(self) -> Formula:
        start = self._operand_start
        inner, *others = self._list(r"\)")
        self._operand_start = start
        if others:
            raise self._mistake()
        return inner

    def _way(self, ways: str) -> dict[str, object]:
        if not (found := self._take(rf"({ways})([0-9]*)")):
            return {}
        way = found[1].lower()
        return {
            "way": {"k": "kh", "cs>=": "t"}.get(way, way),
            "number": read_number(found[2] or "1"),
        }

    def _group(self, items: tuple[Formula, ...]) -> Bracket:
        way = self._way(_KEEP)
        if way and not items[1:]:  # Roll20 would choose among its dice, and Foundry would not
            raise BadUsage("usage.formula", "group", text=self._typed)
        return Bracket(items, *Reading.model_validate({"sides": 0, **way}).keeping(len(items)))

    def _dice(self, size: Formula) -> DiceTerm:
        die = self._expect(r"([0-9]+|[%f(])")[1].lower()
        computed = without_dice(self._inner(), self._typed) if die == "(" else ()
        named = {"%": 100, "f": FATE, "(": limits.SIDES}
        sides = named.get(die) or checked_sides(read_number(die))
        reroll, explodes = self._take(r"r([0-9]+)"), bool(self._take("!"))
        face = read_number(reroll[1]) if reroll else 0
        if (reroll and not 1 <= face <= sides) or (explodes and sides == FATE):
            raise self._mistake()
        reading = {"sides": sides, "reroll": face, "explodes": explodes, **self._way(_WAY)}
        return DiceTerm(size, Reading.model_validate(reading), computed)
