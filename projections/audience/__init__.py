"""Access control for reading: gives the GM or the players a `View` of what they may see.

Every report reads a `View`, and none reads the history itself.
"""

from typing import Literal, NamedTuple

from ledger.history.reader import History
from projections.audience.gm import GmView
from projections.audience.view import RecordView
from projections.runtime.cache import Cache


class Reader(NamedTuple):
    """Who is reading the campaign (the GM or the players), and in which language.

    There is no default, so that nobody gets the GM's view by omission.
    """

    audience: Literal["gm", "players"]
    lang: str


def view_for(
    reader: Reader, history: History, until: int | None = None, cache: Cache | None = None
) -> RecordView:
    """Return the campaign filtered for the GM or the players, up to entry `until` or to the end."""
    whole = GmView(history if until is None else history.until(until), history, cache)
    if reader.audience == "gm":
        return whole
    from projections.audience.players import PlayersView  # which the GM's commands need not load

    return PlayersView(whole)
