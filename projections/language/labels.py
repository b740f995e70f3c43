"""Looks up the labels of the browser's forms: of a command, and of each of its fields."""

from ledger.engine.command import Command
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
