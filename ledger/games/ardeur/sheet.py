"""Ardeur's basics: its pool of points, the status hors-jeu (out of the scene), and its per-scene
flags.
"""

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
    """Forbid the command if the character is hors-jeu, that is, out of the scene."""
    if HORS_JEU in who.statuses:
        draft.forbid("ardeur.hors-jeu", name=who.name)


def drain(draft: Draft, who: Subject, amount: int, rule: str) -> None:
    """Take points of ardeur from a character, who is put out of the scene (hors-jeu) if it has too
    few.
    """
    if draft.lose(who, ARDEUR, amount, rule) < amount:
        draft.emit(Overwhelmed(subject=who.id))
        draft.set_status(who, HORS_JEU, "ardeur.hors-jeu", until="scene")
