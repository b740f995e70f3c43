"""The one filter for reading. Every report reads a `View`, which keeps its history to itself."""

from typing import Literal, NamedTuple

from ledger.history.reader import History
from projections.audience.players import PlayersView
from projections.audience.view import View


class Reader(NamedTuple):
    """Who is asking. There is no default, so that nobody gets the GM's view by omission."""

    audience: Literal["gm", "players"]
    lang: str


def view_for(reader: Reader, history: History, until: int | None = None) -> View:
    read = history if until is None else history.until(until)
    # Stopping early must not bring back an entry that was hidden afterwards.
    return View(read, history) if reader.audience == "gm" else PlayersView(read, history)
