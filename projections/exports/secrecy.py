"""Whether an export holds what players must not see."""

from ledger.engine.entry import Entered
from ledger.model.rolls import RollImported
from projections.audience.view import View
from projections.exports import Request
from projections.reports.sessions import span_of

_PAGE = 2048


def holds_secrets(request: Request) -> bool:
    """A secret entry or roll, a secret remark on an entry, or an NPC's sheet and balances."""
    view = request.narrator.view
    if view.players:
        return False
    span = span_of(view.history, request.session)
    npcs = {key for key, card in view.cards.items() if card.npc}
    if any(key < span.stop for key in npcs | view.unrevealed):
        return True
    if any(entry in span and event.roll.secret for entry, event, _ in view.events(RollImported)):
        return True
    later = (by for by, remark in view.remarks.all if remark.entry in span and by not in span)
    return _has_secret_entry(view, span) or any(view.is_secret(view.entry(by)) for by in later)


def _has_secret_entry(view: View, span: range) -> bool:
    """An entry's first row has its audience, so nothing needs decoding."""
    history = view.history
    after = history.until(span.start - 1).tip.position if span.start > 1 else 0
    until = history.until(span.stop - 1).tip.position
    while rows := history.source.find(Entered.topic, after, until, _PAGE, b""):
        if any(view.remarks.is_secret(row.entry, row.audience != "all") for row in rows):
            return True
        after = rows[-1].position
    return False
