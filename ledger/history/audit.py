"""Decides an entry again, to see whether its events follow from its command and its dice."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.engine.command import Rewrite
from ledger.engine.draft import decide, decide_next
from ledger.engine.entry import Entry, Postscript
from ledger.engine.past import Past
from ledger.history.older_rules import under_older_rules
from ledger.model.dice import Recorded, throws_in
from ledger.model.events import Event
from ledger.model.losses import Salvaged
from ledger.model.refusals import Refused
from ledger.model.state import State


class Discrepancy(NamedTuple):
    older_rules: bool
    """It was decided under another version of the rules, so this is no fault."""
    refusal: Refused | None
    after_loss: bool = False
    """It was decided on a state that a salvage could not wholly work out."""


def second_decision(history: Past, entry: Entry, state: State) -> Discrepancy | None:
    """`None` if the entry's command, with its dice, gives its events again from `state`."""
    command = entry.command
    if command is None:
        raise ValueError("only the GM's view has the commands")
    dice, refusal = Recorded(throws_in(entry.events)), None
    recorded = entry.events
    while recorded and isinstance(recorded[-1], Postscript):
        recorded = recorded[:-1]
    try:
        if isinstance(command, Rewrite):
            draft = decide_next(history.until(entry.number - 1), state, command, dice)
        else:
            draft = decide(state, command, dice, entry.number)
        if _facts(draft.events) == _facts(recorded):
            return None
    except Refused as refused:
        if refused.is_of_the_store:
            raise
        refusal = refused
    salvages = history.rare_events(Salvaged)
    after_loss = any(e.lost and e.lost[0][0] <= entry.number < by for by, e, _ in salvages)
    return Discrepancy(under_older_rules(entry), refusal, after_loss)


def _facts(events: Iterable[Event]) -> list[object]:
    """Equal when the events are, without the cost of pydantic's own comparison."""
    return [(type(event), event.__dict__) for event in events]
