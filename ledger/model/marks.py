"""Marks are the rules' own notes on a subject. Each has a type, and may end with a span."""

from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from pydantic import JsonValue, TypeAdapter, ValidationError

Span = Literal["round", "combat", "scene", "session", "episode", "season"]
T = TypeVar("T")


class Mark(Generic[T]):
    """The name and type of a note that a rule keeps on a subject.

    It is stored as JSON, under a key that begins with the span for which it `lasts`.
    """

    def __init__(self, name: str, shape: type[T], lasts: Span | None = None) -> None:
        self.key = f"{lasts}/{name}" if lasts else name
        self._shape = shape
        self._plain = shape in (bool, int, str)

    def about(self, what: object) -> "Mark[T]":
        """Return the variant of this mark for one thing, such as the dispute of one entry."""
        return Mark(f"{self.key}/{what}", self._shape)

    def read(self, stored: JsonValue) -> T | None:
        """Return the value of a stored mark, or `None` if there is none.

        A value of another shape, as a later release may store, is `None` too.
        """
        if stored is None:
            return None
        if self._plain:
            return stored if isinstance(stored, self._shape) else None
        try:
            return self._adapter.validate_python(stored)
        except ValidationError:
            return None

    def stored(self, value: T | None) -> Any:
        """Return a value in the JSON form in which it is stored."""
        if value is None or self._plain:
            return value
        return self._adapter.dump_python(value, mode="json", exclude_defaults=True)

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._shape)
