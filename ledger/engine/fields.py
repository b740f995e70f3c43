"""The annotations with which a command's fields say how they are typed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ledger.engine.past import Scope


@dataclass(frozen=True)
class ValueType:
    """A kind of value. Help and completion know it by its `name`."""

    name: str
    read: Callable[[str, Scope], object]
    choices: Mapping[str, str] = field(default_factory=dict)
    spell: Callable[[Any, Scope], str] = lambda value, _: str(value)
    """The text that `read` takes for a value."""


@dataclass(frozen=True)
class Argument:
    """`many` takes every word that is left as a tuple; `joined` takes them as one text."""

    kind: ValueType
    many: bool = False
    joined: bool = False


@dataclass(frozen=True)
class Option:
    """Spelt as its field is, unless `name` is given. `many` lets it be repeated."""

    kind: ValueType
    french: str = ""
    many: bool = False
    name: str = ""


@dataclass(frozen=True)
class Flag:
    french: str = ""


def aliases(listed: str) -> list[str]:
    return [alias.strip() for alias in listed.split(",") if alias.strip()]


def spellings(words: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each way to type one of `words`, with the word that it stands for."""
    for word, french in words.items():
        for spelling in (word, *aliases(french)):
            yield spelling, word
