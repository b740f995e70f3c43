"""Reads the sheets of an Excel or LibreOffice workbook as rows of text."""

import re
from io import BytesIO
from zipfile import BadZipFile, ZipFile, is_zipfile

from ledger.model import limits
from ledger.model.refusals import Refused

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How `.xlsx` and `.ods` files begin, then `.xls` ones."""
_FILLED_CELL = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"([^>]*)(?<!/)>(<f[ >/])?(.*?)</c>', re.S
)


def sheets_in(data: bytes, path: str) -> dict[str, list[list[str]]]:
    """Return the rows of each visible sheet, by name. Refuse what cannot be read as a workbook."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum  # slow to load

    try:
        if is_zipfile(BytesIO(data)):
            _check_excel(ZipFile(BytesIO(data)), path)
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        found = {}
        for sheet in (book.get_sheet_by_name(name, load_merged_cells=False) for name in names):
            row, column = sheet.end or (0, 0)
            limits.require_within("cells", (row + 1) * (column + 1), limits.CELLS)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            found[sheet.name] = [[_as_text(value) for value in row] for row in rows]
    except (CalamineError, BadZipFile, NotImplementedError, RuntimeError):
        raise Refused("sheet.file", "workbook", path=path) from None
    return found


def _check_excel(archive: ZipFile, path: str) -> None:
    """Refuse an `.xlsx` file that the library would misread, or run out of memory on.

    It reads a formula with no saved result as an empty cell, and makes room for every cell up to
    the farthest.
    """
    limits.require_within(
        "file", sum(part.file_size for part in archive.filelist), limits.FILE_BYTES
    )
    for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        width = height = 0
        for letters, row, attributes, formula, rest in _FILLED_CELL.findall(archive.read(name)):
            column = sum((letter - 64) * 26**n for n, letter in enumerate(reversed(letters)))
            width, height = max(width, column), max(height, int(row))
            if formula and b't="str"' not in attributes and not re.search(rb"<v>[^<]", rest):
                raise Refused("sheet.file", "formula", path=path, cell=(letters + row).decode())
        limits.require_within("cells", width * height, limits.CELLS)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(getattr(value, "value", value))  # an error has its text, such as `#REF!`
