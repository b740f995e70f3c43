"""Works out the campaign's table of contents: its sessions and scenes, after any corrections.

A start that was cancelled starts nothing. One that was inserted later renumbers the following
sessions, unless they were given their number and there is room before it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from ledger.engine.command import Command, Rewrite
from ledger.engine.entry import Entry
from ledger.history.reader import History
from ledger.model.clock import SessionStarted
from ledger.model.refusals import Refused
from ledger.model.remark_index import Rank, typed_rank
from ledger.notation.forms import typed_number
from projections.models.bounds import Bound, BoundKind, Bounds

Sessions = int | range | None
"""One session by its number, several in a row, or `None` for them all."""


class Stretch(NamedTuple):
    """A half-open range of the campaign's timeline, such as one session or one scene.

    Its ends are ranks: sort keys that place an inserted entry where it belongs in time.
    """

    start: Rank
    stop: Rank

    def holds(self, rank: Rank) -> bool:
        """Return whether a position in the timeline lies within this range."""
        return self.start <= rank < self.stop

    @property
    def numbers(self) -> range:
        """The numbers of the entries that were typed during this part of the campaign."""
        return range(self.start[0], self.stop[0])


class Session(NamedTuple):
    """A play session: its number, title and date, and the entry and position at which it starts."""

    rank: Rank
    entry: int
    number: int
    title: str = ""
    date: str = ""


class Scene(NamedTuple):
    """A heading of a session, given by a scene's start or by a cut, and where it starts."""

    rank: Rank
    entry: int
    title: str
    is_cut: bool = False
    back_to: int | None = None
    """For a cut that goes back to an earlier heading, that heading's entry."""

    @property
    def heading(self) -> int:
        """The entry that first gave this heading."""
        return self.back_to or self.entry


PROLOGUE = Session((1,), 1, 0)
"""Whatever comes before the first `session start`."""


