"""Works out which amendments a verdict covers, among the entries that a reader may see."""

from collections.abc import Iterator
from itertools import takewhile

from ledger.engine.entry import Entry
from ledger.model.remarks import (
    Affected,
    Corrected,
    Covered,
    DisputeSettled,
    Inserted,
    Replaced,
    Restored,
    Voided,
)
from projections.audience.view import View

CHANGING = Voided, Replaced, Inserted, Corrected
"""The remarks that make an entry an amendment or a correction."""


def covered_by(verdict: Entry, view: View) -> list[Entry]:
    """Return the amendments and corrections that answer a dispute, in order.

    Unless the GM named them, they are those that changed the disputed entry since its previous
    verdict, and the unbroken run of them just before this one.
    """
    if named := [covered.entry for covered in verdict.all(Covered)]:
        return list(view.entries_among(sorted(named)))
    numbers = {*_changing(verdict, view), *(entry.number for entry in _run_before(verdict, view))}
    voided = view.remarks.voided
    undone = {n for n in numbers if voided.get(n, verdict.number) < verdict.number}
    standing = view.entries_among(sorted(numbers - undone))
    return [entry for entry in standing if not _only_takes_back(entry, undone)]


def _changing(verdict: Entry, view: View) -> list[int]:
    [settled] = verdict.all(DisputeSettled)
    found: list[int] = []
    for by, remark in view.remarks.all_on(settled.entry, verdict.number):
        if isinstance(remark, DisputeSettled) and by not in view.remarks.voided:
            found.clear()
        elif isinstance(remark, (*CHANGING, Affected, Restored)):
            found.append(by)
    return found


def _run_before(verdict: Entry, view: View) -> Iterator[Entry]:
    """Yield the changes just before a verdict, latest first. A withheld entry breaks no run."""
    earlier = view.entries_among(range(verdict.number - 1, 0, -1))
    told = (entry for entry in earlier if entry.verb != "secret")
    return takewhile(lambda entry: any(isinstance(e, CHANGING) for e in entry.events), told)


def _only_takes_back(entry: Entry, undone: set[int]) -> bool:
    """Return whether an entry only voids attempts that are left out too, so that the two cancel."""
    asked = {void.entry for void in entry.all(Voided) if void.cause == "asked"}
    return bool(asked) and asked <= undone
