"""Tells a stretch of the campaign as chapters: one for each session, made of scenes and moments."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.history.reader import Watch, unwatched
from ledger.model.state import State
from projections.language.narrator import Narrator
from projections.models.outline import Scene, Session, Stretch
from projections.reports.chapters import walk_with_headings
from projections.tale.fights import fights_in
from projections.tale.highlights import Highlight, Luck, highlights_of, luck_of
from projections.tale.moments import Moment, Telling, moments_of
from projections.tale.prose import Sentence, Storyteller, is_bookkeeping, is_turning_point
from projections.tale.summaries import summaries_of


@dataclass
class Section:
    """The moments of one scene. `scene` is `None` for play before the session's first."""

    scene: Scene | None
    moments: list[Moment] = field(default_factory=list)


@dataclass
class Chapter:
    """One session as a story."""

    narrator: Narrator
    session: Session
    summary: str
    sections: list[Section] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    """All that the reader sees of the session's entries, bookkeeping included."""
    closing: State = field(default_factory=State)

    @property
    def moments(self) -> list[Moment]:
        """The moments of all its scenes, in order."""
        return [moment for section in self.sections for moment in section.moments]

    @cached_property
    def rolls(self) -> list[Luck]:
        """How likely the result of each roll was, where the reader may know."""
        return list(filter(None, (luck_of(entry, self.narrator) for entry in self.entries)))

    @cached_property
    def highlights(self) -> list[Highlight]:
        """The moments that a recap keeps, in order."""
        return highlights_of(self.moments, self.rolls, self.narrator)


def chapters_of(
    narrator: Narrator, stretch: Stretch, states: bool = False, watch: Watch = unwatched
) -> Iterator[Chapter]:
    """Yield the chapters of a stretch, one at a time.

    `states` gives each moment the state just after it, which only a replay needs.
    """
    view, summaries = narrator.view, summaries_of(narrator.view)
    session = view.outline.session_at(stretch.start)
    chapter = Chapter(narrator, session, summaries.get(session.number, ""))
    scene = _SceneSoFar(view.outline.scene_at(stretch.start), narrator, states)
    for part, state, told_by in walk_with_headings(narrator, stretch):
        scene.has_reached(state)
        if isinstance(part, Entry):
            watch(part.number)
            scene.add(part, told_by)
            continue
        if isinstance(part, Scene) and part.is_cut:
            scene.cut_to(part)
            continue
        chapter.entries += scene.entries
        chapter.sections += scene.sections()
        scene = _SceneSoFar(part if isinstance(part, Scene) else None, narrator, states)
        if part is None or (isinstance(part, Session) and part != chapter.session):
            chapter.closing = state.copy()
            if part is not None:
                yield chapter
                chapter = Chapter(narrator, part, summaries.get(part.number, ""))
    yield chapter


class _Run(NamedTuple):
    """The entries that follow one heading, and those of them that are told."""

    scene: Scene | None
    entries: list[Entry]
    told: Telling

    @property
    def heading(self) -> int:
        return self.scene.heading if self.scene else 0


class _SceneSoFar:
    """Collects the entries of a scene and of its cuts, in order, and turns them into moments.

    Each is told at once, since the story's names are those of the place that its walk has reached.
    """

    def __init__(self, scene: Scene | None, narrator: Narrator, keeps_states: bool) -> None:
        self._narrator, self._keeps_states = narrator, keeps_states
        self.entries: list[Entry] = []
        self._runs = [_Run(scene, [], [])]
        self._after: dict[int, State] = {}
        self._storyteller = Storyteller(narrator)

    def cut_to(self, scene: Scene) -> None:
        """Put the entries that follow under another heading."""
        self._runs.append(_Run(scene, [], []))

    def has_reached(self, state: State) -> None:
        """Take note of the state just after the latest entry."""
        if self._keeps_states and self.entries:
            self._after[self.entries[-1].number] = state.copy()

    def add(self, entry: Entry, narrator: Narrator) -> None:
        """Take in the next entry, and tell it unless it is bookkeeping."""
        remarks = narrator.view.record.remarks
        if entry.number in narrator.view.remarks.voided:
            return
        self.entries.append(entry)
        self._runs[-1].entries.append(entry)
        is_starred = remarks.is_starred(entry.number) and entry.verb != "secret"
        if is_starred or is_turning_point(entry, narrator) or _is_play(entry):
            prose = self._storyteller.tell(entry)
            if is_starred and not prose.sentences:
                prose = prose._replace(sentences=(Sentence(narrator.story(entry)),))
            self._runs[-1].told.append((entry, prose))

    def sections(self) -> Iterator[Section]:
        """Yield the moments under each heading, each fight led by the sentence that sums it up."""
        places = {entry.number: place for place, entry in enumerate(self.entries)}
        fights = list(self._fights())
        for run in self._runs:
            numbers = {entry.number for entry in run.entries}
            moments = [fight for fight in fights if fight.entry in numbers]
            moments += moments_of(run.told, self._narrator.words)
            moments.sort(key=lambda moment: places[moment.entry])
            if moments:
                timed = [m._replace(state=self._after.get(m.covered[-1].number)) for m in moments]
                yield Section(run.scene, timed)

    def _fights(self) -> Iterator[Moment]:
        """Yield each fight. It has the entries of its own heading, and the rounds of them all."""
        for heading in dict.fromkeys(run.heading for run in self._runs):
            its_own = [
                entry
                for run in self._runs
                for entry in run.entries
                if run.heading == heading or entry.verb in ("round", "combat end")
            ]
            for entries, said in fights_in(its_own, self._narrator):
                first = entries[0]._replace(secret=any(e.secret and e.command for e in entries))
                yield Moment("fight", (first,), said, summed_up=tuple(entries))


def _is_play(entry: Entry) -> bool:
    """Return whether an entry belongs in the story. Those who are there from the start do not."""
    is_of_the_cast = not entry.session and entry.verb == "character add"
    return not (is_of_the_cast or is_bookkeeping(entry))
