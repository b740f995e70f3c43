"""The audit: runs each stored command again with its recorded dice, and compares the result with
the stored events.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ledger.engine.command import Rewrite
from ledger.engine.entry import Entry, Postscript
from ledger.history.amending import decide_next
from ledger.history.older_rules import under_older_rules
from ledger.history.reader import History
from ledger.history.rerun import Step
from ledger.model.dice import Recorded, throws_in
from ledger.model.events import Event
from ledger.model.losses import Salvaged
from ledger.model.refusals import Refused
from ledger.model.remarks import Amending
from ledger.model.state import State
from ledger.storage.recent import Recent
from ledger.storage.seeking import tip_at


class Discrepancy(NamedTuple):
    """An entry whose command and dice do not give its recorded events."""

    older_rules: bool
    """It was decided under another version of the rules, so this is no fault."""
    refusal: Refused | None
    after_loss: bool = False
    """It was decided on a state that a salvage could not wholly work out."""


def for_audit(history: History) -> History:
    """Return a reader of the same entries that is suited to one long pass, and trusts no cached
    state.
    """
    return History(Recent(history.source), history.tip, soundness=history.soundness)


def walk(history: History, numbers: range, state: State) -> Iterator[Entry]:
    """Yield each entry in `numbers`, then apply its events to `state`. The caller thus sees the
    state just before each entry.
    """
    position, remarks = history.up_to(numbers.start - 1).tip.position, history.remarks
    reached = {remarks.reach(r.entry) for _, r in remarks.all if isinstance(r, Amending)}
    if isinstance(history.source, Recent):
        history.source.start_at(position)
    for entry in islice(history.entries(numbers.start), len(numbers)):
        yield entry
        state.fold(entry.events)
        position += entry.header.size
        if entry.number + 1 in reached:  # the rerun of a later amendment will start here
            history.checkpoints.keep(tip_at(history.source, position), state)


def second_decision(history: History, entry: Entry, state: State) -> Discrepancy | None:
    """Run an entry's command again from `state`. Return `None` if that gives its recorded events,
    or else the discrepancy.
    """
    command = entry.command
    if command is None:
        raise ValueError("only the GM's view has the commands")
    throws, refusal = throws_in(entry.events), None
    recorded = entry.events
    while recorded and isinstance(recorded[-1], Postscript):
        recorded = recorded[:-1]
    try:
        if isinstance(command, Rewrite):
            draft = decide_next(history.until(entry.number - 1), state, command, Recorded(throws))
        else:
            draft = Step(entry.number, command, throws).decide(state)
        if _facts(draft.events) == _facts(recorded):
            return None
    except Refused as refused:
        if refused.is_of_the_store:
            raise
        refusal = refused
    salvages = history.events(Salvaged)
    after_loss = any(e.lost and e.lost[0][0] <= entry.number < by for by, e, _ in salvages)
    return Discrepancy(under_older_rules(entry), refusal, after_loss)


def _facts(events: Iterable[Event]) -> list[object]:
    """Return values that are equal when the events are, and quicker to compare."""
    return [(type(event), event.__dict__) for event in events]
