"""Builds a projection when it is first asked for, and brings it up to date each time after."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, cast

from ledger.engine.entry import Excerpt
from ledger.history.reader import History
from ledger.history.soundness import holds
from ledger.model.records import Record
from ledger.model.refusals import Damaged
from ledger.model.version import VERSION
from ledger.storage.chain import Tip
from projections.runtime.cache import Cache, no_progress
from projections.runtime.projection import Projection
from projections.runtime.tables import Database

P = TypeVar("P", bound=Projection)
Topics = tuple[type[Record], ...]

SAVED_EVERY = 100
"""A projection is saved once it is this many entries ahead of its cached copy."""


class Feed(NamedTuple):
    """The source of entries for read models: all of them, or only what one reader may see."""

    name: str
    read: Callable[[Topics, Tip], Iterable[Excerpt]]
    """Gives the entries that have any of the topics, after a position."""
    unrevised_until: Callable[[Topics, int], int] = lambda _, last: last
    """Given the last entry that a projection took in, gives the last that still reads the same.

    A `hide` or a `reveal` changes what players see of an earlier entry.
    """


class _Position(NamedTuple):
    """The row that says how far a cached projection has got, and which code built it."""

    entry: int
    position: int
    link: bytes
    version: str


@dataclass
class _Running:
    database: Database
    projection: Projection
    tip: Tip
    """The end of the last entry that it has taken in."""
    saved: Tip
    """How far its rows are known to come from a sound chain, as any that are cached do."""


class Runner:
    """Builds read models from one source of entries, keeps them up to date, and caches them.

    Without a cache, each starts from the first entry.
    """

    def __init__(self, feed: Feed, cache: Cache | None) -> None:
        self._feed, self._cache = feed, cache
        self._running: dict[type[Projection], _Running] = {}

    def get(self, kind: type[P], history: History) -> P:
        """Return the read model of class `kind`, updated or rewound to match `history`."""
        running = self._running.get(kind)
        if running is None or running.tip != history.tip:
            self._running.pop(kind, None)  # if it fails halfway, it starts again next time
            running = self._rewound(kind, running or self._loaded(kind), history)
            self._catch_up(running, history)
            self._running[kind] = running
        return cast("P", running.projection)

    def checked_until(self, kind: type[Projection]) -> int:
        """Return the last entry up to which a read model was checked against the hash chain."""
        return self._running[kind].saved.entry

    def _loaded(self, kind: type[Projection]) -> _Running:
        if self._cache and (image := self._cache.load(self._name_of(kind))):
            database = Database(image)
            found = database.table(_Position).last("version = ?", _version_of(kind))
            if found:
                tip = Tip(found.position, found.entry, found.link)
                return _Running(database, kind(database), tip, tip)
        return _empty(kind)

    def _rewound(self, kind: type[Projection], running: _Running, history: History) -> _Running:
        """Rewind a projection to the last entry that is unchanged in `history` and in the feed."""
        if not running.tip.position or not holds(history.source, running.tip):
            return _empty(kind)  # another copy of the campaign has taken the file's place
        last = self._feed.unrevised_until(kind.topics, min(running.tip.entry, history.last))
        if last == running.tip.entry:
            return running
        running.database.forget_after(last)
        tip = history.up_to(last).tip
        return _Running(running.database, kind(running.database), tip, min(tip, running.saved))

    def _catch_up(self, running: _Running, history: History) -> None:
        projection, cache = running.projection, self._cache
        if running.tip == history.tip:
            return
        with cache.progress() if cache else no_progress() as watch:
            for entry in self._feed.read(projection.topics, running.tip):
                projection.process(entry)
                watch(entry.number)
        running.tip = history.tip
        if cache and history.last - running.saved.entry >= SAVED_EVERY and cache.is_writable():
            self._save(running, history, cache)

    def _save(self, running: _Running, history: History, cache: Cache) -> None:
        """Save the rows with their position, unless some of them come from damaged entries."""
        try:
            history.check_after(running.saved)
        except Damaged:
            return
        kind, tip = type(running.projection), running.tip
        position = _Position(tip.entry, tip.position, tip.link, _version_of(kind))
        running.database.table(_Position).add(position)
        cache.save(self._name_of(kind), running.database.image())
        running.saved = tip

    def _name_of(self, kind: type[Projection]) -> str:
        return f"{self._feed.name}.{kind.name}"


def _empty(kind: type[Projection]) -> _Running:
    database = Database()
    return _Running(database, kind(database), Tip(), Tip())


def _version_of(kind: type[Projection]) -> str:
    """Return a projection's version, with Greffier's: a release may filter entries otherwise."""
    return f"{VERSION}/{kind.version}"
