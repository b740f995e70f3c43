"""The base classes of all stored data, and the registry that finds each class by its `topic`
(stored type name).
"""

from collections.abc import Callable
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict

TYPES: dict[str, type["Record"]] = {}

UPCASTERS: dict[str, Callable[[bytes], "Record"]] = {}
"""For each retired topic, how to read its stored bytes as the record that replaced it."""


class Model(BaseModel):
    """The base class of immutable, validated data that accepts no unknown field."""

    # Validators are built on first use: a command needs a handful of the models, not all.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Record(Model):
    """The base class of commands, events and headers. Each is stored as JSON under a stable,
    versioned type name, its `topic`.

    A field left at its default is not stored, so defaults are part of the format.
    """

    topic: ClassVar[str]

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "topic" in vars(cls) and TYPES.setdefault(cls.topic, cls) is not cls:
            raise TypeError(f"two records are stored as {cls.topic}")

    def encode(self) -> bytes:
        """Return the JSON bytes that are stored for this record."""
        return self.__pydantic_serializer__.to_json(self, exclude_defaults=True)


def topics_of(*kinds: type[Record]) -> list[str]:
    """Return the stored type names (topics) of these record classes and of their subclasses."""
    return [topic for topic, kind in TYPES.items() if issubclass(kind, kinds)]


Audience = Literal["all", "secret", "gm"]
"""`secret` is the GM's until its entry is revealed; `gm` is the GM's for good."""
