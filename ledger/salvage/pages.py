"""Reads SQLite's pages as bytes, since SQLite gives up on a file at its first fault.

Both tables and the index are what SQLite's file format calls index b-trees, whose interior pages
hold records too. Nothing here is trusted: the hashes decide later.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from typing import NamedTuple

from ledger.salvage.slips import one_byte_off

TABLE_ROOT, INDEX_ROOT = 2, 4
"""The root pages of the events' table and of the index, in a file that Greffier created."""

_INTERIOR, _LEAF = 2, 10
_USUAL_SIZE = 4096
_DEEPEST = 20
_ID, _ID_TYPE = 32, 77
_WIDTHS = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8, 8: 0, 9: 0}
"""The size of an integer in bytes, by its SQLite serial type."""
_HEADER = re.compile(rb"[\x04-\x09]M(?=(?s:.){2,7}[0-9a-f]{32})")
_LONGEST_HEADER = 13


class Cell(NamedTuple):
    """One record of an SQLite page: a row of a table, or an item of the index."""

    campaign: bytes
    position: int
    topic: bytes
    state: bytes | None
    """`None` in the index."""


class Pages:
    """Reads the records of an SQLite file straight from its bytes."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        size = int.from_bytes(data[16:18])
        size = 65536 if size == 1 else size
        is_plausible = size >= 512 and size.bit_count() == 1 and self._has_trees(size)
        self._size = size if is_plausible else _USUAL_SIZE
        self.count = ceil(len(data) / self._size)

    def cells(self, page: int) -> Iterator[Cell]:
        """Yield the records that an SQLite page lists, then any others that a scan of its bytes
        finds.
        """
        listed = set()
        for at in self._pointers(page):
            if cell := self._cell(at):
                listed.add(_varint(self._data, at)[1])
                yield cell
            else:
                yield from self._misread(at)
        for match in _HEADER.finditer(self._data, (page - 1) * self._size, page * self._size):
            if match.start() not in listed and (cell := self._record(match.start())):
                yield cell

    def walk(self, page: int, seen: set[int], depth: int = 0) -> Iterator[Cell | None]:
        """Yield the records of the b-tree at `page`, in order.

        `None` stands for any number that cannot be read.
        """
        kind = self._kind(page)
        if kind not in (_INTERIOR, _LEAF) or page in seen or depth > _DEEPEST:
            yield None
            return
        seen.add(page)
        for at in self._pointers(page):
            if kind == _INTERIOR:
                yield from self.walk(self._number(at - 4), seen, depth + 1)
            yield self._cell(at)
        if kind == _INTERIOR:
            yield from self.walk(self._number((page - 1) * self._size + 8), seen, depth + 1)

    def last_of(self, page: int) -> Cell | None:
        """Return the last record of the b-tree at `page`, if it can be read."""
        for _ in range(_DEEPEST):
            if self._kind(page) == _INTERIOR:
                page = self._number((page - 1) * self._size + 8)
        pointers = self._pointers(page) if self._kind(page) == _LEAF else []
        return self._cell(pointers[-1]) if pointers else None

    def free(self) -> set[int]:
        """Return the numbers of the pages in no use, which may still hold a write that was rolled
        back.
        """
        pages, trunk = set[int](), self._number(32)
        while 1 < trunk <= self.count and trunk not in pages:
            start = (trunk - 1) * self._size
            leaves = range(min(self._number(start + 4), self._size // 4))
            pages.update([trunk], (self._number(start + 8 + 4 * n) for n in leaves))
            trunk = self._number(start)
        return pages if len(pages) == self._number(36) else set()

    def _has_trees(self, size: int) -> bool:
        return any(self._data[size * n : size * n + 1] in (b"\x02", b"\x0a") for n in (1, 3))

    def _kind(self, page: int) -> int:
        return self._data[(page - 1) * self._size] if 1 < page <= self.count else 0

    def _number(self, at: int, width: int = 4) -> int:
        return int.from_bytes(self._data[at : at + width])

    def _pointers(self, page: int) -> list[int]:
        """Return the offset of each cell's size, which on an interior page follows its child's
        number.
        """
        if (kind := self._kind(page)) not in (_INTERIOR, _LEAF):
            return []
        start, child = (page - 1) * self._size, 4 if kind == _INTERIOR else 0
        count = min(self._number(start + 3, 2), self._size // _ID)
        first = start + 8 + child
        return [start + self._number(first + 2 * n, 2) + child for n in range(count)]

    def _cell(self, at: int) -> Cell | None:
        return self._headed(at, self._data[at : at + _LONGEST_HEADER])

    def _misread(self, at: int) -> Iterator[Cell]:
        """Yield each record that a cell could be, if one byte of its header is corrupt."""
        head = self._data[at : at + _LONGEST_HEADER]
        if b"M" in head or head[1:3].strip(bytes(range(4, 10))) != head[1:3]:
            yield from filter(None, (self._headed(at, other) for other in one_byte_off(head)))

    def _headed(self, at: int, head: bytes) -> Cell | None:
        with suppress(IndexError):
            size, start = _varint(head, 0)
            return self._record(at + start, head[start:], size)
        return None

    def _record(self, at: int, head: bytes = b"", size: int | None = None) -> Cell | None:
        head = head or self._data[at : at + _LONGEST_HEADER]
        try:
            length, types, end = head[0], [], 2
            if head[1] != _ID_TYPE:
                return None
            while end < length:
                kind, end = _varint(head, end)
                types.append(kind)
            number, topic, state = (types[1], types[0], 12) if len(types) == 2 else types
            width, topic, state = _WIDTHS[number], (topic - 12) // 2, (state - 12) // 2
        except (LookupError, ValueError):
            return None
        total = length + _ID + width + topic + state
        if end != length or topic < 1 or state < 0 or size not in (None, total):
            return None
        body = self._payload(at, total)[length:]
        if len(body) != total - length:
            return None
        if len(types) == 2:
            position = int.from_bytes(body[_ID + topic :]) if width else number - 8
            return Cell(body[:_ID], position, body[_ID : _ID + topic], None)
        position = int.from_bytes(body[_ID : _ID + width]) if width else number - 8
        start = _ID + width + topic
        return Cell(body[:_ID], position, body[_ID + width : start], body[start:])

    def _payload(self, at: int, total: int) -> bytes:
        """Return a record's bytes, following the list of overflow pages if it is long."""
        room = self._size - 4
        most, least = ((self._size - 12) * n // 255 - 23 for n in (64, 32))
        if total <= most:
            return self._data[at : at + total]
        local = least + (total - least) % room
        local = local if local <= most else least
        parts, page, left = [self._data[at : at + local]], self._number(at + local), total - local
        while 0 < left <= len(self._data) and 1 < page <= self.count:
            start = (page - 1) * self._size
            parts.append(self._data[start + 4 : start + 4 + min(left, room)])
            page, left = self._number(start), left - room
        return b"".join(parts)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Return the value of a variable-length integer, and where it ends."""
    value = 0
    while data[at] > 127:
        value, at = value << 7 | data[at] & 127, at + 1
    return value << 7 | data[at], at + 1
