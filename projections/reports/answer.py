"""The answer to a line that writes, or to a whole session file."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ledger.engine.command import Command
from ledger.engine.entry import Entry, Grouped
from ledger.games.common.clock import StartScene
from ledger.model.clock import SceneStarted
from ledger.model.events import Introduced, Noted, Renamed, SheetChanged
from ledger.model.remarks import Replaced, Voided
from ledger.model.state import SQUAD
from ledger.notation.free_text import HIDING, name_in_text, options_in_text
from ledger.notation.tokens import is_hash, words_of_line
from ledger.writing.repeats import is_repeat
from projections.language.blocks import Block, Line, Object
from projections.language.narrator import Narrator
from projections.language.refusals import excerpt
from projections.reports.entries import entry_object

_ENTRIES_SHOWN = 500
_MOST_QUOTED = 3
_QUIET_FOR = 20
"""A notice is not given again within so many entries."""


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
        if entry.command and entry.command.read_as and not self._continues(entry):
            yield Line(words("page.write.understood", line=entry.command.read_as), "quiet")
        yield told
        yield from self.warnings()
        yield from (Line(advice, "quiet") for advice in self._advice(entry))
        if receipt := self._receipt():
            yield from (Line(words("page.write.receipt"), "quiet"), Line(receipt))

    def data(self) -> Object:
        if self.entry is None:
            return {"ok": True}
        receipt = self._receipt()
        return entry_object(self.entry, self.narrator) | ({"receipt": receipt} if receipt else {})

    def warnings(self) -> Iterator[Line]:
        """Of a line that was entered twice. They are for a person, even beside JSON."""
        entry, view = self.entry, self.narrator.view
        if entry and entry.command and entry.number > 2 and not self._goes_on(entry):
            first = next((group.first for group in entry.all(Grouped)), entry.number)
            earlier = view.entry(first - 1)
            if is_repeat(entry.command, earlier.command) and (first < entry.number) == bool(
                earlier.all(Grouped)
            ):
                key = "prompt.duplicate" if self.prompting else "prompt.duplicate-line"
                yield Line(
                    self.narrator.words(key, entry=earlier.number, last=entry.number), "warning"
                )

    def _goes_on(self, entry: Entry) -> bool:
        view = self.narrator.view
        return entry.number < view.last and self._continues(view.entry(entry.number + 1))

    def _continues(self, entry: Entry) -> bool:
        """Whether the entry before it came of the same line."""
        earlier = self.narrator.view.entry(entry.number - 1)
        same = entry.command and earlier.command and earlier.command.line == entry.command.line
        return (
            bool(same)
            and not earlier.all(Grouped)
            and not is_repeat(entry.command, earlier.command)
        )

    def _advice(self, entry: Entry) -> Iterator[str]:
        """What may surprise the GM, mostly about what players see."""
        narrator, view, words = self.narrator, self.narrator.view, self.narrator.words
        command = entry.command
        struck = [view.entry(v.entry) for v in entry.all(Voided) if v.cause == "asked"]
        undone = {each.command.line: each.number for each in struck[::-1] if each.command}
        for line, number in [*undone.items()][::-1][:_MOST_QUOTED] if entry.verb == "undo" else ():
            yield words("story.undone", entry=number, line=excerpt(line))
        struck += [view.entry(replaced.entry) for replaced in entry.all(Replaced) if entry.secret]
        if readable := [each.number for each in struck if self._has_public_text(each)]:
            yield words(
                "story.still-readable", entries=readable, count=len(readable), entry=readable[0]
            )
        for earlier in (view.entry(each.entry) for each in entry.all(Replaced) if not entry.secret):
            if earlier.all(Noted) and self._has_public_text(earlier):
                yield words("story.former-readable", entry=earlier.number)
        if isinstance(command, StartScene) and (command.aside or command.secret):
            yield words(
                "story.aside.begins" if command.aside else "story.aside.start-only",
                entry=entry.number,
            )
        if command and not entry.secret and _keeps_a_hash(command):
            yield words("story.hash")
        if command:
            yield from self._taken_for_text(command, entry.secret)
        if command and entry.all(Grouped) and (name := self._member_named(command)):
            yield words("page.write.whole-group", name=name)
        for key in () if entry.secret else self._newly_unrevealed(entry):
            yield words("page.write.unrevealed", name=narrator.name(key), entry=key)

    def _taken_for_text(self, command: Command, secret: bool) -> Iterator[str]:
        words, typed = self.narrator.words, words_of_line(command.read_as or command.line)
        for word, option in options_in_text(command, typed):
            is_leak = option.field in HIDING and not secret
            yield words("page.write.bare-secret" if is_leak else "page.write.bare", word=word)
        cast = (self.narrator.name(key) for key in vars(command).get("absent", ()))
        if name := name_in_text(command, typed, cast):
            yield words("page.write.cut-name", name=name)

    def _member_named(self, command: Command) -> str | None:
        """`hurt Sbire 2` is 2 points for them all, but may be Sbire 2 with the amount forgotten."""
        pairs = pairwise(words_of_line(command.line))
        named = map(self.narrator.view.state().named, map(" ".join, pairs))
        return next((who.name for who in named if who and who.has(SQUAD)), None)

    def _has_public_text(self, entry: Entry) -> bool:
        rows = zip(entry.events, entry.audiences, strict=True)
        kinds = Noted, SheetChanged, Introduced, Renamed, SceneStarted
        said = any(heard != "gm" and isinstance(event, kinds) for event, heard in rows)
        return said and not self.narrator.view.is_secret(entry)

    def _newly_unrevealed(self, entry: Entry) -> list[int]:
        """Those named whom players do not know, unless one of the last entries said so already."""
        view = self.narrator.view
        if unknown := set(filter(view.is_unrevealed, _named_in(entry))):
            for earlier in view.entries(max(1, entry.number - _QUIET_FOR)):
                if earlier.number >= entry.number:
                    break
                unknown -= set() if earlier.secret else _named_in(earlier)
        return sorted(unknown)

    def _receipt(self) -> str | None:
        if self.entry and self.entry.verb == "session end":
            return str(self.narrator.view.receipt(self.entry.number))
        return None


def _named_in(entry: Entry) -> set[int]:
    return {key for event in entry.events if not event.gm_only for key in event.subjects()}


def _keeps_a_hash(command: Command) -> bool:
    """Whether what looks like a comment was taken as part of its text."""
    texts = (
        text
        for field, text in command
        if field not in ("line", "read_as") and isinstance(text, str)
    )
    return any(" # " in f" {text} " for text in texts) and any(
        map(is_hash, words_of_line(command.line))
    )


class FileAnswer(NamedTuple):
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
