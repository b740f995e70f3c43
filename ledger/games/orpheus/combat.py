"""Initiative, multiple actions, attack, defence and damage."""

from typing import Annotated, Literal, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.past import Scope
from ledger.engine.values import CHARACTER, FACES, GROUP, NUMBER, choice
from ledger.games.common.scores import each_once, modifier
from ledger.games.common.spans import ensure_combat, in_combat, require_combat, take_places
from ledger.games.orpheus import pools
from ledger.games.orpheus.health import wound
from ledger.games.orpheus.rolls import USUAL_DIFFICULTY, Judged, Opposable, Pool
from ledger.games.orpheus.scores import rule_scores, value_of, wound_penalty
from ledger.games.orpheus.sheet import (
    MULTI_ACTION,
    OPPOSED_DAMAGE,
    VITALITE,
    actor_and_target,
    is_apparition,
    require_able,
    uses_track,
)
from ledger.model.dice import Throw
from ledger.model.events import Confidential, Event, Naming, Outcome, Term
from ledger.model.marks import Mark
from ledger.model.refusals import Refused
from ledger.model.state import Subject

Weapon = Literal["unarmed", "melee", "thrown", "firearm"]
Defence = Literal["dodge", "parry"]
Barrier = Literal["unmanifested", "incorporeal", "ghostly"]
WEAPON = choice(
    {
        "unarmed": "mains-nues",
        "melee": "arme-blanche",
        "thrown": "jet, trait",
        "firearm": "feu, arme-a-feu",
    }
)
DEFENCE = choice({"dodge": "esquive, esquiver", "parry": "parade, parer"})

_SKILLS = {"unarmed": "Bagarre", "melee": "Mêlée", "thrown": "Athlétisme", "firearm": "Arme à Feu"}
_DECLARED = Mark("declared", int, lasts="round")
_ACTIONS = Mark("actions", int, lasts="round")


class ActionsDeclared(Event):
    topic = "orpheus.actions-declared.v1"
    subject: int
    actions: int


class Attacked(Event):
    topic = "orpheus.attacked.v1"
    subject: int
    target: int
    weapon: Weapon
    defence: Defence | None = None


class DamageCounted(Confidential):
    """`subject` is the target, whose Vigueur and armour this shows."""

    topic = "orpheus.damage-counted.v1"
    terms: tuple[Term, ...]
    damage: int


class AttackResolved(Event):
    """A `barrier` between the worlds set the damage, in place of the count."""

    topic = "orpheus.attack-resolved.v1"
    target: int
    hit: bool
    damage: int
    lethal: bool = False
    barrier: Barrier | None = None

    def outcome(self, name: Naming) -> Outcome:
        return {"damage": self.damage}


class Initiative(Command):
    topic = "command.orpheus.initiative.v1"
    french = ""
    who: Annotated[tuple[int, ...], Argument(GROUP, many=True)]
    dice: Annotated[Throw | None, Option(FACES, "des")] = None

    def decide(self, draft: Draft) -> None:
        fighters = each_once(draft, self.who)
        for who in fighters:
            require_able(draft, who)
        ensure_combat(draft)
        faces = draft.roll_each([(who, 1, "orpheus.initiative") for who in fighters], 10)
        ranks = {}
        for who, [face] in zip(fighters, faces, strict=True):
            scores = rule_scores(who, "Astuce", "Dextérité")
            terms = [Term(origin="die", value=face, sides=10), *scores, *wound_penalty(who, scores)]
            ranks[who.id] = [draft.add_up(who, terms, "orpheus.initiative")]
        take_places(draft, ranks, "orpheus.initiative", together=True)


class Declare(Command):
    topic = "command.orpheus.declare.v1"
    french = "declarer"
    who: Annotated[int, Argument(CHARACTER)]
    actions: Annotated[int, Argument(NUMBER)]

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        require_combat(draft)
        require_able(draft, who)
        if self.actions < 2:
            raise Refused("orpheus.action", "few")
        if who.has(_ACTIONS):
            draft.forbid("orpheus.action", "late", name=who.name)
        draft.emit(ActionsDeclared(subject=who.id, actions=self.actions))
        draft.mark(who, _DECLARED, self.actions)


def actions_of(who: Subject) -> tuple[int, int]:
    """Those declared for this round, if any, and those used."""
    return who.count(_DECLARED), who.count(_ACTIONS)


def _use_action(draft: Draft, who: Subject) -> list[Term]:
    """Returns the penalty of a multiple action."""
    if not in_combat(draft):
        return []
    declared, used = actions_of(who)
    if used >= max(1, declared):
        draft.forbid("orpheus.action", name=who.name)
    draft.mark(who, _ACTIONS, used + 1)
    if declared > 2:
        draft.hinge("orpheus.action", "orpheus.multi-action")
    first = declared if draft.house_rule(MULTI_ACTION) == "published" else 2
    return modifier(-(first + used) if declared else 0, "orpheus.multi-action")


