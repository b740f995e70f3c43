"""How a PC regains points of ardeur: when a weakness causes trouble, or by missing a scene."""

from typing import Annotated

from ledger.engine.command import CharacterCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument
from ledger.engine.values import named
from ledger.games.ardeur.sheet import ARDEUR, TOOK_PART
from ledger.model.clock import ABSENT
from ledger.model.events import Confidential
from ledger.model.state import Subject

WEAKNESS = named("weakness")


class Troubled(Confidential):
    """The event that a weakness got a character into trouble."""

    topic = "ardeur.troubled.v1"
    weakness: str


class Trouble(CharacterCommand):
    """The command that gives a PC ardeur when one of its weaknesses causes trouble."""

    topic = "command.ardeur.trouble.v1"
    french = "ennui, probleme"
    weakness: Annotated[str, Argument(WEAKNESS)]

    def decide_for(self, draft: Draft, who: Subject) -> None:
        weakness = who.find("weakness", self.weakness)
        if who.card.npc:
            draft.forbid("ardeur.trouble", name=who.name)
        draft.emit(Troubled(subject=who.id, weakness=weakness))
        draft.gain(who, ARDEUR, max(0, who.number(f"weakness:{weakness}")), "ardeur.trouble")


def reward_absence(draft: Draft) -> None:
    """Give one point of ardeur to each PC who was absent from the scene and took no part in it."""
    for who in draft.busy("ardeur"):
        if who.has(ABSENT) and not who.has(TOOK_PART) and not who.card.npc:
            draft.gain(who, ARDEUR, 1, "ardeur.absent")
