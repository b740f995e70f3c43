"""The base class of every projection: a read model that is built from a campaign's entries."""

from abc import ABC, abstractmethod
from typing import ClassVar

from ledger.engine.entry import Excerpt
from ledger.model.records import Record
from projections.runtime.tables import Database


class Projection(ABC):
    """A read model that is built from the entries, one after the other.

    A projection only adds rows to its tables, and each row holds the number of the entry that
    caused it. So the runner can take any projection back to an earlier entry by deleting rows.
    A projection holds no wording, and opens no store.
    """

    name: ClassVar[str]
    """Names its file in the cache."""
    version: ClassVar[int]
    """Raise it when the rows change in shape or meaning: the projection is then built again."""
    topics: ClassVar[tuple[type[Record], ...]]
    """The kinds of record that it reads, with their subclasses."""

    @abstractmethod
    def __init__(self, database: Database) -> None:
        """Declare the projection's tables. They already have rows if it was cached."""

    @abstractmethod
    def process(self, entry: Excerpt) -> None:
        """Update the tables from the next entry. It has at least one event in `topics`."""
