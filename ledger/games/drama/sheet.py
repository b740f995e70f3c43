"""Drama's pools, statuses and house rules."""

from ledger.engine.draft import Draft
from ledger.engine.game import HouseRule
from ledger.games.common.spans import in_combat
from ledger.model.marks import Mark
from ledger.model.state import Subject

DRAMA, DEBT, DAMAGE = "drama", "debt", "damage"
HEROIC, FURIE, DOWN, DEAD = "heroic", "furie", "down", "dead"

SUCCESS_FROM = HouseRule("success-from", "succes-des", 10, range(9, 11))
ONCE_PER_ROUND = HouseRule(
    "once-per-round", "une-fois-par-tour", "off", {"off": "non", "on": "oui"}
)


def require_alive(draft: Draft, who: Subject) -> None:
    if DEAD in who.statuses:
        draft.forbid("drama.dead", name=who.name)


def use_this_round(draft: Draft, who: Subject, rule: str) -> None:
    mark = Mark(rule, bool, lasts="round")
    if who.has(mark):
        if draft.house_rule(ONCE_PER_ROUND) == "on":
            draft.forbid(rule, "round", name=who.name)
        else:
            draft.hinge(rule, "drama.once-per-round")
    elif in_combat(draft):
        draft.mark(who, mark, True)
