"""The projection of the dice: how often each face came up, and who used each imported roll."""

import json
from collections import Counter
from collections.abc import Collection
from itertools import repeat
from typing import NamedTuple

from ledger.engine.entry import Excerpt
from ledger.model.dice import imports_of
from ledger.model.events import Origin, Rolled
from projections.runtime.projection import Projection
from projections.runtime.tables import Database

_KIND = "subject, sides, origin, face"
_AMONG = "entry IN (SELECT value FROM json_each(?))"


class Face(NamedTuple):
    """One face of one kind of die, as one character threw it."""

    subject: int
    sides: int
    origin: Origin
    face: int


class FaceThrown(NamedTuple):
    """A face came up `times` in one roll, which makes `total` since the campaign began."""

    subject: int
    sides: int
    origin: Origin
    face: int
    entry: int
    times: int
    total: int


class ImportUsed(NamedTuple):
    """A command took one die of the imported roll whose number is `roll`."""

    subject: int
    sides: int
    origin: Origin
    face: int
    entry: int
    roll: int


class Dice(Projection):
    """Keeps a running count of each face, so that counting does not read every roll again."""

    name = "dice"
    version = 1
    topics = (Rolled,)

    def __init__(self, database: Database) -> None:
        self._thrown = database.table(FaceThrown, index=_KIND)
        self._used = database.table(ImportUsed)

    def process(self, entry: Excerpt) -> None:
        """Add a row for each face that was thrown, or taken from an imported roll."""
        for rolled in entry.all(Rolled):
            die = rolled.subject, rolled.sides, rolled.origin
            if imports := imports_of(rolled):
                sources = rolled.sources or repeat(imports[0])
                for face, roll in zip(rolled.faces, sources, strict=False):
                    self._used.add(ImportUsed(*die, face, entry.number, roll))
                continue
            for face, times in Counter(rolled.faces).items():
                last = self._thrown.last(f"({_KIND}) = (?, ?, ?, ?)", *die, face)
                total = times + (last.total if last else 0)
                self._thrown.add(FaceThrown(*die, face, entry.number, times, total))

    def counts(self, without: Collection[int]) -> Counter[Face]:
        """Count the faces that were not imported, leaving out those of some entries."""
        counts = Counter({Face(*row[:4]): row.total for row in self._thrown.last_of_each(_KIND)})
        for row in self._thrown.select(_AMONG, json.dumps(list(without))):
            counts[Face(*row[:4])] -= row.times
        return +counts

    def imports_used(self, without: Collection[int]) -> list[ImportUsed]:
        """Return each die that was taken from an imported roll, but for those of some entries."""
        return self._used.select(f"NOT {_AMONG}", json.dumps(list(without)))

    def with_dice(self, entries: Collection[int]) -> set[int]:
        """Return those of these entries that have dice."""
        numbers = json.dumps(list(entries))
        tables = self._thrown.select(_AMONG, numbers), self._used.select(_AMONG, numbers)
        return {row.entry for rows in tables for row in rows}
