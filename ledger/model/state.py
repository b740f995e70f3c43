"""The state of a campaign, and how events are applied to build it. It knows no particular game."""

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

OPENING = Mark("opening", dict[str, int])
"""The balances that `character add` was given: a copy starts from them."""

T = TypeVar("T")
Score = int | str
SubjectKind = Literal["table", "character", "context", "pool", "table-pool", "move"]
"""A pool or a move that the GM defines is a subject too, whose sheet is its definition.

Each character has a balance in a `pool`. A `table-pool` holds its one balance itself.
"""


class Card(NamedTuple):
    """The identity of a character or other entity: its kind, name and game, and whether it is an
    NPC or retired.
    """

    kind: SubjectKind
    name: str
    system: str
    npc: bool = False
    retired: bool = False


NOBODY = Card("character", "", "", retired=True)


@dataclass(slots=True)
class Subject:
    """An entity with a state (balances, statuses, a sheet): a character, a scene bonus, a custom
    definition or the campaign itself.
    """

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
        """The entity's true name, as against any alias that players know it by."""
        return self.card.name

    def names(self) -> list[str]:
        """Return the entity's true name, and its alias if it has one."""
        return [self.name, *filter(None, [self.marked(ALIAS)])]

    def pool(self, pool: str) -> int:
        """Return the balance of a pool, which is 0 if it was never set."""
        return self.pools.get(pool, 0)

    def status_as_held(self, status: str) -> str:
        """Return the spelling under which the character already has a status, ignoring case and
        accents, or else `status` itself.

        That keeps it from being held twice.
        """
        return next((held for held in self.statuses if plain(held) == plain(status)), status)

    def number(self, key: str, default: int = 0) -> int:
        """Return a number from the sheet, or `default` if the key holds none."""
        value = self.sheet.get(key)
        return value if isinstance(value, int) else default

    def marked(self, mark: Mark[T]) -> T | None:
        """Return the value that a rule stored on this entity under the key `mark`, or `None`."""
        return mark.read(self.marks.get(mark.key))

    def has(self, mark: Mark[T]) -> bool:
        """Return whether a rule has stored a value on this entity under the key `mark`."""
        return mark.key in self.marks

    def count(self, mark: Mark[int]) -> int:
        """Return the number that a rule stored on this entity under the key `mark`, or 0 if there
        is none.
        """
        return self.marked(mark) or 0

    def marked_about(self, family: Mark[T]) -> list[str]:
        """Return the sub-keys of `family` (made by `Mark.about`) under which this entity has a
        stored value.
        """
        start = family.about("").key
        return sorted(key.removeprefix(start) for key in self.marks if key.startswith(start))

    def named(self, prefix: str) -> dict[str, Score]:
        """Return the sheet's values whose keys start with `prefix:`, such as `weapon:`, by the rest
        of their key.
        """
        start = f"{prefix}:"
        return {k[len(start) :]: v for k, v in self.sheet.items() if k.startswith(start)}

    def find(self, family: str, typed: str) -> str:
        """Look up a typed name among the sheet's keys that start with `family:`, and return it in
        full, or refuse.

        For example, `find("weapon", "hac")` gives `Hache` if the sheet has `weapon:Hache`.
        """
        return find(typed, {name: name for name in self.named(family)}, family)

    def is_busy(self) -> bool:
        """Return whether this entity has temporary statuses or values, which the end of a round, a
        scene or a session may change.
        """
        return any(self.statuses.values()) or not self.marks.keys() <= {SQUAD.key, OPENING.key}

    def copy(self) -> "Subject":
        """Return a copy that can be changed without changing this entity."""
        parts = self.pools.copy(), self.statuses.copy(), self.sheet.copy(), self.marks.copy()
        return Subject(self.id, self.card, *parts)


class Change(Record):
    """The base class of events that change one value of one character or other entity."""

    subject: int

    def apply(self, subject: Subject) -> None:
        """Apply this event's change to the character or other entity, in place."""
        raise NotImplementedError


@dataclass(slots=True)
class Roster:
    """An index of a state's characters and other entities by kind, name and game.

    A long campaign has thousands, of which an entry touches a few.
    """

    in_play: dict[SubjectKind, set[int]] = field(default_factory=dict)
    named: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """The characters in play, by their plain names."""
    systems: dict[str, int] = field(default_factory=dict)
    maybe_busy: set[int] = field(default_factory=set)
    """The ids of the entities that may have temporary statuses or values. See `State.busy`."""

    def count(self, key: int, card: Card, step: int) -> None:
        """Add an entity to the index with a `step` of 1, or remove it with −1."""
        if card is NOBODY:
            return
        self.systems[card.system] = self.systems.get(card.system, 0) + step
        if not card.retired:
            self.in_play.setdefault(card.kind, set()).symmetric_difference_update([key])
        if not card.retired and card.kind == "character":
            name = plain(card.name)
            if bearers := set(self.named.pop(name, ())) ^ {key}:
                self.named[name] = tuple(bearers)

    def copy(self) -> "Roster":
        """Return an independent copy of the index."""
        in_play = {kind: keys.copy() for kind, keys in self.in_play.items()}
        return Roster(in_play, self.named.copy(), self.systems.copy(), self.maybe_busy.copy())


