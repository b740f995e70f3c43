"""Declares click commands and their parameters, with French spellings and our own errors."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, cast

import click

from cli.terminal.app import App
from cli.terminal.home import from_home
from cli.terminal.screen import out
from ledger.engine.fields import ValueType
from ledger.engine.values import read_choice, read_entry, read_name, read_number
from ledger.model import limits
from ledger.model.names import plain
from ledger.model.refusals import BadUsage
from ledger.notation.forms import Parameter
from ledger.notation.tokens import tidy
from projections.language.blocks import Report

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


@dataclass(eq=False)
class Value(click.ParamType):  # type: ignore[type-arg]
    """A click parameter type that converts its text with `read`.

    `name` is its placeholder's key in the catalogue.
    """

    name: str
    read: Callable[[str], object] = str
    choices: Mapping[str, str] = field(default_factory=dict)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return self.read(value) if isinstance(value, str) else value


def one_of(choices: Mapping[str, str]) -> Value:
    """Return a parameter type that accepts one of these choices, in English or in French."""
    return Value("choice", lambda text: read_choice(text, choices), choices)


def _read_count(text: str) -> int:
    if (count := read_number(text)) < 0:
        raise BadUsage("usage.count", text=text)
    return count


def read_sessions(text: str) -> int | range:
    """Read a session's number, or several in a row as `2..5`."""
    first, dots, last = text.partition("..")
    if not dots:
        return _read_count(text)
    if not (first and last and (sessions := range(_read_count(first), _read_count(last) + 1))):
        raise BadUsage("usage.sessions", text=text)
    return sessions if len(sessions) > 1 else sessions[0]


def read_within(text: str, most: int) -> int:
    """Read a whole number from 0 to `most`, or refuse it."""
    limits.require_within("amount", count := _read_count(text), most)
    return count


class _Path(Value):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if "\0" in value:  # a shell cannot pass one, but a paste at the prompt can
            raise BadUsage("usage.encoding")
        # Else `-o --force` would write a file of that name. A quoted word is never an option.
        if isinstance(param, click.Option) and ctx and type(value) is str:
            options = (each for each in ctx.command.params if isinstance(each, click.Option))
            if any(value in each.opts for each in options):
                raise BadUsage("usage.value", option=param.opts[0].lstrip("-"))
        return from_home(value)


ENTRY = Value("entry", read_entry)
COUNT = Value("number", _read_count)
SESSIONS = Value("sessions", read_sessions)
TEXT = Value("text")
LABEL = Value("label", lambda text: read_name(tidy(text)))
PATH = _Path("path")
CHARACTER = Value("character")


def command(function: Callable[..., Any]) -> click.Command:
    """Make a click command of a function that takes the `App` first.

    Help is laid out from the catalogue, not by click.
    """
    settings = {"token_normalize_func": plain}
    return click.command(add_help_option=False, context_settings=settings)(click.pass_obj(function))


def query(function: Callable[..., Report], *parameters: Decorator) -> click.Command:
    """Turn a function that takes the `Queries` and returns a report into a command that prints it.

    The command takes the `parameters`, then `--players`, `--as` and `--json`.
    """

    @wraps(function)
    def run(app: App, players: bool, as_json: bool, until: int | None = None, **given: Any) -> None:
        ask = app.ask(players, until, given.pop("character"))
        out().report(function(ask, **given), as_json)

    made: Callable[..., Any] = command(run)
    for add in (*parameters, players, as_player, as_json):
        made = add(made)
    return cast("click.Command", made)


def parameter_of(given: click.Parameter) -> Parameter:
    """Convert a click parameter to the ledger's `Parameter`, for help and completion."""
    names = tuple(name[2:] for name in given.opts if name.startswith("--"))
    short = tuple(name[1:] for name in given.opts if re.fullmatch(r"-\w", name))
    value, kind = given.type, None
    if isinstance(value, Value):
        kind = ValueType(value.name, lambda text, _: text, value.choices)
    many = given.multiple or given.nargs < 0
    return Parameter(given.name or "", names, kind, given.required, many, short=short)


def option(name: str, french: str, kind: Value, *short: str, **settings: Any) -> Decorator:
    """Declare an option that takes a value, with its English and French names."""
    return click.option(*_spellings(name, french), *short, type=kind, **settings)


def flag(name: str, french: str = "") -> Decorator:
    """Declare an option that takes no value, with its English and French names."""
    return click.option(*_spellings(name, french), is_flag=True)


def either(one: str, one_french: str, other: str, other_french: str) -> Decorator:
    """Declare two flags that exclude each other, with their English and French names.

    The function receives one argument, named `one`: True, False for the other flag, or None if
    neither was given.
    """

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @flag(one, one_french)
        @flag(other, other_french)
        @wraps(function)
        def run(app: App, **given: Any) -> Any:
            first, second = given.pop(one), given.pop(other)
            if first and second:
                raise BadUsage("usage.either", one=one, other=other)
            return function(app, **given, **{one: first if first or second else None})

        return run

    return decorate


def players_or_gm(function: Callable[..., Any]) -> Callable[..., Any]:
    """Declare `--players`, `--gm` and `--as`, for a command that may default to the players' view.

    The function receives `players`, as `either` gives it, and `character`.
    """

    @as_player
    @either("players", "joueurs", "gm", "mj")
    @wraps(function)
    def run(app: App, **given: Any) -> Any:
        if given["character"] is not None and given["players"] is False:
            raise BadUsage("usage.either", one="as", other="gm")
        return function(app, **given)

    return run


def argument(name: str, kind: Value, required: bool = True) -> Decorator:
    """Declare a positional argument."""
    return click.argument(name, type=kind, required=required)


def _spellings(name: str, french: str) -> list[str]:
    keyword = "as_json" if name == "json" else name.replace("-", "_")
    return [f"--{name}", *([f"--{french}"] if french else []), keyword]


as_json = flag("json")
players = flag("players", "joueurs")
as_player = click.option("--as", "--comme", "character", type=CHARACTER)
session = option("session", "seance", COUNT)
at = click.option("--at", "--a", "until", type=ENTRY)
until = option("until", "jusqua", ENTRY)
telling = either("story", "recit", "record", "registre")
