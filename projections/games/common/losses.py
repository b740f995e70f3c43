"""Tells what a salvage put on the record."""

from ledger.model.losses import Ranges, Salvaged
from projections.language.catalogue import Words

_MOST_TOLD = 12


def ranges_told(ranges: Ranges, words: Words) -> str:
    told = [
        f"#{first}" if first == last else words("damage.range", first=first, last=last)
        for first, last in ranges[:_MOST_TOLD]
    ]
    return ", ".join(told) + "…" * (len(ranges) > _MOST_TOLD)


def salvage_sentences(event: Salvaged, words: Words) -> list[str]:
    said = []
    if event.lost:
        count = sum(last - first + 1 for first, last in event.lost)
        said.append(words("damage.told.lost", entries=ranges_told(event.lost, words), count=count))
        said.append(words("damage.told.unvouched", first=event.lost[0][0]))
    return said + [words("damage.told.open-end")] * event.open_end
