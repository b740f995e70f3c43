"""The answer to a line that writes, or to a whole session file."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.engine.entry import Entry
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator
from projections.reports.entries import entry_object

_ENTRIES_SHOWN = 500


class Answer(NamedTuple):
    narrator: Narrator
    entry: Entry | None
    """`None` for a line that only checks."""
    prompting: bool = True
    """Whether to say what may be typed next."""

    def blocks(self) -> Iterator[Block]:
        narrator, entry, words = self.narrator, self.entry, self.narrator.words
        if entry is None:
            yield Line(words("page.write.expected"), "good")
            return
        told = narrator.tell(entry)
        if self.prompting and words.has(hint := f"{entry.header.game}.next.{entry.verb}"):
            told = told._replace(story=f"{told.story} {words(hint)}")
        yield told
        # A public entry does not give away a name that came in secret, which may surprise the GM.
        named = {key for event in entry.events if not event.gm_only for key in event.subjects()}
        for key in () if entry.secret else sorted(filter(narrator.view.is_unrevealed, named)):
            yield Line(words("page.write.unrevealed", name=narrator.name(key), entry=key), "quiet")
        if receipt := self._receipt():
            yield from (Line(words("page.write.receipt"), "quiet"), Line(receipt))

    def data(self) -> Object:
        if self.entry is None:
            return {"ok": True}
        receipt = self._receipt()
        return entry_object(self.entry, self.narrator) | ({"receipt": receipt} if receipt else {})

    def _receipt(self) -> str | None:
        if self.entry and self.entry.verb == "session end":
            return str(self.narrator.view.receipt(self.entry.number))
        return None


class FileAnswer(NamedTuple):
    narrator: Narrator
    entries: range
    known: int
    dry_run: bool

    def blocks(self) -> Iterator[Block]:
        narrator = self.narrator
        shown = self.entries[-1:] if len(self.entries) > _ENTRIES_SHOWN else self.entries
        for entry in narrator.view.entries(shown.start):
            # A dry run's receipt would vouch for entries that do not exist.
            yield from (
                [narrator.tell(entry)] if self.dry_run else Answer(narrator, entry, False).blocks()
            )
        yield from self.totals()

    def totals(self) -> Iterator[Block]:
        entries, words = self.entries, self.narrator.words
        if self.known:
            yield Line(words("page.record.grown", count=self.known))
        key = "none" if not entries else "dry" if self.dry_run else "done" if entries[1:] else "one"
        facts = {"count": len(entries), "first": entries.start, "last": entries.stop - 1}
        yield Line(words(f"page.record.{key}", **facts), "good")

    def data(self) -> Iterator[Object]:
        return (
            entry_object(e, self.narrator) for e in self.narrator.view.entries(self.entries.start)
        )
