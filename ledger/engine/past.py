"""The read-only interfaces through which a command consults earlier entries, whatever
the storage.
"""

from collections.abc import Iterator
from typing import NamedTuple, Protocol, TypeVar

from ledger.model.events import Event
from ledger.model.readers import Readers
from ledger.model.records import Audience
from ledger.model.remark_index import Remarks
from ledger.model.state import State

E = TypeVar("E", bound=Event)
Where = tuple[str, int | str]
"""A field of an event, and the value that it must have, which is not its default."""


class PastCommand(Protocol):
    """The interface of an earlier entry's command: the text that was typed."""

    @property
    def line(self) -> str: ...


class PastEntry(Protocol):
    """What a command may read of an earlier entry. `Entry` implements it."""

    @property
    def number(self) -> int: ...
    @property
    def command(self) -> PastCommand | None: ...
    def all(self, kind: type[E]) -> list[E]: ...


class Past(Protocol):
    """The read-only interface to the entries before a command. `History` implements it, and
    documents each method.
    """

    @property
    def last(self) -> int: ...
    @property
    def remarks(self) -> Remarks: ...
    def require(self, number: int) -> int: ...
    def entry(self, number: int) -> PastEntry: ...
    def entries(self, first: int = 1) -> Iterator[PastEntry]: ...
    def events(
        self, *kinds: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]: ...
    def is_secret(self, number: int) -> bool: ...
    def readers(self, number: int) -> Readers: ...
    def who_knows(self, subject: int) -> Readers: ...
    def is_unknown(self, subject: int) -> bool: ...
    def state_before(self, number: int) -> State: ...


class Scope(NamedTuple):
    """The context in which a typed command is parsed: the state and the history where its names are
    looked up.
    """

    state: State
    history: Past
    in_french: bool = False
    before: int = 0
    """For a line that is put in the past, the entry whose place it takes."""
