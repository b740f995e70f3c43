"""Splits a typed line into words, with or without what may be a trailing `#` comment."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.notation.forms import option_in
from ledger.notation.tokens import Quoted, is_hash, join, tidy, words_of_line


class Reading(NamedTuple):
    """One candidate interpretation of a typed line: its words, and whether they were
    auto-corrected.
    """

    words: list[str]
    typed: str
    """What the entry keeps as its line."""
    forgiven: bool = False
    """Whether the words had to be rewritten to follow the notation."""


def strict_reading(line: str | Sequence[str]) -> Reading:
    """Split a line into its words as typed, dropping only a comment that follows a closing quote.

    There, a `#` is surely a comment, and one that may well hold a secret.
    """
    words = words_of_line(line) if isinstance(line, str) else list(map(tidy, line))
    typed = tidy(line.strip() if isinstance(line, str) else join(words))
    ends = (place for place in _hashes(words) if type(words[place - 1]) is Quoted)
    return Reading(words[: next(ends, None)], typed)


def without_comment(reading: Reading) -> Reading:
    """Return a line's words cut at the first `#` that could start a comment.

    It is tried when the whole line is refused.
    """
    return reading._replace(words=reading.words[: next(iter(_hashes(reading.words)), None)])


def _hashes(words: Sequence[str]) -> list[int]:
    """Return the places where a comment could start: each `#` that no option follows."""
    if "#" not in words:
        return []
    last_option = max((place for place, word in enumerate(words) if option_in(word)), default=0)
    return [place for place, word in enumerate(words) if is_hash(word) and place > last_option]
