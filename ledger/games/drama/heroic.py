"""Drama's Action Héroïque (heroic feat): a hero point spent before the dice, for +10 to a roll or
to its damage.
"""

from typing import Annotated, Literal

from ledger.engine.command import CharacterCommand
from ledger.engine.draft import Draft
from ledger.engine.fields import Flag
from ledger.games.common.spans import in_combat
from ledger.games.drama.sheet import DRAMA, HEROIC, HEROIC_TIMING, require_alive, use_this_round
from ledger.model.events import Event, Term
from ledger.model.marks import Mark
from ledger.model.state import Subject

Use = Literal["roll", "damage"]

BONUS = 10
_FOR_DAMAGE = Mark("heroic-damage", bool, lasts="round")
_ACTION_BEGAN = Mark("intentions-closed", bool, lasts="round")


class HeroicAnnounced(Event):
    """The event that a character paid for an Action Héroïque, a +10 bonus. `ahead` says that it is
    kept for a later command.
    """

    topic = "drama.heroic-announced.v1"
    subject: int
    use: Use
    ahead: bool


class HeroicApplied(Event):
    """The event that a character used the +10 bonus (Action Héroïque) that it had paid
    for earlier.
    """

    topic = "drama.heroic-applied.v1"
    subject: int
    use: Use


class Heroic(CharacterCommand):
    """The command that spends a hero point in advance, for +10 to the next roll or damage (an
    Action Héroïque).
    """

    topic = "command.drama.heroic.v1"
    french = "heroique, action heroique"
    damage: Annotated[bool, Flag("degats")] = False

    def decide_for(self, draft: Draft, who: Subject) -> None:
        require_alive(draft, who)
        _buy(draft, who, "damage" if self.damage else "roll", ahead=True)
        draft.set_status(who, HEROIC, "drama.heroic", until="round")
        draft.mark(who, _FOR_DAMAGE, self.damage or None)


def bonus(draft: Draft, who: Subject, use: Use, asked: bool) -> list[Term]:
    """Return the +10 bonuses (Actions Héroïques) for a roll or its damage: one paid for now if
    `asked`, and one paid for earlier.
    """
    terms = []
    if asked:
        _buy(draft, who, use, ahead=False)
        terms.append(Term(origin="drama.heroic", value=BONUS))
    if is_waiting(who, use):
        draft.emit(HeroicApplied(subject=who.id, use=use))
        draft.lift_status(who, HEROIC, "drama.heroic")
        draft.mark(who, _FOR_DAMAGE, None)
        terms.append(Term(origin="drama.heroic-ahead", value=BONUS))
    return terms


def close_intentions(draft: Draft) -> None:
    """Note that the round's first roll or attack has been made, after which declaring a heroic
    bonus counts as late.
    """
    if in_combat(draft):
        draft.mark(draft.table, _ACTION_BEGAN, True)


def is_waiting(who: Subject, use: Use) -> bool:
    """Return whether a character has an unused +10 bonus (Action Héroïque) for this use: a roll, or
    damage.
    """
    return HEROIC in who.statuses and awaited_use(who) == use


def awaited_use(who: Subject) -> Use:
    """Return what a character's prepaid +10 bonus (Action Héroïque) is for: `roll` or `damage`."""
    return "damage" if who.has(_FOR_DAMAGE) else "roll"


def _buy(draft: Draft, who: Subject, use: Use, ahead: bool) -> None:
    """Check that a character may have an Action Héroïque now, and spend the point for it."""
    if HEROIC in who.statuses:
        draft.forbid("drama.heroic", "waiting", name=who.name)
    late = draft.table.has(_ACTION_BEGAN)
    if late and draft.house_rule(HEROIC_TIMING) == "intention":
        draft.forbid("drama.heroic", "late", name=who.name)
    use_this_round(draft, who, "drama.heroic")
    draft.emit(HeroicAnnounced(subject=who.id, use=use, ahead=ahead))
    draft.spend(who, DRAMA, 1, "drama.heroic")
    if in_combat(draft) and (late or not ahead):
        draft.hinge("drama.heroic", "drama.heroic-after" if ahead else "drama.heroic-late")
