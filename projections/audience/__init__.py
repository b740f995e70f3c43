"""The one filter between the record and whoever reads it. Every projection reads a `View`."""

from ledger.history.reader import History
from ledger.model.remarks import Remarks
from projections.audience.players import WITHHELD, PlayersView
from projections.audience.view import View

__all__ = ["WITHHELD", "PlayersView", "View", "view_of"]


def view_of(history: History, players: bool = False, until: int | None = None) -> View:
    read = history if until is None else history.until(until)
    # Stopping early must not bring back an entry that was hidden afterwards.
    return PlayersView(read, Remarks.of(history)) if players else View(read)
