"""Recovers what it can of the rows in a damaged `jsonl` archive."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from ledger.model.refusals import Refused
from ledger.salvage.remains import Piece, Remains
from ledger.salvage.slips import one_bit_off
from ledger.storage.archive import Header, Shown, archive_encoding
from ledger.storage.chain import Tip, link_after
from ledger.storage.store import row_from, state_of

# A damaged line end would join two lines, and a stray one would cut a line in two.
_BETWEEN = re.compile(rb'(?s)(?<=\})\r?\n\s*|(?<=\}).(?=\{"position":)')
_LONGEST_MENDED = 5000
M = TypeVar("M", Header, Shown)


def is_archive(data: bytes) -> bool:
    """Return whether a file's bytes look like a `jsonl` archive, even a damaged one."""
    return not data.startswith(b"SQLite") and b'"position"' in _as_utf8(data[:100_000])


def gather(data: bytes, path: str) -> Remains:
    """Extract every line that looks like a stored record from a damaged `jsonl` export. Refuse a
    players' export, which is incomplete.
    """
    remains = Remains()
    opening, *lines = _BETWEEN.split(_as_utf8(data))
    with suppress(ValueError, LookupError, TypeError):
        if json.loads(opening)["view"] == "players":
            raise Refused("archive.players", path=path)
    for line in lines:
        for shown in list(_parsed(Shown, [line])) or _parsed(Shown, _one_bit_variants(line)):
            with suppress(ValueError, OverflowError):
                row = shown.row("")
                if 0 < row.entry < 2**63:
                    remains.add(row.position, Piece(row.topic.encode(), state_of(row)))
    headers = list(_parsed(Header, [opening, *_one_bit_variants(opening)]))
    # The id is only in the header, and the first row tells which reading of it is right.
    fitting = (header for header in headers if _matches_first_row(header.campaign, remains))
    if header := next(fitting, None) or next(iter(headers), None):
        remains.campaign = header.campaign
        agrees = any(
            row_from("", 0, "", piece.state).entry == header.entries
            for piece in remains.pieces.get(max(remains.pieces, default=0), ())
        )
        remains.last = 0 if agrees else header.rows
    return remains


def _as_utf8(data: bytes) -> bytes:
    if archive_encoding(data) == "utf_16":
        return data.decode("utf-16", "replace").encode()
    return data.removeprefix(b"\xef\xbb\xbf")


def _one_bit_variants(line: bytes) -> Iterable[bytes]:
    return one_bit_off(line) if len(line) <= _LONGEST_MENDED else ()


def _parsed(kind: type[M], lines: Iterable[bytes]) -> Iterator[M]:
    """Yield the lines that are valid JSON for a model, and skip the others."""
    for line in lines:
        with suppress(ValueError):
            yield kind.model_validate_json(line, strict=True)


def _matches_first_row(campaign: str, remains: Remains) -> bool:
    pieces = remains.pieces.get(1, ())
    rows = (row_from(campaign, 1, topic.decode(), state) for topic, state in pieces)
    return any(row.link == link_after(Tip().link, row._replace(entry=1)) for row in rows)
