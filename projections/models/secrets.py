"""The projection of which entries were entered as secret."""

from typing import NamedTuple

from ledger.engine.entry import Entered, Excerpt
from projections.runtime.projection import Projection
from projections.runtime.tables import Database


class SecretEntry(NamedTuple):
    """An entry that was entered as secret. A later `reveal` does not remove its row."""

    entry: int


class Secrets(Projection):
    """Keeps the numbers of the secret entries, so that nobody has to read an entry to ask."""

    name = "secrets"
    version = 1
    topics = (Entered,)

    def __init__(self, database: Database) -> None:
        self._table = database.table(SecretEntry)
        self.entries = {row.entry for row in self._table.select()}

    def process(self, entry: Excerpt) -> None:
        """Note the entry if its header is sealed for anyone but the whole table."""
        if entry.all(Entered) and entry.audiences[0] != "all":
            self._table.add(SecretEntry(entry.number))
            self.entries.add(entry.number)
