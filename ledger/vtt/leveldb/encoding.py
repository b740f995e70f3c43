"""The low-level encodings of LevelDB's files: variable-length integers, length-prefixed bytes and
checksums.
"""

from typing import NamedTuple

from google_crc32c import value as crc32c

UNPACKED_BYTES = 500_000_000
"""The most that one store may unpack to. Snappy and shared keys can make a small file huge."""
DELETE, PUT = 0, 1
"""The two kinds of write."""
_ITEM_BYTES = 100
"""About what an item costs beyond its key and its value."""


class Malformed(Exception):
    """Raised when bytes are not as LevelDB wrote them."""


class TooLarge(Exception):
    """Raised when a store unpacks to more than `UNPACKED_BYTES`."""


class Item(NamedTuple):
    """One write to a LevelDB store: a key, its sequence number and its value."""

    key: bytes
    sequence: int
    value: bytes | None
    """`None` for a deletion."""


class Allowance:
    """A budget of decompressed bytes, which stops a small LevelDB folder from unpacking to a huge
    size.
    """

    def __init__(self) -> None:
        self._left = UNPACKED_BYTES

    def spend(self, size: int) -> None:
        """Count `size` more bytes, and raise `TooLarge` past the limit."""
        self._left -= size + _ITEM_BYTES
        if self._left < 0:
            raise TooLarge


class Cursor:
    """Reads values one after another from bytes, and raises `Malformed` at a read past the end."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    @property
    def has_more(self) -> bool:
        """Whether any bytes are left."""
        return self._at < len(self._data)

    def take(self, size: int) -> bytes:
        """Read the next `size` bytes."""
        start, self._at = self._at, self._at + size
        if self._at > len(self._data):
            raise Malformed
        return self._data[start : self._at]

    def fixed(self, size: int) -> int:
        """Read a little-endian integer of `size` bytes."""
        return int.from_bytes(self.take(size), "little")

    def varint(self) -> int:
        """Read an integer of variable length."""
        number = 0
        for shift in range(0, 64, 7):
            byte = self.take(1)[0]
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                return number
        raise Malformed

    def slice(self) -> bytes:
        """Read a length, then that many bytes."""
        return self.take(self.varint())


def checksum(data: bytes) -> bytes:
    """Return the checksum of some bytes as LevelDB stores it: CRC-32C, rotated and offset."""
    crc: int = crc32c(data)
    return (((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF).to_bytes(4, "little")
