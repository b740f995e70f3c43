"""Applies and heals damage in Orpheus: a body fills its health track, and a ghost loses Vitalité
(energy).
"""

from typing import Annotated

from ledger.engine.command import GroupCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag
from ledger.engine.values import ALL, NUMBER, NUMBER_OR_ALL, require_amount
from ledger.games.orpheus import pools
from ledger.games.orpheus.sheet import (
    BASHING,
    BOXES,
    FELT,
    LETHAL,
    VITALITE,
    Felt,
    felt_by,
    is_apparition,
    kind_of,
    uses_track,
    wounds,
)
from ledger.model.events import Confidential
from ledger.model.refusals import Refused
from ledger.model.state import Subject


class Wounded(Confidential):
    """The event that a character took damage outside an attack."""

    topic = "orpheus.wounded.v1"
    damage: int
    lethal: bool


class Softened(Confidential):
    """The event that lethal damage counted as bashing (non-lethal), because its victim was out of
    its body.
    """

    topic = "orpheus.softened.v1"


class WoundsDeferred(Confidential):
    """The event that some wounds hinder only from the next round, as their attacker had the same
    initiative.
    """

    topic = "orpheus.wounds-deferred.v1"


class HealthChange(GroupCommand):
    """The base class of `hurt` and `heal`, which take an amount of damage and its kind."""

    amount: Annotated[int, Argument(NUMBER)]
    lethal: Annotated[bool, Flag("letal")] = False


class Hurt(HealthChange):
    """The command that deals damage to a character outside an attack."""

    topic = "command.orpheus.hurt.v1"
    french = "blesser"

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_amount(self.amount)
        draft.emit(Wounded(subject=who.id, damage=self.amount, lethal=self.lethal))
        wound(draft, who, self.amount, self.lethal)


class Heal(HealthChange):
    """The command that removes bashing or lethal wounds from a character."""

    topic = "command.orpheus.heal.v1"
    french = "soigner"

    amount: Annotated[int, Argument(NUMBER_OR_ALL)]

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_amount(self.amount)
        if kind_of(who) == "ghost" and not wounds(who):
            raise Refused("orpheus.apparition", name=who.name)
        asked = {LETHAL if self.lethal else BASHING: self.amount}
        if self.amount == ALL:
            kinds = (LETHAL,) if self.lethal else (BASHING, LETHAL)
            asked = {kind: who.pool(kind) for kind in kinds if who.pool(kind)} or {kinds[0]: 1}
        for kind, amount in asked.items():
            pools.lose(draft, who, kind, amount, "orpheus.heal")


def wound(draft: Draft, who: Subject, damage: int, lethal: bool, deferred: bool = False) -> None:
    """Apply damage to a character's health track, or for a ghost with no track, to its Vitalité
    (energy).

    `deferred` wounds hinder only from the next round.
    """
    if not uses_track(who):
        pools.lose(draft, who, VITALITE, damage * (2 if lethal else 1), "orpheus.apparition")
        return
    felt, held = felt_by(who), set(who.statuses)
    _fill_track(draft, who, damage, lethal)
    if deferred and damage:
        brought = sorted((who.statuses.keys() - held) & {"dead", "incapacitated"})
        draft.emit(WoundsDeferred(subject=who.id))
        draft.mark(who, FELT, Felt(boxes=felt.boxes, spared=(*felt.spared, *brought)))
    elif who.has(FELT):
        boxes = felt.boxes + damage
        draft.mark(who, FELT, Felt(boxes=boxes, spared=felt.spared) if boxes < BOXES else None)


def _fill_track(draft: Draft, who: Subject, damage: int, lethal: bool) -> None:
    if softened := lethal and damage > 0 and is_apparition(who):
        draft.emit(Softened(subject=who.id))
    filled = min(damage, max(0, BOXES - wounds(who)))
    draft.gain(who, LETHAL if lethal and not softened else BASHING, filled, "orpheus.health")
    turned = draft.lose(who, BASHING, min(damage - filled, who.pool(BASHING)), "orpheus.health")
    draft.gain(who, LETHAL, turned, "orpheus.health")
    pools.settle(draft, who)
    if damage > filled + turned:
        draft.set_status(who, "dead", "orpheus.health")
