"""Ardeur's one pool, its one status, and the marks that its rules keep."""

from ledger.engine.draft import Draft
from ledger.engine.house_rule import HouseRule
from ledger.model import limits
from ledger.model.events import Event
from ledger.model.marks import Mark
from ledger.model.state import Subject

ARDEUR = "ardeur"
HORS_JEU = "hors-jeu"
DIE = HouseRule("die", "de", 6, range(2, limits.SIDES + 1))

TOOK_PART = Mark("took-part", bool, lasts="scene")
ACTION_BEGAN = Mark("action-began", bool, lasts="scene")


class Overwhelmed(Event):
    """The event that a character had to lose more ardeur than it had, and is out of the scene."""

    topic = "ardeur.overwhelmed.v1"
    subject: int


def require_in_play(draft: Draft, who: Subject) -> None:
    """Forbid the command if the character is hors-jeu."""
    if HORS_JEU in who.statuses:
        draft.forbid("ardeur.hors-jeu", name=who.name)


def drain(draft: Draft, who: Subject, amount: int, rule: str) -> None:
    """Take ardeur from a character, who becomes hors-jeu if there is not enough."""
    if draft.lose(who, ARDEUR, amount, rule) < amount:
        draft.emit(Overwhelmed(subject=who.id))
        draft.set_status(who, HORS_JEU, "ardeur.hors-jeu", until="scene")
