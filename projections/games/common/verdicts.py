"""Describes a dispute's verdict, with what its amendments did to the balances.

Only the entries that the reader may see count, so that a verdict is safe to send.
"""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten

from ledger.engine.entry import Entry
from ledger.model.events import PoolMoved
from ledger.model.remarks import DisputeSettled
from projections.audience.covers import covered_by
from projections.language.narrator import Narrator
from projections.language.phraser import Phraser

_LONGEST_QUOTE = 220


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
