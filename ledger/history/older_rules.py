"""Reruns entries that were recorded under an earlier version of the rules, keeping their stored
results.
"""

from collections.abc import Iterable, Iterator

from ledger.engine.command import Command
from ledger.engine.draft import TABLE_RULES_VERSION, Draft
from ledger.engine.entry import Entry, Postscript
from ledger.engine.registry import game_named
from ledger.model.dice import Recorded
from ledger.model.events import Event, PoolMoved, Spent
from ledger.model.own_pools import own_pool_of
from ledger.model.state import State


def under_older_rules(entry: Entry) -> bool:
    """Return whether an entry was decided under another version of the rules than today's."""
    return any(
        version != (TABLE_RULES_VERSION if rules == "table" else game_named(rules).version)
        for rules, version in entry.header.rules.items()
    )


def as_recorded(entry: Entry, command: Command, state: State) -> Draft:
    """Rebuild an entry from its stored events instead of running its command. Refuse if `state` can
    no longer pay what it spent.
    """
    draft = Draft(state, command, Recorded({}), entry.number)
    for was, event in zip(entry.events, rebased(entry.events, state), strict=True):
        if isinstance(was, Spent):
            draft.afford(draft.subject(was.subject), was.pool, -was.change)
        if not isinstance(event, Postscript):
            draft.emit(event)
    draft.audiences = list(entry.audiences[: len(draft.events)])
    return draft


def rebased(events: Iterable[Event], state: State) -> Iterator[Event]:
    """Yield the events with each balance change recomputed to start from the balance in `state`.
    The amounts stay the same.
    """
    balances: dict[tuple[int, str], int] = {}
    for event in events:
        if isinstance(event, PoolMoved) and (who := state.subjects.get(event.subject)):
            before = balances.get((who.id, event.pool), who.pool(event.pool))
            own = own_pool_of(who, event.pool, state)
            event = event.starting_from(before, own.min if own else 0)
            balances[who.id, event.pool] = event.after
        yield event
