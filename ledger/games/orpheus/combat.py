"""Orpheus's combat rules: initiative, attacks and defence."""

from typing import Annotated, Literal

from ledger.engine.command import Command, TypedDice
from ledger.engine.draft import Draft, Handful
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.values import CHARACTER, GROUP, NUMBER, choice, named
from ledger.games.common.scores import each_once
from ledger.games.common.spans import ensure_combat, take_places
from ledger.games.orpheus import pools
from ledger.games.orpheus.actions import use_action
from ledger.games.orpheus.damage import count_damage
from ledger.games.orpheus.dice import USUAL_DIFFICULTY, Pool
from ledger.games.orpheus.health import wound
from ledger.games.orpheus.rolls import Opposable
from ledger.games.orpheus.scores import add_up, rule_scores, value_of, wound_penalty
from ledger.games.orpheus.sheet import VITALITE, checked_target, is_apparition, require_able
from ledger.games.orpheus.weapons import KINDS, Kind, Weapon, weapon_of
from ledger.model.clock import order_of
from ledger.model.events import Confidential, Event, Naming, Outcome, Term
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject
from ledger.notation.forms import form_of

Defence = Literal["dodge", "parry"]
Barrier = Literal["unmanifested", "incorporeal", "ghostly"]
DEFENCE = choice({"dodge": "esquive, esquiver", "parry": "parade, parer"})

_SKILLS = {"unarmed": "Bagarre", "melee": "Mêlée", "thrown": "Athlétisme", "firearm": "Arme à Feu"}


class Attacked(Event):
    """The event that one character attacked another."""

    topic = "orpheus.attacked.v1"
    subject: int
    target: int
    weapon: Kind
    defence: Defence | None = None


class WeaponUsed(Confidential):
    """The event that names the weapon of an attack.

    It is apart from the attack, since the name is on the attacker's sheet.
    """

    topic = "orpheus.weapon-used.v1"
    name: str


class AttackResolved(Event):
    """The event that an attack hit or missed, with its damage.

    If there is a `barrier` between the living and the dead, that set the damage.
    """

    topic = "orpheus.attack-resolved.v1"
    target: int
    hit: bool
    damage: int
    lethal: bool = False
    barrier: Barrier | None = None

    def outcome(self, name: Naming) -> Outcome:
        return {"damage": self.damage}


class Initiative(Command):
    """The command that puts characters in combat order, by a d10 plus Astuce (wits)
    and Dextérité.
    """

    topic = "command.orpheus.initiative.v1"
    who: Annotated[tuple[int, ...], Argument(GROUP, many=True)]
    dice: TypedDice = None

    def decide(self, draft: Draft) -> None:
        fighters = each_once(draft, self.who)
        for who in fighters:
            require_able(draft, who)
        ensure_combat(draft)
        faces = draft.throw([Handful(who, 1, 10, "orpheus.initiative") for who in fighters])
        ranks = {}
        for who, [face] in zip(fighters, faces, strict=True):
            scores = rule_scores(draft, who, "Astuce", "Dextérité")
            terms = [Term(origin="die", value=face, sides=10), *scores, *wound_penalty(who, scores)]
            ranks[who.id] = [add_up(draft, who, terms, "orpheus.initiative")]
        take_places(draft, ranks, "orpheus.initiative", together=True)


