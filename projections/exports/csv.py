"""The CSV export: a row for each pool change or roll, escaped so that none runs as a formula."""

import codecs
import csv
from typing import BinaryIO

from projections.exports import Export
from projections.exports.common import entries_of, session_dates
from projections.exports.rows import headings, rows_of
from projections.language.catalogue import Words
from projections.language.safe_text import inert

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def write(export: Export, out: BinaryIO) -> None:
    """Write a CSV file with a row for each pool change or roll."""
    narrator, words = export.narrator, export.narrator.words
    # French Excel splits at semicolons, and reads UTF-8 only after a byte order mark.
    encoding, delimiter = ("utf-8-sig", ";") if words.lang == "fr" else ("utf-8", ",")
    writer = csv.writer(codecs.getwriter(encoding)(out), delimiter=delimiter)
    writer.writerow(headings(words))
    dates = session_dates(narrator.view)
    for entry in entries_of(export):
        for row in rows_of(entry, dates, narrator):
            writer.writerow([_cell(value, words) for value in row])


def _cell(value: str | int | None, words: Words) -> str | int | None:
    if isinstance(value, bool):
        return words("word.yes" if value else "word.no")
    if not isinstance(value, str):
        return value
    text = inert(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
