"""`salvage`: reports what was recovered from a damaged campaign, what was lost, and what to do."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ledger.model.losses import ranges_of
from ledger.salvage.salvaging import Outcome
from projections.games.common.losses import ranges_told
from projections.language.blocks import Line, Object
from projections.language.catalogue import Words


class Salvaged(NamedTuple):
    """The report of a damaged campaign's salvage: what was kept, what was lost, and what to do."""

    words: Words
    outcome: Outcome
    path: str
    front: Literal["salvage", "web"] = "salvage"
    """The section of the catalogue that says how to go on."""

    def blocks(self) -> Iterator[Line]:
        words, found, path, front = self
        last, lost = found.entries, found.lost

        def said(key: str, numbers: list[int], /, **facts: object) -> str:
            entries = ranges_told(ranges_of(numbers), words)
            return words(f"damage.salvage.{key}", entries=entries, count=len(numbers), **facts)

        kept = words("damage.salvage.done", path=path, count=last - len(lost), total=last)
        yield Line(kept, "good")
        if found.mended:
            yield Line(said("mended", found.mended))
        if found.is_whole:
            yield Line(words("damage.salvage.whole"))
        if lost:
            yield Line(said("lost", lost), "warning")
            if amendable := [number for number in lost if number > 1]:
                yield Line(said("amend", amendable, first=amendable[0]))
            voided = "unvouched" if lost[0] > 1 else "all-unvouched"
            yield Line(words(f"damage.salvage.{voided}", first=lost[0]), "warning")
        if found.open_end:
            yield Line(words("damage.salvage.open-end", last=last), "warning")
        if found.doubtful:
            yield Line(words("damage.salvage.doubtful"), "warning")
        for name, system, pools in found.doubtful:
            listed = words.listed(words.pool(pool, system) for pool in pools)
            yield Line(words("word.labelled", label=name, text=listed))
        if found.guessed:
            yield Line(said("guessed", found.guessed, first=found.guessed[0]), "warning")
        if found.hidden:
            yield Line(said("hidden", found.hidden, by=last + 2), "warning")
        yield Line(words(f"damage.{front}.next", path=path), "quiet")

    def data(self) -> Object:
        found = self.outcome
        return {
            "entries": found.entries,
            "mended": found.mended,
            "lost": found.lost,
            "open_end": found.open_end,
            "unvouched": [found.lost[0], found.entries] if found.lost else None,
            "guessed": found.guessed,
            "hidden": found.hidden,
            "doubtful": [{"name": each.name, "pools": each.pools} for each in found.doubtful],
        }
