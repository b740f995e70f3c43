"""Works out which amendments a verdict covers, and what they did to the balances.

Only the entries that the reader may see count, so that a verdict is safe to send.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from textwrap import shorten

from ledger.engine.entry import Entry
from ledger.model.events import PoolMoved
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
from projections.language.narrator import Narrator
from projections.language.phraser import Phraser

_LONGEST_QUOTE = 220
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


def verdict_sentence(settled: DisputeSettled, verdict: Entry, phraser: Phraser) -> str:
    """Tell a verdict with what the entry had said and what moved, so that it stands by itself."""
    words, view = phraser.words, phraser.view.record
    sentences, entry = [phraser.say(settled)], view.find_entry(settled.entry)
    if entry and not entry.all(DisputeSettled) and (said := Narrator(view, words).story(entry)):
        sentences.append(words("verdict.entry", text=shortened(said)))
    effect = effect_of(covered_by(verdict, view))
    signed = {place: f"{change:+}".replace("-", "−") for place, change in effect.items()}
    if moved := [
        words("verdict.moved", name=phraser.name(key), label=phraser.pool(key, pool), by=by)
        for (key, pool), by in signed.items()
    ]:
        sentences.append(words("verdict.effect", changes=moved))
    return " ".join(sentences)


def shortened(text: str) -> str:
    """Cut a long text, at a space if it has one."""
    cut = shorten(text, _LONGEST_QUOTE, placeholder="…")
    return cut if cut != "…" else f"{text[:_LONGEST_QUOTE]}…"


def effect_of(entries: Sequence[Entry]) -> dict[tuple[int, str], int]:
    """Return by how much these entries moved each character's pools, leaving out any net 0."""
    effect = Counter[tuple[int, str]]()
    for entry in entries:
        for move in entry.all(PoolMoved):
            effect[move.subject, move.pool] += move.change
    return {place: change for place, change in effect.items() if change}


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
