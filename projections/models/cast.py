"""The read model of identities: each name, kind and side that each character has had over time.

Such an identity is called a card. Contexts, custom pools and the table itself have one too.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from ledger.engine.entry import Excerpt
from ledger.model.events import CardChange, Introduced
from ledger.model.state import NOBODY, Card, Subject, SubjectKind
from projections.runtime.projection import Projection
from projections.runtime.tables import Database, Table


class CardRow(NamedTuple):
    """A table row with a character's or other subject's name, kind and side after an entry."""

    entry: int
    subject: int
    kind: SubjectKind
    name: str
    system: str
    npc: bool
    retired: bool


class Cards:
    """The history of each subject's card (name, kind and side), indexed in memory for speed."""

    def __init__(self, table: Table[CardRow]) -> None:
        self.latest: dict[int, Card] = {}
        """Each subject's last card. One that has left the state stays here, as retired."""
        self.pools: dict[str, int] = {}
        """Each name that one of the GM's own pools has had, with the entry that first gave it."""
        self.last_pool_named: dict[str, int] = {}
        """For each such name, the id of the latest pool to have it."""
        self._table = table
        self._earlier: dict[int, list[tuple[int, Card]]] = defaultdict(list)
        for entry, key, kind, name, system, npc, retired in table.select():
            self._note(entry, key, Card(kind, name, system, bool(npc), bool(retired)))

    def apply(self, entry: int, change: CardChange) -> None:
        """Store a subject's new name, side or retirement, unless it was never introduced."""
        key = change.subject
        if isinstance(change, Introduced) or key in self.latest:
            subject = Subject(key, self.latest.get(key, NOBODY))
            change.apply(subject)
            is_gone = subject.card is NOBODY
            card = self.latest[key]._replace(retired=True) if is_gone else subject.card
            self._table.add(CardRow(entry, key, *card))
            self._note(entry, key, card)

    def history_of(self, key: int) -> list[tuple[int, Card]]:
        """Return each identity that a subject has had, with the entry that set it, latest first."""
        return self._earlier.get(key, [])[::-1]

    def before(self, key: int, entry: int) -> Card | None:
        """Return a subject's name, kind and side just before an entry, or `None` if it is new."""
        return next((card for number, card in self.history_of(key) if number < entry), None)

    def named(self, fits: Callable[[str], bool]) -> set[int]:
        """Return the ids of the subjects that have ever had a name that the predicate accepts."""
        return {key for key, had in self._earlier.items() if any(fits(c.name) for _, c in had)}

    def _note(self, entry: int, key: int, card: Card) -> None:
        self.latest[key] = card
        self._earlier[key].append((entry, card))
        if card.kind == "pool":
            self.pools.setdefault(card.name, entry)
            self.last_pool_named[card.name] = max(key, self.last_pool_named.get(card.name, 0))


class Cast(Projection):
    """The read model that stores each arrival, renaming, change of side or exit of a character."""

    name = "cast"
    version = 1
    topics = (CardChange,)

    def __init__(self, database: Database) -> None:
        self.cards = Cards(database.table(CardRow))

    def process(self, entry: Excerpt) -> None:
        """Store each change that an entry makes to a character's or other subject's identity."""
        for change in entry.all(CardChange):
            self.cards.apply(entry.number, change)
