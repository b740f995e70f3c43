"""Pools of d10, alone or opposed."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.past import Scope
from ledger.engine.values import CHARACTER, FACES, NUMBER, SCORE
from ledger.games.common.scores import TERMS, modifier
from ledger.games.orpheus.scores import typed_scores, wound_penalty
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
    """The successes of one pool. `bought` is the one that Volonté paid for."""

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
    """`successes` is what remains once those of `other`, the opponent, are taken away."""

    topic = "orpheus.judged.v1"
    subject: int
    successes: int
    rule: str
    botch: bool = False
    other: int | None = None

    def outcome(self, name: Naming) -> Outcome:
        return {"successes": self.successes, "success": self.successes > 0, "botch": self.botch}


class Pool(NamedTuple):
    """A roll that is ready to be made."""

    who: Subject
    terms: list[Term]
    difficulty: int
    slot: str
    willpower: bool = False

    @property
    def size(self) -> int:
        return sum(term.value for term in self.terms)


def pool_of(
    who: Subject, scores: list[Term], difficulty: int, slot: str, willpower: bool, *more: Term
) -> Pool:
    return Pool(who, [*scores, *more, *wound_penalty(who, scores)], difficulty, slot, willpower)


class Rolling(Command):
    """A command with a roll for its actor."""

    who: Annotated[int, Argument(CHARACTER)]
    dice: Annotated[Throw | None, Option(FACES, "des")] = None
    mod: Annotated[int, Option(NUMBER)] = 0
    willpower: Annotated[bool, Flag("volonte")] = False
    successes: Annotated[int | None, Option(NUMBER, "succes")] = None

    def ready(self, who: Subject, scores: list[Term], difficulty: int, *more: Term) -> Pool:
        pool = pool_of(who, scores, difficulty, "dice", self.willpower, *more, *modifier(self.mod))
        require_result(pool, self.successes)
        return pool

    def resolve(self, draft: Draft, pool: Pool, rule: str, against: Pool | None = None) -> Judged:
        """A reported result is final, unless the opponent's own dice are given beside it."""
        afford(draft, pool, against)
        successes, botch = result_of(draft, pool, rule, self.successes)
        if against and (self.successes is None or against.slot in self.throws()):
            successes = max(0, successes - throw(draft, against, rule).successes)
        elif against:
            draft.spend(against.who, VOLONTE, int(against.willpower), "orpheus.willpower")
        other = against.who.id if against else None
        judged = Judged(
            subject=pool.who.id, successes=successes, rule=rule, botch=botch, other=other
        )
        draft.emit(judged)
        return judged


class Opposable(Rolling):
    """A command with a roll for an opponent too."""

    defence_dice: Annotated[Throw | None, Option(FACES, "des-defense, defense-dice")] = None
    defence_mod: Annotated[int, Option(NUMBER, "mod-defense, defense-mod")] = 0
    defence_willpower: Annotated[bool, Flag("volonte-defense")] = False

    def require_opponent(self, opposed: bool, option: str) -> None:
        """Else a point of Volonté that the table paid would go unrecorded."""
        if not opposed and (self.defence_willpower or self.defence_mod):
            given = "defence-willpower" if self.defence_willpower else "defence-mod"
            raise BadUsage("usage.needs", one=given, other=option)

    def opposing(self, who: Subject, scores: list[Term], difficulty: int, *more: Term) -> Pool:
        extra = (*more, *modifier(self.defence_mod))
        return pool_of(who, scores, difficulty, "defence-dice", self.defence_willpower, *extra)


class Roll(Opposable):
    topic = "command.orpheus.roll.v1"
    french = "jet, lancer"
    terms: Annotated[tuple[str, ...], Argument(SCORE, many=True)] = ()
    vs: Annotated[int, Option(NUMBER, "difficulte, diff")] = USUAL_DIFFICULTY
    social: Annotated[int | None, Option(CHARACTER)] = None
    against: Annotated[int | None, Option(CHARACTER, "contre")] = None
    defence: Annotated[tuple[str, ...], Option(TERMS, "defense")] = ()

    def resolved(self, scope: Scope) -> Self:
        if not self.terms and self.successes is None:
            raise BadUsage("usage.term")
        if self.defence and self.against is None:
            raise BadUsage("usage.needs", one="defence", other="against")
        if self.against is not None and not self.defence and self.successes is None:
            raise BadUsage("usage.needs", one="against", other="defence")
        self.require_opponent(self.against is not None, "against")
        return self

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        scores = typed_scores(who, self.terms)
        opposing = None
        if self.against is not None:
            opponent = draft.target(self.against, of=who)
            opposing = self.opposing(opponent, typed_scores(opponent, self.defence), self.vs)
        require_able(draft, who)
        if not 2 <= self.vs <= 10:
            draft.forbid("orpheus.roll", difficulty=self.vs)
        sympathy = modifier(2 * (who.has(MISERY.about(self.social))), "orpheus.misery")
        self.resolve(draft, self.ready(who, scores, self.vs, *sympathy), "orpheus.roll", opposing)


def require_result(pool: Pool, reported: int | None) -> None:
    """A roll needs a die to throw, or else a result from old notes."""
    if reported is not None:
        if reported < 0:
            raise Refused("orpheus.roll", "reported")
    elif pool.size < 1:
        raise Refused("orpheus.pool", name=pool.who.name, size=pool.size)
    else:
        limits.require_within("dice", pool.size, limits.DICE)


def result_of(draft: Draft, pool: Pool, rule: str, reported: int | None) -> tuple[int, bool]:
    """The successes, and whether it is a botch."""
    if reported is None:
        count = throw(draft, pool, rule)
        return count.successes, count.botch
    draft.spend(pool.who, VOLONTE, int(pool.willpower), "orpheus.willpower")
    draft.emit(Reported(subject=pool.who.id, result=reported, rule=rule))
    return reported, False


def afford(draft: Draft, *pools: Pool | None) -> None:
    for pool in pools:
        if pool and pool.willpower:
            draft.afford(pool.who, VOLONTE, 1)


def throw(draft: Draft, pool: Pool, rule: str) -> Counted:
    who, bought = pool.who, pool.willpower
    draft.spend(who, VOLONTE, int(bought), "orpheus.willpower")
    size = max(0, draft.add_up(who, pool.terms, "orpheus.pool"))
    faces = draft.roll(who, 10, size, rule, pool.slot)
    hits, ones = _hits(faces, pool.difficulty), faces.count(1)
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


def _hits(faces: Sequence[int], difficulty: int) -> int:
    return sum(face >= difficulty and face > 1 for face in faces)
