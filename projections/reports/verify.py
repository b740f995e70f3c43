"""`verify`: reports whether a campaign's hash chain, snapshots and receipts are intact."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.history.verification import Verification
from projections.language.blocks import Block, Line, Object
from projections.language.catalogue import Words


class Verified(NamedTuple):
    """The report of a check of the hash chain, the snapshots and the players' receipts."""

    words: Words
    found: Verification
    archive: bool
    path: str

    def blocks(self) -> Iterator[Block]:
        words, found, archive, path = self
        if found.damaged is None:
            yield Line(words("page.verify.sound", count=found.entries), "good")
        else:
            key = "page.verify.unexplained" if found.unexplained else "page.verify.damaged"
            yield Line(words(key, entry=found.damaged), "bad")
            if found.entries:
                key = "page.verify.before-archive" if archive else "page.verify.before"
                yield Line(words(key, last=found.entries, path=path))
            elif not found.unexplained:
                yield Line(words("page.verify.nothing-before", path=path))
        if found.bad_file:
            yield Line(words("page.verify.bad-file", path=path), "bad")
        if found.withheld:
            yield Line(words("page.verify.withheld", count=found.withheld))
        if hidden := found.hidden:
            yield Line(words("page.verify.hidden", entries=hidden, count=len(hidden)), "warning")
        if found.bad_snapshots:
            yield Line(words("page.verify.bad-snapshots", entries=found.bad_snapshots), "bad")
        elif found.snapshots:
            yield Line(words("page.verify.snapshots", count=found.snapshots), "good")
        for receipt, verdict in found.receipts.items():
            said = words(f"page.verify.receipt.{verdict}", entry=receipt.entry, last=found.entries)
            yield Line(said, "good" if verdict == "matches" else "bad")
            for entry, first in found.salvages.items():
                if verdict in ("differs", "missing") and receipt.entry >= first:
                    yield Line(words("page.verify.salvaged", entry=entry, first=first), "warning")
        if found.covered < found.entries:
            first = found.covered + 1
            key = "page.verify.uncovered" if first < found.entries else "page.verify.last"
            yield Line(words(key, first=first, last=found.entries), "warning")

    def data(self) -> Object:
        found = self.found
        uncovered = [found.covered + 1, found.entries] if found.covered < found.entries else None
        return {
            "ok": found.ok,
            "entries": found.entries,
            "damaged": found.damaged,
            "snapshots": found.snapshots,
            "bad_snapshots": found.bad_snapshots,
            "bad_file": found.bad_file,
            "withheld": found.withheld,
            "hidden": found.hidden,
            "receipts": [
                {"entry": r.entry, "verdict": verdict} for r, verdict in found.receipts.items()
            ],
            "uncovered": uncovered,
        }
