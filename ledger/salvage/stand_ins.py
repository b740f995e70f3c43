"""Builds the entries that recovery adds to a damaged campaign: a placeholder for each lost one, and
a final report.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.engine import audience
from ledger.engine.command import Command
from ledger.engine.deciding import decide
from ledger.engine.draft import TABLE_RULES_VERSION
from ledger.engine.entry import header_of
from ledger.games.common.salvage import Fact, StandIn
from ledger.model.clock import ORDER, OrderSet, SessionStarted
from ledger.model.dice import TypedOnly
from ledger.model.events import Marked
from ledger.model.losses import INFERRED, EntryLost
from ledger.model.records import Audience
from ledger.model.remarks import Hidden
from ledger.model.state import SESSION, State
from ledger.salvage.doubts import is_public
from ledger.salvage.losses import EventWithAudience, Loss


class Written(NamedTuple):
    """An entry that recovery adds to a damaged campaign, before it is hashed and stored."""

    command: Command
    events: Sequence[EventWithAudience]
    secret: bool

    def records(self, at: str, session: int) -> list[tuple[str, bytes, Audience]]:
        """Return (type name, bytes, who may see it) for each record of the entry: its header, its
        command and its events.
        """
        command, events, secret = self
        header = header_of(command, events, at, session, {"table": TABLE_RULES_VERSION})
        opening = audience.of_header(secret)
        return [
            (header.topic, header.encode(), opening),
            (command.topic, command.encode(), audience.COMMAND),
            *(
                (e.topic, e.encode(), heard if heard == "gm" or type(e) is Hidden else opening)
                for e, heard in events
            ),
        ]


def stand_in(loss: Loss) -> Written:
    """Return the placeholder for a lost entry, with the events that survived or were inferred."""
    facts = tuple(Fact.of(event, heard == "gm") for event, heard in loss.events)
    said, typed = loss.header or loss.command, loss.command
    command = StandIn(
        facts=facts,
        was=loss.verb,
        line=typed.line if typed else "",
        by=said.by if said else "",
        why=said.why if said else "",
    )
    events = [(EntryLost(verb=loss.verb), audience.of_header(False)), *loss.events]
    return Written(command, events, not is_public(loss))


def final_entry(command: Command, secret: bool) -> Written:
    """Run one of the commands that recovery appends to the campaign, such as the list of losses,
    and return its entry.
    """
    draft = decide(State(), command, TypedOnly(), 0)
    return Written(command, list(zip(draft.events, draft.audiences, strict=True)), secret)


def restore_clock(losses: Sequence[Loss]) -> None:
    """Add to lost entries the "session started" and "initiative set" events that their inferred
    state changes imply.

    Reports read sessions and initiative from those events, and not from the state.
    """
    for place, loss in enumerate(losses):
        for mark in [event for event, _ in loss.events if isinstance(event, Marked)]:
            if mark.key == ORDER.key and (order := ORDER.read(mark.after)):
                _ensure(loss, OrderSet(order=tuple(map(tuple, order)), rule=INFERRED))
            elif mark.key == SESSION.key:
                begun = range(SESSION.read(mark.after) or 0, SESSION.read(mark.before) or 0, -1)
                run = [
                    each
                    for n, each in enumerate(losses[place::-1])
                    if each.number == loss.number - n
                ]
                starts = [each for each in run if each.verb in ("", "session start")]
                for number, each in zip(begun, starts, strict=False):
                    _ensure(each, SessionStarted(number=number))


def _ensure(loss: Loss, event: OrderSet | SessionStarted) -> None:
    if not any(type(other) is type(event) for other, _ in loss.events):
        loss.events.append((event, audience.of_header(True)))