class Attack(Opposable):
    """The command that rolls an attack, and deals its damage.

    What the line gives overrides the weapon that it names.
    """

    topic = "command.orpheus.attack.v1"
    french = "attaquer, attaque"
    weapon: Annotated[Kind | None, Argument(choice(KINDS))] = None
    against: Annotated[int, Option(CHARACTER, "contre")]
    wielding: Annotated[str, Option(named("weapon"), "avec", name="with")] = ""
    damage: Annotated[int | None, Option(NUMBER, "degats, dmg")] = None
    lethal: Annotated[bool, Flag("letal")] = False
    bashing: Annotated[bool, Flag("non-letal, contondant")] = False
    vs: Annotated[int, Option(NUMBER, "difficulte, diff")] = USUAL_DIFFICULTY
    ghostly: Annotated[bool, Flag("spectral")] = False
    pool: Annotated[int | None, Option(NUMBER, "groupement")] = None
    defence: Annotated[Defence | None, Option(DEFENCE, "defense")] = None

    def check_fields(self) -> None:
        for needed in ("weapon", "damage"):
            if not self.wielding and getattr(self, needed) is None:
                raise BadUsage("usage.missing", parameter=form_of(Attack).by_field[needed])
        self.require_opponent(self.defence is not None, "defence")
        if self.lethal and self.bashing:
            raise BadUsage("orpheus.attack", "harm")

    def decide_for(self, draft: Draft, who: Subject) -> None:
        target = checked_target(draft, who, self.against)
        name, carried = weapon_of(who, self.wielding) if self.wielding else ("", Weapon())
        weapon = self._as_typed(carried)
        if weapon.damage < 0:
            raise Refused("orpheus.damage")
        is_ranged = weapon.kind in ("thrown", "firearm")
        if self.vs != USUAL_DIFFICULTY and not (is_ranged and self.vs == 8):
            draft.forbid("orpheus.attack", difficulty=self.vs)
        if self.pool is None:
            scores = rule_scores(draft, who, "Dextérité", _SKILLS[weapon.kind])
        else:
            scores = [Term(origin="number", value=self.pool)]
        penalty = use_action(draft, who)
        guard = self._guard(draft, target)
        pool = self.ready(who, scores, self.vs, *penalty)

        draft.emit(
            Attacked(subject=who.id, target=target.id, weapon=weapon.kind, defence=self.defence)
        )
        if name:
            draft.emit(WeaponUsed(subject=who.id, name=name))
        successes = self.resolve(draft, pool, "orpheus.attack", guard).successes
        if not successes:
            draft.emit(AttackResolved(target=target.id, hit=False, damage=0))
        elif barrier := _barrier(draft, who, target, weapon.ghostly):
            damage = 1 if barrier == "unmanifested" else 0
            draft.emit(AttackResolved(target=target.id, hit=True, damage=damage, barrier=barrier))
            pools.lose(draft, target, VITALITE, damage, "orpheus.worlds")
        else:
            damage = count_damage(draft, target, weapon.damage, successes, guard is not None)
            draft.emit(
                AttackResolved(target=target.id, hit=True, damage=damage, lethal=weapon.lethal)
            )
            together = any({who.id, target.id} <= {*rank} for rank in order_of(draft.table))
            wound(draft, target, damage, weapon.lethal, deferred=together)

    def _as_typed(self, carried: Weapon) -> Weapon:
        return Weapon(
            damage=carried.damage if self.damage is None else self.damage,
            kind=self.weapon or carried.kind,
            lethal=self.lethal or (carried.lethal and not self.bashing),
            ghostly=self.ghostly or carried.ghostly,
        )

    def _guard(self, draft: Draft, target: Subject) -> Pool | None:
        if self.defence is None:
            return None
        require_able(draft, target)
        parry = max(("Mêlée", "Bagarre"), key=lambda skill: value_of(draft, target, skill))
        scores = rule_scores(
            draft, target, "Dextérité", "Athlétisme" if self.defence == "dodge" else parry
        )
        return self.opposing(target, scores, USUAL_DIFFICULTY, *use_action(draft, target))


def _barrier(draft: Draft, who: Subject, target: Subject, ghostly: bool) -> Barrier | None:
    """Return what stands between the living and the dead in this attack, or `None` if nothing."""
    if not is_apparition(target):
        if ghostly or "incorporeal" in who.statuses:
            return "ghostly"
        if _unseen(who):
            draft.hinge("orpheus.worlds", "orpheus.unseen-attacker")
            return "ghostly"
        return None
    if is_apparition(who) or ghostly:
        return None
    if "incorporeal" in target.statuses:
        draft.hinge("orpheus.worlds", "orpheus.incorporeal-target")
        return "incorporeal"
    return "unmanifested" if _unseen(target) else None


def _unseen(who: Subject) -> bool:
    return is_apparition(who) and "manifested" not in who.statuses
