"""Decides who may see one event, as it is emitted. `audience.py` then judges the whole entry."""

from ledger.model.events import Event
from ledger.model.records import Audience
from ledger.model.rolls import RollImported
from ledger.model.state import Subject


def audience_of(event: Event, shows: Subject | None, from_secret: bool) -> Audience:
    """Return whether everyone may see an event or only the GM, judging by the event alone.

    `shows` is whose sheet or balance it gives away. `from_secret` says that it may repeat a secret.
    """
    whispered = isinstance(event, RollImported) and event.roll.secret
    of_npc = shows is not None and shows.card.npc
    return "gm" if event.gm_only or from_secret or whispered or of_npc else "all"
