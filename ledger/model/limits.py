"""Limits on the size of input, set far above real play. Past one, input is refused before any work
is done.
"""

from ledger.model.refusals import Refused

FILE_BYTES = 100_000_000
LINE_LENGTH = 10_000
NAME_LENGTH = 100
AMOUNT = 1_000_000
DICE = 100
SIDES = 100
COUNT = 100
CELLS = 200_000
ENTRIES = 1000
FORMULA_LENGTH = 200
BRACKETS = 10
POOLS = 30
MOVES = 300
BANDS = 30


def require_within(what: str, size: int, most: int) -> None:
    """Refuse, under the rule `limit.WHAT`, a size greater than `most`."""
    if size > most:
        raise Refused(f"limit.{what}", most=most)
