"""The reports that confirm what was recorded, after one command or after a whole session file."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.engine.entry import Entry, Grouped
from ledger.model.events import Hinged, PoolMoved
from ledger.model.own_pools import is_table_pool
from ledger.model.refusals import Damaged
from ledger.storage.chain import Receipt
from ledger.writing.repeats import is_repeat
from projections.language.blocks import Block, Line, NextStep, Object
from projections.language.catalogue import scoped
from projections.language.narrator import Narrator
from projections.language.steps import suggest
from projections.language.teller import teller_named
from projections.reports.advice import Advice
from projections.reports.entries import entry_object

_ENTRIES_SHOWN = 500


class Answer(NamedTuple):
    """The report shown once a line is recorded: its entry, warnings, advice and any receipt."""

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
        if entry.command and entry.command.read_as and not self._continues(entry):
            yield Line(words("page.write.understood", line=entry.command.read_as), "quiet")
        yield told
        yield from self.warnings()
        yield from Advice(narrator).on(entry)
        if isinstance(receipt := self._receipt_or_damage(), Receipt):
            yield from (Line(words("page.write.receipt"), "quiet"), Line(str(receipt)))

    def data(self) -> Object:
        if self.entry is None:
            return {"ok": True}
        data, receipt = entry_object(self.entry, self.narrator), self._receipt_or_damage()
        return data | {"receipt": str(receipt)} if isinstance(receipt, Receipt) else data

    def warnings(self) -> Iterator[Line]:
        """Yield warnings of a damaged file, a broken game rule, or a command entered twice.

        These are meant for a person, so they are shown even beside JSON.
        """
        entry, view, words = self.entry, self.narrator.view, self.narrator.words
        if entry:
            yield from (Line(text, "warning") for text in self._departures(entry))
        if isinstance(damage := self._receipt_or_damage(), Damaged):
            yield Line(words("damage.no-receipt", entry=damage.entry), "bad")
        if entry and entry.command and entry.number > 2 and not self._goes_on(entry):
            last = entry.number
            first = next((group.first for group in entry.all(Grouped)), last)
            earlier = view.entry(first - 1)
            same_shape = (first < last) == bool(earlier.all(Grouped))
            moves = entry.all(PoolMoved)
            is_a_tick = len(moves) == 1 and is_table_pool(self.narrator.card(moves[0].subject))
            if same_shape and not is_a_tick and is_repeat(entry.command, earlier.command):
                key, step = "prompt.duplicate", NextStep("undo", "table.undo", {"seen": last})
                if not self.prompting:
                    key = "prompt.duplicate-line"
                    step = NextStep("void", "table.void", {"entries": last})
                yield from suggest([step], key, words, "warning", entry=earlier.number, last=last)

    def _departures(self, entry: Entry) -> Iterator[str]:
        narrator, teller = self.narrator, teller_named(entry.header.game)
        for hinged in entry.all(Hinged):
            if hinged.point in teller.warned_hinges:
                yield narrator.words(scoped("hinge", hinged.point))
        yield from teller.departures(entry, lambda: narrator.view.state(entry.number - 1), narrator)

    def _goes_on(self, entry: Entry) -> bool:
        """Return whether the next entry came of the same typed line."""
        view = self.narrator.view
        return entry.number < view.last and self._continues(view.entry(entry.number + 1))

    def _continues(self, entry: Entry) -> bool:
        """Return whether the entry before this one came of the same typed line."""
        earlier = self.narrator.view.entry(entry.number - 1)
        if not (entry.command and earlier.command) or earlier.all(Grouped):
            return False
        same_line = earlier.command.line == entry.command.line
        return same_line and not is_repeat(entry.command, earlier.command)

    def _receipt_or_damage(self) -> Receipt | Damaged | None:
        """Return the receipt of a session's end, or the damage that prevents one.

        The entry is written by now, so damage costs it only its receipt.
        """
        if not (self.entry and self.entry.verb == "session end"):
            return None
        try:
            return self.narrator.view.receipt(self.entry.number)
        except Damaged as damage:
            return damage


class FileAnswer(NamedTuple):
    """The report shown once a session file is recorded, or tried: its entries, then totals."""

    narrator: Narrator
    entries: range
    known: int
    dry_run: bool

    def blocks(self) -> Iterator[Block]:
        narrator = self.narrator
        shown = self.entries[-1:] if len(self.entries) > _ENTRIES_SHOWN else self.entries
        for entry in narrator.view.entries(shown.start):
            answer = Answer(narrator, entry, prompting=False)
            # A dry run's receipt would vouch for entries that do not exist.
            if self.dry_run:
                yield narrator.tell(entry)
            yield from answer.warnings() if self.dry_run else answer.blocks()
        yield from self.totals()

    def totals(self) -> Iterator[Block]:
        """Yield the closing lines: how many lines were skipped, and how many entries recorded."""
        entries, words = self.entries, self.narrator.words
        if self.known:
            yield Line(words("page.record.grown", count=self.known))
        if not entries:
            key = "none"
        elif self.dry_run:
            key = "dry"
        else:
            key = "one" if len(entries) == 1 else "done"
        facts = {"count": len(entries), "first": entries.start, "last": entries.stop - 1}
        yield Line(words(f"page.record.{key}", **facts), "good")

    def data(self) -> Iterator[Object]:
        return (
            entry_object(e, self.narrator) for e in self.narrator.view.entries(self.entries.start)
        )
