"""Reads text files, detecting their encoding and their line endings."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ledger.model import limits
from ledger.model.refusals import Refused, refusing_os_errors

_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"SQLite format")
_BREAKS = ("\r\r\n", "\r\n", *"\r\n\v\x85\u2028\u2029")
_NEXT_LINE = re.compile(r"(?:[-*•_>\s]*\n|[^\S\n]*#.*){0,1000}(.*)")
_GARBLED = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]|[a-z][\x82\x8e]")
"""In Windows-1252, these bytes are a sign of another encoding: UTF-8, or the `é` of DOS or Mac."""
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def encoding_of(data: bytes) -> str:
    """Return the encoding of some text, or UTF-8 if none of those that Greffier reads fits.

    UTF-16 with no byte-order mark is a candidate only if many bytes are zero. Otherwise the
    library takes a short line such as `note Zoé` for Chinese.
    """
    from charset_normalizer import from_bytes  # slow to load, and most commands read no text

    unmarked = ["utf_16_le", "utf_16_be"] if data.count(0) > len(data) // 4 else []
    # Notes full of signs are still text, and a saved page's own `charset` may be out of date.
    found = from_bytes(
        data, cp_isolation=_ENCODINGS + unmarked, threshold=1, preemptive_behaviour=False
    ).best()
    return found.encoding if found else "utf_8"


def read_text(path: Path) -> str:
    """Return a file's text, whatever its encoding. Refuse one that is unreadable or too large."""
    with refusing_os_errors(path):
        limits.require_within("file", path.stat().st_size, limits.FILE_BYTES)
        with path.open("rb") as file:
            return read_stream(file, str(path))


def read_stream(stream: BinaryIO, name: str) -> str:
    """Read a stream of bytes as text.

    Refuse a document or a binary file, and text that would be garbled.
    """
    data = stream.read(limits.FILE_BYTES + 1)
    limits.require_within("file", len(data), limits.FILE_BYTES)
    if data.startswith(_DOCUMENTS):
        raise Refused("file.encoding", "document", path=name)
    encoding = encoding_of(data)
    if encoding == "cp1252" and _GARBLED.search(data):
        encoding = "utf_8"  # which refuses the file at the first line that is not UTF-8
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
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
