"""Looks up typed names, ignoring case, accents, ligatures and the kind of apostrophe."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from ledger.model.refusals import Refused

T = TypeVar("T")

GM = "MJ"
"""The game master, where a rule lets the GM stand among the characters."""

_MOST_LISTED = 12
_SPELLINGS = str.maketrans({"œ": "oe", "æ": "ae"} | dict.fromkeys("’‘ʼ´`′", "'"))


@lru_cache(maxsize=8192)
def plain(name: str) -> str:
    """Return a name without case, accents or extra spaces, which is the form in which names are
    compared.
    """
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_SPELLINGS))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split()).casefold()


def is_gm(name: str) -> bool:
    """Return whether a name is `GM` or `MJ`."""
    return plain(name) in ("mj", "gm")


def find(typed: str, known: Mapping[str, T] | Iterable[tuple[str, T]], what: str) -> T:
    """Return the one thing that `typed` names: exactly, by its start, by a word, or without spaces.

    Refuse if none fits, or several.
    """
    pairs: list[tuple[str, T]] = list(known.items() if isinstance(known, Mapping) else known)
    wanted = plain(typed)
    fits = [pair for pair in pairs if plain(pair[0]) == wanted]
    if wanted and not fits:
        fits = [pair for pair in pairs if plain(pair[0]).startswith(wanted)]
    if wanted and not fits:
        fits = [pair for pair in pairs if _is_loosely(wanted, plain(pair[0]), what)]
    if not fits:
        names = [name for name, _ in pairs]
        close = nearest(typed, names) or [n for n in names if nearest(typed, n.split(), 0.75)][:3]
        case = "near" if close else "among" if names else ""
        among = shortened(names, _MOST_LISTED)
        raise Refused("name.unknown", case, name=typed, what=what, choices=close or among)
    if any(thing != fits[0][1] for _, thing in fits):
        names = [name for name, _ in fits]
        raise Refused("name.ambiguous", name=typed, what=what, choices=names)
    return fits[0][1]


def _is_loosely(wanted: str, name: str, what: str) -> bool:
    """Return whether a name matches by one of its words, or without its spaces.

    Only a character goes by one word: `Arme à Feu`, unquoted, would else be three scores.
    """
    words = re.split(r"[ '-]+", name)
    by_word = what == "character" and len(wanted) > 2 and wanted in words
    return by_word or re.sub(r"[ _-]", "", wanted) == "".join(words)


def nearest(typed: str, names: Iterable[str], likeness: float = 0.6) -> list[str]:
    """Return up to three names that look like `typed`, to suggest after a mistake."""
    from difflib import get_close_matches  # only mistakes pay for this import

    spelt = {plain(name): name for name in names}
    return [spelt[match] for match in get_close_matches(plain(typed), spelt, 3, likeness)]


def shortened(names: list[str], most: int) -> list[str]:
    """Return the first `most` names, followed by `…` if there are more."""
    return [*names[:most], "…"] if len(names) > most else names
