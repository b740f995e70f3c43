"""Gives every text of the book a printer's apostrophes and no-break spaces."""

import re

from projections.language.safe_text import inert

_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_BEFORE_A_NUMBER = re.compile(r" (?=[-−]?\d+(?:$|[ ,;.](?!\w))|→ |\(d\w+\))|(?<=: \d) (?=[a-z])")
"""The spaces that hold together `Ruse 3`, `4 → 3`, `5 (d6)` and `: 2 successes`."""
_FRENCH_SPACE = re.compile(r" (?=[:;!?»%])|(?<=«) ")


def polished(data: object, lang: str) -> object:
    """Return a copy of JSON data in which each text is ready to print. No word changes."""
    if isinstance(data, dict):
        return {key: polished(value, lang) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [polished(value, lang) for value in data]
    if not isinstance(data, str):
        return data
    text = _BEFORE_A_NUMBER.sub("\xa0", _APOSTROPHE.sub("’", inert(data)))
    return _FRENCH_SPACE.sub("\xa0", text) if lang == "fr" else text
