"""The ways to read a typed line. The first is the strict one; the others only if it is refused."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from ledger.model.refusals import Refused
from ledger.notation.forms import option_in
from ledger.notation.tokens import Quoted, is_hash, join, split, tidy, without_program

T = TypeVar("T")


class Reading(NamedTuple):
    words: list[str]
    typed: str
    """What the entry keeps as its line."""


def readings_of(line: str | Sequence[str]) -> list[Reading]:
    words = without_program(split(line)) if isinstance(line, str) else list(map(tidy, line))
    typed = tidy(line.strip() if isinstance(line, str) else join(words))
    options = [place for place, word in enumerate(words) if option_in(word)] if "#" in words else []
    hashes = [p for p, word in enumerate(words) if is_hash(word) and p > max(options, default=0)]
    # After a closing quote it is surely a comment, and may well hold a secret.
    end = next((place for place in hashes if type(words[place - 1]) is Quoted), len(words))
    ends = [end, *(place for place in hashes[:1] if place < end)]
    return [Reading(words[:end], typed) for end in ends]


def first_accepted(line: str | Sequence[str], enter: Callable[[Reading], T]) -> T:
    *stricter, last = readings_of(line)
    for reading in stricter:
        with suppress(Refused):
            return enter(reading)
    return enter(last)