class Outline:
    """The campaign's table of contents: its sessions and scenes, as one reader knows them.

    Sessions have the same numbers for every reader.
    """

    def __init__(self, history: History, bounds: Bounds, knows: Callable[[int], bool]) -> None:
        """`knows` says whether the reader may see an entry."""
        self._history, self._remarks, self._knows = history, history.remarks, knows
        self._bounds, self._last_bound = bounds, bounds.table.last()

    @cached_property
    def sessions(self) -> list[Session]:
        """The sessions in chronological order. Number 0 holds what precedes the first start."""
        sessions = [PROLOGUE]
        for rank, slot, said in self._standing("session"):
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
        """The scenes and cuts whose start the reader may see, in chronological order."""
        scenes: list[Scene] = []
        known: dict[int, Scene] = {}
        for rank, slot, start, heading in self._headings():
            if start is None:
                continue
            scene = Scene(rank, slot, start.title, is_cut=bool(start.cut))
            if heading == slot or not scene.is_cut or start.title:
                known[slot] = scene
            elif former := known.get(heading):
                if scenes[-1].heading == heading:  # this reader never saw the story leave it
                    continue
                scene = scene._replace(title=former.title, back_to=heading)
            elif not scenes or self._ends_between(scenes[-1].rank, rank):  # nor here
                continue
            scenes.append(scene)
        return scenes

    def _headings(self) -> Iterator[tuple[Rank, int, Bound | None, int]]:
        """Yield each scene and cut, as the reader knows it, with the entry that gave its heading.

        That entry is 0 for play outside any scene. It is worked out here, since an amendment may
        have changed where a cut goes back to.
        """
        ends = [rank for rank, _, _ in self._standing("scene end")]
        present, former, ended = 0, None, 0
        for rank, slot, said in self._standing("scene"):
            start = self._as_known(slot, said)
            if (ends_so_far := bisect_left(ends, rank)) > ended:
                present, former = 0, None
            ended = bisect_right(ends, rank, lo=ends_so_far)
            if latest := said.get(self._remarks.versions(slot)[-1], start):
                heading = former if latest.cut == "back" and former is not None else slot
                former = present if latest.cut else None
                present = heading
                yield rank, slot, start, heading

    @cached_property
    def forgotten(self) -> set[int]:
        """The numbers of the entries of sessions that were inserted in the past afterwards."""
        remarks = self._remarks
        lines = (line for lines in remarks.inserted.values() for line in lines)
        late = (n for n in lines if self.session_at(remarks.rank(n)).entry in remarks.targets)
        return set(filter(self._knows, late))

    def following(self, history: History, bounds: Bounds) -> "Outline":
        """Return the outline for a newer `history`, reusing this one's results if still valid."""
        later = Outline(history, bounds, self._knows)
        if history.remarks is self._remarks and later._last_bound == self._last_bound:
            vars(later).update(vars(self), _history=history, _bounds=bounds)
        return later

    def as_of(self, entry: int) -> "Outline":
        """Return an outline whose sessions have the numbers that they had at an entry."""
        if max(self._remarks.amendments, default=0) < entry:
            return self
        return Outline(self._history.until(entry), self._bounds, self._knows)

    def session_numbered(self, number: int) -> Session:
        """Return the session with this number, or else the last one before it."""
        return self.sessions[bisect_right(self.sessions, number, key=lambda each: each.number) - 1]

    def rank_in_record(self, number: int) -> Rank:
        """Return an entry's sort key in the uncorrected log.

        That is where it was typed, unless its whole session was inserted afterwards.
        """
        return self._remarks.rank(number) if number in self.forgotten else typed_rank(number)

    def placed(self, entry: Entry, rank: Rank | None = None) -> Entry:
        """Return the entry with the number of the session that it now belongs to.

        An amendment may have renumbered the sessions. `rank` is the record's by default.
        """
        if rank is None and not self._remarks.amendments:
            return entry
        session = self.session_at(rank or self.rank_in_record(entry.number))
        if self._remarks.slot_of(entry.number) == session.entry:
            renumbered = {"number": session.number}
            events = (
                e.model_copy(update=renumbered) if type(e) is SessionStarted else e
                for e in entry.events
            )
            entry = entry._replace(events=tuple(events))
        if entry.session == session.number:
            return entry
        return entry._replace(header=entry.header.model_copy(update={"session": session.number}))

    def session_at(self, rank: Rank) -> Session:
        """Return the session that contains a position in the timeline."""
        return self.sessions[bisect_right(self.sessions, rank, key=lambda each: each.rank) - 1]

    def scene_at(self, rank: Rank) -> Scene | None:
        """Return the scene that contains a position in the timeline, or `None`."""
        place = bisect_right(self.scenes, rank, key=lambda each: each.rank)
        scene = self.scenes[place - 1] if place else None
        return scene if scene and self.stretch_of(scene).holds(rank) else None

    def titles_at(self, rank: Rank) -> str:
        """Return the titles of the session and the scene at a position, for a search to look in."""
        scene = self.scene_at(rank)
        return f"{self.session_at(rank).title} {scene.title if scene else ''}"

    def stretch(self, session: Sessions) -> Stretch:
        """Return the part of the story that these sessions cover, or refuse an unknown one."""
        if isinstance(session, range):
            return Stretch(self.stretch(session[0]).start, self.stretch(session[-1]).stop)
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
        """Return the range of the timeline that a scene covers, from its start to its end."""
        stops = self._scene_stops
        place = bisect_right(stops, (*scene.rank, 0))
        return Stretch(
            scene.rank, stops[place] if place < len(stops) else (self._history.last + 1,)
        )

    def title_of(self, heading: int, rank: Rank) -> str:
        """Return the title, if the reader knows it, of the heading to which a cut goes back.

        `heading` is its entry, or 0 for the scene in which the cut lies.
        """
        earlier = reversed(self.scenes[: bisect_left(self.scenes, rank, key=lambda s: s.rank)])
        found = next((each for each in earlier if each.entry == heading or not each.is_cut), None)
        is_it = found and (found.entry == heading or not heading)
        return found.title if found and is_it and not self._ends_between(found.rank, rank) else ""

    def whole(self, scene: Scene) -> Stretch:
        """Return the range that a scene covers with its cuts, or a cut up to its last return."""
        last = scene
        for later in self.scenes[bisect_right(self.scenes, scene.rank, key=lambda s: s.rank) :]:
            if not later.is_cut or self._ends_between(scene.rank, later.rank):
                break
            if not scene.is_cut or later.heading == scene.heading:
                last = later
        return Stretch(scene.rank, self.stretch_of(last).stop)

    @cached_property
    def _scene_ends(self) -> list[Rank]:
        standing = self._standing("scene end")
        return [rank for rank, slot, said in standing if self._as_known(slot, said)]

    def _ends_between(self, first: Rank, last: Rank) -> bool:
        """Return whether the reader sees a scene end after one position and before another."""
        return bisect_right(self._scene_ends, first) < bisect_left(self._scene_ends, last)

    @cached_property
    def _scene_stops(self) -> list[Rank]:
        """The positions at which scenes stop, in order.

        A scene takes in the entry that ends it, unless that one starts something else.
        """
        stops = {scene.rank for scene in self.scenes}
        starts = stops | {session.rank for session in self.sessions}
        ends = (r if r in starts else (*r[:-2], r[-2] + 1) for r in self._scene_ends)
        return sorted(stops.union(ends))

    def _standing(self, kind: BoundKind) -> list[tuple[Rank, int, dict[int, Bound]]]:
        """Return the entries in force that have a bound of this kind, in the order of play.

        Each item is (rank, entry, bounds), with a bound for each version of its line that has one.
        """
        remarks, found = self._remarks, dict[int, dict[int, Bound]]()
        for bound in self._bounds.table.select("kind = ? AND entry <= ?", kind, self._history.last):
            by = bound.entry
            if (slot := remarks.slot_of(by)) not in remarks.voided:
                found.setdefault(slot, {})[by] = bound
        return sorted((remarks.rank(slot), slot, said) for slot, said in found.items())

    def _as_known(self, slot: int, said: Mapping[int, Bound]) -> Bound | None:
        """Return the bound in the latest version of an entry's line that the reader may see."""
        if slot not in self._remarks.replaced:
            return said.get(slot) if self._knows(slot) else None
        return said.get(next(filter(self._knows, reversed(self._remarks.versions(slot))), 0))

    def _was_numbered(self, by: int) -> bool:
        command = self._history.entry(by).command
        line = command.new_line() if isinstance(command, Rewrite) else command
        return isinstance(line, Command) and typed_number(line) is not None
