"""Drama's combat rules: initiative, attacks and damage."""

from typing import Annotated

from ledger.engine.command import Command, TypedDice
from ledger.engine.draft import Draft, Handful
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.values import CHARACTER, GROUP, NUMBER, choice, named
from ledger.games.common.scores import each_once, modifier
from ledger.games.common.spans import ensure_combat, take_places
from ledger.games.drama import heroic
from ledger.games.drama.defence import Bar, resolve_defence
from ledger.games.drama.dice import RollJudged, judge, throw
from ledger.games.drama.rolls import Test
from ledger.games.drama.scores import DEXTERITY, known_score, term_of
from ledger.games.drama.sheet import COMBAT_SCORE, FURIE, HEROIC, HEROIC_DOUBLED, require_alive
from ledger.games.drama.weapons import BLOWS, Weapon, use_weapon
from ledger.games.drama.wounds import wound
from ledger.model.events import Confidential, Event, Naming, Outcome, Term
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject
from ledger.notation.forms import form_of

MULTIPLIERS = {"bash": 1, "blade": 2, "bullet": 2}
FURY_BONUS = 5


class Attacked(Event):
    """The event that one character attacked another."""

    topic = "drama.attacked.v1"
    subject: int
    target: int


class DamageCounted(Confidential):
    """The event that shows how a hit's damage was worked out.

    `subject` is the target, whose armour this shows.
    """

    topic = "drama.damage-counted.v1"
    terms: tuple[Term, ...]
    times: int
    damage: int
    type: str = ""
    """The kind of blow that set `times`, unless the GM gave the number."""
    unmultiplied: int = 0
    """What an Action Héroïque added after the multiplier."""


class AttackResolved(Event):
    """The event that an attack hit or missed.

    `bar` is what the attack had to exceed, beside succeeding.
    """

    topic = "drama.attack-resolved.v1"
    subject: int
    target: int
    bar: Bar | None
    hit: bool
    damage: int

    def outcome(self, name: Naming) -> Outcome:
        return {"hit": self.hit, "damage": self.damage}


class Initiative(Command):
    """The command that puts characters in the order of combat, by a d10 plus Dextérité or as
    listed.
    """

    topic = "command.drama.initiative.v1"
    who: Annotated[tuple[int, ...], Argument(GROUP, many=True)]
    dice: TypedDice = None
    fixed: Annotated[bool, Flag("fixe")] = False

    def decide(self, draft: Draft) -> None:
        fighters = each_once(draft, self.who)
        require_alive(draft, *fighters)
        ensure_combat(draft)
        if self.fixed:
            take_places(draft, {who.id: () for who in fighters}, "drama.initiative")
        else:
            _roll_order(draft, fighters)


def _roll_order(draft: Draft, fighters: list[Subject]) -> None:
    faces = draft.throw([Handful(who, 1, 10, "drama.initiative") for who in fighters])
    ranks = {}
    for who, [face] in zip(fighters, faces, strict=True):
        dexterity = known_score(who, DEXTERITY)
        terms = [Term(origin="die", value=face, sides=10), dexterity]
        ranks[who.id] = draft.add_up(who, terms, "drama.initiative"), dexterity.value
    if len({total for total, _ in ranks.values()}) < len(ranks):
        draft.hinge("drama.initiative", "drama.initiative-tie")
    take_places(draft, ranks, "drama.initiative")


