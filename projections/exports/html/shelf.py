"""A long campaign says the same things again and again, and the page carries each only once."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Shelf(Generic[T]):
    def __init__(self) -> None:
        self._slots: dict[T, int] = {}

    def slot_of(self, item: T) -> int:
        """Where the item is in `items`. It is shelved if it is new."""
        return self._slots.setdefault(item, len(self._slots))

    def items(self) -> list[T]:
        return list(self._slots)
