"""Declares click commands and their parameters, with French spellings and our own errors."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from ledger.engine.values import read_choice, read_entry, read_name, read_number
from ledger.model.names import plain
from ledger.model.refusals import BadUsage
from ledger.notation.tokens import tidy

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class Value(click.ParamType):  # type: ignore[type-arg]
    """`name` is its placeholder's key in the catalogue."""

    def __init__(
        self,
        name: str,
        read: Callable[[str], object] = str,
        choices: Mapping[str, str] | None = None,
    ) -> None:
        self.name = name
        self.read = read
        self.choices = choices or {}

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return self.read(value) if isinstance(value, str) else value


def one_of(choices: Mapping[str, str]) -> Value:
    return Value("choice", lambda text: read_choice(text, choices), choices)


def _read_count(text: str) -> int:
    if (count := read_number(text)) < 0:
        raise BadUsage("usage.count", text=text)
    return count


def _read_path(text: str) -> str:
    if "\0" in text:  # a shell cannot pass one, but a paste at the prompt can
        raise BadUsage("usage.encoding")
    return text


ENTRY = Value("entry", read_entry)
COUNT = Value("number", _read_count)
TEXT = Value("text")
LABEL = Value("label", lambda text: read_name(tidy(text)))
PATH = Value("path", _read_path)
CHARACTER = Value("character")


def command(function: Callable[..., Any]) -> click.Command:
    """The function takes the `App` first. Help is laid out from the catalogue, not by click."""
    settings = {"token_normalize_func": plain}
    return click.command(add_help_option=False, context_settings=settings)(click.pass_obj(function))


def option(name: str, french: str, kind: Value, *short: str, **settings: Any) -> Decorator:
    return click.option(*_spellings(name, french), *short, type=kind, **settings)


def flag(name: str, french: str = "") -> Decorator:
    return click.option(*_spellings(name, french), is_flag=True)


def argument(name: str, kind: Value, required: bool = True) -> Decorator:
    return click.argument(name, type=kind, required=required)


def _spellings(name: str, french: str) -> list[str]:
    field = "as_json" if name == "json" else name.replace("-", "_")
    return [f"--{name}", *([f"--{french}"] if french else []), field]


as_json = flag("json")
players = flag("players", "joueurs")
session = option("session", "seance", COUNT)
until = option("until", "jusqua", ENTRY)
