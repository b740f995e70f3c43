"""Translates the games' keywords (pools, statuses, house rules, sheet keys) for the reader."""

from collections.abc import Iterable, Mapping

from ledger.engine.fields import spellings
from ledger.engine.registry import GAMES, game_named
from ledger.games.common.house_rules import house_rule
from ledger.games.common.sheets import COMMON_KEYS
from ledger.model.state import Score
from projections.language.catalogue import Words, valued
from projections.language.labels import house_rule_label


def respelt(name: str, what: str, words: Words) -> str:
    """Return a game keyword in the reader's language, given its English or French spelling.

    `what` is its kind, such as `pool`. A word that no game knows is left as it is.
    """
    head, colon, rest = name.partition(":")
    known = _vocabulary(what)
    word = dict(spellings(known)).get(head)
    return name if word is None else words.spelling(word, known[word]) + colon + rest


def respelt_once(names: Iterable[str], what: str, words: Words) -> list[str]:
    """Return several game keywords in the reader's language, without duplicates."""
    if what == "element":  # the family is the game's word, and the name is the GM's
        return [respelt(name, "key", words) if ":" in name else name for name in names]
    if not _vocabulary(what):
        return list(names)
    return list(dict.fromkeys(respelt(name, what, words) for name in names))


def game_words() -> list[str]:
    """Return every game's pools, statuses, house rules, keys and labels, in both languages."""
    games = [game_named(game) for game in GAMES]
    known = [_vocabulary(what) for what in ("pool", "status", "house-rule", "key")]
    known += [key.parts for game in games for key in game.keys]
    choices = (rule.choices for game in games for rule in game.house_rules)
    known += [each for each in choices if isinstance(each, Mapping)]
    labels = [repr(game.layout) for game in games]  # which holds each label, among other words
    return [*labels, *(word for words in known for pair in words.items() for word in pair)]


def _vocabulary(what: str) -> Mapping[str, str]:
    games = [game_named(game) for game in GAMES]
    match what:
        case "pool":
            return {pool: french for game in games for pool, french in game.pools.items()}
        case "status":
            return {status: french for game in games for status, french in game.statuses.items()}
        case "house-rule":
            return {rule.key: rule.french for game in games for rule in game.house_rules}
        case "key":
            keys = {key.name: key.french for game in games for key in game.keys}
            keys |= {key.name: key.french for key in COMMON_KEYS}
            return {**_vocabulary("pool"), **keys, "context": "contexte"}
    return {}


def key_spelling(key: str, system: str, words: Words) -> str:
    """Return a key of a character sheet as the reader would type it."""
    family, colon, name = key.partition(":")
    if family == "score":
        return name
    keys = (*game_named(system).keys, *COMMON_KEYS)
    french = next((known.french for known in keys if known.name == family), "")
    return words.spelling(family, french) + colon + name


def value_spelling(key: str, value: Score, system: str, words: Words) -> str:
    """Return a value of a character sheet in the reader's language."""
    label = f"{system}.{key}.{value}"
    if words.has(label):
        return words(label)
    family = key.partition(":")[0]
    parts = next((known.parts for known in game_named(system).keys if known.name == family), {})
    return ",".join(words.spelling(part, parts.get(part, "")) for part in str(value).split(","))


def sheet_pair(key: str, value: Score, system: str, words: Words) -> str:
    """Return a key of a character sheet with its value, as in `Combat 3`."""
    return valued(key_spelling(key, system, words), value_spelling(key, value, system, words))


def house_rule_spelling(key: str, value: Score | None, words: Words) -> tuple[str, str]:
    """Return a house rule's name and setting as the reader would type them, or its label.

    A rule that this release does not know is shown as it is.
    """
    if (rule := house_rule(key)) is None:
        return key, "?" if value is None else str(value)
    setting = str(rule.default if value is None else value)
    french = rule.choices.get(setting, "") if isinstance(rule.choices, Mapping) else ""
    name = house_rule_label(key, words) if words.on_screen else words.spelling(key, rule.french)
    return name, words.spelling(setting, french)


def house_rule_meaning(key: str, words: Words) -> str:
    """Return the sentence that says what a house rule does."""
    meanings = filter(words.has, (f"{game}.house.{key}" for game in GAMES))
    return words(next(meanings, "page.rules.unknown"))
