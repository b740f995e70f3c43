"""Consequences: what the roller gains or loses on one result of a move."""

import re
from typing import NamedTuple, Self

from ledger.engine.values import is_number, read_name, read_number, require_amount
from ledger.games.common.formulas import parse_formula
from ledger.model.refusals import BadUsage

_FORMULA_START = r"\+|[-−–](?=[0-9]*d(?:[0-9%(]|f\b)|[0-9]+ *[*/\[]|[({]|max\(|min\()"
"""A hyphen before anything else may be part of a pool's name."""
_SHAPES = (
    rf"(?i)([^=]+)=([^=]+?)((?:{_FORMULA_START}).+)",
    r"([^=]+)=([^=]+)([-+−–][0-9]+)",
)


class Consequence(NamedTuple):
    """A change to a resource pool that is applied when a named roll gives the result `label`."""

    label: str
    pool: str
    change: int | str
    """A number; or a sign, then the formula of the amount that is gained or lost."""

    @classmethod
    def read(cls, text: str) -> Self:
        """Parse a consequence such as `miss=xp+1` or `failure=sanity-1d6`."""
        if not (found := next(filter(None, (re.fullmatch(s, text) for s in _SHAPES)), None)):
            raise BadUsage("usage.consequence", text=text)
        return cls(read_name(found[1]), read_name(found[2]), read_change(found[3]))

    @property
    def signed(self) -> str:
        """The change as text, with its sign."""
        return self.change if isinstance(self.change, str) else f"{self.change:+}"

    @property
    def formula(self) -> str:
        """The formula of the amount, or `""` if that is a number."""
        return self.change[1:] if isinstance(self.change, str) else ""

    def spelt(self) -> str:
        """Return the text that `read` takes."""
        return f"{self.label}={self.pool}{self.signed}"


def read_change(text: str) -> int | str:
    """Parse a gain or a loss, such as `+1` or `-1d6`. With no sign, it is a gain."""
    sign = "-" if text.startswith(("-", "−", "–")) else "+"
    amount = " ".join(re.sub(r"^[-+−–]", "", text).split())
    if not is_number(amount):
        parse_formula(amount)
        return sign + amount
    require_amount(size := read_number(amount))
    return -size if sign == "-" else size
