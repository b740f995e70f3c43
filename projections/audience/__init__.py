"""What each reader may see. Every report reads a `View`, and none reads the history itself."""

from typing import Literal, NamedTuple

from ledger.history.reader import History
from projections.audience.gm import GmView
from projections.audience.players import PlayersView
from projections.audience.view import RecordView
from projections.runtime.cache import Cache


class Reader(NamedTuple):
    """Who is asking. There is no default, so that nobody gets the GM's view by omission."""

    audience: Literal["gm", "players"]
    lang: str


def view_for(
    reader: Reader, history: History, until: int | None = None, cache: Cache | None = None
) -> RecordView:
    """Return a reader's view of the record, up to entry `until` or to the end."""
    whole = GmView(history if until is None else history.until(until), history, cache)
    return whole if reader.audience == "gm" else PlayersView(whole)
