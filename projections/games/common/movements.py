"""Formats the changes to a character's pools of points, as table rows or as JSON."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.engine.entry import Entry
from ledger.model.events import Gained, Lost, PoolMoved
from projections.language.blocks import Object, Table
from projections.language.catalogue import scoped
from projections.language.narrator import Narrator


class Movement(NamedTuple):
    """One change to a pool, with the entry that made it."""

    entry: Entry
    move: PoolMoved


def register_table(
    movements: Iterable[Movement], narrator: Narrator, indent: int = 0, stamped: bool = False
) -> Table:
    """Return a table of changes to pools, each with its running balance and its reason.

    If `stamped`, it also says who recorded each, and when.
    """
    head = narrator.words(f"page.register.{'stamped' if stamped else 'head'}").split("|")
    rows = (_row(movement, narrator, stamped) for movement in movements)
    return Table(rows, head, right=(0, 1, 3, 4), indent=indent)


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
    by = narrator.recorder(entry) if entry.header.size else ""
    stamp = (by, entry.header.at[:16].replace("T", " ")) if stamped else ()
    figures = f"{move.change:+}", str(move.after)
    return f"#{entry.number}", str(entry.session), pool, *figures, *stamp, reason


def movement_reason(move: PoolMoved, narrator: Narrator) -> str:
    """Return why a pool changed: the rule, the other party, and any amount over the limit."""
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
    """Return one change to a pool as a JSON object."""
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
