"""Finds the GM's summary of each session."""

from ledger.model.clock import Summarised
from projections.audience.view import View


def summaries_of(view: View) -> dict[int, str]:
    """Return the latest summary that the reader may see of each session, by its number today.

    A summary stays with its session when an amendment renumbers the sessions.
    """
    remarks, outline, found = view.record.remarks, view.outline, dict[int, str]()
    for by, summary, _ in sorted(view.events(Summarised), key=lambda e: remarks.rank(e[0])):
        slot = remarks.slot_of(by)
        if slot in remarks.voided or remarks.versions(slot)[-1] != by:
            continue
        rank = remarks.rank(by)
        if summary.session is not None:
            rank = outline.as_of(by).session_numbered(summary.session).rank
        found[outline.session_at(rank).number] = summary.text
    return found
