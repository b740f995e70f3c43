"""A row for each movement or roll, which `csv` and `xlsx` each lay out."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.entries import Entry
from ledger.events import PoolMoved, Reported, Rolled
from projections.explanation import movement_reason
from projections.exports.common import date_of
from projections.voice import Voice
from projections.wording import Words


class Row(NamedTuple):
    """The columns, in order. A movement has no dice, and a roll no pool."""

    entry: int
    session: int
    date: str
    character: str
    pool: str | None
    change: int | None
    before: int | None
    after: int | None
    dice: str | None
    faces: str | None
    rule: str
    detail: str
    reason: str
    by: str
    notes: str
    secret: bool
    """Whether the players' view leaves out the row, or its reason."""


def headings(words: Words) -> list[str]:
    return [words(f"export.column.{field}") for field in Row._fields]


def rows_of(entry: Entry, dates: dict[int, str], voice: Voice) -> Iterator[Row]:
    events = [
        (event, audience)
        for event, audience in zip(entry.events, entry.audiences, strict=True)
        if isinstance(event, PoolMoved | Rolled | Reported)
    ]
    if not events:
        return
    notes, about = voice.notes(entry), entry.header.about
    if about:
        notes.insert(0, voice.words("export.row.about", entries=about))
    day, secret = date_of(entry, dates), voice.view.is_secret(entry)
    for event, audience in events:
        move = event if isinstance(event, PoolMoved) else None
        roll = event if isinstance(event, Rolled) else None
        yield Row(
            entry=entry.number,
            session=entry.session,
            date=day,
            character=voice.name(event.subject),
            pool=voice.pool(move.subject, move.pool) if move else None,
            change=move.change if move else None,
            before=move.before if move else None,
            after=move.after if move else None,
            dice=f"{len(roll.faces)}d{roll.sides}" if roll else None,
            # Without its brackets, a spreadsheet would take `7, 3` for a date or a decimal.
            faces=str(list(roll.faces)) if roll else None,
            rule=event.rule,
            detail=_detail(event, voice),
            reason=entry.header.why,
            by=entry.header.by,
            notes="; ".join(notes),
            secret=(secret or audience == "gm") and not voice.view.players,
        )


def _detail(event: PoolMoved | Rolled | Reported, voice: Voice) -> str:
    if isinstance(event, PoolMoved):
        return movement_reason(event, voice)
    origin = event.origin if isinstance(event, Rolled) else "reported"
    return voice.words(
        f"export.row.{origin}", **vars(event) | {"rule": voice.rule_name(event.rule)}
    )
