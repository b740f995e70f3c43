"""Finds the GM's summary of each session."""

from ledger.engine.entry import Entry
from ledger.model.clock import Summarised
from projections.audience.view import View


def summaries_of(view: View) -> dict[int, str]:
    """Return the latest summary that the reader may see of each session, by its number today."""
    return {session: text for session, (_, text) in summary_entries(view).items()}


def is_star_or_summary(entry: Entry) -> bool:
    """Return whether an entry only says how to retell the others."""
    return entry.verb in ("star", "unstar", "summary")


def summary_entries(view: View) -> dict[int, tuple[int, str]]:
    """Return the same summaries as `summaries_of`, each after the number of its entry.

    A summary stays with its session when an amendment renumbers the sessions.
    """
    remarks, outline, found = view.record.remarks, view.outline, dict[int, tuple[int, str]]()
    for by, summary, _ in sorted(view.events(Summarised), key=lambda e: remarks.rank(e[0])):
        slot = remarks.slot_of(by)
        if slot in remarks.voided or remarks.versions(slot)[-1] != by:
            continue
        rank = remarks.rank(by)
        if summary.session is not None:
            rank = outline.as_of(by).session_numbered(summary.session).rank
        found[outline.session_at(rank).number] = by, summary.text
    return found
