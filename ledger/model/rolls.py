"""The data of dice rolls imported from a virtual tabletop. They change no balance until a command
uses one with `--dice @ID`.
"""

from ledger.model.events import Event
from ledger.model.records import Model

Die = tuple[int, int]
"""Its number of sides, then the face that it showed."""


class ChatRoll(Model):
    """The dice of one chat message from a virtual tabletop. Its chat text is never kept."""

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
    """The event that a roll was imported from a chat log, and given a `number`."""

    topic = "roll-imported.v1"
    number: int
    roll: ChatRoll


class LogImported(Event):
    """The event that a chat log from a virtual tabletop was imported."""

    topic = "log-imported.v1"
    platform: str


def without_gm_suffix(speaker: str) -> str:
    """Return a speaker's name without the ` (GM)` that Roll20 adds."""
    return speaker.removesuffix(" (GM)")
