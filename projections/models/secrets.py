"""The read model that lists which entries were marked secret when they were recorded."""

from typing import NamedTuple

from ledger.engine.entry import Entered, Excerpt
from projections.runtime.projection import Projection
from projections.runtime.tables import Database


class SecretEntry(NamedTuple):
    """An entry that was entered as secret. A later `reveal` does not remove its row."""

    entry: int


class Secrets(Projection):
    """The read model of the secret entries' numbers, to check secrecy without loading an entry."""

    name = "secrets"
    version = 1
    topics = (Entered,)

    def __init__(self, database: Database) -> None:
        self._table = database.table(SecretEntry)
        self.entries = {row.entry for row in self._table.select()}

    def process(self, entry: Excerpt) -> None:
        """Store the entry's number if it was recorded as secret."""
        if entry.all(Entered) and entry.audiences[0] != "all":
            self._table.add(SecretEntry(entry.number))
            self.entries.add(entry.number)
