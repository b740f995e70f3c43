"""The house rules in force, and the entry that set each."""

from ledger.engine.registry import GAMES, game_named
from ledger.model.events import HouseRuleSet
from ledger.model.state import Score
from projections.audience.view import View
from projections.language.blocks import Object, Table
from projections.language.narrator import Narrator
from projections.language.spelling import house_rule_spelling


def rules_in_force(view: View, at: int | None = None) -> dict[str, Object]:
    """The house rules of the games in play, and any other that was changed."""
    state = view.state(at)
    systems = {subject.card.system for subject in state.subjects.values()}
    held: dict[str, Score | None] = {}
    since: dict[str, int] = {}
    for entry, change, _ in view.events(HouseRuleSet):
        if (at is None or entry <= at) and held.get(change.key) != change.after:
            held[change.key], since[change.key] = change.after, entry
    rules = {}
    for system in GAMES:
        for rule in game_named(system).house_rules:
            value = state.table.sheet.get(rule.key, rule.default)
            if system in systems or value != rule.default:
                rules[rule.key] = {
                    "game": system,
                    "value": value,
                    "default": rule.default,
                    "since": since.get(rule.key, 1),
                }
    return rules


def rules_table(rules: dict[str, Object], narrator: Narrator) -> Table:
    rows = []
    for key, rule in rules.items():
        name, value = house_rule_spelling(key, rule["value"], narrator.words)
        rows.append(
            (name, value, f"#{rule['since']}", narrator.words(f"{rule['game']}.house.{key}"))
        )
    return Table(rows, narrator.words("page.rules.head").split("|"), right=(2,))
