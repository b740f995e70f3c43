"""Imported rolls: their list, and where one came from."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import TYPE_CHECKING

from ledger.evidence import ChatRoll
from projections.blocks import Block, Line, Table
from projections.rolls import Evidence, evidence, local_time
from projections.wording import Words

if TYPE_CHECKING:
    from projections.objects import Object
    from projections.voice import Voice

_WIDEST_CELL = 24


def rolls_page(found: Iterable[Evidence], filtered: bool, words: Words) -> Iterator[Block]:
    rolls = iter(found)
    if first := next(rolls, None):
        rows = (_row(each, words) for each in chain([first], rolls))
        yield Table(rows, words("evidence.rolls.head").split("|"), right=(0,))
    else:
        yield Line(words("evidence.rolls.no-match" if filtered else "evidence.rolls.none"))


def _row(each: Evidence, words: Words) -> tuple[str, ...]:
    notes = [words("word.secret")] if each.secret else []
    if each.used_by:
        notes.append(words("evidence.rolls.used", entry=each.used_by))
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
    """`7, 3`, or with several kinds of dice, `7, 3 (d10); 2 (d4)`."""
    runs = [
        (sides, ", ".join(str(face) for _, face in dice))
        for sides, dice in groupby(roll.dice, key=lambda die: die[0])
    ]
    return runs[0][1] if len(runs) == 1 else "; ".join(f"{run} (d{sides})" for sides, run in runs)


def speaker_of(speaker: str, words: Words) -> str:
    return speaker or words("evidence.nobody")


def brief_time(time: str) -> str:
    return " ".join(filter(None, local_time(time)))


def provenance(number: int, voice: "Voice") -> Iterator[Line]:
    """Nothing if this reader may not see the roll, or its import was voided."""
    words = voice.words
    if each := next(evidence(voice.view, ("number", number)), None):
        roll, (day, clock) = each.roll, local_time(each.roll.time)
        when = words("evidence.from.day", date=words.date(day)) if day else ""
        when += words("evidence.from.clock", time=clock) if clock else ""
        facts = vars(roll) | {"speaker": speaker_of(roll.speaker, words), "when": when}
        said = words("evidence.from.roll", number=number, entry=each.entry, **facts)
        yield Line(said, "quiet", indent=2)


def roll_object(each: Evidence) -> "Object":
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
