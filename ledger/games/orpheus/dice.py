"""Orpheus's basic roll: a pool of d10 in which successes are counted."""

from typing import NamedTuple

from ledger.engine.draft import Draft
from ledger.games.orpheus.scores import add_up
from ledger.games.orpheus.sheet import BOTCH, VOLONTE
from ledger.model import limits
from ledger.model.events import Event, Naming, Outcome, Reported, Term
from ledger.model.refusals import Refused
from ledger.model.state import Subject

USUAL_DIFFICULTY = 6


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
