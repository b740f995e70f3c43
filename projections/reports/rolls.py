"""`rolls`: the imported rolls, and the entries that used them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, groupby
from typing import NamedTuple

from ledger.model.dice import imports_of
from ledger.model.events import Rolled
from ledger.model.names import find, plain
from ledger.model.rolls import ChatRoll
from projections.audience.view import View
from projections.games.common.imported_rolls import (
    ImportedRoll,
    imported_rolls,
    local_time,
    speaker_of,
)
from projections.language.blocks import Block, Line, Object, Table
from projections.language.catalogue import Words

_WIDEST_CELL = 24


class Rolls(NamedTuple):
    """The report that lists rolls imported from a chat log."""

    words: Words
    found: Iterable[ImportedRoll]
    filtered: bool

    def blocks(self) -> Iterator[Block]:
        words, found, filtered = self
        rolls = iter(found)
        if first := next(rolls, None):
            rows = (_row(each, words) for each in chain([first], rolls))
            yield Table(rows, words("rolls.rolls.head").split("|"), right=(0,))
        else:
            yield Line(words("rolls.rolls.no-match" if filtered else "rolls.rolls.none"))

    def data(self) -> Iterator[Object]:
        return map(roll_object, self.found)


def select(
    view: View,
    speaker: str | None = None,
    sides: int | None = None,
    day: str | None = None,
    unused: bool = False,
    last: int | None = None,
) -> Iterable[ImportedRoll]:
    """Return the imported rolls that pass these filters, in order of time."""
    if speaker is not None:
        speakers = {each.roll.speaker for each in imported_rolls(view)} - {""}
        speaker = find(speaker, [(name, plain(name)) for name in sorted(speakers)], "speaker")
    used = _users_of_rolls(view)
    chosen = [
        (moment, each._replace(used_by=used.get(each.number)))
        for moment, each in _timed(imported_rolls(view))
        if speaker in (None, plain(each.roll.speaker))
        and (sides is None or any(kind == sides for kind, _ in each.roll.dice))
        and (day is None or local_time(each.roll.time)[0] == day)
        and not (unused and each.number in used)
    ]
    chosen.sort(key=lambda timed: timed[0])
    return [each for _, each in chosen[0 if last is None else max(len(chosen) - last, 0) :]]


def _users_of_rolls(view: View) -> dict[int, int]:
    """Return the entry that uses each imported roll, in the latest version of its line."""
    superseded = view.remarks.superseded()
    return {
        roll: view.remarks.slot_of(number)
        for number, rolled, _ in view.events(Rolled, where=("origin", "imported"))
        if number not in superseded
        for roll in imports_of(rolled)
    }


def _timed(rolls: Iterable[ImportedRoll]) -> Iterator[tuple[float, ImportedRoll]]:
    """Yield each roll with a timestamp to sort by.

    A time with no zone is local. A roll with no date follows those imported before it.
    """
    latest = 0.0
    for each in rolls:
        moment = latest
        with suppress(ValueError, OverflowError, OSError):
            moment = datetime.fromisoformat(each.roll.time).timestamp()
        latest = max(latest, moment)
        yield moment, each


def _row(each: ImportedRoll, words: Words) -> tuple[str, ...]:
    notes = [words("word.secret")] if each.secret else []
    if each.used_by:
        notes.append(words("rolls.rolls.used", entry=each.used_by))
    return (
        f"@{each.number}",
        brief_time(each.roll.time),
        _cut(speaker_of(each.roll.speaker, words)),
        _cut(each.roll.formula),
        _faces(each.roll) + "".join(f"  [{note}]" for note in notes),
    )


def _cut(text: str) -> str:
    return text if len(text) <= _WIDEST_CELL else f"{text[: _WIDEST_CELL - 1]}…"


def _faces(roll: ChatRoll) -> str:
    """Return a roll's faces: `7, 3`, or with several kinds of dice, `7, 3 (d10); 2 (d4)`."""
    runs = [
        (sides, ", ".join(str(face) for _, face in dice))
        for sides, dice in groupby(roll.dice, key=lambda die: die[0])
    ]
    return runs[0][1] if len(runs) == 1 else "; ".join(f"{run} (d{sides})" for sides, run in runs)


def brief_time(time: str) -> str:
    """Return an imported roll's local date and hour, as in `2026-05-03 21:40`."""
    return " ".join(filter(None, local_time(time)))


def roll_object(each: ImportedRoll) -> Object:
    """Return an imported roll as a JSON object."""
    roll = each.roll
    return {
        "id": each.number,
        "platform": roll.platform,
        "message": roll.message,
        "speaker": roll.speaker or None,
        "time": roll.time or None,
        "formula": roll.formula,
        "faces": [face for _, face in roll.dice],
        "sides": [sides for sides, _ in roll.dice],
        "secret": each.secret,
        "entry": each.entry,
        "used_by": each.used_by,
    }
