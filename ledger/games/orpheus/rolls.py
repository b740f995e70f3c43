"""Orpheus's dice rolls: a pool of d10 in which successes are counted, alone or against
an opponent.
"""

from typing import Annotated, NamedTuple

from ledger.engine.command import CharacterCommand, TypedDice
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.values import CHARACTER, FACES, NUMBER, SCORE
from ledger.games.common.scores import TERMS, modifier
from ledger.games.orpheus.actions import use_declared_action
from ledger.games.orpheus.scores import add_up, typed_scores, wound_penalty
from ledger.games.orpheus.sheet import BOTCH, VOLONTE, require_able
from ledger.model import limits
from ledger.model.dice import Throw
from ledger.model.events import Event, Naming, Outcome, Reported, Term
from ledger.model.marks import Mark
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject

USUAL_DIFFICULTY = 6
MISERY = Mark("misery", bool, lasts="scene")


class Counted(Event):
    """The event that gives the number of successes in one roll of a dice pool.

    `bought` says that a point of Volonté (willpower) paid for one of them.
    """

    topic = "orpheus.counted.v1"
    subject: int
    slot: str
    difficulty: int
    hits: int
    ones: int
    successes: int
    bought: bool = False
    botch: bool = False


class Judged(Event):
    """The event that gives a roll's final result.

    `successes` is what remains once those of `other`, the opponent, are taken away.
    """

    topic = "orpheus.judged.v1"
    subject: int
    successes: int
    rule: str
    botch: bool = False
    other: int | None = None

    def outcome(self, name: Naming) -> Outcome:
        return {"successes": self.successes, "success": self.successes > 0, "botch": self.botch}


class Report(NamedTuple):
    """A roll's result that the GM typed in place of its dice: the successes, and whether it was a
    botch.
    """

    successes: int
    botch: bool = False


def report_of(successes: int | None, botch: bool = False) -> Report | None:
    """Return a roll's result as the GM typed it in place of dice, or `None` if none was typed."""
    return Report(successes or 0, botch) if botch or successes is not None else None


class Pool(NamedTuple):
    """A pool of d10 that is ready to be rolled, with its difficulty."""

    who: Subject
    terms: list[Term]
    difficulty: int
    slot: str
    willpower: bool = False
    reported: Report | None = None

    @property
    def size(self) -> int:
        """The number of dice to roll."""
        return sum(term.value for term in self.terms)


class Rolling(CharacterCommand):
    """The base class of commands in which the actor rolls a pool of dice."""

    dice: TypedDice = None
    mod: Annotated[int, Option(NUMBER)] = 0
    willpower: Annotated[bool, Flag("volonte")] = False
    successes: Annotated[int | None, Option(NUMBER, "succes")] = None
    botch: Annotated[bool, Flag("echec-critique")] = False

    @property
    def reported(self) -> Report | None:
        """The roll's result as the GM typed it in place of dice, if any."""
        return report_of(self.successes, self.botch)

    def ready(self, who: Subject, scores: list[Term], difficulty: int, *more: Term) -> Pool:
        """Build the dice pool of the character who acts, from its scores, the modifiers and its
        wound penalty.

        Refuse one that cannot be rolled.
        """
        terms = [*scores, *more, *modifier(self.mod), *wound_penalty(who, scores)]
        pool = Pool(who, terms, difficulty, "dice", self.willpower, self.reported)
        require_result(pool)
        return pool

    def resolve(self, draft: Draft, pool: Pool, rule: str, against: Pool | None = None) -> Judged:
        """Roll a pool, take away any opponent's successes, then record and return the result.

        A reported result is final, unless the opponent's dice or result are given too.
        """
        afford(draft, pool, against)
        successes, botch = result_of(draft, pool, rule)
        if against and (not pool.reported or against.reported or against.slot in self.throws()):
            successes = max(0, successes - result_of(draft, against, rule)[0])
        elif against:
            draft.spend(against.who, VOLONTE, int(against.willpower), "orpheus.willpower")
        other = against.who.id if against else None
        judged = Judged(
            subject=pool.who.id, successes=successes, rule=rule, botch=botch, other=other
        )
        draft.emit(judged)
        return judged


