"""Rolls imported from a virtual tabletop. They move no pool, and `--dice @ID` uses one."""

import re
from typing import TYPE_CHECKING

from ledger.dice import Throw
from ledger.events import Event
from ledger.margins import Margins
from ledger.records import Model
from ledger.refusals import Refused

if TYPE_CHECKING:
    from ledger.history import History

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


def throw_of(history: "History", typed: str) -> Throw:
    """The faces of the roll with this number, or with this id on its platform."""
    is_number = re.fullmatch(r"[0-9]{1,12}", typed)
    where = ("number", int(typed)) if is_number else ("message", typed)
    margins = Margins.of(history)
    for entry, event, audience in history.events(RollImported, where=where):
        if entry not in margins.voided:
            sides = {sides for sides, _ in event.roll.dice}
            if len(sides) > 1:
                raise Refused("dice.face", "mixed", roll=event.number)
            return Throw(
                faces=tuple(face for _, face in event.roll.dice),
                origin="imported",
                sides=sides.pop(),
                source=event.number,
                secret=event.roll.secret or margins.is_secret(entry, audience != "all"),
            )
    raise Refused("dice.unknown", roll=typed)
