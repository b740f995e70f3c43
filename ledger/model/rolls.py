"""Rolls imported from a virtual tabletop. They move no pool, and `--dice @ID` uses one."""

from ledger.model.events import Event
from ledger.model.records import Model

Die = tuple[int, int]
"""Its number of sides, then the face that it showed."""


class ChatRoll(Model):
    """One message that holds dice. Its chat text is never kept."""

    platform: str
    message: str
    """The id that the platform gave it."""
    speaker: str
    time: str
    """In ISO form, with only what the log gives: the zone, the date or all may be missing."""
    formula: str
    dice: tuple[Die, ...]
    secret: bool = False


class RollImported(Event):
    topic = "roll-imported.v1"
    number: int
    roll: ChatRoll


class LogImported(Event):
    topic = "log-imported.v1"
    platform: str


def without_gm_suffix(speaker: str) -> str:
    """Roll20 adds it to the GM's name."""
    return speaker.removesuffix(" (GM)")
