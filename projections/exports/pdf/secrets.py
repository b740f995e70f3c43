"""Says which parts of the GM's book to mark as secret. Nothing is marked in the players'."""

from ledger.model.clock import Summarised
from projections.audience.view import View


def is_secret(view: View, *entries: int) -> bool:
    """Return whether any of these entries is kept from players."""
    record = view.record
    return not view.players and any(map(record.is_secret, record.entries_among(entries)))


def is_secret_summary(view: View, text: str) -> bool:
    """Return whether a session's summary was only ever given in secret."""
    if view.players or not text:
        return False
    given = (by for by, summary, _ in view.events(Summarised) if summary.text == text)
    return all(is_secret(view, by) for by in given)
