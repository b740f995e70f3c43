"""The Excel export: a summary sheet, then a filterable row for each pool change or dice roll."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ledger.engine.entry import Entry
from ledger.model.events import PoolMoved
from ledger.model.own_pools import holds_balances
from ledger.model.state import State
from projections.exports import Export
from projections.exports.common import campaign_title, entries_of, session_dates
from projections.exports.rows import SpreadsheetRow, headings, rows_of
from projections.language.narrator import Narrator
from projections.language.safe_text import inert
from projections.reports.cast import label_of, pools_held, shown_pools

ROWS_A_SHEET = 1_048_576
"""Excel's limit."""

_EARLIEST = "1900-03-01"  # Excel has no earlier date, and counts a 29 February 1900
_WIDTHS = {"date": 12, "character": 18, "pool": 14, "change": 12, "faces": 16, "rule": 22}
_WIDTHS |= {"detail": 42, "reason": 50, "by": 14, "notes": 40}
_SUMMARY = ("character", "pool", "opening", "gained", "lost", "closing")

Cell = str | int | None


def write(export: Export, out: BinaryIO) -> None:
    """Write an Excel workbook: a summary sheet, then a row for each pool change or roll."""
    target = _DetachableFile(out)
    # Rows go to files as they come. In a folder of our own, none outlives a failure.
    with TemporaryDirectory(prefix="greffier-", ignore_cleanup_errors=True) as folder:
        book = Workbook(target, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        try:
            _Book(book, export).fill()
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            target.file = BytesIO()


@dataclass
class _DetachableFile:
    """A proxy for a file, which can be pointed elsewhere once writing is over.

    After a failure the library leaves its zip open. Once collected, the zip would write to a full
    or closed file, and Python would print that traceback.
    """

    file: BinaryIO

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


@dataclass
class _Totals:
    """What went in and out of each pool, over the entries from `first` to `last`."""

    first: int = 0
    last: int = 0
    opening: State = field(default_factory=State)
    gained: Counter[tuple[int, str]] = field(default_factory=Counter)
    lost: Counter[tuple[int, str]] = field(default_factory=Counter)

    def add(self, entry: Entry) -> None:
        """Add an entry's pool changes to the totals."""
        self.first, self.last = self.first or entry.number, entry.number
        for move in entry.all(PoolMoved):
            side = self.gained if move.change > 0 else self.lost
            side[move.subject, move.pool] += abs(move.change)


class _Book:
    """Fills an Excel workbook from an export."""

    def __init__(self, book: Any, export: Export) -> None:
        self._book, self._export = book, export
        self._narrator, self._words = export.narrator, export.narrator.words
        self._head = book.add_format({"bold": True, "font_color": "white", "bg_color": "#33475B"})
        self._title = book.add_format({"bold": True, "font_size": 16})
        self._warning = book.add_format({"bold": True, "font_color": "#B00020"})
        self._date = book.add_format({"num_format": self._words("export.sheet.date")})
        self._signed = book.add_format({"num_format": "+0;-0;0"})

    def fill(self) -> None:
        """Write the sheets of rows, and then the summary."""
        self._book.set_properties({"title": inert(campaign_title(self._narrator.view))})
        summary = self._book.add_worksheet(self._words("export.sheet.summary"))
        totals, dates = _Totals(), session_dates(self._narrator.view)
        sheet, place = self._add_rows_sheet(), 0
        for entry in entries_of(self._export):
            if not totals.first:
                totals.opening = self._narrator.view.state(entry.number - 1).copy()
            totals.add(entry)
            for row in rows_of(entry, dates, self._narrator):
                if place == ROWS_A_SHEET - 1:
                    sheet.autofilter(0, 0, place, len(SpreadsheetRow._fields) - 1)
                    sheet, place = self._add_rows_sheet(), 0
                place += 1
                self._write_row(sheet, place, row)
        sheet.autofilter(0, 0, place, len(SpreadsheetRow._fields) - 1)
        self._summarise(summary, totals)

    def _add_rows_sheet(self) -> Any:
        number = len(self._book.worksheets())
        name = self._words(f"export.sheet.{'rows' if number == 1 else 'more-rows'}", number=number)
        sheet = self._book.add_worksheet(name)
        for column, name in enumerate(SpreadsheetRow._fields):
            style = self._signed if name == "change" else None
            sheet.set_column(column, column, _WIDTHS.get(name, 10), style)
        sheet.freeze_panes(1, 1)
        _write_cells(sheet, 0, headings(self._words), self._head)
        return sheet

    def _write_row(self, sheet: Any, place: int, row: SpreadsheetRow) -> None:
        _write_cells(sheet, place, row)
        if row.date >= _EARLIEST:
            day = date.fromisoformat(row.date)
            sheet.write_datetime(place, SpreadsheetRow._fields.index("date"), day, self._date)

    def _summarise(self, sheet: Any, totals: _Totals) -> None:
        view, words, session = self._narrator.view, self._words, self._export.sessions_title
        scope = "export.sheet.scope-session" if session else "export.sheet.scope"
        lines = [(campaign_title(view), self._title)]
        if self._export.holds_secrets():
            lines.append((words("export.secrets.notice"), self._warning))
        if totals.last:
            covered = words(scope, session=session, first=totals.first, last=totals.last)
            lines.append((covered, None))
        lines.append((f"{words('export.receipt')} {view.receipt()}", None))
        for place, (text, style) in enumerate(lines):
            _write_cells(sheet, place, [text], style)
        top = place = len(lines) + 1
        _write_cells(sheet, top, [words(f"export.column.{name}") for name in _SUMMARY], self._head)
        for place, row in enumerate(_balances(totals, self._narrator), top + 1):
            _write_cells(sheet, place, row)
        sheet.autofilter(top, 0, place, len(_SUMMARY) - 1)
        sheet.set_column(0, 1, 24)
        sheet.set_column(2, len(_SUMMARY) - 1, 12)


def _balances(totals: _Totals, narrator: Narrator) -> Iterator[Sequence[Cell]]:
    """Yield the summary's rows: characters in play, PCs first, then retired ones who moved."""
    before, after = totals.opening, narrator.view.state(totals.last)
    moved = totals.gained.keys() | totals.lost.keys()
    cast = [who for who in after.subjects.values() if holds_balances(who.card)]
    for who in sorted(cast, key=lambda who: (who.card.retired, who.card.npc, who.id)):
        if not narrator.view.shows_balances(who.id):
            continue
        name, usual = label_of(who, narrator), shown_pools(who.card.system, [who], after)
        if who.card.retired:
            name, usual = narrator.words("export.sheet.retired", name=name), []
        retired = sorted(pool for key, pool in moved if key == who.id)
        for pool in dict.fromkeys([*pools_held(who, after), *retired]):
            key = who.id, pool
            if key in moved or pool in usual:
                opening = before.subjects[who.id].pool(pool) if who.id in before.subjects else 0
                figures = opening, totals.gained[key], totals.lost[key], who.pool(pool)
                yield name, narrator.pool(who.id, pool), *figures


def _write_cells(sheet: Any, place: int, cells: Iterable[Cell], style: Any = None) -> None:
    """Write a row, each cell by its type. The library's `write` would take `=1+1` for a formula."""
    for column, cell in enumerate(cells):
        if isinstance(cell, bool):
            sheet.write_boolean(place, column, cell, style)
        elif isinstance(cell, int):
            sheet.write_number(place, column, cell, style)
        elif cell:
            # The library copies text of the form <r>…</r> into the file as XML.
            text = f"{cell} " if cell.endswith("</r>") else cell
            sheet.write_string(place, column, inert(text), style)
