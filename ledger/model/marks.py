"""Marks: typed values that the rules store on a character or the campaign, such as "has acted this
round".
"""

from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from pydantic import JsonValue, TypeAdapter, ValidationError

Span = Literal["round", "combat", "scene", "session", "episode", "season"]
T = TypeVar("T")


class Mark(Generic[T]):
    """A typed key for a value that a rule stores on a character or the campaign, such as the number
    of the round.

    The value is stored as JSON. It is cleared at the end of the period of play that `lasts` names,
    if any.
    """

    def __init__(self, name: str, shape: type[T], lasts: Span | None = None) -> None:
        self.key = f"{lasts}/{name}" if lasts else name
        self._shape = shape
        self._plain = shape in (bool, int, str)

    def about(self, what: object) -> "Mark[T]":
        """Return a sub-key of this key for one particular thing, such as "disputed" for
        entry 12.
        """
        return Mark(f"{self.key}/{what}", self._shape)

    def read(self, stored: JsonValue) -> T | None:
        """Convert a stored JSON value to this key's type, or return `None` if there is no value.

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
