"""Rebuilds an open exchange from the entries that players have read, for their forms.

Their state has no exchange, since the true one holds a score that is not announced yet.
"""

from collections.abc import Sequence

from ledger.engine.entry import Entry
from ledger.games.ardeur.exchange import (
    EXCHANGE,
    AdvantageTaken,
    Exchange,
    ExchangeDropped,
    ExchangeOpened,
    ExchangeWon,
)
from ledger.model.clock import Ended, SceneStarted, SessionStarted
from ledger.model.events import Summed
from ledger.model.state import TABLE, State


def with_known_exchange(state: State, entries: Sequence[Entry], who: int) -> State:
    """Return a copy of the players' state with the exchange that waits for `who`, if one does."""
    exchange = _open_exchange(entries)
    if not exchange or who != (exchange.target if exchange.winner is None else exchange.winner):
        return state
    if not {exchange.initiator, exchange.target} <= state.subjects.keys():
        return state
    state = state.copy()
    state.own(TABLE).marks[EXCHANGE.key] = EXCHANGE.stored(exchange)
    opponent = state.own(exchange.initiator)
    if opponent.card.npc:
        opponent.sheet.update(_weaknesses_used(entries, opponent.id))
    return state


def _open_exchange(entries: Sequence[Entry]) -> Exchange | None:
    exchange = None
    for entry in entries:
        for event in entry.events:
            match event:
                case ExchangeOpened(subject=initiator, target=target):
                    exchange = Exchange(
                        entries=(entry.number,), initiator=initiator, target=target, terms=()
                    )
                case ExchangeWon(subject=winner, margin=margin) if exchange:
                    exchange = exchange.model_copy(update={"winner": winner, "margin": margin})
                case AdvantageTaken() | ExchangeDropped() | SceneStarted() | SessionStarted():
                    exchange = None
                case Ended(span="scene" | "session"):
                    exchange = None
    return exchange


def _weaknesses_used(entries: Sequence[Entry], npc: int) -> dict[str, int]:
    """Return the weaknesses of an NPC that players have seen used against it, as sheet values."""
    terms = (term for entry in entries for total in entry.all(Summed) for term in total.terms)
    used = (term for term in terms if term.origin == "ardeur.weakness" and term.subject == npc)
    return {f"weakness:{term.name}": term.value for term in used}
