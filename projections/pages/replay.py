"""A session as it unfolded, scene by scene, with the balances at each end of a scene."""

from collections.abc import Iterator
from itertools import islice

from ledger.entries import Entry
from ledger.events import PoolMoved
from ledger.rules.table.spans import Ended, SceneStarted, SessionStarted
from ledger.state import State
from projections.blocks import Block, Line
from projections.cast import balance_tables, cast_of
from projections.sessions import session_starts, walk
from projections.voice import Voice

_SMALL_CAST = 8


def replay_page(session: int, voice: Voice) -> Iterator[Block]:
    involved: set[int] | None = None  # who has taken part, while a scene is open
    state, over = State(), False
    for place, (entry, state) in enumerate(walk(voice.view, session)):
        if not place:
            started = session_starts(voice.view, session).get(session)
            yield from (Line(session_title(session, started, voice), "title"), Line())
        scene = scene_started(entry, voice)
        if involved is not None and (scene or over):
            yield from _balances("closing", state, involved, voice)
            involved = None
        elif scene and place:
            yield Line()
        if scene:
            yield Line(scene_title(scene, voice), "heading")
        # Play outside any scene has its balances too, once it moves one.
        if involved is None and (scene or entry.all(PoolMoved)):
            opening = _balances("opening", state, set(), voice)
            yield from islice(opening, 0 if place or scene else 1, None)  # one gap after the title
            involved = set()
        yield voice.tell(entry)
        if involved is not None:
            involved.update(key for event in entry.events for key in event.subjects())
        over = Ended(span="scene") in entry.events and not scene
    if involved is not None:
        yield from _balances("closing", state, involved, voice)


def session_title(session: int, started: SessionStarted | None, voice: Voice) -> str:
    parts = [voice.words("page.replay.session", number=session)]
    if started:
        parts += [started.title, started.date and voice.words.date(started.date)]
    return " · ".join(filter(None, parts))


def scene_started(entry: Entry, voice: Voice) -> SceneStarted | None:
    """As last amended. Not one that an amendment quotes, nor one that was voided."""
    margins = voice.view.margins
    if entry.verb != "scene start" or entry.number in margins.voided:
        return None
    if amendments := margins.replaced.get(entry.number):
        entry = voice.view.entry(amendments[-1])
    return next(iter(entry.all(SceneStarted)), None)


def scene_title(scene: SceneStarted, voice: Voice) -> str:
    return scene.title or voice.words("page.replay.scene")


def _balances(moment: str, state: State, involved: set[int], voice: Voice) -> Iterator[Block]:
    cast = [who for who in cast_of(state) if voice.view.shows_balances(who.id)]
    if len(cast) > _SMALL_CAST:
        cast = [who for who in cast if not who.card.npc or who.id in involved]
    if cast:
        yield from (Line(), Line(voice.words(f"page.replay.{moment}"), "quiet", indent=2))
        yield from balance_tables(cast, voice, indent=2)
        yield Line()
