"""Reads LevelDB's `.log` files, which hold the latest writes. Its manifest uses the same record
format.
"""

from collections.abc import Iterator

from ledger.vtt.leveldb.encoding import DELETE, PUT, Allowance, Cursor, Item, Malformed, checksum

_BLOCK, _HEADER = 32_768, 7
_WHOLE, _FIRST, _MIDDLE, _LAST = 1, 2, 3, 4


class Unfinished(Exception):
    """Raised when a file ends in the middle of a write. All that came before it was sound."""


def items_in(data: bytes, allowance: Allowance) -> Iterator[Item]:
    """Yield the writes that a LevelDB `.log` file holds."""
    for record in records_in(data):
        batch = Cursor(record)
        first, count = batch.fixed(8), batch.fixed(4)
        for sequence in range(first, first + count):
            tag, key = batch.fixed(1), batch.slice()
            if tag not in (DELETE, PUT):
                raise Malformed
            value = batch.slice() if tag == PUT else None
            allowance.spend(len(key) + len(value or b""))
            yield Item(key, sequence, value)
        if batch.has_more:
            raise Malformed


def records_in(data: bytes) -> Iterator[bytes]:
    """Yield the records of a `.log` file or a manifest, each put together from its fragments."""
    parts: list[bytes] = []
    for kind, part in _fragments(data):
        if kind not in ((_MIDDLE, _LAST) if parts else (_WHOLE, _FIRST)):
            raise Malformed
        parts.append(part)
        if kind in (_WHOLE, _LAST):
            yield b"".join(parts)
            parts = []
    if parts:
        raise Unfinished


def _fragments(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at < len(data):
        room = _BLOCK - at % _BLOCK
        if room < _HEADER:
            at += room
            continue
        end = at + _HEADER + int.from_bytes(data[at + 4 : at + 6], "little")
        if end - at > room:
            raise Malformed
        if end > len(data) or checksum(data[at + 6 : end]) != data[at : at + 4]:
            # A crash leaves the last write cut short, or followed by zeros.
            raise Malformed if data[end:].strip(b"\0") else Unfinished
        yield data[at + 6], data[at + _HEADER : end]
        at = end
