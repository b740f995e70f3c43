"""Finds the table of characters in a spreadsheet, with one character in each row or column."""

import csv
import re
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from ledger.model import limits
from ledger.model.names import plain
from ledger.model.refusals import Refused, refusing_os_errors
from ledger.notation.files import lines_of, read_stream
from ledger.notation.tokens import tidy
from ledger.notation.workbooks import SIGNATURES, sheets_in

_NAME_HEADINGS = ("name", "nom", "character", "personnage", "perso", "pj", "pc")
_OTHER_NAME_HEADINGS = ("character name", "nom du personnage", "npc name", "monster", "monstre")
_TOTALS = ("total", "totals", "totaux", "sum", "somme", "average", "moyenne")
_NO_VALUE = ("", "-", "–", "—", "−")
_NUMBER = re.compile(r"[-+−]?[0-9]+(?:[.,][0-9]+)?")
_WHOLE = re.compile(r"([-+−]?[0-9]+)(?:[.,](?:0{0,2}|0{4,})| ?%| ?\([-+−][0-9]+\))")
"""`3.000` is left out, as it may be three thousand."""
_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}(?:([, ’'])[0-9]{3})(?:\1[0-9]{3})*")
_ROWS_ABOVE_HEADINGS = 5


class Cell(NamedTuple):
    """The text of one cell of a spreadsheet, and its position."""

    row: int
    column: int
    """Both from 1, as a spreadsheet counts them."""
    text: str


Grid = list[list[Cell]]


class CastRow(NamedTuple):
    """One character's name, and a cell under each heading. A cell with no value has no text."""

    name: Cell
    cells: list[Cell]


class CastTable(NamedTuple):
    """The characters of a spreadsheet, as rows whichever way the spreadsheet has them."""

    headings: list[str]
    rows: list[CastRow]
    passed_over: list[str]
    """The totals, and the titles or names with no value."""
    sheet: str
    """The name of the workbook's sheet that it is on."""
    other_sheets: list[str]
    """The workbook's other sheets that are not empty, which were not read."""


def read_cast(
    path: Path, is_heading: Callable[[str], bool], turned: bool = False, sheet: str = ""
) -> CastTable:
    """Read the characters of a text file, or of a workbook's `sheet` or else its likeliest one.

    `turned` reads rows as columns, for a table that would be taken the wrong way round.
    """
    if path.suffix.lower() in (".md", ".markdown"):
        raise Refused("sheet.file", "markdown", path=str(path))
    with refusing_os_errors(path):
        limits.require_within("file", path.stat().st_size, limits.FILE_BYTES)
        data = path.read_bytes()
    if data.startswith(SIGNATURES):
        grids = {name: _grid(rows) for name, rows in sheets_in(data, str(path)).items()}
    else:
        grids = {"": _grid_of_text(read_stream(BytesIO(data), str(path)), str(path))}
    grids = {name: _from_headings(grid, is_heading) for name, grid in grids.items() if grid}
    tables = [name for name in grids if grids[name]]
    if not tables:
        raise Refused("sheet.file", path=str(path))
    named = (name for name in tables if _known_in(grids[name][0], is_heading))
    sheet = sheet if sheet in tables else next(named, tables[0])
    grid = grids[sheet]
    across, down = (
        sum(is_heading(cell.text) for cell in cells[1:]) for cells in (grid[0], _turned(grid)[0])
    )
    if (down > across or (down == across and not grid[0][0].text)) != turned:
        grid = _turned(grid)
    _require_headings(grid, is_heading, str(path))
    return _table(grid, str(path), sheet, [name for name in grids if name != sheet])


def _table(grid: Grid, path: str, sheet: str, other_sheets: list[str]) -> CastTable:
    headings, *lines = grid
    named = (n for n, cell in enumerate(headings) if _heads_the_names(cell))
    at = next(named, 0)
    rows, passed = [], []
    for line in lines:
        name, filled = line[at], [cell.text not in _NO_VALUE for cell in line]
        filled[at] = False
        for heading, cell, is_filled in zip(headings, line, filled, strict=True):
            if is_filled and not (heading.text and name.text):
                raise Refused("sheet.cell", "stray", path=path, **cell._asdict())
        is_repeat = [cell.text for cell in line] == [cell.text for cell in headings]
        if any(filled) and not is_repeat and plain(name.text) not in _TOTALS:
            cells = [c if f else c._replace(text="") for c, f in zip(line, filled, strict=True)]
            rows.append(CastRow(name, cells[:at] + cells[at + 1 :]))
        elif name.text:
            passed.append(name.text)
    if not rows:
        raise Refused("sheet.file", path=path)
    keys = [_key(cell.text) for cell in headings[:at] + headings[at + 1 :]]
    return CastTable(keys, rows, passed, sheet, other_sheets)


def _key(heading: str) -> str:
    """Return a heading as a key. `FORCE` becomes `Force`, but the short name `FOR` is kept."""
    return heading.capitalize() if heading.isupper() and len(heading) > 3 else heading


def _require_headings(grid: Grid, is_heading: Callable[[str], bool], path: str) -> None:
    """Refuse a table whose first row may be a character, who would be lost in silence."""
    first, *others = grid
    over_numbers = any(_NUMBER.fullmatch(cell.text) for row in others for cell in row[1:])
    if not _known_in(first, is_heading) and first[0].text and not over_numbers:
        raise Refused("sheet.file", "headings", path=path, text=first[0].text)
    if not _heads_the_names(first[0]) and any(_NUMBER.fullmatch(cell.text) for cell in first[1:]):
        raise Refused("sheet.file", "headings", path=path, text=first[0].text)


def _heads_the_names(cell: Cell) -> bool:
    return plain(cell.text) in (*_NAME_HEADINGS, *_OTHER_NAME_HEADINGS)


def _known_in(row: list[Cell], is_heading: Callable[[str], bool]) -> int:
    """Count the cells that show a row to be one of headings."""
    of_names = 1 if any(map(_heads_the_names, row)) else 0
    return of_names + sum(is_heading(cell.text) for cell in row[1:])


def _from_headings(grid: Grid, is_heading: Callable[[str], bool]) -> Grid:
    """Return a grid from its row of headings on, without the columns that are then empty."""
    filled = [sum(bool(cell.text) for cell in row) for row in grid]
    # A title is alone on its row. So is the name of a single character over its column.
    starts = [
        place
        for place, row in enumerate(grid)
        if filled[place] > 1 or (max(filled) == 2 and not row[0].text)
    ][:_ROWS_ABOVE_HEADINGS]
    if not starts:
        return []
    start = starts[0]
    # A row of wider headings, such as "Scores" over several, may stand above the real one.
    for place in starts[1:]:
        if any(_NUMBER.fullmatch(cell.text) for row in grid[start : place + 1] for cell in row):
            break
        if _known_in(grid[place], is_heading) > _known_in(grid[start], is_heading):
            start = place if any(map(_heads_the_names, grid[place])) else start
    return _turned([column for column in _turned(grid[start:]) if any(c.text for c in column)])


def _turned(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def _grid_of_text(text: str, path: str) -> Grid:
    lines = lines_of(text, limits.CELLS)
    limits.require_within("cells", len(lines), limits.CELLS)
    if lines[0].lower().startswith("sep="):  # Excel's hint
        lines[0] = ""
    lines = [f"{line}\n" for line in lines]
    try:
        readings = {
            d: list(csv.reader(lines, delimiter=d, skipinitialspace=d != "\t")) for d in "\t;,|"
        }
    except csv.Error:
        raise Refused("sheet.file", path=path) from None
    delimiter = max(readings, key=lambda d: sum(len(row) - 1 for row in readings[d] if row[1:]))
    return _grid(readings[delimiter], decimal_comma=delimiter == ";")


def _grid(rows: list[list[str]], decimal_comma: bool = False) -> Grid:
    """Return the rows that are neither empty nor comments, as cells, with whole numbers tidied."""
    width = max(map(len, rows), default=0)
    limits.require_within("cells", width * len(rows), limits.CELLS)
    grid = []
    for y, row in enumerate(rows, 1):
        texts = [" ".join(tidy(text).split()) for text in row + [""] * (width - len(row))]
        if any(texts) and not texts[0].startswith("# "):
            grid.append([Cell(y, x, _whole(t, decimal_comma)) for x, t in enumerate(texts, 1)])
    return grid


def _whole(text: str, decimal_comma: bool) -> str:
    """Return `4,0`, `55%`, `16 (+3)` or `1 250` as a whole number, and other text as it is."""
    if (grouped := _THOUSANDS.fullmatch(text)) and not (decimal_comma and grouped[1] == ","):
        return text.replace(grouped[1], "")
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text
