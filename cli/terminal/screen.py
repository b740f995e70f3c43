"""Renders reports as text: coloured and wrapped in a terminal, plain in a pipe."""

import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TextIO

import click

from cli.terminal.console import takes_codes, watching_pipe
from projections.language.blocks import Block, Line, Object, Report, Section, Table, Told, Tone
from projections.language.safe_text import escaped_json, inert

_STYLES: dict[Tone | str, dict[str, Any]] = {
    "title": {"bold": True, "underline": True},
    "heading": {"bold": True},
    "quiet": {"dim": True},
    "good": {"fg": "green"},
    "bad": {"fg": "red"},
    "warning": {"fg": "yellow"},
    "number": {"fg": "cyan", "bold": True},
    "moves": {"fg": "magenta"},
    "why": {"italic": True},
    "voided": {"dim": True, "strikethrough": True},
}
_ROWS_MEASURED = 2000
_WIDEST = 110
# French punctuation stays on the line of the word that it belongs to.
_WORD = re.compile(r" *(?:« )?[^ ]+(?: [:;?!»][^ \w]*)*| +")

Span = tuple[str, str]


class Screen:
    """Writes reports to a text stream. A character that its encoding lacks is written as `?`."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace", write_through=False)
        # A `?` in place of a sign would turn a loss into a gain.
        self._minus = "−" if "−".encode(stream.encoding or "utf-8", "ignore") else "-"
        self._colour = not os.environ.get("NO_COLOR") and takes_codes(stream)
        self._width = _terminal_width(stream) if stream.isatty() else 0

    @watching_pipe()
    def show(self, blocks: Iterable[Block]) -> None:
        """Print a report's lines, tables and sections to the stream, and flush it."""
        for block in blocks:
            for line in self._lay_out(block, 0):
                self._stream.write(line.replace("−", self._minus) + "\n")
        self._stream.flush()

    def say(self, text: str, tone: Tone = "") -> None:
        """Print one line."""
        self.show([Line(text, tone)])

    def report(self, report: Report, as_json: bool) -> None:
        """Print a report, as JSON or as text."""
        if as_json:
            self.json(report.data())
        else:
            self.show(report.blocks())

    @watching_pipe()
    def json(self, data: Object | Iterator[Object]) -> None:
        """Print one JSON object, or several, one on each line."""
        for value in [data] if isinstance(data, dict) else data:
            key = next(reversed(value), "")
            if isinstance(items := value.get(key), Iterator):  # a list too long to hold in memory
                self._stream.write(self._encoded(value | {key: []})[:-2])
                for place, item in enumerate(items):
                    self._stream.write((", " if place else "") + self._encoded(item))
                self._stream.write("]}\n")
            else:
                self._stream.write(self._encoded(value) + "\n")
        self._stream.flush()

    def _encoded(self, value: object) -> str:
        unicode = (self._stream.encoding or "utf-8").lower().replace("-", "") == "utf8"
        return escaped_json(json.dumps(value, ensure_ascii=not unicode))

    def _lay_out(self, block: Block, indent: int) -> Iterator[str]:
        match block:
            case Line():
                yield from self._flow([(block.text, block.tone)], indent + block.indent, 2)
            case Told():
                yield from self._told(block, indent)
            case Table():
                yield from self._table(block, indent + block.indent)
            case Section():
                yield ""
                yield from self._flow([(block.title, "heading")], indent, 0)
                for part in block.blocks:
                    yield from self._lay_out(part, indent + 2)

    def _told(self, told: Told, indent: int) -> Iterator[str]:
        number = f"#{told.number} "
        spans = [(number, "number"), (told.story, "voided" if told.voided else "")]
        if told.moves:
            spans.append((f"  {told.moves}", "voided" if told.voided else "moves"))
        if told.why:
            spans.append((f"  — {told.why}", "why"))
        spans += [(f"  [{note}]", "warning") for note in told.notes]
        return self._flow(spans, indent, len(number))

    def _table(self, table: Table, indent: int) -> Iterator[str]:
        rows = ([inert(cell) for cell in row] for row in table.rows)
        head = [list(table.head)] if table.head else []
        first = [*head, *islice(rows, _ROWS_MEASURED)]
        widths = [max(map(_columns, cells)) for cells in zip(*first, strict=True)]
        for place, row in enumerate(chain(first, rows)):
            cells = []
            for column, cell in enumerate(row):
                gap = " " * (widths[column] - _columns(cell))
                cells.append(gap + cell if column in table.right else cell + gap)
            start = "".join(f"{cell}  " for cell in cells[:-1])
            tone = "quiet" if place < len(head) else ""
            spans = [(start + cells[-1].rstrip(), tone)]
            yield from self._flow(spans, indent, _columns(start), rigid=True)

    def _flow(
        self, spans: Sequence[Span], indent: int, hang: int, rigid: bool = False
    ) -> Iterator[str]:
        """Yield styled lines, wrapped at the terminal's width with a hanging indent of `hang`.

        If `rigid`, no line breaks within its first `hang` columns.
        """
        if not self._width:
            yield (" " * indent + inert("".join([text for text, _ in spans]))).rstrip()
            return
        margin = indent + hang if indent + hang < self._width - 20 else indent + 2
        line, used = " " * indent, indent
        for text, style in spans:
            run = ""
            for word in _WORD.findall(inert(text)):
                may_break = used > (indent + hang if rigid else margin) and not word.isspace()
                if used + _columns(word) > self._width and may_break:
                    yield line + self._styled(run, style)
                    line, used, run, word = " " * margin, margin, "", word.lstrip(" ")
                run, used = run + word, used + _columns(word)
            line += self._styled(run, style)
        yield line.rstrip()

    def _styled(self, text: str, style: str) -> str:
        return click.style(text, **_STYLES[style]) if self._colour and style and text else text


def _terminal_width(stream: TextIO) -> int:
    try:
        return min(os.get_terminal_size(stream.fileno()).columns or 80, _WIDEST)
    except (OSError, ValueError):
        return 80


def _columns(text: str) -> int:
    """Return the width of a text in terminal columns."""
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(bool(unicodedata.combining(letter)) for letter in text)


def out() -> Screen:
    """Return a `Screen` on standard output."""
    return Screen(sys.stdout)


def err() -> Screen:
    """Return a `Screen` on standard error."""
    return Screen(sys.stderr)
