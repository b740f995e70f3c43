"""A pool's movements, as any report that lists them shows them."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import Gained, Lost, PoolMoved
from projections.language.blocks import Object, Table
from projections.language.catalogue import scoped
from projections.language.narrator import Narrator


class Movement(NamedTuple):
    entry: Entry
    move: PoolMoved


def register_table(
    movements: Iterable[Movement], narrator: Narrator, indent: int = 0, stamped: bool = False
) -> Table:
    """If `stamped`, with who recorded each movement, and when."""
    head = narrator.words(f"page.register.{'stamped' if stamped else 'head'}").split("|")
    return Table(
        (_row(movement, narrator, stamped) for movement in movements), head, (0, 1, 3, 4), indent
    )


def _row(movement: Movement, narrator: Narrator, stamped: bool) -> tuple[str, ...]:
    entry, move = movement
    reason = movement_reason(move, narrator)
    amended = narrator.view.as_amended(entry) if entry.verb == "reconcile" else None
    if amended and not amended.all(PoolMoved):
        reason = narrator.words("story.explained")
    if entry.header.why:
        reason = narrator.words("word.labelled", label=reason, text=entry.header.why)
    reason += "".join(f" [{note}]" for note in narrator.notes(entry))
    pool = narrator.pool(move.subject, move.pool)
    # A withheld entry does not say who recorded it.
    by, when = (
        narrator.recorder(entry) if entry.header.size else "",
        entry.header.at[:16].replace("T", " "),
    )
    figures = f"{move.change:+}", str(move.after)
    return f"#{entry.number}", str(entry.session), pool, *figures, *[by, when] * stamped, reason


def movement_reason(move: PoolMoved, narrator: Narrator) -> str:
    exact = f"{scoped('reason', move.rule)}_{'up' if move.change > 0 else 'down'}"
    reason = narrator.words(exact) if narrator.words.has(exact) else narrator.rule_name(move.rule)
    if move.other is not None:
        way = "from" if isinstance(move, Gained) else "to"
        reason = narrator.words(
            f"page.movement.{way}", reason=reason, other=narrator.name(move.other)
        )
    if isinstance(move, Gained | Lost) and move.excess:
        way = "capped" if isinstance(move, Gained) else "floored"
        reason = narrator.words(f"page.movement.{way}", reason=reason, excess=move.excess)
    return reason


def movement_object(movement: Movement, narrator: Narrator) -> Object:
    entry, move = movement
    return {
        "entry": entry.number,
        "session": entry.session,
        "character": narrator.name(move.subject),
        "pool": move.pool,
        "change": move.change,
        "before": move.before,
        "after": move.after,
        "rule": move.rule,
        "why": entry.header.why or None,
        "by": entry.header.by or None,
        "at": entry.header.at,
        "voided": entry.number in narrator.view.remarks.voided,
    }
