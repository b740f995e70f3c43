"""Evaluates a dice formula such as `2d6+Force` for a character: looks up the scores, then rolls."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.engine.draft import Draft, Handful
from ledger.games.common.formulas import Addend, DiceTerm, Formula, Reading
from ledger.games.common.scores import rule_term, typed_term
from ledger.model.events import Confidential, Event, Term
from ledger.model.names import plain
from ledger.model.state import Subject


class DiceRead(Event):
    """The event that gives the value of one group of dice in a formula, such as `4d6kh3`."""

    topic = "dice-read.v1"

    subject: int
    reading: Reading
    faces: tuple[int, ...]
    value: int


class DiceCounted(Confidential):
    """The event that gives the scores that decided how many dice to roll."""

    topic = "dice-counted.v1"

    terms: tuple[Term, ...]
    count: int


class Filled(NamedTuple):
    """A group of dice from a formula, ready to roll: the character's scores that give their number
    have been looked up.
    """

    size: list[Term]
    reading: Reading

    @property
    def dice(self) -> int:
        """The number of dice to roll."""
        return max(0, sum(term.value for term in self.size))


def filled(
    draft: Draft, who: Subject, formula: Formula, defined: bool = False
) -> list[Term | Filled]:
    """Return a dice formula's parts with each score's name replaced by the character's value.

    A missing score counts 0 in a formula that was `defined` for everyone, and is refused in a typed
    one.
    """
    parts: list[Term | Filled] = []
    for term in formula:
        if isinstance(term, DiceTerm):
            parts.append(Filled(terms_of(draft, who, term.size, defined), term.reading))
        else:
            parts += terms_of(draft, who, [term], defined)
    return parts


def terms_of(draft: Draft, who: Subject, addends: Sequence[Addend], defined: bool) -> list[Term]:
    """Return the value that each number, score or pool in a sum has for a character."""
    terms = []
    for sign, value in (each for addend in addends for each in _apart(who, addend)):
        if isinstance(value, int):
            term = Term(origin="number", value=value)
        else:
            term = _named(draft, who, value, defined)
        terms.append(term.model_copy(update={"value": sign * term.value}))
    return terms


def roll_formulas(
    draft: Draft, rolls: Sequence[tuple[Subject, Sequence[Term | Filled]]], rule: str
) -> list[int]:
    """Roll a formula for each character, and return the totals. They share `--dice`, in order."""
    handfuls = [
        Handful(who, part.dice, part.reading.sides, rule)
        for who, parts in rolls
        for part in parts
        if isinstance(part, Filled)
    ]
    faces = iter(draft.throw(handfuls))
    return [
        draft.add_up(
            who,
            [p if isinstance(p, Term) else _read(draft, who, p, next(faces)) for p in parts],
            rule,
        )
        for who, parts in rolls
    ]


def _read(draft: Draft, who: Subject, part: Filled, faces: Sequence[int]) -> Term:
    if any(term.origin != "number" for term in part.size):
        draft.emit(DiceCounted(subject=who.id, terms=tuple(part.size), count=part.dice))
    value = part.reading.value(faces)
    draft.emit(DiceRead(subject=who.id, reading=part.reading, faces=tuple(faces), value=value))
    return Term(origin="dice", name=part.reading.spelt(len(faces)), value=value)


def _named(draft: Draft, who: Subject, name: str, defined: bool) -> Term:
    """Return the term for the pool or the score of this name.

    A pool comes before a score of its name, which is only its maximum.
    """
    pools = {plain(pool.name): pool for pool in draft.own_pools()}
    if plain(name) not in pools:
        term = rule_term(who, name.removesuffix("?")) if defined else typed_term(who, name)
        if plain(name := term.name) not in pools:
            return term
    pool = pools[plain(name)]
    draft.named.add(pool.id)
    return Term(origin="pool", name=pool.name, value=who.pool(pool.name))


def _apart(who: Subject, addend: Addend) -> Iterator[Addend]:
    """Split a hyphenated name into a subtraction, if the sheet shows that it is one.

    `Sang-froid` is one score, and `Force-Peur` a difference.
    """
    pieces = str(addend.value).split("-")
    known = [plain(name) for name in who.named("score")]
    for size in range(len(pieces), 0, -1):
        head, tail = "-".join(pieces[:size]), "-".join(pieces[size:])
        if not tail and any(name.startswith(plain(head)) for name in known):
            break
        if tail and (plain(head) in known or plain(tail) in known):
            yield from (*_apart(who, Addend(addend.sign, head)), *_apart(who, Addend(-1, tail)))
            return
    yield addend
