"""Orpheus's `roll` command, and the base classes of the other commands that roll dice."""

from typing import Annotated

from ledger.engine.command import CharacterCommand, TypedDice
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.values import CHARACTER, FACES, NUMBER, SCORE
from ledger.games.common.scores import TERMS, modifier
from ledger.games.orpheus.actions import use_declared_action
from ledger.games.orpheus.dice import (
    USUAL_DIFFICULTY,
    Judged,
    Pool,
    Report,
    afford,
    report_of,
    require_result,
    result_of,
)
from ledger.games.orpheus.scores import typed_scores, wound_penalty
from ledger.games.orpheus.sheet import VOLONTE, require_able
from ledger.model.dice import Throw
from ledger.model.events import Term
from ledger.model.marks import Mark
from ledger.model.refusals import BadUsage
from ledger.model.state import Subject

MISERY = Mark("misery", bool, lasts="scene")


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
