"""Rewrites the dice notation of other tools in ours, so that a refusal can say what to type."""

import re
from collections.abc import Callable
from typing import NamedTuple

_DIE = r"(d(?:[0-9]+|%))"
_TARGET = r"\s*(?:([<≤])|[>≥])=?\s*(\w[\w ]*)$"

_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str], str], ...] = (
    (r"^\[\[(.*)\]\]$", r"\1", ""),  # an inline roll
    (r"^[/!][a-z]+\s+", "", ""),  # a chat command
    (r"\s*#.*", "", ""),  # a comment
    (rf"{_DIE}(?:x|e|!!)(?![0-9<>=o])", r"\1!", ""),
    (rf"{_DIE}ro?(?:<2|<=1|=?1)(?![0-9])", r"\1r1", "reroll"),
    (rf"{_DIE}ro=?([0-9]+)", r"\1r\2", ""),
    (rf"{_DIE}d([0-9]+)", r"\1dl\2", ""),
    (rf"{_DIE}cs>([0-9]+)", lambda found: f"{found[1]}t{int(found[2]) + 1}", "count"),
    (r"((?:[2-9]|[0-9]{2})d[0-9]+!?)>=?([0-9]+)", r"\1t\2", "count"),
)
"""A pattern, its replacement, and the case of the message that says what the result does."""


class Respelling(NamedTuple):
    """A formula in our notation, the case of its message, and the target that was cut off it."""

    formula: str
    case: str = ""
    target: str = ""


def respelling_of(text: str) -> Respelling:
    """Return a text with each foreign spelling replaced. The result may still be no formula."""
    text, case = text.strip(), ""
    for pattern, replacement, its_case in _REWRITES:
        before, text = text, re.sub(pattern, replacement, text, flags=re.IGNORECASE).strip()
        case = its_case if its_case and text != before else case
    if found := re.search(rf"(?<!cs){_TARGET}", text):
        return Respelling(text[: found.start()], "under" if found[1] else "vs", found[2])
    return Respelling(text, case)
