"""What every file of LevelDB is made of: varints, slices and checksums."""

from typing import NamedTuple

from google_crc32c import value as crc32c

UNPACKED_BYTES = 500_000_000
"""Of one store. Snappy and shared keys let a small file stand for a very large one."""
_ITEM_BYTES = 100
"""About what an item costs beyond its key and its value."""


class Malformed(Exception):
    """The bytes are not as LevelDB wrote them."""


class TooLarge(Exception):
    pass


class Item(NamedTuple):
    key: bytes
    sequence: int
    value: bytes | None
    """`None` for a deletion."""


class Allowance:
    """What a store may still unpack to."""

    def __init__(self) -> None:
        self._left = UNPACKED_BYTES

    def spend(self, size: int) -> None:
        self._left -= size + _ITEM_BYTES
        if self._left < 0:
            raise TooLarge


class Cursor:
    """Never reads past the end."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    @property
    def has_more(self) -> bool:
        return self._at < len(self._data)

    def take(self, size: int) -> bytes:
        start, self._at = self._at, self._at + size
        if self._at > len(self._data):
            raise Malformed
        return self._data[start : self._at]

    def fixed(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def varint(self) -> int:
        number = 0
        for shift in range(0, 64, 7):
            byte = self.take(1)[0]
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                return number
        raise Malformed

    def slice(self) -> bytes:
        return self.take(self.varint())


def checksum(data: bytes) -> bytes:
    """As stored: CRC-32C, rotated and offset."""
    crc: int = crc32c(data)
    return (((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF).to_bytes(4, "little")
