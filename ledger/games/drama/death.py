"""Drama's rules for death, and for buying a return to life with Points Drama (hero points), on
credit if need be.
"""

from typing import Annotated, Literal, Self

from ledger.engine.command import CharacterCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument
from ledger.engine.past import Scope
from ledger.engine.values import choice
from ledger.games.drama.sheet import DAMAGE, DEAD, DEBT, DRAMA, require_alive
from ledger.games.drama.wounds import heal
from ledger.model.clock import Ended
from ledger.model.events import Event, StatusSet
from ledger.model.marks import Mark
from ledger.model.state import Subject

When = Literal["now", "episode", "season"]

COSTS: dict[When, int] = {"now": 10, "episode": 5, "season": 1}
WHEN = choice({"now": "maintenant", "episode": "", "season": "saison"})
RETURN = Mark("return", str)
"""The mark of a return that is paid for, and waits for its episode or season to end."""
_DEAD_FOR = Mark("dead-for", str)
"""The longest span that has ended since a death, or `now` if none has."""


class ReturnBought(Event):
    """The event that a dead character's return to life was paid for."""

    topic = "drama.return-bought.v1"
    subject: int
    when: When
    cost: int
    elapsed: When = "now"
    """The longest span that had ended since the death."""


class Die(CharacterCommand):
    """The command that records a character's death."""

    topic = "command.drama.die.v1"
    french = "mourir"

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_alive(draft, who)
        draft.set_status(who, DEAD, "drama.dead")
        draft.mark(who, RETURN, None)
        draft.mark(who, _DEAD_FOR, "now")


class Revive(CharacterCommand):
    """The command that buys a dead character's return to life with Points Drama (hero points), on
    credit if need be.
    """

    topic = "command.drama.revive.v1"
    french = "revenir, retour"
    when: Annotated[When, Argument(WHEN)]
    elapsed: When | None = None
    """Stands in for the mark, on a death that has none. The first release stored neither, and its
    returns keep the price that they paid."""

    def resolved(self, scope: Scope) -> Self:
        who = scope.state.subjects[self.who]
        unmarked = DEAD in who.statuses and not who.has(_DEAD_FOR)
        elapsed = _elapsed_in(scope, who) if unmarked else "now"
        return self.model_copy(update={"elapsed": elapsed})

    def decide_for(self, draft: Draft, who: Subject) -> None:
        if DEAD not in who.statuses:
            draft.forbid("drama.return", name=who.name)
        elif who.has(RETURN):
            draft.forbid("drama.return", "twice", name=who.name)

        elapsed: When = (_dead_for(who) or self.elapsed) if self.elapsed else "now"
        priced = _later(self.when, elapsed)
        cost = COSTS[priced]
        when: When = "now" if priced == elapsed else self.when
        draft.emit(ReturnBought(subject=who.id, when=when, cost=cost, elapsed=elapsed))
        paid = draft.spend(who, DRAMA, min(cost, who.pool(DRAMA)), "drama.return")
        draft.gain(who, DEBT, cost - paid, "drama.debt")
        if when == "now":
            _come_back(draft, who)
        else:
            draft.mark(who, RETURN, self.when)


def time_passes(draft: Draft, span: When) -> None:
    """At the end of an episode or a season, revive the dead who paid to return then, and note for
    the others that it has passed.
    """
    for who in draft.in_play(system="drama"):
        if who.marked(RETURN) == span:
            _come_back(draft, who)
        elif elapsed := _dead_for(who):
            draft.mark(who, _DEAD_FOR, _later(elapsed, span) if DEAD in who.statuses else None)


def _dead_for(who: Subject) -> When | None:
    return next((when for when in COSTS if when == who.marked(_DEAD_FOR)), None)


def _later(one: When, other: When) -> When:
    return max(one, other, key=list(COSTS).index)


def _elapsed_in(scope: Scope, who: Subject) -> When:
    """Return the longest span that has ended since a death, by searching the history.

    It serves for a death that was set by hand or by the first release.
    """
    history, remarks = scope.history, scope.history.remarks

    def stands(number: int) -> bool:
        slot = remarks.slot_of(number)
        if scope.before and remarks.rank(number) >= remarks.rank(scope.before):
            return False
        return slot not in remarks.voided and remarks.versions(slot)[-1] == number

    statuses = history.events(StatusSet, where=("subject", who.id))
    deaths = [
        remarks.rank(number)
        for number, event, _ in statuses
        # A void that brings a death back is not when it happened.
        if event.status == DEAD and stands(number)
        if number in remarks.targets or number not in remarks.amendments
    ]
    ended = {
        event.span
        for number, event, _ in history.events(Ended)
        if deaths and stands(number) and remarks.rank(number) > max(deaths)
    }
    if "season" in ended:
        return "season"
    return "episode" if "episode" in ended else "now"


def _come_back(draft: Draft, who: Subject) -> None:
    draft.mark(who, RETURN, None)
    draft.mark(who, _DEAD_FOR, None)
    if DEAD in who.statuses:
        draft.lift_status(who, DEAD, "drama.return")
        heal(draft, who, who.pool(DAMAGE), "drama.return")
