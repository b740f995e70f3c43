"""Builds the messages about entries that were lost when a damaged campaign file was recovered."""

from ledger.model.losses import Ranges, Salvaged
from projections.language.catalogue import Words

_MOST_TOLD = 12


def ranges_told(ranges: Ranges, words: Words) -> str:
    """Return ranges of entry numbers as text, cut short after the first twelve."""
    told = [
        f"#{first}" if first == last else words("damage.range", first=first, last=last)
        for first, last in ranges[:_MOST_TOLD]
    ]
    return ", ".join(told) + ("…" if len(ranges) > _MOST_TOLD else "")


def salvage_sentences(event: Salvaged, words: Words) -> list[str]:
    """Return sentences on which entries a damaged file's recovery lost, and what is uncertain."""
    said = []
    if event.lost:
        count = sum(last - first + 1 for first, last in event.lost)
        said.append(words("damage.told.lost", entries=ranges_told(event.lost, words), count=count))
        said.append(words("damage.told.unvouched", first=event.lost[0][0]))
    return [*said, words("damage.told.open-end")] if event.open_end else said
