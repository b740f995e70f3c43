"""Lists what some bytes may have been before one bit or one byte was corrupted."""

from collections.abc import Iterator, Sequence

_BITS = [1 << n for n in range(8)]
_OTHERS = [mask for mask in range(1, 256) if mask not in _BITS]


def one_bit_off(data: bytes) -> Iterator[bytes]:
    """Yield each variant of some bytes that differs by one bit."""
    return _masked(data, _BITS)


def one_byte_off(data: bytes) -> Iterator[bytes]:
    """Yield each variant of some bytes that differs in one byte, those that differ by one bit
    first.
    """
    yield from _masked(data, _BITS)
    yield from _masked(data, _OTHERS)


def _masked(data: bytes, masks: Sequence[int]) -> Iterator[bytes]:
    changed = bytearray(data)
    for at, byte in enumerate(data):
        for mask in masks:
            changed[at] = byte ^ mask
            yield bytes(changed)
        changed[at] = byte
