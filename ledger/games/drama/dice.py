"""Drama's basic roll: a d10 plus scores and modifiers, compared with the total needed
to succeed.
"""

from collections.abc import Sequence

from ledger.engine.draft import Draft
from ledger.games.drama.sheet import SUCCESS_FROM
from ledger.model.events import Event, Naming, Outcome, Reported, Term
from ledger.model.state import Subject


class RollJudged(Event):
    """The event that a roll succeeded or failed, with its levels of success."""

    topic = "drama.roll-judged.v1"
    subject: int
    total: int
    threshold: int
    success: bool
    levels: int

    def outcome(self, name: Naming) -> Outcome:
        return {"total": self.total, "success": self.success, "levels": self.levels}


def throw(
    draft: Draft, who: Subject, terms: Sequence[Term], reported: int | None, slot: str = "dice"
) -> int:
    """Roll a d10, add the scores and modifiers in `terms` and return the total, or record a total
    that was `reported` instead.
    """
    if reported is not None:
        draft.emit(Reported(subject=who.id, result=reported, rule="drama.roll"))
        return reported
    [face] = draft.roll(who, 10, 1, "drama.roll", slot)
    return draft.add_up(who, [Term(origin="die", value=face, sides=10), *terms], "drama.roll")


def judge(draft: Draft, who: Subject, total: int) -> RollJudged:
    """Compare a total with the threshold of success, then record and return the result."""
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
    """Return the levels of success that a successful total gives."""
    if total <= 16:
        return max(1, (total - 7) // 2)
    return 5 + max(0, (total - 18) // 3)
