"""Initiative, attack and defence."""

from typing import Annotated, Literal, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.past import Scope
from ledger.engine.values import CHARACTER, FACES, GROUP, NUMBER, choice
from ledger.games.common.scores import TERMS, each_once, modifier, rule_term, typed_term
from ledger.games.common.spans import ensure_combat, take_places
from ledger.games.drama import heroic
from ledger.games.drama.rolls import RollJudged, Test, judge, throw
from ledger.games.drama.sheet import FURIE, HEROIC, require_alive
from ledger.games.drama.wounds import wound
from ledger.model.dice import Throw
from ledger.model.events import Confidential, Event, Naming, Outcome, Term
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject

MULTIPLIERS = {"bash": 1, "blade": 2, "bullet": 2}
WEAPON = choice({"bash": "contondant", "blade": "lame, tranchant", "bullet": "balle"})
FURY_BONUS = 5


class Attacked(Event):
    topic = "drama.attacked.v1"
    subject: int
    target: int


class Defended(Event):
    topic = "drama.defended.v1"
    subject: int
    total: int


class CombatScoreFaced(Confidential):
    topic = "drama.combat-score-faced.v1"
    score: int


class DamageCounted(Confidential):
    """`subject` is the target, whose armour this shows."""

    topic = "drama.damage-counted.v1"
    terms: tuple[Term, ...]
    times: int
    damage: int
    type: str = ""
    """The kind of blow that set `times`, unless the GM gave the number."""


class AttackResolved(Event):
    """`bar` is what the attack had to exceed, beside succeeding."""

    topic = "drama.attack-resolved.v1"
    subject: int
    target: int
    bar: Literal["defence", "combat-score"] | None
    hit: bool
    damage: int

    def outcome(self, name: Naming) -> Outcome:
        return {"hit": self.hit, "damage": self.damage}


class Initiative(Command):
    topic = "command.drama.initiative.v1"
    french = ""
    who: Annotated[tuple[int, ...], Argument(GROUP, many=True)]
    dice: Annotated[Throw | None, Option(FACES, "des")] = None
    fixed: Annotated[bool, Flag("fixe")] = False

    def decide(self, draft: Draft) -> None:
        fighters = each_once(draft, self.who)
        for who in fighters:
            require_alive(draft, who)
        ensure_combat(draft)
        if self.fixed:
            take_places(draft, {who.id: () for who in fighters}, "drama.initiative")
        else:
            _roll_order(draft, fighters)


def _roll_order(draft: Draft, fighters: list[Subject]) -> None:
    faces = draft.roll_each([(who, 1, "drama.initiative") for who in fighters], 10)
    ranks = {}
    for who, [face] in zip(fighters, faces, strict=True):
        dexterity = rule_term(who, "Dextérité", "Dexterity")
        terms = [Term(origin="die", value=face, sides=10), dexterity]
        ranks[who.id] = draft.add_up(who, terms, "drama.initiative"), dexterity.value
    if len({total for total, _ in ranks.values()}) < len(ranks):
        draft.hinge("drama.initiative", "drama.initiative-tie")
    take_places(draft, ranks, "drama.initiative")


class Attack(Test):
    topic = "command.drama.attack.v1"
    french = "attaquer, attaque"
    against: Annotated[int, Option(CHARACTER, "contre")]
    damage: Annotated[int, Option(NUMBER, "degats")]
    type: Annotated[str, Option(WEAPON)] = ""
    times: Annotated[int | None, Option(NUMBER, "fois")] = None
    heroic_damage: Annotated[bool, Flag("degats-heroiques")] = False
    defence: Annotated[tuple[str, ...], Option(TERMS, "defense")] = ()
    defence_mod: Annotated[int, Option(NUMBER, "mod-defense, defense-mod")] = 0
    defence_dice: Annotated[Throw | None, Option(FACES, "des-defense, defense-dice")] = None
    defence_total: Annotated[int | None, Option(NUMBER, "total-defense")] = None

    def resolved(self, scope: Scope) -> Self:
        if self.type and self.times is not None:
            raise BadUsage("usage.either", one="type", other="times")
        if self.defence_mod and not self.defence:
            raise BadUsage("usage.needs", one="defence-mod", other="defence")
        return super().resolved(scope)

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        target = draft.target(self.against, of=who)
        terms = self.scores(who)
        guard = [typed_term(target, typed) for typed in self.defence]
        self._check(draft, who, target)
        terms += self.modifiers(draft)
        terms += modifier(FURY_BONUS if FURIE in who.statuses else 0, "drama.fury")

        draft.emit(Attacked(subject=who.id, target=target.id))
        terms += heroic.bonus(draft, who, "roll", self.heroic)
        heavier = heroic.bonus(draft, who, "damage", self.heroic_damage)
        roll = judge(draft, who, throw(draft, who, terms, self.total))
        bar, height = self._bar(draft, target, guard)
        hit = roll.success and (bar is None or roll.total > height)
        if hit and bar == "defence" and roll.total <= target.number("combat-score"):
            draft.hinge("drama.hit", "drama.defence-replaces", shows=target)
        damage = self._damage(draft, target, roll, heavier) if hit else 0
        draft.emit(
            AttackResolved(subject=who.id, target=target.id, bar=bar, hit=hit, damage=damage)
        )
        wound(draft, target, damage)

    def _check(self, draft: Draft, who: Subject, target: Subject) -> None:
        require_alive(draft, who)
        require_alive(draft, target)
        if self.damage < 0 or (self.times is not None and self.times < 1):
            raise Refused("drama.damage", "range")
        if self.heroic_damage and (self.heroic or HEROIC in who.statuses):
            draft.forbid("drama.heroic", "once" if self.heroic else "waiting", name=who.name)

    def _bar(
        self, draft: Draft, target: Subject, guard: list[Term]
    ) -> tuple[Literal["defence", "combat-score"] | None, int]:
        if guard or self.defence_total is not None:
            terms = guard + modifier(self.defence_mod) + heroic.bonus(draft, target, "roll", False)
            total = throw(draft, target, terms, self.defence_total, "defence-dice")
            draft.emit(Defended(subject=target.id, total=total))
            return "defence", total
        if "combat-score" in target.sheet:
            score = target.number("combat-score")
            draft.emit(CombatScoreFaced(subject=target.id, score=score))
            return "combat-score", score
        return None, 0

    def _damage(self, draft: Draft, target: Subject, roll: RollJudged, heavier: list[Term]) -> int:
        terms = (
            Term(origin="drama.base", value=self.damage),
            Term(origin="drama.levels", value=roll.levels),
            *heavier,
            *modifier(-target.number("armour"), "armour"),
        )
        blow = "" if self.times else self.type or "bash"
        times = self.times or MULTIPLIERS[blow]
        damage = max(0, sum(term.value for term in terms)) * times
        draft.emit(
            DamageCounted(subject=target.id, terms=terms, times=times, damage=damage, type=blow)
        )
        return damage
