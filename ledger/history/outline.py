"""The sessions and scenes of the story. Every view takes them from here.

A voided start starts nothing. An inserted one moves later sessions up, unless they were given
their number and there is room before it.
"""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from ledger.engine.command import Rewrite
from ledger.engine.past import Past, Where
from ledger.model.clock import Ended, SceneStarted, SessionStarted
from ledger.model.refusals import Refused
from ledger.model.remarks import Rank, typed_rank
from ledger.notation.forms import options_typed

Start = TypeVar("Start", SessionStarted, SceneStarted, Ended)


class Stretch(NamedTuple):
    """A part of the story, from one rank up to another."""

    start: Rank
    stop: Rank

    def holds(self, rank: Rank) -> bool:
        return self.start <= rank < self.stop

    @property
    def numbers(self) -> range:
        """The entries that were typed in it."""
        return range(self.start[0], self.stop[0])


class Session(NamedTuple):
    rank: Rank
    entry: int
    number: int
    title: str = ""
    date: str = ""


class Scene(NamedTuple):
    rank: Rank
    entry: int
    title: str


_OF_A_SCENE = "span", "scene"
PROLOGUE = Session((1,), 1, 0)
"""Whatever comes before the first `session start`."""


class Outline:
    """`knows` says whether the reader may see an entry. Sessions are numbered alike for all."""

    def __init__(self, history: Past, knows: Callable[[int], bool]) -> None:
        self._history, self._remarks, self._knows = history, history.remarks, knows

    @cached_property
    def sessions(self) -> list[Session]:
        sessions = [PROLOGUE]
        for rank, slot, said in self._standing(SessionStarted):
            versions = self._remarks.versions(slot)
            if (by := versions[-1]) in said:
                number = sessions[-1].number + 1
                if said[by].number > number and any(map(self._was_numbered, versions)):
                    number = said[by].number
                known = self._as_known(slot, said)
                told = (known.title, known.date) if known else ()
                sessions.append(Session(rank, slot, number, *told))
        return sessions

    @cached_property
    def scenes(self) -> list[Scene]:
        standing = self._standing(SceneStarted)
        known = ((rank, slot, self._as_known(slot, said)) for rank, slot, said in standing)
        return [Scene(rank, slot, start.title) for rank, slot, start in known if start]

    @cached_property
    def forgotten(self) -> set[int]:
        """The inserted lines of a session whose start was inserted. The record files them there."""
        remarks = self._remarks
        lines = (line for lines in remarks.inserted.values() for line in lines)
        late = (n for n in lines if self.session_at(remarks.rank(n)).entry in remarks.targets)
        return set(filter(self._knows, late))

    def following(self, history: Past) -> "Outline":
        """That of a later point. Most entries change no part of it."""
        later = Outline(history, self._knows)
        if history.remarks is self._remarks and later.bounds() == self.bounds():
            vars(later).update(vars(self), _history=history)
        return later

    def bounds(self) -> list[int]:
        """How many times a session or a scene has begun, and a scene has ended."""
        asked = (SessionStarted, None), (SceneStarted, None), (Ended, _OF_A_SCENE)
        return [len(self._history.rare_events(kind, where)) for kind, where in asked]

    def rank_in_record(self, number: int) -> Rank:
        return self._remarks.rank(number) if number in self.forgotten else typed_rank(number)

    def session_at(self, rank: Rank) -> Session:
        return self.sessions[bisect_right(self.sessions, rank, key=lambda each: each.rank) - 1]

    def scene_at(self, rank: Rank) -> Scene | None:
        place = bisect_right(self.scenes, rank, key=lambda each: each.rank)
        scene = self.scenes[place - 1] if place else None
        return scene if scene and self.stretch_of(scene).holds(rank) else None

    def stretch(self, session: int | None) -> Stretch:
        """Of one session, or of them all."""
        end = (self._history.last + 1,)
        if session is None:
            return Stretch(PROLOGUE.rank, end)
        for each, stop in zip(
            self.sessions, [*(s.rank for s in self.sessions[1:]), end], strict=True
        ):
            if each.number == session:
                return Stretch(each.rank, stop)
        raise Refused("session.unknown", number=session, last=self.sessions[-1].number)

    def stretch_of(self, scene: Scene) -> Stretch:
        stops = self._scene_stops
        place = bisect_right(stops, (*scene.rank, 0))
        return Stretch(
            scene.rank, stops[place] if place < len(stops) else (self._history.last + 1,)
        )

    @cached_property
    def _scene_stops(self) -> list[Rank]:
        """A scene takes in the entry that ends it, unless that one starts something else."""
        stops = {scene.rank for scene in self.scenes}
        starts = stops | {session.rank for session in self.sessions}
        for rank, slot, said in self._standing(Ended, _OF_A_SCENE):
            if self._as_known(slot, said):
                stops.add(rank if rank in starts else (*rank[:-2], rank[-2] + 1))
        return sorted(stops)

    def _standing(
        self, kind: type[Start], where: Where | None = None
    ) -> list[tuple[Rank, int, dict[int, Start]]]:
        """In the story's order, each slot with such an event in some version of its line."""
        remarks, found = self._remarks, dict[int, dict[int, Start]]()
        for by, event, _ in self._history.rare_events(kind, where):
            if (slot := remarks.slot_of(by)) not in remarks.voided:
                found.setdefault(slot, {})[by] = event
        return sorted((remarks.rank(slot), slot, said) for slot, said in found.items())

    def _as_known(self, slot: int, said: Mapping[int, Start]) -> Start | None:
        if slot not in self._remarks.replaced:
            return said.get(slot) if self._knows(slot) else None
        return said.get(next(filter(self._knows, reversed(self._remarks.versions(slot))), 0))

    def _was_numbered(self, by: int) -> bool:
        command = self._history.entry(by).command
        line = command.new_line() if isinstance(command, Rewrite) else command
        return line is not None and "number" in options_typed(line)
