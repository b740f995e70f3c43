"""Rolls imported from a virtual tabletop. They move no pool, and `--dice @ID` uses one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ledger.dice import Throw
from ledger.events import Event
from ledger.margins import Margins
from ledger.records import Model
from ledger.refusals import Refused

if TYPE_CHECKING:
    from ledger.history import History


class ChatRoll(Model):
    """One message that holds dice. Its chat text is never kept."""

    platform: str
    message: str
    """The id that the platform gave it."""
    speaker: str
    time: str
    formula: str
    dice: tuple[tuple[int, int], ...]
    """Each die as (sides, face)."""
    secret: bool = False


class RollImported(Event):
    topic = "roll-imported.v1"
    number: int
    roll: ChatRoll


def imported_rolls(history: "History") -> Iterator[tuple[int, RollImported]]:
    """Each roll, with the entry that brought it in, unless that entry was voided."""
    voided = Margins.of(history).voided
    for entry, event, _ in history.events(RollImported):
        if entry not in voided:
            yield entry, event


def throw_of(history: "History", typed: str) -> Throw:
    """The faces of the roll with this number, or with this id on its platform."""
    for entry, event in imported_rolls(history):
        if typed in (str(event.number), event.roll.message):
            sides = {sides for sides, _ in event.roll.dice}
            if len(sides) > 1:
                raise Refused("dice.face", "mixed", roll=typed)
            hidden = Margins.of(history).is_secret(entry, history.entry(entry).secret)
            return Throw(
                faces=tuple(face for _, face in event.roll.dice),
                origin="imported",
                sides=sides.pop(),
                source=event.number,
                secret=event.roll.secret or hidden,
            )
    raise Refused("dice.unknown", roll=typed)
