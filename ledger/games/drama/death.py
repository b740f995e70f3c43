"""Death, and the Retour chez les Vivants, on credit if need be."""

from typing import Annotated, Literal

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument
from ledger.engine.values import CHARACTER, choice
from ledger.games.drama.sheet import DAMAGE, DEAD, DEBT, DRAMA, require_alive
from ledger.games.drama.wounds import heal
from ledger.model.events import Event
from ledger.model.marks import Mark
from ledger.model.state import Subject

When = Literal["now", "episode", "season"]

COSTS: dict[When, int] = {"now": 10, "episode": 5, "season": 1}
WHEN = choice({"now": "maintenant", "episode": "", "season": "saison"})
RETURN = Mark("return", str)
"""The mark of a return that is paid for, and waits for its episode or season to end."""


class ReturnBought(Event):
    topic = "drama.return-bought.v1"
    subject: int
    when: When
    cost: int


class Die(Command):
    topic = "command.drama.die.v1"
    french = "mourir"
    who: Annotated[int, Argument(CHARACTER)]

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        require_alive(draft, who)
        draft.set_status(who, DEAD, "drama.dead")
        draft.mark(who, RETURN, None)


class Revive(Command):
    topic = "command.drama.revive.v1"
    french = "revenir, retour"
    who: Annotated[int, Argument(CHARACTER)]
    when: Annotated[When, Argument(WHEN)]

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        if DEAD not in who.statuses:
            draft.forbid("drama.return", name=who.name)
        elif who.has(RETURN):
            draft.forbid("drama.return", "twice", name=who.name)

        cost = COSTS[self.when]
        draft.emit(ReturnBought(subject=who.id, when=self.when, cost=cost))
        paid = draft.spend(who, DRAMA, min(cost, who.pool(DRAMA)), "drama.return")
        draft.gain(who, DEBT, cost - paid, "drama.debt")
        if self.when == "now":
            _come_back(draft, who)
        else:
            draft.mark(who, RETURN, self.when)


def bring_back(draft: Draft, span: str) -> None:
    for who in draft.in_play(system="drama"):
        if who.marked(RETURN) == span:
            _come_back(draft, who)


def _come_back(draft: Draft, who: Subject) -> None:
    draft.mark(who, RETURN, None)
    if DEAD in who.statuses:
        draft.lift_status(who, DEAD, "drama.return")
        heal(draft, who, who.pool(DAMAGE), "drama.return")
