"""The `roll` command of the free game, which rolls a dice formula or a move (a named roll)."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Annotated

from ledger.engine.command import CharacterCommand, TypedDice
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option, ValueType
from ledger.engine.past import Scope
from ledger.engine.values import NUMBER, read_name
from ledger.games.common.formula_filling import Filler
from ledger.games.common.formula_parts import Part, groups_of, leaves_of, total_of
from ledger.games.common.formula_rolls import DiceRead, count_dice, filled, roll_formulas, terms_of
from ledger.games.common.formulas import Formula, parse_formula, parse_sum, without_dice
from ledger.games.common.own_balances import settle
from ledger.games.common.scores import modifier
from ledger.games.free.bands import Band, Natural, band_of, in_order, natural_of
from ledger.games.free.consequences import Consequence
from ledger.games.free.moves import Move, Targeted
from ledger.games.free.roll_words import meant
from ledger.model import limits
from ledger.model.events import Confidential, Event, Naming, Outcome, Term
from ledger.model.refusals import BadUsage
from ledger.model.state import Subject


class Attempted(Event):
    """The event that a character rolled a dice formula or a move (a named roll)."""

    topic = "free.attempted.v1"

    subject: int
    move: str = ""
    bands: tuple[Band, ...] = ()
    naturals: tuple[Natural, ...] = ()
    no_dice: bool = False
    """Whether the move had no dice to roll, so that its formula for that case was rolled."""


class Taken(Confidential):
    """The event that gives the terms that a move's `word` stands for in one roll."""

    topic = "free.taken.v1"

    word: str
    terms: tuple[Term, ...]


class BandsRead(Confidential):
    """The event that gives a roll's bands, once the ends that are formulas are worked out."""

    topic = "free.bands-read.v1"

    bands: tuple[Band, ...]
    absent: tuple[Term, ...] = ()
    """The scores that those ends name, and that the sheet lacks."""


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
    natural: bool = False
    """Whether the faces gave the label, and not the total."""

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
        move, typed = meant(draft, who, self.what, self.terms)
        given = self._taken(draft, who, move, typed) if move.takes else []
        filler = Filler(draft, who, defined=True, given=given)
        parts = _parts_of(move, filler)
        if not move.takes:
            parts += [*filled(draft, who, typed), *modifier(self.mod)]
        # From the balances before the cost:
        target, bands = self._target(move, filler), _bands_of(move, filler)
        amounts = {
            c: filler.parts(parse_formula(c.formula)) for c in move.consequences if c.formula
        }
        for pool, cost in move.costs.items():
            draft.spend(who, pool, cost, "free.cost")

        [total] = roll_formulas(draft, [(who, parts)], "free.roll", is_last=not amounts)
        success = target.is_met_by(total) if target else None
        natural = _natural_shown(draft.events)
        band = natural or band_of(total, bands)
        judged = Judged(
            subject=who.id, total=total, success=success, band=band, natural=bool(natural)
        )
        draft.emit(judged)
        _follow(draft, who, move, judged, amounts)
        settle(draft, who)

    def _taken(self, draft: Draft, who: Subject, move: Move, typed: Formula) -> list[Term]:
        """Add up what was given at the roll, and return it as the term that the move names."""
        if not (typed or self.mod):
            raise BadUsage("usage.missing", "taken", move=move.name, word=move.takes)
        parts = filled(draft, who, without_dice(typed, " ".join(self.terms)))
        terms = terms_of(draft, who, [*parts, *modifier(self.mod)])
        draft.emit(Taken(subject=who.id, word=move.takes, terms=terms))
        return [Term(origin="free.taken", name=move.takes, value=total_of(terms))]

    def _target(self, move: Move, filler: Filler) -> TargetSet | None:
        vs, under = (self.vs, self.under) if self.vs or self.under else (move.vs, move.under)
        if not (vs or under):
            return None
        filler = filler._replace(defined=not (self.vs or self.under))
        draft, who = filler.draft, filler.who
        terms = terms_of(draft, who, filler.parts(parse_sum(vs or under)))
        target = TargetSet(subject=who.id, value=total_of(terms), under=bool(under))
        if any(term.name for term in terms):
            target = TargetRead(**dict(target), terms=terms)
        draft.emit(target)
        return target


def _parts_of(move: Move, filler: Filler) -> list[Part]:
    """Record the attempt, and return the parts of the move's formula, or of that for no dice."""
    draft, who = filler.draft, filler.who
    parts = filler.parts(parse_formula(move.formula)) if move.name else ()
    groups = groups_of(parts)
    no_dice = bool(move.no_dice and groups) and not any(group.dice for group in groups)
    naturals = () if no_dice else move.naturals
    draft.emit(
        Attempted(
            subject=who.id, move=move.name, bands=move.bands, naturals=naturals, no_dice=no_dice
        )
    )
    if not no_dice:
        return list(parts)
    for group in groups:
        count_dice(draft, who, group)
    return list(filler.parts(parse_formula(move.no_dice)))


def _bands_of(move: Move, filler: Filler) -> Sequence[Band]:
    """Return a move's bands with each end as a number, and record those if they were formulas."""
    ends = {end: filler.parts(parse_sum(end)) for band in move.bands for end in band.formulas}
    if not ends:
        return move.bands

    def worked(end: int | str | None) -> int | None:
        return total_of(ends[end]) if isinstance(end, str) else end

    bands = in_order(
        Band(low=worked(b.low), high=worked(b.high), label=b.label) for b in move.bands
    )
    leaves = leaves_of([part for parts in ends.values() for part in parts])
    absent = tuple(leaf for leaf in leaves if isinstance(leaf, Term) and leaf.origin == "absent")
    filler.draft.emit(BandsRead(subject=filler.who.id, bands=bands, absent=absent))
    return bands


def _natural_shown(events: Sequence[Event]) -> str | None:
    """Return the label of the natural that a roll's dice show. An extra face is not looked at."""
    naturals = next(event.naturals for event in events if isinstance(event, Attempted))
    kept, shown = list[int](), list[int]()
    for read in (event for event in events if naturals and isinstance(event, DiceRead)):
        faces = [read.reading.standing(run)[0] for run in read.runs()]
        kept += compress(faces, read.kept())
        shown += faces
    return natural_of(kept, shown, naturals)


def _follow(
    draft: Draft,
    who: Subject,
    move: Move,
    judged: Judged,
    amounts: Mapping[Consequence, Sequence[Part]],
) -> None:
    """Apply the consequences of a roll's result. `amounts` has the parts of those with formulas."""
    verdict = {True: "success", False: "failure", None: None}[judged.success]
    labels = (judged.band, None if verdict in move.labels else verdict)
    following = [each for each in move.consequences if each.label in labels]
    rolls = [(who, amounts[each]) for each in following if each.formula]
    totals = iter(roll_formulas(draft, rolls, "free.consequence") if amounts else ())
    pools = {pool.name: pool for pool in draft.own_pools()}
    for each in following:
        amount = abs(each.change) if isinstance(each.change, int) else max(0, next(totals))
        if each.signed.startswith("-"):
            draft.lose(who, each.pool, amount, "free.consequence")
        else:
            cap = pools[each.pool].maximum(who)
            draft.gain(who, each.pool, amount, "free.consequence", cap=cap)
