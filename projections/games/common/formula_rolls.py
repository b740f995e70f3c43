"""Formats the dice that a formula such as `4d6kh3` rolled: their faces, and which were kept."""

from collections.abc import Iterator, Sequence
from itertools import compress

from ledger.engine.entry import Entry
from ledger.games.common.formula_rolls import DiceRead
from ledger.model.events import Rolled
from projections.language.blocks import Line
from projections.language.catalogue import faces_shown
from projections.language.phraser import Phraser


def dice_shown(entry: Entry, subject: int) -> list[str]:
    """Return each group of dice that a character rolled in an entry, as in `2d6 [3, 4]`."""
    return [
        f"{read.reading.spelt(len(read.faces))} "
        f"[{', '.join(faces_shown(read.faces, read.reading.sides))}]"
        for read in entry.all(DiceRead)
        if read.subject == subject
    ]


def reading_lines(read: DiceRead, phraser: Phraser) -> Iterator[Line]:
    """Yield a line that says which dice were kept or counted, unless all were simply added."""
    reading = read.reading
    if reading.way:
        faces, counts = faces_shown(read.faces, reading.sides), reading.counts(read.faces)
        kept = list(compress(faces, counts))
        dropped = [face for face, counted in zip(faces, counts, strict=True) if not counted]
        facts = {"kept": kept or "–", "dropped": dropped or "–", "least": reading.number}
        dice = reading.spelt(len(faces))
        yield Line(phraser.say(read, reading.way, dice=dice, count=abs(read.value), **facts))


def worths_of(rolled: Rolled, entry: Entry) -> Sequence[str]:
    """Return, for each die of a formula, whether it `succeeds`, `fails` or is `dropped`.

    A die that is simply added gets an empty string.
    """
    for read in entry.all(DiceRead):
        same_dice = read.faces == rolled.faces and read.reading.sides == rolled.sides
        if same_dice and read.subject == rolled.subject:
            counted, other = ("succeeds", "fails") if read.reading.way == "t" else ("", "dropped")
            return [counted if counts else other for counts in read.reading.counts(read.faces)]
    return ()
