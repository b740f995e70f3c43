"""Parses stored database rows into records, and groups those into entries."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import cast

from pydantic import ValidationError

from ledger.engine.command import Command
from ledger.engine.entry import Entered, Entry
from ledger.engine.registry import decoder
from ledger.model.events import Event
from ledger.model.records import Record
from ledger.model.refusals import Damaged, Refused
from ledger.model.state import Change
from ledger.storage.chain import Row


def record_in(row: Row) -> Record:
    """Decode the record that a row holds. Refuse one that is damaged, or of a later release."""
    if not row.topic:
        raise Refused("chain.unreadable")
    try:
        return decoder(row.topic)(row.data)
    except ValidationError as error:
        if all(fault["type"] == "extra_forbidden" for fault in error.errors()):
            raise Refused("file.newer", "topic", topic=row.topic) from error
        raise Damaged(row.entry) from error


_MOVES_STATE: dict[str, bool] = {}
"""Whether each topic changes the state, learnt from its first record."""


def changes_in(rows: Iterable[Row]) -> Iterator[Record]:
    """Decode and yield the stored records that may change the state, skipping the others
    for speed.
    """
    for row in rows:
        if _MOVES_STATE.get(row.topic, True) and not row.topic.startswith("command."):
            record = record_in(row)
            _MOVES_STATE[row.topic] = isinstance(record, Change)
            yield record


def entries_in(rows: Iterator[Row]) -> Iterator[Entry]:
    """Decode rows into whole entries. Raise `Damaged` at one that is incomplete."""
    for opening in rows:
        header = record_in(opening)
        if not isinstance(header, Entered) or header.size < 2:
            raise Damaged(opening.entry)
        rest = list(islice(rows, min(header.size - 1, sys.maxsize)))
        if len(rest) != header.size - 1 or rest[-1].entry != opening.entry:
            raise Damaged(opening.entry)
        command, *events = map(record_in, rest)
        if not isinstance(command, Command):
            raise Damaged(opening.entry)
        audiences = tuple([row.audience for row in rest[1:]])
        secret = opening.audience != "all"
        facts = cast("tuple[Event, ...]", tuple(events))
        yield Entry(opening.entry, header, command, facts, audiences, secret)
