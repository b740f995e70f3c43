"""Reads character sheets from CSV or tab-separated text, with one character in each row or in each
column.
"""

import csv
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ledger.model import limits
from ledger.model.names import plain
from ledger.model.refusals import Refused
from ledger.notation.files import lines_of, read_text
from ledger.notation.tokens import tidy

_NAME_HEADINGS = ("name", "nom", "character", "personnage", "perso", "pj", "pc")
_TOTALS = ("total", "totals", "totaux", "sum", "somme", "average", "moyenne")
_NO_VALUE = ("", "-", "–", "—", "−")
_WHOLE = re.compile(r"([-+−]?[0-9]+)[.,]0*")
_MOST_CELLS = 200_000


class Cell(NamedTuple):
    """The text of one cell of a spreadsheet, and its position."""

    row: int
    column: int
    """Both from 1, as a spreadsheet counts them."""
    text: str


class CastSheet(NamedTuple):
    """One character's name and values, as a spreadsheet gives them."""

    name: Cell
    values: list[tuple[str, Cell]]
    """Each heading, with its cell unless that is empty."""


def read_cast(path: Path, is_heading: Callable[[str], bool]) -> tuple[list[CastSheet], list[Cell]]:
    """Read the characters of a CSV file.

    Return their sheets, and the names passed over: totals, and titles with no value.
    """
    try:
        text = read_text(path)
    except Refused as refusal:
        if refusal.case == "document":
            raise Refused("sheet.file", "workbook", path=str(path)) from None
        raise
    grid = _grid(text, str(path))
    names, first_cells = grid[0], [row[0] for row in grid]
    across, down = (
        sum(is_heading(cell.text) for cell in cells[1:]) for cells in (names, first_cells)
    )
    if down > across or (down == across and not names[0].text):
        grid = [list(column) for column in zip(*grid, strict=True)]
    headings, *lines = grid
    at = next((n for n, cell in enumerate(headings) if plain(cell.text) in _NAME_HEADINGS), 0)
    sheets, passed = [], []
    for line in lines:
        name, values = line[at], []
        for heading, cell in zip(headings, line, strict=True):
            if cell is not name and cell.text not in _NO_VALUE:
                if not (heading.text and name.text):
                    raise Refused("sheet.cell", "stray", path=str(path), **cell._asdict())
                whole = _WHOLE.fullmatch(cell.text)
                values.append((_key(heading.text), cell._replace(text=whole[1]) if whole else cell))
        is_repeat = [cell.text for cell in line] == [cell.text for cell in headings]
        if values and not is_repeat and plain(name.text) not in _TOTALS:
            sheets.append(CastSheet(name, values))
        elif name.text:
            passed.append(name)
    if not sheets:
        raise Refused("sheet.file", path=str(path))
    return sheets, passed


def _key(heading: str) -> str:
    """Return a heading as a key. `FORCE` becomes `Force`, but the short name `FOR` is kept."""
    return heading.capitalize() if heading.isupper() and len(heading) > 3 else heading


def _grid(text: str, path: str) -> list[list[Cell]]:
    """Return the cells from the row of headings on, without the rows and the columns that are
    empty.
    """
    lines = lines_of(text, _MOST_CELLS)
    limits.require_within("cells", len(lines), _MOST_CELLS)
    if lines[0].lower().startswith("sep="):  # Excel's hint
        lines[0] = ""
    lines = [f"{line}\n" for line in lines]
    readers = (csv.reader(lines, delimiter=d, skipinitialspace=d != "\t") for d in "\t;,|")
    try:
        readings = [list(reader) for reader in readers]
    except csv.Error:
        raise Refused("sheet.file", path=path) from None
    rows = max(readings, key=lambda rows: sum(len(row) - 1 for row in rows if row[1:]))
    width = max(map(len, rows))
    limits.require_within("cells", width * len(rows), _MOST_CELLS)
    grid = []
    for y, row in enumerate(rows, 1):
        texts = (" ".join(tidy(text).split()) for text in row + [""] * (width - len(row)))
        grid.append([Cell(y, x, text) for x, text in enumerate(texts, 1)])
    filled = [sum(bool(cell.text) for cell in row) for row in grid]
    # A title is alone on its row. So is the name of a single character over its column.
    for start, cells in enumerate(grid):
        if filled[start] > 1 or (max(filled) == 2 and filled[start] and not cells[0].text):
            break
    else:
        raise Refused("sheet.file", path=path)
    kept = [row for row, count in zip(grid[start:], filled[start:], strict=True) if count]
    columns = [column for column in zip(*kept, strict=True) if any(cell.text for cell in column)]
    return [list(row) for row in zip(*columns, strict=True)]
