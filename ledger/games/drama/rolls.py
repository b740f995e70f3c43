"""A d10 plus its terms, against the threshold of success."""

from collections.abc import Sequence
from typing import Annotated, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.past import Scope
from ledger.engine.values import CHARACTER, FACES, NUMBER, SCORE, choice
from ledger.games.common.scores import modifier, typed_term
from ledger.games.drama import heroic
from ledger.games.drama.sheet import SUCCESS_FROM, require_alive
from ledger.model import limits
from ledger.model.dice import Throw
from ledger.model.events import Event, Naming, Outcome, Reported, Term
from ledger.model.refusals import BadUsage
from ledger.model.state import Subject

# Each band's least and greatest modifier.
BANDS = {
    "facile": (5, 5),
    "modere": (3, 4),
    "moyen": (1, 2),
    "exigeant": (0, 0),
    "difficile": (-2, -1),
    "tres-difficile": (-5, -3),
    "heroique": (-9, -6),
    "superheroique": (-limits.AMOUNT, -10),
}
BAND = choice(dict.fromkeys(BANDS, ""))


class RollJudged(Event):
    topic = "drama.roll-judged.v1"
    subject: int
    total: int
    threshold: int
    success: bool
    levels: int

    def outcome(self, name: Naming) -> Outcome:
        return {"total": self.total, "success": self.success, "levels": self.levels}


class Test(Command):
    """What `roll` and `attack` share."""

    who: Annotated[int, Argument(CHARACTER)]
    first: Annotated[str, Argument(SCORE)] = ""
    second: Annotated[str, Argument(SCORE)] = ""
    mod: Annotated[int | None, Option(NUMBER)] = None
    difficulty: Annotated[str, Option(BAND, "difficulte, diff")] = ""
    heroic: Annotated[bool, Flag("heroique")] = False
    dice: Annotated[Throw | None, Option(FACES, "des")] = None
    total: Annotated[int | None, Option(NUMBER)] = None

    def resolved(self, scope: Scope) -> Self:
        if not self.first and self.total is None:
            raise BadUsage("usage.term")
        return self

    def scores(self, who: Subject) -> list[Term]:
        return [typed_term(who, typed) for typed in (self.first, self.second) if typed]

    def modifiers(self, draft: Draft) -> list[Term]:
        if not self.difficulty:
            return modifier(self.mod or 0)
        least, most = BANDS[self.difficulty]
        value = min(least, most, key=abs) if self.mod is None else self.mod
        if not least <= value <= most:
            case = "worst" if self.difficulty == "superheroique" else ""
            draft.forbid("drama.difficulty", case, band=self.difficulty, least=least, most=most)
        return [Term(origin=f"drama.band-{self.difficulty}", value=value)]


class Roll(Test):
    topic = "command.drama.roll.v1"
    french = "jet, lancer"

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        terms = self.scores(who)
        require_alive(draft, who)
        terms += self.modifiers(draft)
        terms += heroic.bonus(draft, who, "roll", self.heroic)
        judge(draft, who, throw(draft, who, terms, self.total))


def throw(
    draft: Draft, who: Subject, terms: Sequence[Term], reported: int | None, slot: str = "dice"
) -> int:
    if reported is not None:
        draft.emit(Reported(subject=who.id, result=reported, rule="drama.roll"))
        return reported
    [face] = draft.roll(who, 10, 1, "drama.roll", slot)
    return draft.add_up(who, [Term(origin="die", value=face, sides=10), *terms], "drama.roll")


def judge(draft: Draft, who: Subject, total: int) -> RollJudged:
    threshold = int(draft.house_rule(SUCCESS_FROM))
    success = total >= threshold
    levels = success_levels(total) if success else 0
    judged = RollJudged(
        subject=who.id, total=total, threshold=threshold, success=success, levels=levels
    )
    draft.emit(judged)
    if total == 9:
        draft.hinge("drama.roll", "drama.success-from")
    return judged


def success_levels(total: int) -> int:
    if total <= 16:
        return max(1, (total - 7) // 2)
    return 5 + max(0, (total - 18) // 3)
