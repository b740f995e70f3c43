"""`status`: shows the current scene, each character's balances, and whose action is expected."""

from collections.abc import Iterator, Sequence

from ledger.model.clock import ASIDE, ROUND, SCENE, order_of
from ledger.model.own_pools import TABLE_POOL
from ledger.model.remarks import DISPUTED
from ledger.model.state import State, Subject
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator
from projections.language.spelling import sheet_pair
from projections.reports.asides import aside_notice
from projections.reports.cast import awaited_in, balance_tables, cast_of, character_object, order_in


class Status:
    """The report of the present state of play: scene, round, balances and awaited actions."""

    def __init__(self, narrator: Narrator, name: str | None) -> None:
        self._narrator, self._detailed = narrator, bool(name)
        self.state = narrator.view.state()
        self.cast = [] if name and self.state.table_pool(name) else cast_of(self.state, name)

    def blocks(self) -> Iterator[Block]:
        narrator, state, cast = self._narrator, self.state, self.cast
        words, table, entry = narrator.words, state.table, narrator.view.last
        title = words("page.status.title", title=table.name, session=state.session, entry=entry)
        yield Line(title, "title")
        if scene := table.marked(SCENE):
            yield Line(words("page.status.scene", title=scene))
        if table.has(ASIDE) and not narrator.view.players:
            yield Line(aside_notice(table, narrator), "warning")
        if table.has(ROUND):
            ranks = order_in(state)
            key = "page.status.order" if ranks else "page.status.round"
            yield Line(words(key, round=table.marked(ROUND), order=ranks))
        if not (cast or self._detailed):
            example = words(f"{table.card.system}.first-character")
            yield Line(words("page.status.nobody", example=example))
        for block in balance_tables(cast, state, narrator):
            yield from (Line(), block)
        notes = list(_notes(state, cast if self._detailed else [], narrator))
        if notes:
            yield from (Line(), *notes)

    def data(self) -> Object:
        narrator, state, cast = self._narrator, self.state, self.cast
        return {
            "entry": narrator.view.last,
            "session": state.session,
            "title": state.table.name,
            "round": state.table.marked(ROUND),
            "order": [[state.subjects[key].name for key in rank] for rank in order_of(state.table)],
            "characters": {
                who.name: character_object(who, state, narrator.view.players) for who in cast
            },
            "table": {"pools": {p.name: p.pool(p.name) for p in state.in_play(TABLE_POOL)}},
            "contexts": {c.name: {"score": c.number("score")} for c in state.in_play("context")},
            "waiting": awaited_in(state, narrator),
        }


def _notes(state: State, detailed: Sequence[Subject], narrator: Narrator) -> Iterator[Line]:
    words = narrator.words
    for who in detailed:
        if pairs := [sheet_pair(*pair, who.card.system, words) for pair in who.sheet.items()]:
            yield Line(words("page.status.sheet", values=pairs))
    if contexts := [f"{c.name} {c.number('score')}" for c in state.in_play("context")]:
        yield Line(words("page.status.contexts", contexts=contexts))
    for awaited in awaited_in(state, narrator):
        yield Line(words("page.status.awaited", what=awaited), "warning")
    if open_ := sorted(map(int, state.table.marked_about(DISPUTED))):
        yield Line(words("page.status.disputes", entries=open_, count=len(open_)), "warning")
