"""Rolls a dice formula such as `2d6+Force` for a character, and records how it was worked out."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise

from ledger.engine.draft import Draft, Handful
from ledger.games.common.dice_readings import Reading, Run
from ledger.games.common.formula_filling import Filler
from ledger.games.common.formula_parts import (
    Filled,
    Operation,
    Part,
    evaluate,
    groups_of,
    leaves_of,
)
from ledger.games.common.formulas import Formula
from ledger.model.events import Confidential, Event, Term
from ledger.model.state import Subject


class DiceRead(Event):
    """The event that gives the value of one group of dice in a formula, such as `4d6kh3`."""

    topic = "dice-read.v1"

    subject: int
    reading: Reading
    faces: tuple[int, ...]
    value: int
    lengths: tuple[int, ...] = ()
    """How many of the faces each die showed, if one was thrown again."""
    nested: bool = False
    """Whether it is inside an operation, and not simply added to the total."""
    dropped: bool = False
    """Whether that operation chose another roll."""

    def runs(self) -> list[Run]:
        """Return the faces of each die."""
        ends = accumulate(self.lengths or [1] * len(self.faces), initial=0)
        return [self.faces[start:end] for start, end in pairwise(ends)]

    def kept(self) -> list[bool]:
        """Return, for each die, whether it is kept in the end."""
        return [is_kept and not self.dropped for is_kept in self.reading.kept(self.runs())]


class DiceCounted(Confidential):
    """The event that gives the scores that decided how many dice to roll."""

    topic = "dice-counted.v1"

    terms: tuple[Term, ...]
    count: int


class DiceSized(Confidential):
    """The event that gives the scores that decided how many sides a die has."""

    topic = "dice-sized.v1"

    terms: tuple[Term, ...]
    sides: int


class Worked(Confidential):
    """The event that gives the value of a bracket or a product in a formula, with its scores."""

    topic = "worked.v1"

    operation: Operation
    value: int

    @property
    def terms(self) -> list[Term]:
        """Its numbers and scores."""
        return [leaf for leaf in leaves_of([self.operation]) if isinstance(leaf, Term)]


def filled(draft: Draft, who: Subject, formula: Formula, defined: bool = False) -> list[Part]:
    """Return a dice formula's parts with each score's name replaced by the character's value.

    A missing score counts 0 in a formula that was `defined` for everyone, and is refused in a typed
    one.
    """
    return list(Filler(draft, who, defined).parts(formula))


def terms_of(draft: Draft, who: Subject, parts: Sequence[Part]) -> tuple[Term, ...]:
    """Work out some parts that have no dice, and return a term for each."""
    return tuple(_term(draft, who, part, iter(())) for part in parts)


def roll_formulas(
    draft: Draft, rolls: Sequence[tuple[Subject, Sequence[Part]]], rule: str, is_last: bool = True
) -> list[int]:
    """Roll a formula for each character, and return the totals. They share `--dice`, in order.

    Unless this `is_last`, the faces that are left go to the next call.
    """
    handfuls = [_handful(who, group, rule) for who, parts in rolls for group in groups_of(parts)]
    thrown = iter(draft.throw_each(handfuls, is_last=is_last))
    return [
        draft.add_up(who, [_term(draft, who, part, thrown) for part in parts], rule)
        for who, parts in rolls
    ]


def _handful(who: Subject, group: Filled, rule: str) -> Handful:
    reading = group.reading
    throws_again = reading.throws_again if reading.may_repeat else None
    return Handful(who, group.dice, reading.sides, rule, throws_again)


def count_dice(draft: Draft, who: Subject, group: Filled) -> None:
    """Record the scores that decided the number and the sides of a group's dice, if any did."""
    if any(not isinstance(part, Term) or part.origin != "number" for part in group.size):
        terms = terms_of(draft, who, group.size)
        draft.emit(DiceCounted(subject=who.id, terms=terms, count=group.dice))
    if group.sides:
        terms = terms_of(draft, who, group.sides)
        draft.emit(DiceSized(subject=who.id, terms=terms, sides=group.reading.sides))


def _term(draft: Draft, who: Subject, part: Part, thrown: Iterator[list[Run]]) -> Term:
    """Record how one part is worked out from its dice, and return its term of the sum."""
    if isinstance(part, Term):
        return part
    groups = [(group, next(thrown)) for group in groups_of([part])]
    values = [group.reading.value(runs) for group, runs in groups]
    result = evaluate(part, iter(values))
    for (group, runs), value, is_kept in zip(groups, values, result.kept, strict=True):
        count_dice(draft, who, group)
        faces = tuple(chain.from_iterable(runs))
        draft.emit(
            DiceRead(
                subject=who.id,
                reading=group.reading,
                faces=faces,
                value=value,
                lengths=tuple(map(len, runs)) if len(faces) > len(runs) else (),
                nested=group is not part,
                dropped=not is_kept,
            )
        )
    if isinstance(part, Filled):
        return Term(origin="dice", name=part.reading.spelt(part.dice), value=result.value)
    draft.emit(Worked(subject=who.id, operation=part, value=result.value))
    return Term(origin="worked", name=result.text, value=result.value)