class Attack(Opposable):
    topic = "command.orpheus.attack.v1"
    french = "attaquer, attaque"
    weapon: Annotated[Weapon, Argument(WEAPON)]
    against: Annotated[int, Option(CHARACTER, "contre")]
    damage: Annotated[int, Option(NUMBER, "degats, dmg")]
    lethal: Annotated[bool, Flag("letal")] = False
    vs: Annotated[int, Option(NUMBER, "difficulte, diff")] = USUAL_DIFFICULTY
    ghostly: Annotated[bool, Flag("spectral")] = False
    pool: Annotated[int | None, Option(NUMBER, "groupement")] = None
    defence: Annotated[Defence | None, Option(DEFENCE, "defense")] = None

    def resolved(self, scope: Scope) -> Self:
        self.require_opponent(self.defence is not None, "defence")
        return self

    def decide(self, draft: Draft) -> None:
        who, target = actor_and_target(draft, self.who, self.against)
        if self.damage < 0:
            raise Refused("orpheus.damage")
        if self.vs != USUAL_DIFFICULTY and (
            self.vs != 8 or self.weapon not in ("thrown", "firearm")
        ):
            draft.forbid("orpheus.attack", difficulty=self.vs)
        if self.pool is None:
            scores = rule_scores(who, "Dextérité", _SKILLS[self.weapon])
        else:
            scores = [Term(origin="number", value=self.pool)]
        penalty = _use_action(draft, who)
        guard = self._guard(draft, target)
        pool = self.ready(who, scores, self.vs, *penalty)

        draft.emit(
            Attacked(subject=who.id, target=target.id, weapon=self.weapon, defence=self.defence)
        )
        roll = self.resolve(draft, pool, "orpheus.attack", guard)
        if not roll.successes:
            draft.emit(AttackResolved(target=target.id, hit=False, damage=0))
        elif barrier := self._barrier(draft, who, target):
            damage = int(barrier == "unmanifested")
            draft.emit(AttackResolved(target=target.id, hit=True, damage=damage, barrier=barrier))
            pools.lose(draft, target, VITALITE, damage, "orpheus.worlds")
        else:
            damage = self._damage(draft, target, roll)
            draft.emit(
                AttackResolved(target=target.id, hit=True, damage=damage, lethal=self.lethal)
            )
            wound(draft, target, damage, self.lethal)

    def _guard(self, draft: Draft, target: Subject) -> Pool | None:
        if self.defence is None:
            return None
        require_able(draft, target)
        parry = max(("Mêlée", "Bagarre"), key=lambda skill: value_of(target, skill))
        scores = rule_scores(
            target, "Dextérité", "Athlétisme" if self.defence == "dodge" else parry
        )
        return self.opposing(target, scores, USUAL_DIFFICULTY, *_use_action(draft, target))

    def _barrier(self, draft: Draft, who: Subject, target: Subject) -> Barrier | None:
        if not is_apparition(target):
            if not self.ghostly and _unseen(who):
                draft.hinge("orpheus.worlds", "orpheus.unseen-attacker")
            return "ghostly" if self.ghostly or _unseen(who) else None
        if is_apparition(who) or self.ghostly:
            return None
        if "incorporeal" in target.statuses:
            draft.hinge("orpheus.worlds", "orpheus.incorporeal-target")
            return "incorporeal"
        return "unmanifested" if _unseen(target) else None

    def _damage(self, draft: Draft, target: Subject, roll: Judged) -> int:
        extra = Term(origin="orpheus.extra", value=roll.successes - 1)
        if self.defence:
            draft.hinge("orpheus.damage", "orpheus.opposed-damage")
            if draft.house_rule(OPPOSED_DAMAGE) == "net":
                extra = Term(origin="orpheus.net", value=roll.successes)
        vigueur = max(0, value_of(target, "Vigueur"))
        gliding = is_apparition(target) and uses_track(target)
        terms = (
            Term(origin="orpheus.base", value=self.damage),
            extra,
            *modifier(-vigueur, "orpheus.vigueur"),
            *modifier(-(vigueur // 2) if gliding else 0, "orpheus.glisseur"),
            *modifier(-2 * target.number("armour"), "orpheus.armour"),
        )
        damage = max(0, sum(term.value for term in terms))
        draft.emit(DamageCounted(subject=target.id, terms=terms, damage=damage))
        return damage


def _unseen(who: Subject) -> bool:
    return is_apparition(who) and "manifested" not in who.statuses
