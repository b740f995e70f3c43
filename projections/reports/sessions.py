"""Finds a session's entries, and walks through them with the state at each."""

from collections.abc import Iterator
from itertools import takewhile

from ledger.engine.entry import Entry
from ledger.model.clock import SessionStarted
from ledger.model.remarks import Remarks
from ledger.model.state import State
from projections.audience.view import View


def session_starts(view: View, only: int | None = None) -> dict[int, SessionStarted]:
    """Each session's title and date, as last amended."""
    remarks = view.remarks
    return {
        started.number: started
        for entry, started, _ in view.events(SessionStarted, ("number", only) if only else None)
        if entry not in remarks.voided and _amended_by(entry, remarks) not in remarks.voided
    }


def _amended_by(entry: int, remarks: Remarks) -> int | None:
    """The entry that an `amend` replaced. An inserted line outlives the one that it precedes."""
    target = remarks.targets.get(entry)
    return target if target and entry in remarks.replaced.get(target, ()) else None


def entries_in(view: View, session: int | None) -> Iterator[Entry]:
    """Those of one session, or all."""
    span = view.span(session)
    return (entry for entry in _within(view, span) if session in (None, entry.session))


def walk(view: View, session: int | None) -> Iterator[tuple[Entry, State]]:
    """Each entry with the state just *before* it: one object, which the walk goes on to change."""
    span = view.span(session)
    state = view.state(span.start - 1)
    for entry in _within(view, span):
        if session in (None, entry.session):
            yield entry, state
        state.fold(entry.events)


def _within(view: View, span: range) -> Iterator[Entry]:
    return takewhile(lambda entry: entry.number < span.stop, view.entries(span.start))
