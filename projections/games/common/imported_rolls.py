"""Lists the dice rolls imported from chat logs that a reader may see, and gives their origin."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from ledger.engine.past import Where
from ledger.model.rolls import ChatRoll, RollImported, without_gm_suffix
from projections.audience.view import View
from projections.language.blocks import Line
from projections.language.catalogue import Words
from projections.language.phraser import Phraser


class ImportedRoll(NamedTuple):
    """A roll imported from a chat log, with its `@` number and the entry that used it, if any."""

    number: int
    roll: ChatRoll
    entry: int
    """The import that brought it in."""
    secret: bool
    used_by: int | None = None


def imported_rolls(view: View, where: Where | None = None) -> Iterator[ImportedRoll]:
    """Yield the rolls from chat logs that the reader may see, unless their import was undone."""
    remarks = view.remarks
    for entry, event, audience in view.events(RollImported, where=where):
        if entry not in remarks.voided:
            hidden = not view.players and remarks.is_secret(entry, audience != "all")
            roll = event.roll
            # The first release stored the mark, which would now make two speakers of one GM.
            name = without_gm_suffix(roll.speaker) if roll.platform == "Roll20" else roll.speaker
            if name != roll.speaker:
                roll = roll.model_copy(update={"speaker": name})
            yield ImportedRoll(event.number, roll, entry, roll.secret or hidden)


def local_time(time: str) -> tuple[str, str]:
    """Return a roll's ISO date and hour in local time. Either is empty if the log lacked it."""
    if time.endswith("+00:00"):
        time = datetime.fromisoformat(time).astimezone().isoformat()
    day, _, clock = time.rpartition("T")
    return day, clock[:5]


def speaker_of(speaker: str, words: Words) -> str:
    """Return the name of who made an imported roll, or a placeholder if the log gave none."""
    return speaker or words("rolls.nobody")


def provenance(number: int, phraser: Phraser) -> Iterator[Line]:
    """Yield a line that gives an imported roll's origin: who rolled it, when, and in which log.

    There is none if the reader may not see the roll, or if its import was voided.
    """
    words = phraser.words
    if each := next(imported_rolls(phraser.view, ("number", number)), None):
        roll, (day, clock) = each.roll, local_time(each.roll.time)
        when = words("rolls.from.day", date=words.date(day)) if day else ""
        when += words("rolls.from.clock", time=clock) if clock else ""
        facts = vars(roll) | {"speaker": speaker_of(roll.speaker, words), "when": when}
        said = words("rolls.from.roll", number=number, entry=each.entry, **facts)
        yield Line(said, "quiet", indent=2)
