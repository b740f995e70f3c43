"""Works out the exact chance that a roll had of meeting its target, and of each of its bands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb

from ledger.engine.entry import Entry
from ledger.games.common.formula_parts import Filled, Operation, Part, groups_of
from ledger.games.common.formula_rolls import DiceRead, Worked
from ledger.games.free.bands import OPEN_END, Band, Natural, band_of, natural_of
from ledger.games.free.rolls import Attempted, BandsRead, Judged, TargetSet
from ledger.model import limits
from ledger.model.events import Term
from projections.games.free.spreads import NoOdds, Outcomes, Spreader
from projections.language.teller import Odds

_NEGLIGIBLE = Fraction(1, 10**18)
"""Odds leave out the limit on a roll's dice, so they are given only if it is less likely."""

_Chances = Counter[tuple[bool | None, str | None]]
"""The number of ways to each verdict and band."""


def odds_of_roll(roll: Entry) -> Odds | None:
    """Return the odds of a roll, from its events up to its verdict.

    There are none if it has nothing to meet, or if the reader may not see what they depend on.
    """
    attempt, judged = roll.all(Attempted)[0], roll.all(Judged)[0]
    target = next(iter(roll.all(TargetSet)), None)
    bands = next((read.bands for read in roll.all(BandsRead)), attempt.bands)
    labels = [*(band.label for band in bands), *(each.label for each in attempt.naturals)]
    if any(band.formulas for band in bands):
        bands, labels = (), []
    parts, constant = _parts_of(roll, judged.total)
    if not parts or not (target or labels):
        return None
    try:
        chances = _chances(parts, constant, target, bands, attempt.naturals)
    except NoOdds as none:
        return Odds(None, judged.subject, none.why)
    by_band, success = dict.fromkeys(labels, Fraction()), Fraction()
    for (succeeds, label), ways in chances.items():
        chance = Fraction(ways, chances.total())
        success += chance if succeeds else 0
        if label is not None and labels:
            by_band[label] += chance
    # A natural may overrule the total, so meeting the target is then not called a success.
    goal = "" if not target else "target" if attempt.naturals else "success"
    succeeded = bool(judged.success)
    return Odds(success if target else None, judged.subject, goal, by_band or None, succeeded)


def _parts_of(roll: Entry, total: int) -> tuple[tuple[Part, ...], int]:
    """Return a roll's parts that have dice, and the rest of its total, which needs no sheet."""
    parts, waiting = list[Part](), 0
    for event in roll.events:
        if isinstance(event, DiceRead) and event.nested:
            waiting += 1
        elif isinstance(event, DiceRead):
            size = Term(origin="number", value=len(event.runs()))
            parts.append(Filled(size=(size,), reading=event.reading))
            total -= event.value
        elif isinstance(event, Worked) and groups_of([event.operation]):
            parts.append(event.operation)
            total, waiting = total - event.value, 0
    return () if waiting else tuple(parts), total


def _chances(
    parts: tuple[Part, ...],
    constant: int,
    target: TargetSet | None,
    bands: Sequence[Band],
    naturals: tuple[Natural, ...],
) -> _Chances:
    """Follow exploding dice ever further, until no outcome's verdict or band is in doubt."""
    # An edge is the lowest total that has another result than the total below it.
    edges = {edge for band in bands for edge in (band.ends[0], band.ends[1] + 1)}
    edges = {edge for edge in edges if abs(edge) < OPEN_END}
    if target:
        edges.add(target.value + 1 if target.under else target.value)
    for depth, is_final in _depths(groups_of(parts)):
        outcomes, chances = _outcomes(parts, naturals, depth, is_final), _Chances()
        if isinstance(outcomes, str):
            raise NoOdds(outcomes)
        for (low, high, kept, shown), ways in outcomes.items():
            low, high = low + constant, high + constant
            if kept is None or (low < high and any(low < edge <= high for edge in edges)):
                break
            total = min(max(0, low), high)  # any will do, but for an endless bound
            label = natural_of(kept, shown, naturals) or band_of(total, bands)
            chances[target.is_met_by(total) if target else None, label] += ways
        else:
            return chances
    raise NoOdds("undefined")


def _depths(groups: Sequence[Filled]) -> Iterator[tuple[int, bool]]:
    """Yield how many explosions to follow at each try, and whether the roll has room for more."""
    room = limits.DICE - sum(group.dice * (2 if group.reading.reroll else 1) for group in groups)
    sides = min((g.reading.sides for g in groups if g.reading.explodes and g.dice), default=0)
    if room < 0 or (sides and Fraction(comb(limits.DICE, room), sides**room) > _NEGLIGIBLE):
        return
    for depth in (0, 1, 2, 4, 8, 16, 32, 64) if sides else ():
        if depth < room:
            yield depth, False
    yield room if sides else 0, True


@lru_cache(maxsize=256)
def _outcomes(
    parts: tuple[Part, ...], naturals: tuple[Natural, ...], depth: int, is_final: bool
) -> Outcomes | str:
    """Return the distribution of a sum of parts, or the reason why there is none."""
    try:
        return Spreader(naturals, depth, is_final).of(Operation(kind="sum", parts=parts))
    except NoOdds as none:
        return none.why
