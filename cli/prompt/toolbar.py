"""The bar under the prompt: where play stands, what is awaited, and the pools of those in play."""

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
"""So many of the characters last named are shown even before the PCs."""


def heading(state: State, narrator: Narrator, width: int, task: str = "") -> tuple[str, str]:
    """What is awaited, and then the clock in whatever room is left."""
    words, table = narrator.words, state.table
    aside = [words("story.aside.short")] * table.has(ASIDE)
    awaited = _cut(" · ".join([*aside, *awaited_in(state, narrator)]), width)
    clock = [
        task,
        words("prompt.bar.round", number=table.count(ROUND)) if table.has(ROUND) else "",
        order_in(state),
        words("prompt.bar.session", number=state.session) if state.session else "",
        table.marked(SCENE) or table.name,
    ]
    text = _GAP * bool(awaited) + " · ".join(filter(None, clock))
    room = width - get_cwidth(awaited)
    return awaited, _cut(text, room) if room > len(_GAP) * 3 else ""


def pool_rows(
    state: State, narrator: Narrator, active: Sequence[int], width: int, height: int
) -> list[str]:
    """As many characters as fit. They keep their order, so that the eye finds each again."""
    cast = _by_interest(state, active)
    cells: dict[tuple[bool, int], str] = {}
    rows: list[str] = []
    for count, who in enumerate(cast, 1):
        cells[who.card.npc, who.id] = _cell(who, state, narrator, width)
        more = [narrator.words("prompt.bar.more", count=len(cast) - count)] * (count < len(cast))
        tried = list(_packed([*(cells[key] for key in sorted(cells)), *more], width))
        if len(tried) > height:
            return rows or tried[:height]
        rows = tried
    return rows


def _by_interest(state: State, active: Sequence[int]) -> list[Subject]:
    present = {who.id: who for who in state.in_play("character") if is_present(who)}
    lately = [key for key in active if key in present]
    first = [*lately[:_IN_THE_ACTION], *(key for key in present if not present[key].card.npc)]
    return [present[key] for key in dict.fromkeys([*first, *lately, *reversed(present)])]


def _cell(who: Subject, state: State, narrator: Narrator, width: int) -> str:
    """The pools' names are shortened before a status is cut off."""
    pools = shown_pools(who.card.system, [who], state)
    said = ", ".join(conditions(who, narrator))

    def spelt(letters: int | None) -> str:
        labels = {pool: f"{narrator.pool(who.id, pool)[:letters]} " for pool in pools}
        gauges = [
            labels[pool] * (len(pools) > 1) + gauge(who, pool, state, narrator) for pool in pools
        ]
        return " ".join([who.name, *gauges, *([f"({said})"] if said else [])])

    whole = spelt(None)
    return whole if get_cwidth(whole) <= width else spelt(_SHORT_LABEL)


def _packed(cells: Sequence[str], width: int) -> Iterator[str]:
    row = ""
    for cell in (_cut(cell, width) for cell in cells):
        if row and get_cwidth(row + _GAP + cell) > width:
            yield row
            row = ""
        row += _GAP * bool(row) + cell
    yield row


def _cut(text: str, width: int) -> str:
    text = inert(text)
    if get_cwidth(text) <= width:
        return text
    text = text[:width]
    while text and get_cwidth(text) >= width:
        text = text[:-1]
    return f"{text}…"
