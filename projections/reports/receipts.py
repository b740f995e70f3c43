"""Finds the receipts in a pasted message, and checks each against the campaign."""

import re
from typing import Literal, NamedTuple

from ledger.model.refusals import BadUsage, Damaged
from ledger.storage.chain import Receipt
from projections.audience.view import View

_WORD = re.compile(r"[0-9a-z]+(?:-[0-9a-z]+)*")
_SPACED_RECEIPT = re.compile(r"\b(?:[0-9a-f]\s*){32}-\s*(?:[0-9]\s*){1,12}-(?:\s*[0-9a-f]){64}\b")
"""A whole receipt, with any spaces or line breaks that were typed inside it."""
_PIECE_OF_A_RECEIPT = re.compile(r"[0-9a-f]{24}")


class Checked(NamedTuple):
    """What was found of one receipt. `entry` is 0 if it could not be read."""

    outcome: Literal["matches", "differs", "foreign", "unchecked", "incomplete"]
    entry: int = 0


def check_receipts(message: str, campaign_id: str, view: View) -> list[Checked]:
    """Check each word that looks like a receipt, or like a piece of one. Failures come first."""
    joined = _SPACED_RECEIPT.sub(lambda found: "".join(found[0].split()), message.lower())
    words = filter(_PIECE_OF_A_RECEIPT.search, _WORD.findall(joined))
    checked = dict.fromkeys(_check(word, campaign_id, view) for word in words)
    return sorted(checked, key=lambda each: each.outcome == "matches")


def _check(word: str, campaign_id: str, view: View) -> Checked:
    """Check one receipt.

    One for an entry that does not exist yet also `differs`. An answer of its own would let players
    count the secret entries at the end.
    """
    try:
        receipt = Receipt.read(word)
    except BadUsage:
        return Checked("incomplete")
    if receipt.campaign != campaign_id:
        return Checked("foreign", receipt.entry)
    try:
        holds = 0 < receipt.entry <= view.last and view.receipt(receipt.entry) == receipt
    except Damaged:
        return Checked("unchecked", receipt.entry)
    return Checked("matches" if holds else "differs", receipt.entry)
