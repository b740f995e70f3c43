"""Reads the names of a Foundry world's actors and users. Nothing else is kept, as users' records
hold passwords.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ledger.model.refusals import Refused
from ledger.notation.files import read_text
from ledger.vtt import chat
from ledger.vtt.chat import Caveat, Unreadable
from ledger.vtt.foundry import document_in, numbered_lines


class WorldNames:
    """Looks up the name of an actor or a user of a Foundry world by its id.

    A collection is read only if a roll needs it, as the actors' may be very large.
    """

    def __init__(self, data: Path) -> None:
        self._data = data
        self._names: dict[str, dict[str, str]] = {}
        self.caveats: list[Caveat] = []

    def __call__(self, collection: str, key: str) -> str:
        if collection not in self._names:
            self._names[collection] = {}
            with suppress(Refused, OSError):  # the rolls are worth having without
                self._names[collection] = _names_in(self._documents(collection))
            if not self._names[collection]:
                self.caveats.append(Caveat("names", f"data/{collection}"))
        return self._names[collection].get(key, "")

    def _documents(self, collection: str) -> Iterable[str]:
        if (folder := self._data / collection).is_dir():
            from ledger.vtt.leveldb.store import read_store  # only a store needs Snappy

            values = read_store(folder, f"!{collection}!".encode()).values
            return (value.decode(errors="replace") for value in values.values())
        return (line for _, line in numbered_lines(read_text(self._data / f"{collection}.db")))


def _names_in(documents: Iterable[str]) -> dict[str, str]:
    names = {}
    for text in documents:
        with suppress(Unreadable):
            document = document_in(text)
            names[chat.id_in(document.get("_id"))] = chat.name_in(document.get("name"))
    return names
