"""Extracts the dice formula from a chat message, and drops any words that were typed in or after
it.
"""

import re
from collections import Counter
from collections.abc import Sequence

from ledger.model.rolls import Die

_LONGEST = 200
_LABEL = re.compile(r"\[[^\[\]]*\]")
_MODIFIERS = r"(?:(?:[kd][hl]?|r[ro]?|xo?|c[sf]|m(?:in|ax|[st])?|s[adf]?|f|![!p]?|[<>]=?|=)\d*)*+"
_OPENING = r"(?:(?:floor|ceil|round|abs|min|max)?[({] ?|[-+] ?)*+"
_VALUE = rf"(?:\d*d\d+{_MODIFIERS}|\d+(?:\.\d+)?)"
_CLOSING = rf"(?: ?[)}}](?:d\d+)?{_MODIFIERS})*+"
_OPERAND = rf"{_OPENING}{_VALUE}{_CLOSING}(?![^\W_])"
_ARITHMETIC = re.compile(rf"{_OPERAND}(?: ?(?:\*\*|[-+*/%,]) ?{_OPERAND})*+", re.IGNORECASE)
# A `d` straight after a die or a group drops dice: 4d6d1.
_DIE = re.compile(r"(?<![\w}])(\d*)d\(?(\d+|f\b)[\w!<>=]*", re.IGNORECASE)


def without_labels(written: str) -> str:
    """Return a formula without its labels in square brackets."""
    return " ".join(_LABEL.sub("", written).split())


def formula_of(written: object, dice: Sequence[Die]) -> str:
    """Return a roll's formula as written, if that can be told from chat text, or else just its
    dice: `2d6 + 1d4`.
    """
    found = _ARITHMETIC.match(without_labels(written)) if isinstance(written, str) else None
    kept = found[0] if found else ""
    whole = kept.count("(") == kept.count(")") and kept.count("{") == kept.count("}")
    if whole and len(kept) <= _LONGEST and sides_in(kept):
        return kept
    kinds = Counter(sides for sides, _ in dice)
    return " + ".join(f"{count}d{sides}" for sides, count in kinds.items())


def sides_in(written: str) -> list[str]:
    """Return the number of sides in each term of a formula that rolls dice, in order."""
    terms = _DIE.findall(without_labels(written))
    return [sides for count, sides in terms if not count or count.strip("0")]