@dataclass(slots=True)
class State:
    """All the characters and other entities of a campaign at one moment, by id.

    Copies are copy-on-write: they share an entity until one of them changes it through `own`.
    """

    subjects: dict[int, Subject] = field(default_factory=dict)
    _owned: set[int] = field(default_factory=set, compare=False, repr=False)
    _roster: Roster | None = field(default=None, compare=False, repr=False)

    def fold(self, events: Iterable[Record]) -> Self:
        """Apply the changes among some events, in order, and return this state."""
        for event in events:
            if isinstance(event, Change):
                self.apply(event)
        return self

    def apply(self, change: Change) -> None:
        """Apply one change, and keep the index up to date."""
        key = change.subject
        subject = self.subjects[key] if key in self._owned else self.own(key)
        card = subject.card
        change.apply(subject)
        if roster := self._roster:
            roster.maybe_busy.add(key)
            if subject.card is not card:
                roster.count(key, card, -1)
                roster.count(key, subject.card, 1)
        if subject.card is NOBODY:
            del self.subjects[key]
            self._owned.remove(key)

    def own(self, key: int) -> Subject:
        """Return the entity with this id for modification, copying it first if another state shares
        it.
        """
        if key not in self._owned:
            shared = self.subjects.get(key)
            self.subjects[key] = shared.copy() if shared else Subject(key)
            self._owned.add(key)
        return self.subjects[key]

    def copy(self) -> "State":
        """Return a copy that can be changed without changing this state."""
        self._owned = set()
        return State(self.subjects.copy(), _roster=self._roster and self._roster.copy())

    def differing(self, other: "State") -> list[int]:
        """Return the ids of the characters and other entities that differ between two states."""
        mine, theirs = self.subjects, other.subjects
        unshared = {key for key, subject in mine.items() if theirs.get(key) is not subject}
        keys = sorted(unshared | (theirs.keys() - mine.keys()))
        return [key for key in keys if mine.get(key) != theirs.get(key)]

    @property
    def table(self) -> Subject:
        """The entity that holds what is campaign-wide, such as the house rules and the current
        round.
        """
        return self.subjects[TABLE]

    @property
    def session(self) -> int:
        """The number of the latest session, or 0 before the first."""
        return self.table.count(SESSION)

    @property
    def roster(self) -> Roster:
        """The index of the entities by kind, name and game, which is built on first use."""
        if self._roster is None:
            self._roster = Roster(maybe_busy=set(self.subjects))
            for key, subject in self.subjects.items():
                self._roster.count(key, subject.card, 1)
        return self._roster

    def in_play(self, kind: SubjectKind) -> Iterator[Subject]:
        """Return the entities of one kind, such as characters, that are not retired, in order of
        creation.
        """
        return map(self.subjects.__getitem__, sorted(self.roster.in_play.get(kind, ())))

    def busy(self) -> list[Subject]:
        """Return the active entities that have temporary statuses or values, which the end of a
        round or a scene may change.

        All who have an alias are among them.
        """
        maybe_busy = map(self.subjects.get, sorted(self.roster.maybe_busy))
        busy = [who for who in maybe_busy if who and not who.card.retired and who.is_busy()]
        self.roster.maybe_busy = {who.id for who in busy}
        return busy

    def systems(self) -> list[str]:
        """Return the names of the games that the campaign uses."""
        return sorted(system for system, count in self.roster.systems.items() if count)

    def defined_pools(self) -> list[Subject]:
        """Return the entities that store the definitions of the GM's custom resource pools."""
        return list(self.in_play("pool"))

    def table_pool(self, name: str) -> Subject | None:
        """Return the pool of the table whose whole name this is, or `None`."""
        pools = self.in_play("table-pool")
        return next((pool for pool in pools if plain(pool.name) == plain(name)), None)

    def named(self, name: str) -> Subject | None:
        """Return the character in play whose whole name this is, or `None`."""
        return self.subjects.get(max(self.roster.named.get(plain(name), (0,))))

    def find(self, name: str) -> Subject:
        """Return the character in play that a name, an alias or a part of one means, or refuse."""
        if who := self.named(name):
            return who
        cast = ((each, who) for who in self.in_play("character") for each in who.names())
        return find(name, cast, "character")
