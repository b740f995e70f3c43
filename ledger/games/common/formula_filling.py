"""Looks up the names in a parsed formula on a character's sheet, and applies precedence."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ledger.engine.draft import Draft
from ledger.games.common.formula_parts import Filled, Operation, Part, total_of
from ledger.games.common.formulas import Bracket, DiceTerm, Formula, Operand, checked_sides
from ledger.games.common.scores import rule_term, typed_term
from ledger.model.events import Term
from ledger.model.names import plain
from ledger.model.state import Subject


class Filler(NamedTuple):
    """Turns formulas into parts, for one character.

    A missing score counts 0 in a formula that was `defined` for everyone, and is refused in a typed
    one. The `given` terms hide any score or pool of their name.
    """

    draft: Draft
    who: Subject
    defined: bool = False
    given: Sequence[Term] = ()

    def parts(self, formula: Formula) -> tuple[Part, ...]:
        """Return the parts that a formula adds up."""
        products: list[list[Operand]] = []
        for operand in chain.from_iterable(map(self._apart, formula)):
            if operand.operator in "+-":
                products.append([])
            products[-1].append(operand)
        return tuple(map(self._product, products))

    def _product(self, factors: Sequence[Operand]) -> Part:
        sign = -1 if factors[0].operator == "-" else 1
        if not factors[1:]:
            return self._part(factors[0], sign * factors[0].sign)
        parts = tuple(self._part(factor, factor.sign) for factor in factors)
        divisors = tuple(place for place, factor in enumerate(factors) if factor.operator == "/")
        return Operation(kind="product", parts=parts, divisors=divisors, sign=sign)

    def _part(self, operand: Operand, sign: int) -> Part:
        value, label = operand.value, operand.label
        if isinstance(value, int):
            return Term(origin="number", name=label, value=sign * value)
        if isinstance(value, DiceTerm):
            sides, changes = self.parts(value.sides), {"sign": sign, "label": label}
            if sides:
                changes["sides"] = checked_sides(total_of(sides))
            reading = value.reading.model_copy(update=changes)
            return Filled(size=self.parts(value.size), reading=reading, sides=sides)
        if isinstance(value, Bracket):
            return self._bracket(value).model_copy(update={"sign": sign, "label": label})
        term = self._named(value)
        if label:
            return Operation(kind="sum", parts=(term,), sign=sign, label=label)
        return term.model_copy(update={"value": sign * term.value})

    def _bracket(self, bracket: Bracket) -> Operation:
        items = [self.parts(item) for item in bracket.items]
        if bracket.keep >= len(items):
            return Operation(kind="sum", parts=tuple(part for item in items for part in item))
        return Operation(
            kind="highest" if bracket.highest else "lowest",
            parts=tuple(Operation(kind="sum", parts=i) if i[1:] else i[0] for i in items),
            keep=bracket.keep,
        )

    def _named(self, name: str) -> Term:
        """Return the term for the pool or the score of this name.

        A pool comes before a score of its name, which is only its maximum.
        """
        if given := [term for term in self.given if plain(term.name) == plain(name)]:
            return given[0]
        who, pools = self.who, {plain(pool.name): pool for pool in self.draft.own_pools()}
        if plain(name) not in pools:
            term = rule_term(who, name.removesuffix("?")) if self.defined else typed_term(who, name)
            name = term.name  # in full, if only its start was typed
            if plain(name) not in pools:
                return term
        pool = pools[plain(name)]
        self.draft.named.add(pool.id)
        return Term(origin="pool", name=pool.name, value=who.pool(pool.name))

    def _apart(self, operand: Operand) -> Iterator[Operand]:
        """Split a hyphenated name into a subtraction, if the sheet shows that it is one.

        `Sang-froid` is one score, and `Force-Peur` a difference.
        """
        if not isinstance(operand.value, str) or "-" not in operand.value:
            yield operand
            return
        pieces = operand.value.split("-")
        known = [plain(name) for name in (*self.who.named("score"), *(t.name for t in self.given))]
        for size in range(len(pieces), 0, -1):
            head, tail = "-".join(pieces[:size]), "-".join(pieces[size:])
            if not tail and any(name.startswith(plain(head)) for name in known):
                break
            if tail and (plain(head) in known or plain(tail) in known):
                yield from self._apart(operand._replace(value=head, label=""))
                yield from self._apart(Operand(tail, "-", label=operand.label))
                return
        yield operand
