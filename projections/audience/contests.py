"""Works out what a player is told after contesting a secret entry."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ledger.engine.entry import Entry
from ledger.model.remarks import DisputeSettled
from projections.audience.covers import covered_by
from projections.audience.view import View


class Answer(NamedTuple):
    """Where a secret dispute stands. It holds neither the verdict's entry nor its reason."""

    state: Literal["undone", "open", "stands", "overturned"]
    changes: Sequence[Entry] = ()
    """What players already see of the amendments that answered it."""


def answer_to(contested: int, opening: int, record: View, players: View) -> Answer:
    """Return the answer to the dispute that entry `opening` raised about entry `contested`."""
    remarks = record.remarks.on.get(contested, [])
    if not any(by == opening for by, _ in remarks):
        return Answer("undone")
    for by, remark in remarks:
        if by > opening and isinstance(remark, DisputeSettled):
            covers = [entry.number for entry in covered_by(record.entry(by), record)]
            return Answer(remark.verdict, list(players.entries_among(covers)))
    return Answer("open")
