"""Finds a game's rules by name.

Each game is imported when first needed, so a command pays only for its own.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.game import Game
from ledger.model.names import plain
from ledger.model.records import TYPES, UPCASTERS, Record
from ledger.model.refusals import Refused
from ledger.model.state import Subject

GAMES = {"ardeur": "", "drama": "", "orpheus": "", "free": "libre"}
"""Each game, with its name in French if that is another."""
RULE_SETS = ("table", *GAMES)


def game_spelt(word: str) -> str | None:
    """Return the game that a word names, in either language."""
    typed = plain(word)
    return next((game for game, french in GAMES.items() if typed in (game, french or game)), None)


@cache
def game_named(name: str) -> Game:
    """Return a game's rules, importing them if need be."""
    if name not in GAMES:
        raise Refused("file.newer", "topic", topic=name)
    game: Game = import_module(f"ledger.games.{name}").GAME
    return game


def commands_of(rule_set: str) -> Sequence[type[Command]]:
    """Return the commands of a game, or for `table` those that all games share."""
    if rule_set != "table":
        return game_named(rule_set).commands
    commands: Sequence[type[Command]] = import_module("ledger.games.common.commands").COMMANDS
    return commands


@cache
def decoder(topic: str) -> Callable[[bytes], Record]:
    """Return the function that parses the stored bytes of one type of record, given its `topic`
    (type name).
    """
    if topic not in TYPES:
        owner = topic.removeprefix("command.").partition(".")[0]
        commands_of(owner if owner in RULE_SETS else "table")  # importing rules registers them
    if topic in UPCASTERS:
        return UPCASTERS[topic]
    if topic not in TYPES:
        raise Refused("file.newer", "topic", topic=topic)
    TYPES[topic].model_rebuild()
    return TYPES[topic].__pydantic_validator__.validate_json


def game_for(draft: Draft, system: str) -> Game:
    """Return a game's rules, and record their version in the entry that is being decided."""
    game = game_named(system)
    draft.rules[system] = game.version
    return game


def games_for(draft: Draft) -> list[Game]:
    """Return the rules of every game that the campaign uses, and record their versions."""
    return [game_for(draft, system) for system in draft.systems()]


def wrong_game(who: Subject, game: str, verb: str) -> Refused:
    """Return the refusal of a command that was given for a character of another game."""
    system = who.card.system
    verbs = [command.verb for command in commands_of(system)]
    case = "twin" if verb in verbs else ""
    return Refused(
        "game.wrong", case, name=who.name, game=game, system=system, verb=verb, verbs=verbs
    )
