"""Reads LevelDB's `.ldb` table files: sorted blocks of keys, and an index of the blocks."""

from collections.abc import Iterator

from cramjam import DecompressionError, snappy

from ledger.vtt.leveldb.encoding import DELETE, PUT, Allowance, Cursor, Item, Malformed, checksum
from ledger.vtt.leveldb.names import TABLE_ENDING

_FOOTER = 48
_PLAIN, _SNAPPY = 0, 1


def items_in(data: bytes, allowance: Allowance) -> Iterator[Item]:
    """Yield the writes that a LevelDB table file holds."""
    if len(data) < _FOOTER or not data.endswith(TABLE_ENDING):
        raise Malformed
    footer = Cursor(data[-_FOOTER:])
    footer.varint(), footer.varint()  # where the filters are, which only speed up a search
    for _, handle in _entries(_block(data, footer, allowance), allowance):
        for key, value in _entries(_block(data, Cursor(handle), allowance), allowance):
            sequence, tag = divmod(int.from_bytes(key[-8:], "little"), 256)
            if len(key) < 8 or tag not in (DELETE, PUT):
                raise Malformed
            yield Item(key[:-8], sequence, value if tag == PUT else None)


def _block(data: bytes, handle: Cursor, allowance: Allowance) -> bytes:
    start = handle.varint()
    end = start + handle.varint()
    if checksum(data[start : end + 1]) != data[end + 1 : end + 5]:
        raise Malformed
    stored, packing = data[start:end], data[end]
    if packing == _PLAIN:
        allowance.spend(len(stored))
        return stored
    if packing != _SNAPPY:
        raise Malformed
    allowance.spend(max(len(stored), Cursor(stored).varint()))  # before that much is set aside
    try:
        return bytes(snappy.decompress_raw(stored))
    except DecompressionError:
        raise Malformed from None


def _entries(block: bytes, allowance: Allowance) -> Iterator[tuple[bytes, bytes]]:
    end = len(block) - 4 - 4 * int.from_bytes(block[-4:], "little")
    if end < 0:
        raise Malformed
    entries, key = Cursor(block[:end]), b""
    while entries.has_more:
        shared, unshared, size = entries.varint(), entries.varint(), entries.varint()
        if shared > len(key):
            raise Malformed
        allowance.spend(shared)
        key = key[:shared] + entries.take(unshared)
        yield key, entries.take(size)
