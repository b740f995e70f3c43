"""Builds the charts of a PC's pools as data. A position along one is from 0 to 1."""

from collections.abc import Sequence
from itertools import groupby

from ledger.model.own_pools import is_table_pool
from ledger.model.state import Subject
from projections.exports.pdf.careers import Careers
from projections.language.blocks import Object
from projections.language.narrator import Narrator
from projections.reports.cast import gauge, maximum, pools_held, shown_pools

_COLUMNS = 200
"""How many positions a chart tells apart. More would not show in print."""


def charts_data(holders: Sequence[Subject], careers: Careers, narrator: Narrator) -> Object:
    """Return a line for each pool that moved, the other balances, and what to mark on the axis.

    `holders` is one PC, or the pools of the table.
    """
    state, steps = careers.closing, careers.steps + 1
    lines: list[Object] = []
    steady: list[tuple[str, str]] = []
    held = (
        (who, pool)
        for who in holders
        for pool in dict.fromkeys([*pools_held(who, state), *careers.of[who.id].balances])
    )
    for who, pool in held:
        label = pool if is_table_pool(who.card) else narrator.pool(who.id, pool)
        closing = gauge(who, pool, state, narrator)
        points = [*careers.of[who.id].balances.get(pool, ()), (steps, who.pool(pool))]
        if len(values := {value for _, value in points}) > 1:
            values |= {0, maximum(who, pool, state) or 0}
            scale = {"low": min(values), "high": max(values)}
            lines.append(
                {"label": label, "closing": closing, "points": _thinned(points, steps)} | scale
            )
        elif pool in shown_pools(who.card.system, [who], state):
            steady.append((label, closing))
    sessions = [(step / steps, number) for step, number in careers.sessions if number]
    setbacks = (setback for who in holders for setback in careers.of[who.id].setbacks)
    periods = [(s.began.step, s.ended.step if s.ended else steps) for s in setbacks]
    return {
        "title": narrator.words(
            f"book.character.pools{'-by-session' if sessions and lines else ''}"
        ),
        "lines": lines,
        "steady": steady,
        "sessions": sessions,
        "shaded": [(start / steps, stop / steps) for start, stop in periods],
    }


def _thinned(points: list[tuple[int, int]], steps: int) -> list[tuple[float, int]]:
    """Keep the lowest, the highest and the last balance of each column."""
    kept: list[tuple[float, int]] = []
    for column, group in groupby(points, lambda point: point[0] * _COLUMNS // steps):
        values = [value for _, value in group]
        extremes = sorted({min(values), max(values)} - {values[-1]}, key=values.index)
        kept += [(column / _COLUMNS, value) for value in (*extremes, values[-1])]
    return kept
