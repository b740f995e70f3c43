"""On a console that lacks a character, writes the nearest one that it has."""

import codecs
import unicodedata

TRANSLITERATE = "transliterate"
"""The name to give as a stream's `errors`."""

_STAND_INS = {
    "→": "->",
    "−": "-",
    "›": ">",
    "·": "-",
    "…": "...",
    "×": "x",
    "œ": "oe",
    "Œ": "OE",
    "█": "#",
    "’": "'",
    "\xa0": " ",
    **dict.fromkeys("“”«»", '"'),
}


def _nearest(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", _STAND_INS.get(letter, letter))
    return parts.encode("ascii", "ignore").decode() or "?"


def _transliterate(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_nearest, error.object[error.start : error.end])), error.end


codecs.register_error(TRANSLITERATE, _transliterate)
