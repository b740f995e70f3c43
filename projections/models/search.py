"""The full-text search index (SQLite FTS5) of each entry's words and characters."""

import re
from collections.abc import Iterable

from ledger.engine.command import Command
from ledger.engine.entry import Entered, Excerpt
from ledger.model.events import Event
from ledger.model.names import plain
from projections.runtime.projection import Projection
from projections.runtime.tables import Database

WORD = re.compile(r"[^\W_]+")
_JSON_KEY = re.compile(r'[{,]"[a-z_]+":')
_JSON_NUMBER = re.compile(r"(?<=[:,\[])[0-9]+")


class Search(Projection):
    """The read model that indexes entries, to narrow a search down to those that may match.

    It includes secrets, so each result must still be filtered for the reader.

    A term of the index is a word, `@12` for an entry about subject 12, or `#12` for an entry with
    the number 12 anywhere in its events, where it may stand for that subject.
    """

    name = "search"
    version = 1
    topics = (Entered, Command, Event)

    def __init__(self, database: Database) -> None:
        self._run = database.connection.execute
        self._run(
            "CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5(text, content='', "
            "columnsize=0, detail=none, tokenize=\"ascii tokenchars '@#'\")"
        )
        self._run("CREATE TABLE IF NOT EXISTS words (word TEXT PRIMARY KEY) WITHOUT ROWID")
        self._listed: set[str] = set()

    def process(self, entry: Excerpt) -> None:
        """Add an entry's words, and the ids of the subjects that it is about, to the index."""
        header, command, events = entry.all(Entered)[0], entry.all(Command)[0], entry.all(Event)
        facts = b" ".join([event.encode() for event in events]).decode()
        text = _JSON_KEY.sub(" ", f"{header.by} {header.why} {command.encode().decode()} {facts}")
        found = WORD.findall(text.lower() if text.isascii() else plain.__wrapped__(text))
        words = {word for word in found if not word.isdecimal()}
        for word in words - self._listed:
            self._run("INSERT OR IGNORE INTO words VALUES (?)", (word,))
        self._listed |= words
        numbers = {f"#{number}" for number in _JSON_NUMBER.findall(facts)}
        subjects = {f"@{key}" for event in events for key in event.subjects()}
        terms = " ".join(words | numbers | subjects)
        self._run("INSERT INTO terms (rowid, text) VALUES (?, ?)", (entry.number, terms))

    def about(self, subject: int) -> set[int]:
        """Return the numbers of the entries about the character or subject with this id."""
        return self._with_any([f"@{subject}"])

    def mentioning(self, subjects: Iterable[int]) -> set[int]:
        """Return the numbers of the entries whose text may name one of these subjects."""
        return self._with_any(f"#{key}" for key in subjects)

    def containing(self, fragment: str) -> set[int]:
        """Return the numbers of the entries with a word that contains `fragment`.

        `fragment` must be in lower case, without accents.
        """
        words = self._run("SELECT word FROM words WHERE instr(word, ?)", (fragment,))
        return self._with_any(word for (word,) in words.fetchall())

    def _with_any(self, terms: Iterable[str]) -> set[int]:
        query = "SELECT rowid FROM terms WHERE terms MATCH ?"
        return {entry for term in terms for (entry,) in self._run(query, (f'"{term}"',))}
