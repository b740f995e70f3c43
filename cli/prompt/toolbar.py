"""Lays out the status bar under the prompt: the session, the round, whose turn, and the pools."""

from collections.abc import Iterator, Sequence

from prompt_toolkit.utils import get_cwidth

from ledger.model.clock import ASIDE, ROUND, SCENE, is_present
from ledger.model.state import State, Subject
from projections.language.narrator import Narrator
from projections.language.safe_text import inert
from projections.reports.cast import awaited_in, conditions, gauge, order_in, shown_pools

_GAP = " │ "
_SHORT_LABEL = 3
_IN_THE_ACTION = 3
"""How many of the characters last named get a place ahead of the PCs."""


def heading(state: State, narrator: Narrator, width: int, task: str = "") -> tuple[str, str]:
    """Return the status bar's first row as two texts, cut to fit `width`.

    The first is the action that the rules expect next. The second has the round, session and scene.
    """
    words, table = narrator.words, state.table
    aside = [words("story.aside.short")] if table.has(ASIDE) else []
    awaited = _cut(" · ".join([*aside, *awaited_in(state, narrator)]), width)
    clock = [
        task,
        words("prompt.bar.round", number=table.count(ROUND)) if table.has(ROUND) else "",
        order_in(state),
        words("prompt.bar.session", number=state.session) if state.session else "",
        table.marked(SCENE) or table.name,
    ]
    text = (_GAP if awaited else "") + " · ".join(filter(None, clock))
    room = width - get_cwidth(awaited)
    return awaited, _cut(text, room) if room > len(_GAP) * 3 else ""


def pool_rows(
    state: State, narrator: Narrator, active: Sequence[int], width: int, height: int
) -> list[str]:
    """Return the rows that show the pools of as many characters as fit.

    They keep their order, so that each is easy to find again.
    """
    cast = _by_interest(state, active)
    cells: dict[tuple[bool, int], str] = {}
    rows: list[str] = []
    for count, who in enumerate(cast, 1):
        cells[who.card.npc, who.id] = _cell(who, state, narrator, width)
        left_out = len(cast) - count
        more = [narrator.words("prompt.bar.more", count=left_out)] if left_out else []
        tried = list(_packed([*(cells[key] for key in sorted(cells)), *more], width))
        if len(tried) > height:
            return rows or tried[:height]
        rows = tried
    return rows


def _by_interest(state: State, active: Sequence[int]) -> list[Subject]:
    """Return the characters present and the table's pools, the most worth showing first."""
    present = {who.id: who for who in state.in_play("character") if is_present(who)}
    present |= {pool.id: pool for pool in state.in_play("table-pool")}
    lately = [key for key in active if key in present]
    first = [*lately[:_IN_THE_ACTION], *(key for key in present if not present[key].card.npc)]
    return [present[key] for key in dict.fromkeys([*first, *lately, *reversed(present)])]


def _cell(who: Subject, state: State, narrator: Narrator, width: int) -> str:
    """Return one character's pools and statuses. Pool names are shortened to make it fit."""
    pools = shown_pools(who.card.system, [who], state)
    said = ", ".join(conditions(who, narrator))

    def spelt(letters: int | None) -> str:
        gauges = []
        for pool in pools:
            label = f"{narrator.pool(who.id, pool)[:letters]} " if len(pools) > 1 else ""
            gauges.append(label + gauge(who, pool, state, narrator))
        return " ".join([who.name, *gauges, *([f"({said})"] if said else [])])

    whole = spelt(None)
    return whole if get_cwidth(whole) <= width else spelt(_SHORT_LABEL)


def _packed(cells: Sequence[str], width: int) -> Iterator[str]:
    row = ""
    for cell in (_cut(cell, width) for cell in cells):
        if row and get_cwidth(row + _GAP + cell) > width:
            yield row
            row = ""
        row += _GAP + cell if row else cell
    yield row


def _cut(text: str, width: int) -> str:
    text = inert(text)
    if get_cwidth(text) <= width:
        return text
    text = text[:width]
    while text and get_cwidth(text) >= width:
        text = text[:-1]
    return f"{text}…"
