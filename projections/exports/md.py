"""The Markdown export: the campaign by session and scene, readable on GitHub and in Obsidian."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from projections.exports import Export
from projections.exports.chronicle import chronicle
from projections.exports.common import write_lines
from projections.language.blocks import Line, Table, Told
from projections.language.safe_text import inert

# Beside CommonMark's: tables, formulas, emoji, and Obsidian's tags, comments and highlights.
_MARKUP = re.compile(r"[\\`*_~\[\]<>&|$^]|#(?![0-9]+\b(?![-/]))|%(?=%)|=(?==)|:(?=//|[\w+-]+:)")
_FRAMES = {
    "title": "# {}",
    "heading": "## {}",
    "": "### {}",
    "quiet": "### {}",
    "warning": "> [!WARNING]\n> {}",
}


def write(export: Export, out: BinaryIO) -> None:
    """Write the campaign as Markdown, ending with the receipt (hash) of its history."""
    write_lines(_lines(export), out)


def _lines(export: Export) -> Iterator[str]:
    in_list = False
    for block in chronicle(export, sheets=not export.brief):
        if in_list and not isinstance(block, Told):
            yield ""
        in_list = isinstance(block, Told)
        match block:
            case Line():
                yield from (_FRAMES[block.tone].format(_escaped(block.text)), "")
            case Told():
                yield from _told(block)
            case Table():
                yield from (*_table(block), "")
    if in_list:
        yield ""
    yield from ("---", "", export.narrator.words("export.keep-receipt"))
    yield f"`{export.narrator.view.receipt()}`"


def _told(told: Told) -> Iterator[str]:
    strike = "~~" if told.voided else ""
    line = f"- `#{told.number}` {strike}{_escaped(told.story)}{strike}"
    if told.why.strip():
        line += f" — *{_escaped(told.why)}*"
    if told.moves:
        line += f" · {strike}**{_escaped(told.moves)}**{strike}"
    marks = [note for note in told.notes if note.startswith("✎")]
    yield " ".join([line, *map(_escaped, marks)])
    yield from (f"  - *{_escaped(note)}*" for note in told.notes if note not in marks)


def _table(table: Table) -> Iterator[str]:
    lines = [table.head, *table.rows]
    columns = [column for column, cells in enumerate(zip(*lines, strict=True)) if any(cells)]
    head, *rows = (_row(_escaped(line[column]) for column in columns) for line in lines)
    yield from (head, _row("--:" if column in table.right else "---" for column in columns), *rows)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _escaped(text: str) -> str:
    """Escape text for the middle of a Markdown line. Users' text never starts a line here."""
    return _MARKUP.sub(r"\\\g<0>", inert(text).strip())
