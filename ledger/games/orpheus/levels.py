"""Warns when a sheet seems to confuse points and levels of Rancœur (spite), and handles a corrected
level.
"""

from ledger.engine.draft import Draft
from ledger.games.common.pools import adjust
from ledger.games.orpheus import pools
from ledger.games.orpheus.sheet import LEVEL, RANCOEUR, SOUILLURES, TOP_LEVEL
from ledger.model.events import Event
from ledger.model.state import OPENING, Subject


class LevelDoubted(Event):
    """The warning that a sheet gave points of Rancœur (spite) and no level, though “Rancœur 3”
    usually means the level.
    """

    topic = "orpheus.level-doubted.v1"
    gm_only = True
    subject: int
    points: int


def doubt_level(draft: Draft, who: Subject) -> None:
    """Warn if a new character's points of Rancœur (spite) were probably meant as its level of
    Rancœur.
    """
    given = who.marked(OPENING) or {}  # there, a level of 0 differs from none
    if LEVEL not in given and 0 < given.get(RANCOEUR, 0) < TOP_LEVEL:
        draft.emit(LevelDoubted(subject=who.id, points=given[RANCOEUR]))


def adjust_souillures(draft: Draft, who: Subject, former: int) -> None:
    """Adjust a character's count of Souillures (deformities) after the GM corrected its level of
    Rancœur (spite).

    Souillures that matched the level follow it. Others were counted apart, and only rise.
    """
    level, held = who.pool(LEVEL), who.pool(SOUILLURES)
    if level == former:
        return
    due = held
    if held == former:
        due = level
    elif level > former:
        due = max(held, level)
    adjust(draft, who, SOUILLURES, due - held, "pool.reconcile")
    pools.settle(draft, who)
