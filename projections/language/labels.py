"""Looks up the labels of the browser's forms: of a command, a field or a house rule."""

from ledger.engine.command import Command
from ledger.engine.registry import GAMES
from projections.language.catalogue import Words


def command_label(command: type[Command], words: Words) -> str:
    """Return a command's translated label, for a button or a form's title."""
    return words(f"label-{command.game}.verb.{command.verb.replace(' ', '-')}")


def field_label(command: type[Command], field: str, words: Words) -> str:
    """Return the translated label of one of a command's fields, or `""` if it has none."""
    own = f"{command.verb.replace(' ', '-')}.{field}"
    return form_wording(command, own, words) or form_wording(command, f"field.{field}", words)


def form_wording(command: type[Command], key: str, words: Words) -> str:
    """Return the translated form label for `key`: the game's, or the shared one, or `""`."""
    keys = (f"label-{scope}.{key}" for scope in (command.game, "table"))
    return next(map(words, filter(words.has, keys)), "")


def house_rule_label(key: str, words: Words) -> str:
    """Return a house rule's name in the browser, or its key if this release does not know it."""
    labels = filter(words.has, (f"label-{game}.house.{key}" for game in GAMES))
    return next(map(words, labels), key)
