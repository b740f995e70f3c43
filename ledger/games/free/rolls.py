"""The `roll` command of the free game, which rolls a dice formula or a move (a named roll)."""

import re
from collections.abc import Sequence
from typing import Annotated

from ledger.engine.command import CharacterCommand, TypedDice
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option, ValueType
from ledger.engine.past import Scope
from ledger.engine.values import NUMBER, read_name
from ledger.games.common.formula_rolls import filled, roll_formulas, terms_of
from ledger.games.common.formulas import Formula, has_dice, parse_formula, parse_sum
from ledger.games.common.own_pools import settle
from ledger.games.common.scores import modifier, score_key
from ledger.games.free.bands import Band
from ledger.games.free.moves import Move, Targeted, is_a_move, move_named
from ledger.model import limits
from ledger.model.events import Confidential, Event, Naming, Outcome, Term
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject


class Attempted(Event):
    """The event that a character rolled a dice formula or a move (a named roll)."""

    topic = "free.attempted.v1"

    subject: int
    move: str = ""
    bands: tuple[Band, ...] = ()


class TargetSet(Event):
    """The event that gives a roll's target number.

    The roll succeeds at `value` or more; or, if `under`, at `value` or less.
    """

    topic = "free.target-set.v1"

    subject: int
    value: int
    under: bool = False

    def is_met_by(self, total: int) -> bool:
        """Return whether a total succeeds against this target."""
        return total <= self.value if self.under else total >= self.value


class TargetRead(TargetSet, Confidential):
    """The event that gives a target number that was read from the sheet or from a balance."""

    topic = "free.target-read.v1"

    terms: tuple[Term, ...]


class Judged(Event):
    """The event that gives a roll's total, and if they apply, whether it succeeded and the label of
    its range of results.
    """

    topic = "free.judged.v1"

    subject: int
    total: int
    success: bool | None = None
    band: str | None = None

    def outcome(self, name: Naming) -> Outcome:
        return {"total": self.total, "success": self.success, "band": self.band}


def _read_part(text: str, _: Scope) -> str:
    """Read a name, or a part of a formula, which may be longer than a name."""
    return read_name(text, "formula", limits.FORMULA_LENGTH)


class Roll(CharacterCommand, Targeted):
    """The command that rolls a dice formula, or a move (a named roll), for a character."""

    topic = "command.free.roll.v1"
    french = "jet, lancer"

    what: Annotated[str, Argument(ValueType("roll", _read_part))]
    """A formula, or the name of a move."""
    terms: Annotated[tuple[str, ...], Argument(ValueType("score", _read_part), many=True)] = ()
    mod: Annotated[int, Option(NUMBER)] = 0
    dice: TypedDice = None

    def decide_for(self, draft: Draft, who: Subject) -> None:
        move, typed = self._meant(draft, who)
        parts = filled(draft, who, parse_formula(move.formula), defined=True) if move.name else []
        parts += [*filled(draft, who, typed), *modifier(self.mod)]
        draft.emit(Attempted(subject=who.id, move=move.name, bands=move.bands))
        target = self._target(draft, who, move)  # from the balances before the cost
        for pool, cost in move.costs.items():
            draft.spend(who, pool, cost, "free.cost")

        [total] = roll_formulas(draft, [(who, parts)], "free.roll")
        success = target.is_met_by(total) if target else None
        band = next((band.label for band in move.bands if band.holds(total)), None)
        draft.emit(Judged(subject=who.id, total=total, success=success, band=band))
        _follow(draft, who, move, band, success)
        settle(draft, who)

    def _meant(self, draft: Draft, who: Subject) -> tuple[Move, Formula]:
        """Return the move that the line names, or an empty one, and the formula that it adds."""
        is_move = is_a_move(draft, self.what)
        if not is_move and _may_be_dice([self.what, *self.terms]):
            formula = parse_formula(_sum_of([self.what, *self.terms], numbers=0))
            if has_dice(formula):
                return Move(), formula
        name, plus, more = (self.what, "", "") if is_move else self.what.partition("+")
        if score_key(who, name) and not is_a_move(draft, name):
            raise Refused("name.unknown", "score-alone", name=name)
        added = _sum_of(["0", *([plus + more] if plus else []), *self.terms], numbers=1)
        return Move.of(move_named(draft, name)), parse_formula(added)[1:]

    def _target(self, draft: Draft, who: Subject, move: Move) -> TargetSet | None:
        vs, under = (self.vs, self.under) if self.vs or self.under else (move.vs, move.under)
        if not (vs or under):
            return None
        terms = terms_of(draft, who, parse_sum(vs or under), defined=not (self.vs or self.under))
        value = sum(term.value for term in terms)
        target = TargetSet(subject=who.id, value=value, under=bool(under))
        if any(term.name for term in terms):
            target = TargetRead(**dict(target), terms=tuple(terms))
        draft.emit(target)
        return target


def _may_be_dice(words: Sequence[str]) -> bool:
    """Return whether some words may be a formula, and not a move's name or a mistyped one."""
    first, *others = words
    is_a_name = re.fullmatch(r"(?![dD](?:[0-9%]|[fF]\b))[^\W\d][^-+]*", first)
    return not is_a_name or bool(others and others[0][0] in "+-−" and not others[0][1:].isdecimal())


def _sum_of(words: Sequence[str], numbers: int) -> str:
    """Join words into one sum.

    Refuse more than so many `numbers` with no sign, which are more likely faces that lack `--dice`.
    """
    text = words[0]
    for word in words[1:]:
        has_sign = text[-1] in "+-−–" or word[0] in "+-−–"
        numbers -= not has_sign and word[0].isdecimal() and "d" not in word.lower()
        if numbers < 0:
            raise BadUsage("usage.extra", "number", text=word)
        text += word if has_sign else f"+{word}"
    return text


def _follow(draft: Draft, who: Subject, move: Move, band: str | None, success: bool | None) -> None:
    verdict = {True: "success", False: "failure", None: None}[success]
    is_a_band = any(verdict == each.label for each in move.bands)
    pools = {pool.name: pool for pool in draft.own_pools()}
    for label, pool, change in move.consequences:
        if label == band or (label == verdict and not is_a_band):
            if change < 0:
                draft.lose(who, pool, -change, "free.consequence")
            else:
                draft.gain(who, pool, change, "free.consequence", cap=pools[pool].maximum(who))
