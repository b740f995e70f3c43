"""Reads a text file however it was saved."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ledger.model import limits
from ledger.model.refusals import Refused, unusable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"SQLite format")
_BREAKS = ("\r\r\n", "\r\n", *"\r\n\v\x85\u2028\u2029")
_NEXT_LINE = re.compile(r"(?:[-*•_>\s]*\n|[^\S\n]*#.*){0,1000}(.*)")
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_DOS_OR_MAC_E_ACUTE = re.compile(rb"[a-z][\x82\x8e]")


def read_text(path: Path) -> str:
    try:
        limits.require_within("file", path.stat().st_size, limits.FILE_BYTES)
        with path.open("rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise unusable(path, error) from error


def read_stream(stream: BinaryIO, name: str) -> str:
    data = stream.read(limits.FILE_BYTES + 1)
    limits.require_within("file", len(data), limits.FILE_BYTES)
    if data.startswith(_DOCUMENTS):
        raise Refused("file.encoding", "document", path=name)
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused("file.encoding", path=name, line=line) from error
    if (stray := text.find("\0")) >= 0:
        line = text.count("\n", 0, stray) + 1  # a binary file has one almost at once
        raise Refused("file.encoding", "document" if line == 1 else "", path=name, line=line)
    return text.removesuffix("\x1a")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield lines with their numbers, leaving out most blank lines and comments.

    A pattern skips those many at a time, so millions of them cost little time and no memory.
    """
    for line_break in _BREAKS:
        text = text.replace(line_break, "\n")
    number = 1
    for found in _NEXT_LINE.finditer(text):
        number += text.count("\n", found.start(), found.start(1))
        if found[1]:
            yield number, found[1]


def lines_of(text: str, most_breaks: int = 0) -> list[str]:
    """Split a text into lines. After `most_breaks`, if given, the rest stays in one piece."""
    return re.split("|".join(_BREAKS), text, maxsplit=most_breaks)


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    start = data[:400]
    if start.count(0) > len(start) // 4:  # UTF-16 with no mark: every other byte is 0
        return data.decode(
            "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
        )
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Windows-1252 reads almost any bytes, and would garble these accents without a word.
        if _UTF8_LETTER.search(data) or _DOS_OR_MAC_E_ACUTE.search(data):
            raise
        return data.decode("cp1252")