class Attack(Test):
    """The command that rolls an attack against a defence, and deals its damage."""

    topic = "command.drama.attack.v1"
    french = "attaquer, attaque"
    against: Annotated[int, Option(CHARACTER, "contre")]
    weapon: Annotated[str, Option(named("weapon"), "avec", name="with")] = ""
    damage: Annotated[int | None, Option(NUMBER, "degats")] = None
    type: Annotated[str, Option(choice(BLOWS))] = ""
    times: Annotated[int | None, Option(NUMBER, "fois")] = None
    heroic_damage: Annotated[bool, Flag("degats-heroiques")] = False

    def check_fields(self) -> None:
        if self.damage is None and not self.weapon:
            raise BadUsage("usage.missing", parameter=form_of(Attack).by_field["damage"])
        if self.type and self.times is not None:
            raise BadUsage("usage.either", one="type", other="times")
        super().check_fields()

    def decide_for(self, draft: Draft, who: Subject) -> None:
        target = draft.target(self.against, of=who)
        weapon = self._weapon(draft, who)
        terms = [term_of(who, typed) for typed in weapon.terms]
        flat = not terms and self.total is None
        if flat and COMBAT_SCORE not in who.sheet:
            raise BadUsage("usage.term", command=Attack)
        guard = self.guard(target)
        self._check(draft, who, target, weapon)
        terms += self.modifiers(draft)
        terms += modifier(FURY_BONUS if FURIE in who.statuses else 0, "drama.fury")

        draft.emit(Attacked(subject=who.id, target=target.id))
        terms += heroic.bonus(draft, who, "roll", self.heroic)
        heavier = heroic.bonus(draft, who, "damage", self.heroic_damage)
        if flat:
            score = Term(origin="drama.combat-score", value=who.number(COMBAT_SCORE))
            total = draft.add_up(who, [score, *terms], "drama.roll")
        else:
            total = throw(draft, who, terms, self.total)
        roll = judge(draft, who, total)
        bar, hit = resolve_defence(draft, target, guard, roll)
        damage = _damage(draft, target, weapon, roll, heavier) if hit else 0
        draft.emit(
            AttackResolved(subject=who.id, target=target.id, bar=bar, hit=hit, damage=damage)
        )
        wound(draft, target, damage, "drama.damage")
        heroic.close_intentions(draft)

    def _weapon(self, draft: Draft, who: Subject) -> Weapon:
        """Return the weapon used: the one on the sheet, if any, with what the line gives in place
        of its values.
        """
        weapon = use_weapon(draft, who, self.weapon) if self.weapon else Weapon()
        if self.damage is not None:
            weapon = weapon._replace(damage=self.damage)
        if self.type or self.times is not None:
            weapon = weapon._replace(type=self.type, times=self.times)
        if self.first or self.total is not None:
            weapon = weapon._replace(terms=tuple(filter(None, (self.first, self.second))))
        return weapon

    def _check(self, draft: Draft, who: Subject, target: Subject, weapon: Weapon) -> None:
        require_alive(draft, who, target)
        if weapon.damage < 0 or (weapon.times is not None and weapon.times < 1):
            raise Refused("drama.damage", "range")
        if self.heroic_damage and (self.heroic or HEROIC in who.statuses):
            draft.forbid("drama.heroic", "once" if self.heroic else "waiting", name=who.name)


def _damage(
    draft: Draft, target: Subject, weapon: Weapon, roll: RollJudged, heavier: list[Term]
) -> int:
    blow = "" if weapon.times else weapon.type or "bash"
    times = weapon.times or MULTIPLIERS[blow]
    apart = bool(heavier) and times > 1 and draft.house_rule(HEROIC_DOUBLED) == "off"
    terms = (
        Term(origin="drama.base", value=weapon.damage),
        Term(origin="drama.levels", value=roll.levels),
        *([] if apart else heavier),
        *modifier(-target.number("armour"), "armour"),
    )
    total = sum(term.value for term in terms)
    # Armour that the blow did not use up still counts against the bonus.
    added = max(0, sum(term.value for term in heavier) + min(0, total)) if apart else 0
    damage = max(0, total) * times + added
    draft.emit(
        DamageCounted(
            subject=target.id,
            terms=terms,
            times=times,
            damage=damage,
            type=blow,
            unmultiplied=added,
        )
    )
    if heavier and times > 1 and damage:
        draft.hinge("drama.damage", "drama.heroic-single" if apart else "drama.heroic-doubled")
    return damage
