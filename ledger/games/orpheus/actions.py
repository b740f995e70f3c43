"""Orpheus's limit of one action a round, and the penalty for declaring several."""

from typing import Annotated

from ledger.engine.command import CharacterCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument
from ledger.engine.values import NUMBER
from ledger.games.common.scores import modifier
from ledger.games.common.spans import in_combat, require_combat
from ledger.games.orpheus.sheet import MULTI_ACTION, require_able
from ledger.model.events import Event, Term
from ledger.model.marks import Mark
from ledger.model.refusals import Refused
from ledger.model.state import Subject

_DECLARED = Mark("declared", int, lasts="round")
_ACTIONS = Mark("actions", int, lasts="round")


class ActionsDeclared(Event):
    """The event that a character declared several actions for this round."""

    topic = "orpheus.actions-declared.v1"
    subject: int
    actions: int


class Declare(CharacterCommand):
    """The command that declares several actions for one round, each with a penalty."""

    topic = "command.orpheus.declare.v1"
    french = "declarer"
    actions: Annotated[int, Argument(NUMBER)]

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_combat(draft)
        require_able(draft, who)
        if self.actions < 2:
            raise Refused("orpheus.action", "few")
        if who.has(_ACTIONS):
            draft.forbid("orpheus.action", "late", name=who.name)
        draft.emit(ActionsDeclared(subject=who.id, actions=self.actions))
        draft.mark(who, _DECLARED, self.actions)


def actions_of(who: Subject) -> tuple[int, int]:
    """Return how many actions a character has declared this round, and how many are used."""
    return who.count(_DECLARED), who.count(_ACTIONS)


def use_action(draft: Draft, who: Subject, rolls: bool = True) -> list[Term]:
    """Count one of a character's actions this round, and return the dice penalty for taking
    several.

    `rolls` says whether the action has a roll, to which the penalty would apply.
    """
    if not in_combat(draft):
        return []
    declared, used = actions_of(who)
    if used >= max(1, declared):
        draft.forbid("orpheus.action", name=who.name)
    draft.mark(who, _ACTIONS, used + 1)
    if declared > 2 and rolls:
        draft.hinge("orpheus.action", "orpheus.multi-action")
    first = declared if draft.house_rule(MULTI_ACTION) == "published" else 2
    return modifier(-(first + used) if declared else 0, "orpheus.multi-action")


def use_declared_action(draft: Draft, who: Subject) -> list[Term]:
    """Count an action only if the character declared several this round, and return its dice
    penalty.

    Otherwise the roll may be a mere reflex.
    """
    return use_action(draft, who) if who.has(_DECLARED) else []
