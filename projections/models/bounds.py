"""The read model of the entries that start and end sessions and scenes, as they were recorded."""

from typing import Literal, NamedTuple

from ledger.engine.entry import Excerpt
from ledger.model.clock import Ended, SceneStarted, SessionStarted, StoryCut
from projections.runtime.projection import Projection
from projections.runtime.tables import Database

BoundKind = Literal["session", "scene", "scene end"]


class Bound(NamedTuple):
    """A table row for an entry that started a session or a scene, cut a scene, or ended one."""

    entry: int
    kind: BoundKind
    title: str = ""
    date: str = ""
    number: int = 0
    cut: Literal["", "new", "back"] = ""
    """For a cut: `back` if it has no title and no aside, and so goes back whenever it can."""


class Bounds(Projection):
    """The read model that stores each start, cut and end. `Outline` applies amendments to it."""

    name = "outline"
    version = 2
    topics = (SessionStarted, SceneStarted, StoryCut, Ended)

    def __init__(self, database: Database) -> None:
        self.table = database.table(Bound, index="kind")

    def process(self, entry: Excerpt) -> None:
        """Add a row for each start of a session or a scene, each cut, and each end of a scene."""
        for start in entry.all(SessionStarted):
            self.table.add(Bound(entry.number, "session", start.title, start.date, start.number))
        for scene in entry.all(SceneStarted):
            self.table.add(Bound(entry.number, "scene", scene.title))
        for cut in entry.all(StoryCut):
            goes: Literal["new", "back"] = "new" if cut.title or cut.aside else "back"
            self.table.add(Bound(entry.number, "scene", cut.title, cut=goes))
        if any(ended.span == "scene" for ended in entry.all(Ended)):
            self.table.add(Bound(entry.number, "scene end"))