class Opposable(Rolling):
    """The base class of commands in which an opponent may roll too."""

    defence_dice: Annotated[Throw | None, Option(FACES, "des-defense, defense-dice")] = None
    defence_mod: Annotated[int, Option(NUMBER, "mod-defense, defense-mod")] = 0
    defence_willpower: Annotated[bool, Flag("volonte-defense")] = False
    defence_successes: Annotated[
        int | None, Option(NUMBER, "succes-defense, defense-successes")
    ] = None

    def require_opponent(self, opposed: bool, option: str) -> None:
        """Refuse the `--defence-…` options if nobody opposes the roll.

        They would be ignored, and a point of willpower that a player spent would go unrecorded.
        """
        if not opposed and (self.defence_willpower or self.defence_mod):
            given = "defence-willpower" if self.defence_willpower else "defence-mod"
            raise BadUsage("usage.needs", one=given, other=option)
        if not opposed and self.defence_successes is not None:
            raise BadUsage("usage.needs", one="defence-successes", other=option)

    def opposing(self, who: Subject, scores: list[Term], difficulty: int, *more: Term) -> Pool:
        """Return the opponent's pool of dice, with the line's options for the defence."""
        terms = [*scores, *more, *modifier(self.defence_mod), *wound_penalty(who, scores)]
        reported = report_of(self.defence_successes)
        pool = Pool(who, terms, difficulty, "defence-dice", self.defence_willpower, reported)
        if pool.reported:
            require_result(pool)
        return pool


class Roll(Opposable):
    """The command that rolls a pool of d10 against a difficulty, alone or opposed."""

    topic = "command.orpheus.roll.v1"
    french = "jet, lancer"
    terms: Annotated[tuple[str, ...], Argument(SCORE, many=True)] = ()
    vs: Annotated[int, Option(NUMBER, "difficulte, diff")] = USUAL_DIFFICULTY
    social: Annotated[int | None, Option(CHARACTER)] = None
    against: Annotated[int | None, Option(CHARACTER, "contre")] = None
    defence: Annotated[tuple[str, ...], Option(TERMS, "defense")] = ()

    def check_fields(self) -> None:
        if not self.terms and not self.reported:
            raise BadUsage("usage.term")
        if self.defence and self.against is None:
            raise BadUsage("usage.needs", one="defence", other="against")
        settled = self.reported or self.defence_successes is not None
        if self.against is not None and not self.defence and not settled:
            raise BadUsage("usage.needs", one="against", other="defence")
        self.require_opponent(self.against is not None, "against")

    def decide_for(self, draft: Draft, who: Subject) -> None:
        scores = typed_scores(draft, who, self.terms)
        opposing = None
        if self.against is not None:
            opponent = draft.target(self.against, of=who)
            opposing = self.opposing(opponent, typed_scores(draft, opponent, self.defence), self.vs)
        require_able(draft, who)
        if not 2 <= self.vs <= 10:
            draft.forbid("orpheus.roll", difficulty=self.vs)
        sympathy = modifier(2 if who.has(MISERY.about(self.social)) else 0, "orpheus.misery")
        pool = self.ready(who, scores, self.vs, *sympathy, *use_declared_action(draft, who))
        self.resolve(draft, pool, "orpheus.roll", opposing)


def require_result(pool: Pool) -> None:
    """Refuse a pool that has no die to roll and no valid reported result."""
    if reported := pool.reported:
        if reported.successes < 0:
            raise Refused("orpheus.roll", "reported")
        if reported.botch and (reported.successes or pool.willpower):
            raise Refused("orpheus.roll", "botch")
    elif pool.size < 1:
        raise Refused("orpheus.pool", name=pool.who.name, size=pool.size)
    else:
        limits.require_within("dice", pool.size, limits.DICE)


def result_of(draft: Draft, pool: Pool, rule: str) -> tuple[int, bool]:
    """Roll a pool or take its reported result, and return its successes and any botch."""
    if pool.reported is None:
        count = throw(draft, pool, rule)
        return count.successes, count.botch
    draft.spend(pool.who, VOLONTE, int(pool.willpower), "orpheus.willpower")
    draft.emit(Reported(subject=pool.who.id, result=pool.reported.successes, rule=rule))
    return pool.reported


def afford(draft: Draft, *pools: Pool | None) -> None:
    """Refuse unless each character who buys an automatic success has the point of Volonté
    (willpower) that it costs.
    """
    for pool in pools:
        if pool and pool.willpower:
            draft.afford(pool.who, VOLONTE, 1)


def throw(draft: Draft, pool: Pool, rule: str) -> Counted:
    """Roll a dice pool, paying for any success bought with willpower, then record and return its
    successes.
    """
    who, bought = pool.who, pool.willpower
    draft.spend(who, VOLONTE, int(bought), "orpheus.willpower")
    size = max(0, add_up(draft, who, pool.terms, "orpheus.pool"))
    faces = draft.roll(who, 10, size, rule, pool.slot)
    hits = sum(face >= pool.difficulty and face > 1 for face in faces)
    ones = faces.count(1)
    botches = {"revised": ones > 0 and not hits, "classic": ones > hits}
    count = Counted(
        subject=who.id,
        slot=pool.slot,
        difficulty=pool.difficulty,
        hits=hits,
        ones=ones,
        successes=max(0, hits - ones) + bought,
        bought=bought,
        botch=botches[str(draft.house_rule(BOTCH))] and not bought,
    )
    draft.emit(count)
    if botches["revised"] != botches["classic"] and not bought and pool.slot == "dice":
        draft.hinge("orpheus.roll", "orpheus.botch")
    return count
