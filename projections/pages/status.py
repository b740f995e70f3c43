"""The GM's screen."""

from collections.abc import Iterator, Sequence

from ledger.margins import DISPUTED
from ledger.rules.table.spans import ROUND, SCENE
from ledger.state import State, Subject
from projections.blocks import Block, Line
from projections.cast import awaited_in, balance_tables, cast_of, order_in
from projections.sheets import sheet_pair
from projections.voice import Voice


def status_page(state: State, entry: int, name: str | None, voice: Voice) -> Iterator[Block]:
    words, table, cast = voice.words, state.table, cast_of(state, name)
    yield Line(
        words("page.status.title", title=table.name, session=state.session, entry=entry), "title"
    )
    if scene := table.marks.get(SCENE):
        yield Line(words("page.status.scene", title=scene))
    if ROUND in table.marks:
        ranks = order_in(state)
        key = "page.status.order" if ranks else "page.status.round"
        yield Line(words(key, round=table.marks[ROUND], order=ranks))
    if not cast:
        yield Line(
            words("page.status.nobody", example=words(f"{table.card.system}.first-character"))
        )
    for block in balance_tables(cast, voice):
        yield from (Line(), block)
    notes = list(_notes(state, cast if name else [], voice))
    if notes:
        yield from (Line(), *notes)


def _notes(state: State, detailed: Sequence[Subject], voice: Voice) -> Iterator[Line]:
    words = voice.words
    for who in detailed:
        if pairs := [sheet_pair(*pair, who.card.system, words) for pair in who.sheet.items()]:
            yield Line(words("page.status.sheet", values=pairs))
    if contexts := [f"{c.name} {c.number('score')}" for c in state.in_play("context")]:
        yield Line(words("page.status.contexts", contexts=contexts))
    for awaited in awaited_in(state, voice):
        yield Line(words("page.status.awaited", what=awaited), "warning")
    marks = state.table.marks
    if open_ := sorted(
        int(key.removeprefix(DISPUTED)) for key in marks if key.startswith(DISPUTED)
    ):
        yield Line(words("page.status.disputes", entries=open_, count=len(open_)), "warning")
