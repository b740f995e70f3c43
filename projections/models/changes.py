"""A read model of every change to the game state, cached so that the state loads quickly.

A long campaign's snapshots are thousands of entries apart. These rows bring one up to date sooner
than the events can be read, checked and decoded.
"""

from typing import NamedTuple

from pydantic_core import from_json, to_json

from ledger.engine.entry import Excerpt
from ledger.model.events import Marked, PoolMoved, SheetChanged, StatusLifted, StatusSet
from ledger.model.records import TYPES
from ledger.model.state import NOBODY, Change, State
from projections.runtime.projection import Projection
from projections.runtime.tables import Database


class ValueChange(NamedTuple):
    """A table row for one change to a subject's balance, status, sheet value or identity."""

    entry: int
    subject: int
    part: str
    """The subject's dictionary that holds the value. For a change of card, the event's topic."""
    key: str
    value: bytes | None
    """The new value in JSON, or `None` if it is removed. For a change of card, the event."""


class Changes(Projection):
    """The read model that stores a row for each event that changes the game state."""

    name = "changes"
    version = 1
    topics = (Change,)

    def __init__(self, database: Database) -> None:
        self._changes = database.table(ValueChange, index="entry")

    def process(self, entry: Excerpt) -> None:
        """Store a row for each of an entry's events that changes the game state."""
        for change in entry.all(Change):
            self._changes.add(ValueChange(entry.number, change.subject, *_described(change)))

    def apply(self, state: State, after: int, last: int) -> None:
        """Update `state` in place with the stored changes from after entry `after` to `last`."""
        for _, key, part, name, value in self._changes.select(
            "entry > ? AND entry <= ?", after, last
        ):
            if part in TYPES:
                state.fold([TYPES[part].model_validate_json(value or b"")])
            elif key in state.subjects and state.subjects[key].card is not NOBODY:
                values = getattr(state.own(key), part)
                if value is None:
                    values.pop(name, None)
                else:
                    values[name] = from_json(value)


def _described(change: Change) -> tuple[str, str, bytes | None]:
    value: object
    match change:
        case PoolMoved():
            part, key, value = "pools", change.pool, change.after or None
        case StatusSet():
            part, key, value = "statuses", change.status, change.until
        case StatusLifted():
            part, key, value = "statuses", change.status, None
        case SheetChanged():
            part, key, value = "sheet", change.key, change.after
        case Marked():
            part, key, value = "marks", change.key, change.after
        case _:
            return change.topic, "", change.encode()
    return part, key, None if value is None else to_json(value)
