"""Stores repeated values once, since a long campaign says the same things again and again."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class InternTable(Generic[T]):
    """A list of distinct values, in which each is referred to by its index."""

    def __init__(self) -> None:
        self._slots: dict[T, int] = {}

    def index_of(self, item: T) -> int:
        """Return a value's index in `items`, adding the value if it is new."""
        return self._slots.setdefault(item, len(self._slots))

    def items(self) -> list[T]:
        """Return the distinct values, in the order of their indexes."""
        return list(self._slots)
