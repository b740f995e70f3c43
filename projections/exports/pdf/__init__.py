"""The book: the campaign's story as a PDF, for the players to keep.

The modules here build it as plain data, and the Typst files in `layout/` set that on the page.
"""

import json
from pathlib import Path
from typing import BinaryIO

from projections.exports import Export
from projections.exports.pdf.book import book_of
from projections.exports.pdf.typography import polished
from projections.exports.typeset.engine import Typesetter
from projections.language.catalogue import Words

_LAYOUT = Path(__file__).parent / "layout" / "book.typ"
_CHARACTERS_NAMED = 20


def write(export: Export, out: BinaryIO) -> list[str]:
    """Write the book, and return a warning if it has characters that no font can draw."""
    typesetter, words = Typesetter(), export.narrator.words
    book = polished(book_of(export), words.lang)
    out.write(typesetter.run(_LAYOUT, book, format="pdf"))
    missing = typesetter.missing_from_fonts(json.dumps(book, ensure_ascii=False))
    return [_warning(missing, words)] if missing else []


def _warning(missing: list[str], words: Words) -> str:
    named = [f"{each} (U+{ord(each):04X})" for each in missing[:_CHARACTERS_NAMED]]
    if more := len(missing) - len(named):
        named.append(words("book.more", count=more))
    return words("book.missing", characters=words.listed(named), count=len(missing))
