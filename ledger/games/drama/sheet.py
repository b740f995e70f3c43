"""Drama's pools, statuses and house rules."""

from ledger.engine.draft import Draft
from ledger.engine.house_rule import HouseRule
from ledger.games.common.spans import in_combat
from ledger.model.marks import Mark
from ledger.model.state import Subject

DRAMA, DEBT, DAMAGE = "drama", "debt", "damage"
HEROIC, FURIE, DOWN, DEAD = "heroic", "furie", "down", "dead"
COMBAT_SCORE = "combat-score"

SUCCESS_FROM = HouseRule("success-from", "succes-des", 10, range(9, 11))
_SWITCH = {"off": "non", "on": "oui"}
ONCE_PER_ROUND = HouseRule("once-per-round", "une-fois-par-tour", "off", _SWITCH)
HEROIC_TIMING = HouseRule(
    "heroic-timing", "heroique-annonce", "any", {"any": "libre", "intention": ""}
)
HEROIC_DEFENCE = HouseRule("heroic-defence", "defense-heroique", "on", _SWITCH)
HEROIC_DOUBLED = HouseRule("heroic-doubled", "heroique-double", "on", _SWITCH)
DEFENCE_FLOOR = HouseRule("defence-floor", "defense-plancher", "off", _SWITCH, initial="on")
HOUSE_RULES = (
    SUCCESS_FROM,
    ONCE_PER_ROUND,
    HEROIC_TIMING,
    HEROIC_DEFENCE,
    HEROIC_DOUBLED,
    DEFENCE_FLOOR,
)


def require_alive(draft: Draft, *characters: Subject) -> None:
    """Forbid the command if any of the characters is dead."""
    for who in characters:
        if DEAD in who.statuses:
            draft.forbid("drama.dead", name=who.name)


def use_this_round(draft: Draft, who: Subject, rule: str) -> None:
    """Note that a character spent hero points on `rule` this round, and forbid a second time if the
    house rule says so.
    """
    mark = Mark(rule, bool, lasts="round")
    if who.has(mark):
        if draft.house_rule(ONCE_PER_ROUND) == "on":
            draft.forbid(rule, "round", name=who.name)
        else:
            draft.hinge(rule, "drama.once-per-round")
    elif in_combat(draft):
        draft.mark(who, mark, True)
