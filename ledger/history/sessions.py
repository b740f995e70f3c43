"""Which entries make up a session."""

from ledger.engine.command import Rewrite
from ledger.engine.past import Past
from ledger.model.clock import SessionStarted
from ledger.model.refusals import Refused


def span_of(history: Past, session: int | None) -> range:
    """Entries among which are all of the session's: an undone start leaves others between them."""
    if session is None:
        return range(1, history.last + 1)
    starts = [(entry, event.number) for entry, event, _ in history.events(SessionStarted)]
    first = next((entry for entry, number in starts if number == session), 0) if session else 1
    if not first:
        raise Refused("session.unknown", number=session, last=history.entry(history.last).session)
    remarks = history.remarks
    for entry, number in starts:
        stands = entry not in remarks.voided and entry not in remarks.replaced
        later = entry > first and number > session
        if later and stands and not isinstance(history.entry(entry).command, Rewrite):
            return range(first, entry)
    return range(first, history.last + 1)
