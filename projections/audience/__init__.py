"""Access control for reading: gives the GM, the table or one player a `View` of what they may see.

Every report reads a `View`, and none reads the history itself.
"""

from typing import Literal, NamedTuple

from ledger.history.reader import History
from ledger.model.refusals import Refused
from projections.audience.gm import GmView
from projections.audience.view import RecordView
from projections.runtime.cache import Cache


class Reader(NamedTuple):
    """Who is reading the campaign (the GM, the table or one player), and in which language.

    There is no default, so that nobody gets the GM's view by omission.
    """

    audience: Literal["gm", "players"]
    lang: str
    character: int = 0
    """For one player, the id of their PC. They also read what was whispered to it."""


def view_for(
    reader: Reader, history: History, until: int | None = None, cache: Cache | None = None
) -> RecordView:
    """Return the campaign filtered for a reader, up to entry `until` or to the end."""
    whole = GmView(history if until is None else history.until(until), history, cache)
    if reader.audience == "gm":
        return whole
    from projections.audience.players import PlayersView  # which the GM's commands need not load

    return PlayersView(whole, reader.character)


def player_of(name: str, lang: str, history: History, cache: Cache | None = None) -> Reader:
    """Return the reader who plays the PC with this name. Refuse an NPC's."""
    whole = GmView(history, cache=cache)
    key = whole.character(name)
    if whole.cards[key].npc:
        raise Refused("secret.reader", name=whole.cards[key].name)
    return Reader("players", lang, key)
