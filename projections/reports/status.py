"""The GM's screen."""

from collections.abc import Iterator, Sequence

from ledger.engine.registry import game_named
from ledger.games.common.spans import ROUND, SCENE, order_of
from ledger.model.remarks import DISPUTED
from ledger.model.state import State, Subject
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator
from projections.language.spelling import sheet_pair
from projections.reports.cast import awaited_in, balance_tables, cast_of, order_in


def status_page(state: State, entry: int, name: str | None, narrator: Narrator) -> Iterator[Block]:
    words, table, cast = narrator.words, state.table, cast_of(state, name)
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
    for block in balance_tables(cast, narrator):
        yield from (Line(), block)
    notes = list(_notes(state, cast if name else [], narrator))
    if notes:
        yield from (Line(), *notes)


def _notes(state: State, detailed: Sequence[Subject], narrator: Narrator) -> Iterator[Line]:
    words = narrator.words
    for who in detailed:
        if pairs := [sheet_pair(*pair, who.card.system, words) for pair in who.sheet.items()]:
            yield Line(words("page.status.sheet", values=pairs))
    if contexts := [f"{c.name} {c.number('score')}" for c in state.in_play("context")]:
        yield Line(words("page.status.contexts", contexts=contexts))
    for awaited in awaited_in(state, narrator):
        yield Line(words("page.status.awaited", what=awaited), "warning")
    marks = state.table.marks
    if open_ := sorted(
        int(key.removeprefix(DISPUTED)) for key in marks if key.startswith(DISPUTED)
    ):
        yield Line(words("page.status.disputes", entries=open_, count=len(open_)), "warning")


def status_object(state: State, entry: int, cast: list[Subject], narrator: Narrator) -> Object:
    return {
        "entry": entry,
        "session": state.session,
        "title": state.table.name,
        "round": state.table.marks.get(ROUND),
        "order": [[state.subjects[key].name for key in rank] for rank in order_of(state.table)],
        "characters": {who.name: _character_object(who, narrator.view.players) for who in cast},
        "contexts": {c.name: {"score": c.number("score")} for c in state.in_play("context")},
        "waiting": awaited_in(state, narrator),
    }


def _character_object(who: Subject, players: bool) -> Object:
    pools = () if players and who.card.npc else game_named(who.card.system).pools
    return {
        "system": who.card.system,
        "npc": who.card.npc,
        "pools": {pool: who.pool(pool) for pool in pools},
        "statuses": sorted(who.statuses),
        "sheet": {key.removeprefix("score:"): value for key, value in sorted(who.sheet.items())},
    }
