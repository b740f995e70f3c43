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
        f"{_spelt(read)} [{', '.join(_each_die(read))}]"
        for read in entry.all(DiceRead)
        if read.subject == subject
    ]


def _spelt(read: DiceRead) -> str:
    return read.reading.spelt(len(read.runs()))


def _each_die(read: DiceRead) -> list[str]:
    """Return what each die showed: `3`, or `6+2` if it exploded, or `1→4` if it was rerolled."""
    shown = []
    for run in read.runs():
        standing = read.reading.standing(run)
        rerolled = f"{run[0]}→" if standing != run else ""
        shown.append(rerolled + "+".join(faces_shown(standing, read.reading.sides)))
    return shown


def reading_lines(read: DiceRead, phraser: Phraser) -> Iterator[Line]:
    """Yield lines that say which dice were thrown again, kept or counted, if any were."""
    reading, dice, runs = read.reading, _each_die(read), read.runs()
    if read.lengths:
        yield Line(phraser.say(read, "again", dice=_spelt(read), each=dice))
    if reading.way:
        counts = (
            [bool(reading.worth(r)) for r in runs] if reading.way == "t" else reading.kept(runs)
        )
        kept = list(compress(dice, counts))
        dropped = [die for die, counted in zip(dice, counts, strict=True) if not counted]
        facts = {"kept": kept or "–", "dropped": dropped or "–", "least": reading.number}
        way = {"dl": "kh", "dh": "kl"}.get(reading.way, reading.way)
        yield Line(phraser.say(read, way, dice=_spelt(read), count=abs(read.value), **facts))


def worths_of(rolled: Rolled, entry: Entry) -> Sequence[str]:
    """Return, for each face of a formula's dice, whether it `succeeds`, `fails` or is `dropped`.

    A face that is simply added gets an empty string.
    """
    reads = (read for read in entry.all(DiceRead) if read.faces)
    for thrown, read in zip(entry.all(Rolled), reads, strict=False):
        if thrown is rolled:
            return list(_worths(read))
    return ()


def _worths(read: DiceRead) -> Iterator[str]:
    reading = read.reading
    for run, is_kept in zip(read.runs(), read.kept(), strict=True):
        counted = reading.standing(run) if is_kept else ()
        yield from ["dropped"] * (len(run) - len(counted))
        for face in counted:
            yield "" if reading.way != "t" else "succeeds" if face >= reading.number else "fails"
