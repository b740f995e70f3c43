"""Sheets and house rules, spelt as their reader would type them."""

from collections.abc import Mapping

from ledger.rules import game_named
from ledger.rules.table.house_rules import house_rules
from ledger.state import Score
from projections.wording import Words


def key_spelling(key: str, system: str, words: Words) -> str:
    family, colon, name = key.partition(":")
    if family == "score":
        return name
    french = next((known.french for known in game_named(system).keys if known.name == family), "")
    return words.spelling(family, french) + colon + name


def sheet_pair(key: str, value: Score, system: str, words: Words) -> str:
    label = f"{system}.{key}.{value}"
    return f"{key_spelling(key, system, words)} {words(label) if words.has(label) else value}"


def house_rule_spelling(key: str, value: Score | None, words: Words) -> tuple[str, str]:
    rule = house_rules()[key]
    setting = str(rule.default if value is None else value)
    french = rule.choices.get(setting, "") if isinstance(rule.choices, Mapping) else ""
    return words.spelling(key, rule.french), words.spelling(setting, french)
