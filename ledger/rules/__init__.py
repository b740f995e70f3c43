"""The rule sets. Each is imported when first needed, so a command pays only for its own game."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from ledger.refusals import Refused

if TYPE_CHECKING:
    from ledger.commands import Command
    from ledger.game import Game

GAMES = ("ardeur", "drama", "orpheus")
RULE_SETS = ("table", *GAMES)
TABLE_RULES_VERSION = 1


@cache
def game_named(name: str) -> "Game":
    if name not in GAMES:
        raise Refused("file.newer", "topic", topic=name)
    game: Game = import_module(f"ledger.rules.{name}").GAME
    return game


def commands_of(rule_set: str) -> Sequence[type["Command"]]:
    if rule_set != "table":
        return game_named(rule_set).commands
    commands: Sequence[type[Command]] = import_module("ledger.rules.table.commands").COMMANDS
    return commands
