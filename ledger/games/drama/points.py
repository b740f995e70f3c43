"""Points Drama, the game's hero points: gaining them, and spending them to heal, twist the plot or
fight in a fury.
"""

from typing import Annotated, Literal

from ledger.engine.command import CharacterCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Flag
from ledger.games.common.spans import in_combat
from ledger.games.drama.sheet import DAMAGE, DEBT, DRAMA, FURIE, require_alive, use_this_round
from ledger.games.drama.wounds import heal
from ledger.model.events import Confidential, Event
from ledger.model.marks import Mark
from ledger.model.state import Subject

TWISTED = Mark("twist", bool, lasts="session")


class PointsGiven(Confidential):
    """The event that a character was given Points Drama (hero points).

    `awarded` says that it was at an episode's end.
    """

    topic = "drama.points-given.v1"
    amount: int
    awarded: bool


class PointUsed(Event):
    """The event that a character asked to spend Points Drama (hero points), which the GM may have
    `denied`.
    """

    topic = "drama.point-used.v1"
    subject: int
    use: Literal["okay", "twist", "fury"]
    rule: str
    denied: bool = False


class Okay(CharacterCommand):
    """The command that spends a Point Drama (hero point) to halve the damage that a character has
    taken.
    """

    topic = "command.drama.okay.v1"
    french = "ca-va"

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_alive(draft, who)
        damage = who.pool(DAMAGE)
        if not damage:
            draft.forbid("drama.okay", name=who.name)
        use_this_round(draft, who, "drama.okay")

        draft.emit(PointUsed(subject=who.id, use="okay", rule="drama.okay"))
        draft.spend(who, DRAMA, 1, "drama.okay")
        heal(draft, who, damage - damage // 2, "drama.okay")


class Request(CharacterCommand):
    """The base class of commands that spend hero points on something that the GM may deny."""

    denied: Annotated[bool, Flag("refuse")] = False


class Twist(Request):
    """The command that spends a Point Drama (hero point) on a lucky turn of the plot, once a
    session.
    """

    topic = "command.drama.twist.v1"
    french = "retournement"

    def decide_for(self, draft: Draft, who: Subject) -> None:
        draft.emit(PointUsed(subject=who.id, use="twist", rule="drama.twist", denied=self.denied))
        if self.denied:
            return
        require_alive(draft, who)
        if who.has(TWISTED):
            draft.forbid("drama.twist", name=who.name)
        draft.spend(who, DRAMA, 1, "drama.twist")
        draft.mark(who, TWISTED, True)


class Fury(Request):
    """The command that spends two Points Drama (hero points) for a bonus to attacks until the
    combat ends.
    """

    topic = "command.drama.fury.v1"
    french = "furie"

    def decide_for(self, draft: Draft, who: Subject) -> None:
        draft.emit(PointUsed(subject=who.id, use="fury", rule="drama.fury", denied=self.denied))
        if self.denied:
            return
        require_alive(draft, who)
        if not in_combat(draft):
            draft.forbid("drama.fury")
        if FURIE in who.statuses:
            draft.forbid("drama.fury", "twice", name=who.name)
        draft.spend(who, DRAMA, 2, "drama.fury")
        draft.set_status(who, FURIE, "drama.fury", until="combat" if in_combat(draft) else "scene")


def give(draft: Draft, who: Subject, amount: int, awarded: bool) -> None:
    """Give a character Points Drama (hero points), which first repay any that it owes."""
    draft.emit(PointsGiven(subject=who.id, amount=amount, awarded=awarded))
    repaid = draft.lose(who, DEBT, min(amount, who.pool(DEBT)), "drama.debt")
    draft.gain(who, DRAMA, amount - repaid, "drama.award")
