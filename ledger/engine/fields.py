"""The annotations with which a command's fields say how they are typed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ledger.engine.past import Scope


@dataclass(frozen=True)
class ValueType:
    """A type of value that a command takes, with how to read it from text and write it back.

    Help and completion know it by its `name`.
    """

    name: str
    read: Callable[[str, Scope], object]
    choices: Mapping[str, str] = field(default_factory=dict)
    spell: Callable[[Any, Scope], str] = lambda value, _: str(value)
    """The text that `read` takes for a value."""
    spreads: bool = False
    """Whether `read` returns several values, each of which makes a command of its own."""


@dataclass(frozen=True)
class Argument:
    """Declares a command's field as a positional argument.

    `many` takes every word that is left as a tuple; `joined` takes them as one text.
    """

    kind: ValueType
    many: bool = False
    joined: bool = False


@dataclass(frozen=True)
class Option:
    """Declares a command's field as an option with a value.

    It is spelt as its field is, unless `name` is given. `many` lets it be repeated.
    """

    kind: ValueType
    french: str = ""
    many: bool = False
    name: str = ""


@dataclass(frozen=True)
class Flag:
    """Declares a command's field as an option with no value."""

    french: str = ""


def aliases(listed: str) -> list[str]:
    """Split a comma-separated list of spellings."""
    return [alias.strip() for alias in listed.split(",") if alias.strip()]


def spellings(words: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Yield (spelling, word) pairs for a mapping of English words to their French spellings, the
    English ones included.
    """
    for word, french in words.items():
        for spelling in (word, *aliases(french)):
            yield spelling, word
