"""A level of Rancœur that a sheet may have got wrong, and how it is set right."""

from ledger.engine.draft import Draft
from ledger.games.common.pools import adjust
from ledger.games.orpheus import pools
from ledger.games.orpheus.sheet import LEVEL, RANCOEUR, SOUILLURES, TOP_LEVEL
from ledger.model.events import Event
from ledger.model.state import OPENING, Subject


class LevelDoubted(Event):
    """The warning that a sheet gave points of Rancœur and no level. “Rancœur 3” usually means the
    level.
    """

    topic = "orpheus.level-doubted.v1"
    gm_only = True
    subject: int
    points: int


def doubt(draft: Draft, who: Subject) -> None:
    """Warn if a new character's points of Rancœur look meant as its level."""
    given = who.marked(OPENING) or {}  # there, a level of 0 differs from none
    if LEVEL not in given and 0 < given.get(RANCOEUR, 0) < TOP_LEVEL:
        draft.emit(LevelDoubted(subject=who.id, points=given[RANCOEUR]))


def set_right(draft: Draft, who: Subject, former: int) -> None:
    """Adjust a character's Souillures after its level of Rancœur was reconciled.

    Souillures that matched the level follow it. Others were counted apart, and only rise.
    """
    level, held = who.pool(LEVEL), who.pool(SOUILLURES)
    if level != former:
        due = level if held == former else max(held, level) if level > former else held
        adjust(draft, who, SOUILLURES, due - held, "pool.reconcile")
        pools.settle(draft, who)
