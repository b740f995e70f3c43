"""Builds the rows that the CSV and Excel exports share: one for each pool change or dice roll."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.dice import die_name
from ledger.model.events import PoolMoved, Reported, Rolled
from projections.games.common.movements import movement_reason
from projections.language.catalogue import Words
from projections.language.narrator import Narrator


class SpreadsheetRow(NamedTuple):
    """One row of the CSV and Excel exports: a pool change or a roll.

    Its fields are the columns, in order. A pool change has no dice, and a roll no pool.
    """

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
    """Return the translated column headings of the spreadsheet exports."""
    return [words(f"export.column.{field}") for field in SpreadsheetRow._fields]


def rows_of(entry: Entry, dates: dict[int, str], narrator: Narrator) -> Iterator[SpreadsheetRow]:
    """Yield a spreadsheet row for each pool change, roll and reported result of an entry."""
    events = [
        (event, audience)
        for event, audience in zip(entry.events, entry.audiences, strict=True)
        if isinstance(event, PoolMoved | Rolled | Reported)
    ]
    if not events:
        return
    notes, about = narrator.notes(entry), entry.header.about
    if about:
        notes.insert(0, narrator.words("export.row.about", entries=about))
    secret = narrator.view.is_secret(entry)
    for event, audience in events:
        move = event if isinstance(event, PoolMoved) else None
        roll = event if isinstance(event, Rolled) else None
        yield SpreadsheetRow(
            entry=entry.number,
            session=entry.session,
            date=dates.get(entry.session) or entry.header.at[:10],  # played, or else recorded
            character=narrator.name(event.subject),
            pool=narrator.pool(move.subject, move.pool) if move else None,
            change=move.change if move else None,
            before=move.before if move else None,
            after=move.after if move else None,
            dice=f"{len(roll.faces)}{die_name(roll.sides)}" if roll else None,
            # Without its brackets, a spreadsheet would take `7, 3` for a date or a decimal.
            faces=str(list(roll.faces)) if roll else None,
            rule=event.rule,
            detail=_detail(event, narrator),
            reason=entry.header.why,
            by=entry.header.by,
            notes="; ".join(notes),
            secret=(secret or audience == "gm") and not narrator.view.players,
        )


def _detail(event: PoolMoved | Rolled | Reported, narrator: Narrator) -> str:
    if isinstance(event, PoolMoved):
        return movement_reason(event, narrator)
    origin = event.origin if isinstance(event, Rolled) else "reported"
    facts = vars(event) | {"rule": narrator.rule_name(event.rule)}
    return narrator.words(f"export.row.{origin}", **facts)
