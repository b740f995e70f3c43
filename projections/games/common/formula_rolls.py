"""Tells the dice of a formula."""

from collections.abc import Iterator, Sequence

from ledger.engine.entry import Entry
from ledger.games.common.formula_rolls import DiceRead
from ledger.model.events import Rolled
from projections.language.blocks import Line
from projections.language.catalogue import faces_shown
from projections.language.phraser import Phraser


def dice_shown(entry: Entry, subject: int) -> list[str]:
    """`2d6 [3, 4]`, for each handful."""
    return [
        f"{read.reading.spelt(len(read.faces))} "
        f"[{', '.join(faces_shown(read.faces, read.reading.sides))}]"
        for read in entry.all(DiceRead)
        if read.subject == subject
    ]


def reading_lines(read: DiceRead, phraser: Phraser) -> Iterator[Line]:
    """Which dice were kept, or counted."""
    reading = read.reading
    if reading.way:
        marked = list(
            zip(faces_shown(read.faces, reading.sides), reading.counts(read.faces), strict=True)
        )
        kept, dropped = (
            [face for face, c in marked if c is counts] or "–" for counts in (True, False)
        )
        facts = {
            "kept": kept,
            "dropped": dropped,
            "least": reading.number,
            "count": abs(read.value),
        }
        yield Line(phraser.say(read, reading.way, dice=reading.spelt(len(marked)), **facts))


def worths_of(rolled: Rolled, entry: Entry) -> Sequence[str]:
    for read in entry.all(DiceRead):
        if (read.subject, read.faces, read.reading.sides) == (
            rolled.subject,
            rolled.faces,
            rolled.sides,
        ):
            worths = ("fails", "succeeds") if read.reading.way == "t" else ("dropped", "")
            return [worths[counts] for counts in read.reading.counts(read.faces)]
    return ()
