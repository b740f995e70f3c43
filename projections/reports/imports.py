"""Reports on the import of a chat log or a spreadsheet: what was recorded, and what was skipped."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.vtt.chat import ChatLog, Heading, Skipped
from ledger.writing.cast import CastImported
from ledger.writing.imports import Imported
from projections.language.blocks import Block, Line, Object, Table
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.reports.rolls import brief_time

_MOST_NAMED = 20


class ImportSummary(NamedTuple):
    """The report of a chat log's import: the rolls that are new, known, changed or skipped."""

    narrator: Narrator
    done: Imported
    next_step: str = "rolls.import.next"

    def blocks(self) -> Iterator[Block]:
        narrator, done, next_step = self
        words, counts = narrator.words, _counts(done)
        if done.entry is None:
            yield Line(words("rolls.import.nothing", **counts), "good")
        else:
            yield narrator.tell(done.entry)
            numbers = [event.number for event in done.new]
            key = "rolls.import.new" if len(numbers) > 1 else "rolls.import.one"
            said = [words(key, first=min(numbers), last=max(numbers), **counts)]
            said += [words(f"rolls.import.{k}", **counts) for k in ("secret", "known") if counts[k]]
            yield Line(" ".join(said), "good")
        yield from left_out_page(done.log, words)
        if done.changed:
            rolls = [f"@{event.number}" for _, event in done.changed]
            named = [*rolls[:_MOST_NAMED], "…"] if len(rolls) > _MOST_NAMED else rolls
            entries = sorted({entry for entry, _ in done.changed})
            facts = {"count": len(rolls), "rolls": named, "entries": entries}
            yield Line(words("rolls.import.changed", **facts), "warning")
        if done.entry:
            yield Line(words(next_step), "quiet")

    def data(self) -> Object:
        done = self.done
        entry = done.entry.number if done.entry else None
        where = {"entry": entry, "platform": done.log.platform}
        changed = {"changed": [event.number for _, event in done.changed]}
        return _counts(done) | where | left_out_object(done.log) | changed


def cast_notices(done: CastImported, words: Words) -> Iterator[Line]:
    """Yield what each column of an imported spreadsheet became, and what was left out."""
    for kind in dict.fromkeys(column.kind for column in done.columns):
        if headings := [c.heading for c in done.columns if c.kind == kind and c.heading]:
            yield Line(words(f"sheet.became.{kind}", headings=headings), "quiet")
    if names := done.table.passed_over:
        yield Line(words("sheet.passed-over", names=names), "warning")
    if names := done.table.other_sheets:
        yield Line(words("sheet.other-sheets", names=names), "warning")
    if done.balances_left:
        yield Line(words("sheet.balances-left"), "warning")


def left_out_page(log: ChatLog, words: Words) -> Iterator[Block]:
    """Yield warnings of the messages of a chat log that were skipped or only partly read."""
    yield from _by_reason(log.skipped, "rolls.skipped.title", words)
    yield from _by_reason(log.partial, "rolls.skipped.partial", words)
    for kind in dict.fromkeys(each.kind for each in log.caveats):
        files = [each.file for each in log.caveats if each.kind == kind]
        yield Line(words(f"rolls.caveat.{kind}", files=files), "warning")


def _by_reason(skipped: Sequence[Skipped], title: str, words: Words) -> Iterator[Block]:
    for reason in dict.fromkeys(each.reason for each in skipped):
        headings = [each.heading for each in skipped if each.reason == reason]
        cause = words(f"rolls.reason.{reason}")
        yield Line(words(title, count=len(headings), cause=cause), "warning")
        yield Table([(_name(heading, words),) for heading in headings[:_MOST_NAMED]], indent=2)
        if more := headings[_MOST_NAMED:]:
            yield Line(words("rolls.skipped.more", count=len(more)), "quiet", indent=2)


def _name(heading: Heading, words: Words) -> str:
    parts = (
        words("rolls.skipped.line", line=heading.line) if heading.line else "",
        words("rolls.skipped.message", id=heading.message) if heading.message else "",
        heading.speaker,
        brief_time(heading.time),
    )
    return ", ".join(filter(None, parts)) or words("rolls.skipped.unnamed")


def left_out_object(log: ChatLog) -> Object:
    """Return as JSON the messages of a chat log that were skipped or only partly read."""
    return {
        "unreadable": len(log.skipped),
        "skipped": _named(log.skipped),
        "partial": _named(log.partial),
        "warnings": [{"warning": kind, "file": file or None} for kind, file in log.caveats],
    }


def _named(skipped: Sequence[Skipped]) -> list[Object]:
    return [
        {key: value or None for key, value in heading._asdict().items()} | {"reason": reason}
        for heading, reason in skipped
    ]


def _counts(done: Imported) -> dict[str, int]:
    rolls = [event.roll for event in done.new]
    all_secret = done.entry is not None and done.entry.secret
    return {
        "rolls": len(rolls),
        "dice": sum(len(roll.dice) for roll in rolls),
        "secret": sum(roll.secret or all_secret for roll in rolls),
        "known": done.known,
    }
