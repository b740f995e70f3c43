"""The state of a campaign, and the fold that builds it. Neither knows any game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self, TypeVar

from pydantic import JsonValue

from ledger.model.marks import Mark
from ledger.model.names import find, plain
from ledger.model.records import Record

TABLE = 1
"""The id of the campaign itself. Every subject takes its id from the entry that made it."""

SESSION = Mark("session", int)
"""The table's mark that holds the number of the latest session."""

ALIAS = Mark("alias", str)
"""The name by which players know a character, until it is unmasked."""

SQUAD = Mark("squad", str)
"""The name that it shares with those who were added with it, by `--count`."""

T = TypeVar("T")
Score = int | str
SubjectKind = Literal["table", "character", "context", "pool", "move"]
"""A pool or a move that the GM defines is a subject too, whose sheet is its definition."""


class Card(NamedTuple):
    """Who or what a subject is."""

    kind: SubjectKind
    name: str
    system: str
    npc: bool = False
    retired: bool = False


NOBODY = Card("character", "", "", retired=True)


@dataclass(slots=True)
class Subject:
    """A character, a context, a definition or the table."""

    id: int
    card: Card = NOBODY
    pools: dict[str, int] = field(default_factory=dict)
    statuses: dict[str, str] = field(default_factory=dict)
    """Each status, and the span (`scene`, `round`…) whose end lifts it, or ``""``."""
    sheet: dict[str, Score] = field(default_factory=dict)
    marks: dict[str, JsonValue] = field(default_factory=dict)
    """As stored. They are read through a `Mark`."""

    @property
    def name(self) -> str:
        return self.card.name

    def names(self) -> list[str]:
        return [self.name, *filter(None, [self.marked(ALIAS)])]

    def pool(self, pool: str) -> int:
        return self.pools.get(pool, 0)

    def number(self, key: str, default: int = 0) -> int:
        value = self.sheet.get(key)
        return value if isinstance(value, int) else default

    def marked(self, mark: Mark[T]) -> T | None:
        return mark.read(self.marks.get(mark.key))

    def has(self, mark: Mark[T]) -> bool:
        return mark.key in self.marks

    def count(self, mark: Mark[int]) -> int:
        return self.marked(mark) or 0

    def marked_about(self, family: Mark[T]) -> list[str]:
        """What each of its marks of that family is about."""
        start = family.about("").key
        return sorted(key.removeprefix(start) for key in self.marks if key.startswith(start))

    def named(self, prefix: str) -> dict[str, Score]:
        """The sheet's values of one family, such as `theme`, by name."""
        start = f"{prefix}:"
        return {k[len(start) :]: v for k, v in self.sheet.items() if k.startswith(start)}

    def copy(self) -> "Subject":
        parts = self.pools.copy(), self.statuses.copy(), self.sheet.copy(), self.marks.copy()
        return Subject(self.id, self.card, *parts)


class Change(Record):
    """A record that moves the state: one value of one subject."""

    subject: int

    def apply(self, subject: Subject) -> None:
        raise NotImplementedError


@dataclass(slots=True)
class State:
    subjects: dict[int, Subject] = field(default_factory=dict)
    _cast: dict[str, int] | None = field(default=None, compare=False, repr=False)
    _pools: tuple[int, ...] | None = field(default=None, compare=False, repr=False)

    def fold(self, events: Iterable[Record]) -> Self:
        for event in events:
            if isinstance(event, Change):
                self.apply(event)
        return self

    def apply(self, change: Change) -> None:
        subject = self.subjects.get(change.subject)
        if subject is None:
            subject = self.subjects[change.subject] = Subject(change.subject)
        card = subject.card
        change.apply(subject)
        if subject.card is not card:
            self._cast = None
            if "pool" in (card.kind, subject.card.kind):
                self._pools = None
        if subject.card is NOBODY:
            del self.subjects[change.subject]

    @property
    def table(self) -> Subject:
        return self.subjects[TABLE]

    @property
    def session(self) -> int:
        return self.table.count(SESSION)

    def in_play(self, kind: SubjectKind) -> Iterator[Subject]:
        """In order of creation, however amendments have ordered the dictionary."""
        for _, subject in sorted(self.subjects.items()):
            if subject.card.kind == kind and not subject.card.retired:
                yield subject

    def defined_pools(self) -> list[Subject]:
        if self._pools is None:
            self._pools = tuple(definition.id for definition in self.in_play("pool"))
        return [self.subjects[key] for key in self._pools]

    def named(self, name: str) -> Subject | None:
        """The character in play whose whole name this is."""
        if self._cast is None:
            self._cast = {plain(who.name): who.id for who in self.in_play("character")}
        return self.subjects.get(self._cast.get(plain(name), 0))

    def find(self, name: str) -> Subject:
        cast = ((each, who) for who in self.in_play("character") for each in who.names())
        return self.named(name) or find(name, cast, "character")

    def copy(self) -> "State":
        subjects = {key: subject.copy() for key, subject in self.subjects.items()}
        return State(subjects, self._cast, self._pools)
