"""The house rules in force, and the entry that set each."""

from ledger.events import HouseRuleSet
from ledger.rules import GAMES, game_named
from ledger.state import Score
from projections.audience import View
from projections.objects import Object


def rules_in_force(view: View, at: int | None = None) -> dict[str, Object]:
    """The house rules of the games in play, and any other that was changed."""
    state = view.state(at)
    systems = {subject.card.system for subject in state.subjects.values()}
    since: dict[tuple[str, Score | None], int] = {}
    for entry in view.entries_with(HouseRuleSet):
        if at is None or entry.number <= at:
            since |= {
                (c.key, c.after): entry.number
                for c in entry.all(HouseRuleSet)
                if c.before != c.after
            }
    rules = {}
    for system in GAMES:
        for rule in game_named(system).house_rules:
            value = state.table.sheet.get(rule.key, rule.default)
            if system in systems or value != rule.default:
                rules[rule.key] = {
                    "game": system,
                    "value": value,
                    "default": rule.default,
                    "since": since.get((rule.key, value), 1),
                }
    return rules
