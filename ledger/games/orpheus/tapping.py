"""Drawing on Rancœur (spite) for power: the limit, the willpower roll before it, and the roll for
more spite after it.
"""

from typing import Annotated, Literal

from ledger.engine.command import CharacterCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Flag, Option
from ledger.engine.values import FACES, NUMBER, choice, named
from ledger.games.common.scores import modifier
from ledger.games.orpheus import pools
from ledger.games.orpheus.dice import Judged, Pool, Report, report_of, require_result, result_of
from ledger.games.orpheus.scores import SHOWING, rounds_left, volonte
from ledger.games.orpheus.sheet import LEVEL, RANCOEUR, SOUILLURES, VITALITE, require_able
from ledger.model.dice import Throw
from ledger.model.events import Confidential, Event, Naming, Outcome
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import Subject

Use = Literal["vitalite", "souillures", "souillure", "other", "horror", "siphon"]
USE = choice(
    {"vitalite": "vitalite, vitality", "souillures": "", "souillure": "", "other": "autre"}
)

WillDice = Annotated[Throw | None, Option(FACES, "des-volonte")]
TapDice = Annotated[Throw | None, Option(FACES, "des-rancoeur")]

_FREE_FROM = 4


class Tapped(Event):
    """The event that a character drew on its Rancœur (spite) as a source of power."""

    topic = "orpheus.tapped.v1"
    subject: int
    points: int
    use: Use

    def outcome(self, name: Naming) -> Outcome:
        return {"success": True}


class SouillureShown(Confidential):
    """The event that a character activated one of its Souillures, ghostly deformities that modify
    its scores.
    """

    topic = "orpheus.souillure-shown.v1"
    name: str


class TapTested(Event):
    """The event that gives the points of Rancœur (spite) that a character gained as the price of
    drawing on it.
    """

    topic = "orpheus.tap-tested.v1"
    subject: int
    gained: int


class Tapping(CharacterCommand):
    """The base class of commands that draw power from Rancœur (spite), which may need a willpower
    roll first.
    """

    will_dice: WillDice = None
    tap_dice: TapDice = None
    mod: Annotated[int, Option(NUMBER)] = 0
    willpower: Annotated[bool, Flag("volonte")] = False
    successes: Annotated[int | None, Option(NUMBER, "succes")] = None
    botch: Annotated[bool, Flag("echec-critique")] = False

    def passes(self, draft: Draft, who: Subject, showing: bool = False) -> bool:
        """Make the willpower roll if the character needs one, and return whether it may draw on its
        Rancœur (spite).
        """
        if not has_gate(who, showing):
            return True
        reported = report_of(self.successes, self.botch)
        return pass_gate(draft, who, self.mod, self.willpower, reported)


class Tap(Tapping):
    """The command that draws on Rancœur (spite): to gain energy, to activate Souillures
    (deformities), or for another use.
    """

    topic = "command.orpheus.tap.v1"
    french = "puiser"
    points: Annotated[int, Argument(NUMBER)]
    use: Annotated[Use, Option(USE, "pour", name="for")]
    name: Annotated[str, Option(named("souillure"), "nom")] = ""

    def check_fields(self) -> None:
        if bool(self.name) != (self.use == "souillure"):
            one, other = ("name", "for souillure") if self.name else ("for souillure", "name")
            raise BadUsage("usage.needs", one=one, other=other)

    def decide_for(self, draft: Draft, who: Subject) -> None:
        is_on_sheet = self.name and who.named("souillure")
        name = who.find("souillure", self.name) if is_on_sheet else self.name
        require_able(draft, who)
        require_tap(draft, who, self.points)
        if self.use == "souillures" and self.points != 1:
            draft.forbid("orpheus.tap", "souillures")
        showing = self.use in ("souillures", "souillure")
        if not self.passes(draft, who, showing):
            return

        draft.emit(Tapped(subject=who.id, points=self.points, use=self.use))
        if self.use == "vitalite":
            pools.gain(draft, who, VITALITE, self.points, "orpheus.tap")
        elif self.use == "souillures":
            draft.set_status(who, "souillures", "orpheus.souillure", until="scene")
        elif self.use == "souillure":
            showing_now = rounds_left(who)
            draft.emit(SouillureShown(subject=who.id, name=name))
            _show(draft, who, showing_now | {name: max(self.points, showing_now.get(name, 0))})
        roll_tap_test(draft, who, self.points)


def require_tap(draft: Draft, who: Subject, points: int) -> None:
    """Check the points of Rancœur (spite) that a character draws on: at least 1, and no more than
    its level.
    """
    if points < 1:
        raise Refused("orpheus.tap", "none")
    if points > who.pool(LEVEL):
        draft.forbid("orpheus.tap", name=who.name, level=who.pool(LEVEL), points=points)


def has_gate(who: Subject, showing: bool = False) -> bool:
    """Return whether a character must pass a willpower roll before it draws on its Rancœur (spite).

    `showing` says that the aim is to activate Souillures (deformities).
    """
    return who.pool(LEVEL) < _FREE_FROM or (showing and who.pool(SOUILLURES) < _FREE_FROM)


def pass_gate(
    draft: Draft,
    who: Subject,
    mod: int = 0,
    willpower: bool = False,
    reported: Report | None = None,
) -> bool:
    """Make the willpower roll that lets a character draw on its Rancœur (spite), and return whether
    it succeeds.

    Call it once every other check has passed.
    """
    difficulty = max(2, 10 - who.pool(LEVEL))
    pool = Pool(who, [*volonte(who), *modifier(mod)], difficulty, "will-dice", willpower, reported)
    require_result(pool)
    successes, botch = result_of(draft, pool, "orpheus.gate")
    draft.emit(Judged(subject=who.id, successes=successes, rule="orpheus.gate", botch=botch))
    if not successes:
        draft.leave_dice()
    return successes > 0


def rancoeur_from(face: int) -> int:
    """Return the points of Rancœur (spite) that one die adds after a character draws on it: 2 for a
    1, 1 for a 2 to 6, else 0.
    """
    if face == 1:
        return 2
    return 1 if face < 7 else 0


def roll_tap_test(draft: Draft, who: Subject, points: int) -> None:
    """Roll a die for each point of Rancœur (spite) that a character drew on, and give it more
    Rancœur for the low ones.
    """
    faces = draft.roll(who, 10, points, "orpheus.tap", "tap-dice")
    gained = sum(map(rancoeur_from, faces))
    draft.emit(TapTested(subject=who.id, gained=gained))
    if 1 in faces:
        draft.hinge("orpheus.tap", "orpheus.critical-tap")
    pools.gain(draft, who, RANCOEUR, gained, "orpheus.tap")


def fade(draft: Draft, at_once: bool) -> None:
    """Count down by one round each active Souillure (ghostly deformity), or end them
    all `at_once`.
    """
    for who in draft.busy("orpheus"):
        if showing := rounds_left(who):
            _show(draft, who, {name: n - 1 for name, n in showing.items() if n > 1 and not at_once})


def _show(draft: Draft, who: Subject, showing: dict[str, int]) -> None:
    draft.mark(who, SHOWING, showing or None)
    draft.hold_status(who, "souillure", bool(showing), "orpheus.souillure", until="scene")
