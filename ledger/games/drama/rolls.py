"""Drama's `roll` command, alone or against a defence, and the options that it shares
with `attack`.
"""

from dataclasses import replace
from typing import Annotated

from ledger.engine.command import CharacterCommand, TypedDice
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.past import Scope
from ledger.engine.values import (
    CHARACTER,
    FACES,
    NUMBER,
    SCORE,
    choice,
    is_number,
    read_choice,
    read_number,
)
from ledger.games.common.scores import TERMS, modifier
from ledger.games.drama import heroic
from ledger.games.drama.defence import Guard, defend
from ledger.games.drama.dice import judge, throw
from ledger.games.drama.scores import term_of
from ledger.games.drama.sheet import require_alive
from ledger.model import limits
from ledger.model.dice import Throw
from ledger.model.events import Event, Naming, Outcome, Term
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
_BAND = choice(dict.fromkeys(BANDS, ""))


def _read_difficulty(text: str, _: Scope) -> str:
    """Read a difficulty: the name of a band, or a modifier with its sign."""
    if not is_number(text):
        return read_choice(text, _BAND.choices)
    number = read_number(text)
    if number and text.isdecimal():  # a difficulty of 3 sounds harder, and +3 is easier
        raise BadUsage("drama.difficulty", "unsigned", number=number)
    return f"{number:+}"


DIFFICULTY = replace(_BAND, read=_read_difficulty)


class OppositionResolved(Event):
    """The event that gives the result of an opposed roll.

    The actor `won` if its roll succeeded, and exceeded the defence.
    """

    topic = "drama.opposition-resolved.v1"
    subject: int
    target: int
    won: bool
    levels: int

    def outcome(self, name: Naming) -> Outcome:
        return {"success": self.won, "levels": self.levels}


class Test(CharacterCommand):
    """The base class of `roll` and `attack`: a d10 plus two scores, perhaps against a defence."""

    first: Annotated[str, Argument(SCORE)] = ""
    second: Annotated[str, Argument(SCORE)] = ""
    mod: Annotated[int | None, Option(NUMBER)] = None
    difficulty: Annotated[str, Option(DIFFICULTY, "difficulte, diff")] = ""
    heroic: Annotated[bool, Flag("heroique")] = False
    dice: TypedDice = None
    total: Annotated[int | None, Option(NUMBER)] = None
    against: Annotated[int | None, Option(CHARACTER, "contre")] = None
    defence: Annotated[tuple[str, ...], Option(TERMS, "defense")] = ()
    defence_mod: Annotated[int, Option(NUMBER, "mod-defense, defense-mod")] = 0
    defence_dice: Annotated[Throw | None, Option(FACES, "des-defense, defense-dice")] = None
    defence_total: Annotated[int | None, Option(NUMBER, "total-defense")] = None

    def check_fields(self) -> None:
        if self.defence_mod and not self.defence:
            raise BadUsage("usage.needs", one="defence-mod", other="defence")

    def guard(self, target: Subject) -> Guard | None:
        """Return the target's defence roll as the command gives it, or `None` if it gives none."""
        if not self.defence and self.defence_total is None:
            return None
        terms = [term_of(target, typed) for typed in self.defence]
        return Guard(terms + modifier(self.defence_mod), self.defence_total)

    def modifiers(self, draft: Draft) -> list[Term]:
        """Return the values that `--difficulty` and `--mod` add to the roll."""
        if not self.difficulty:
            return modifier(self.mod or 0)
        if self.difficulty not in BANDS:
            return modifier(int(self.difficulty), "drama.difficulty") + modifier(self.mod or 0)
        least, most = BANDS[self.difficulty]
        value = min(least, most, key=abs) if self.mod is None else self.mod
        if not least <= value <= most:
            case = "worst" if self.difficulty == "superheroique" else ""
            draft.forbid("drama.difficulty", case, band=self.difficulty, least=least, most=most)
        return [Term(origin=f"drama.band-{self.difficulty}", value=value)]


class Roll(Test):
    """The command that rolls a d10 plus scores, alone or against another character's defence."""

    topic = "command.drama.roll.v1"
    french = "jet, lancer"

    def check_fields(self) -> None:
        if not self.first and self.total is None:
            raise BadUsage("usage.term")
        defended = bool(self.defence) or self.defence_total is not None
        if self.against is not None and not defended:
            raise BadUsage("usage.needs", one="against", other="defence")
        if self.against is None and defended:
            option = "defence" if self.defence else "defence-total"
            raise BadUsage("usage.needs", one=option, other="against")
        super().check_fields()

    def decide_for(self, draft: Draft, who: Subject) -> None:
        target = None if self.against is None else draft.target(self.against, of=who)
        terms = [term_of(who, typed) for typed in (self.first, self.second) if typed]
        guard = self.guard(target) if target else None
        require_alive(draft, who)
        if target:
            require_alive(draft, target)
        terms += self.modifiers(draft)
        terms += heroic.bonus(draft, who, "roll", self.heroic)
        roll = judge(draft, who, throw(draft, who, terms, self.total))
        if target and guard:
            won = defend(draft, target, guard, roll)
            levels = roll.levels if won else 0
            draft.emit(OppositionResolved(subject=who.id, target=target.id, won=won, levels=levels))
        heroic.close_intentions(draft)
