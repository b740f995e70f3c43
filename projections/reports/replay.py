"""A session as it unfolded, scene by scene, with the balances at each end of a scene."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.clock import Ended, SceneStarted, SessionStarted
from ledger.model.events import PoolMoved
from ledger.model.state import State
from projections.language.blocks import Block, Line
from projections.language.narrator import Narrator
from projections.reports.cast import balance_tables, cast_of
from projections.reports.sessions import session_starts, walk

_SMALL_CAST = 8


class Replay(NamedTuple):
    narrator: Narrator
    session: int

    def blocks(self) -> Iterator[Block]:
        return _blocks(self.session, self.narrator)


def _blocks(session: int, narrator: Narrator) -> Iterator[Block]:
    involved: set[int] | None = None  # who has taken part, while a scene is open
    state, over = State(), False
    for place, (entry, state) in enumerate(walk(narrator.view, session)):
        if not place:
            started = session_starts(narrator.view, session).get(session)
            yield from (Line(session_title(session, started, narrator), "title"), Line())
        scene = scene_started(entry, narrator)
        if involved is not None and (scene or over):
            yield from _balances("closing", state, involved, narrator)
            involved = None
        elif scene and place:
            yield Line()
        if scene:
            yield Line(scene_title(scene, narrator), "heading")
        # Play outside any scene has its balances too, once it moves one.
        if involved is None and (scene or entry.all(PoolMoved)):
            opening = _balances("opening", state, set(), narrator)
            yield from islice(opening, 0 if place or scene else 1, None)  # one gap after the title
            involved = set()
        yield narrator.tell(entry)
        if involved is not None:
            involved.update(key for event in entry.events for key in event.subjects())
        over = Ended(span="scene") in entry.events and not scene
    if involved is not None:
        yield from _balances("closing", state, involved, narrator)


def session_title(session: int, started: SessionStarted | None, narrator: Narrator) -> str:
    parts = [narrator.words("page.replay.session", number=session)]
    if started:
        parts += [started.title, started.date and narrator.words.date(started.date)]
    return " · ".join(filter(None, parts))


def scene_started(entry: Entry, narrator: Narrator) -> SceneStarted | None:
    """As last amended. Not one that an amendment quotes, nor one that was voided."""
    remarks = narrator.view.remarks
    if entry.verb != "scene start" or entry.number in remarks.voided:
        return None
    if amendments := remarks.replaced.get(entry.number):
        entry = narrator.view.entry(amendments[-1])
    return next(iter(entry.all(SceneStarted)), None)


def scene_title(scene: SceneStarted, narrator: Narrator) -> str:
    return scene.title or narrator.words("page.replay.scene")


def _balances(moment: str, state: State, involved: set[int], narrator: Narrator) -> Iterator[Block]:
    cast = [who for who in cast_of(state) if narrator.view.shows_balances(who.id)]
    if len(cast) > _SMALL_CAST:
        cast = [who for who in cast if not who.card.npc or who.id in involved]
    if cast:
        yield from (Line(), Line(narrator.words(f"page.replay.{moment}"), "quiet", indent=2))
        yield from balance_tables(cast, narrator, indent=2)
        yield Line()
