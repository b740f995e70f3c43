"""The `Entry` class, the unit of a campaign's log: one command and the events that it caused."""

from collections.abc import Iterable, Sized
from typing import NamedTuple, TypeVar

from ledger.engine.command import Command
from ledger.model.events import Event, Naming, Outcome
from ledger.model.records import Audience, Record

E = TypeVar("E", bound=Event)
R = TypeVar("R", bound=Record)


class Entered(Record):
    """The first record of each entry, which holds its date, its command's name, its author and its
    session.

    `size` counts all its records, so half an entry is noticed.
    """

    topic = "entered.v1"
    at: str
    verb: str
    game: str
    rules: dict[str, int]
    session: int
    size: int
    by: str = ""
    why: str = ""
    about: tuple[int, ...] = ()


class Postscript(Event):
    """The base class of bookkeeping events that say how an entry was submitted, such as from which
    file.

    They come after the events of the game's rules.
    """

    gm_only = True


class Submitted(Postscript):
    """The event that stores an entry's idempotency key, so that submitting it again
    writes nothing.
    """

    topic = "submitted.v1"

    key: str


class Grouped(Postscript):
    """The event that marks the entries from `first` to this one as made by a single typed command.

    `undo` takes them all back.
    """

    topic = "grouped.v1"

    first: int


class Whispered(Postscript):
    """The event that names the PCs whose players may read this secret entry."""

    topic = "whispered.v1"

    to: tuple[int, ...]


class FileRecorded(Postscript):
    """The event that holds a session file's digest, so that the file is not recorded twice.

    It ends the file's last entry.
    """

    topic = "file-recorded.v1"
    name: str
    lines: int
    digest: str
    first: int


class Entry(NamedTuple):
    """One numbered item of a campaign: a command, and the events that it caused."""

    number: int
    header: Entered
    command: Command | None
    """Absent from the players' view: a typed line may hold anything."""
    events: tuple[Event, ...]
    audiences: tuple[Audience, ...]
    secret: bool
    """As entered. A later `reveal` or `hide` is a remark."""

    @property
    def verb(self) -> str:
        """The name of the entry's command, such as `spend`."""
        return self.header.verb

    @property
    def session(self) -> int:
        """The number of the session in which the entry was made."""
        return self.header.session

    def all(self, kind: type[E]) -> list[E]:
        """Return the entry's events of one kind, in order."""
        return [event for event in self.events if isinstance(event, kind)]

    def excerpt(self) -> "Excerpt":
        """Return the entry's number and events as an `Excerpt`, the input of a projection (a read
        model).
        """
        return Excerpt(self.number, self.events, self.audiences, self.secret)

    def subjects(self) -> set[int]:
        """Return the ids of the characters and other entities that the entry's events mention."""
        return {key for event in self.events for key in event.subjects()}


class Excerpt(NamedTuple):
    """An entry cut down to the kinds of record that a projection (a read model) asked for."""

    number: int
    records: tuple[Record, ...]
    audiences: tuple[Audience, ...]
    secret: bool = False
    """Whether the entry is secret today. Only the feed of what players know sets it."""

    def all(self, *kinds: type[R]) -> list[R]:
        """Return the records of these kinds, in order."""
        return [record for record in self.records if isinstance(record, kinds)]


def outcome_of(events: Iterable[Event], name: Naming) -> Outcome:
    """Return the results that events report, such as a total or a winner, in one dictionary."""
    return {key: value for event in events for key, value in event.outcome(name).items()}


def header_of(
    command: Command, events: Sized, at: str, session: int, rules: dict[str, int]
) -> Entered:
    """Return the header of the entry that holds a command and its events."""
    told = {"verb": command.verb, "game": command.game, "by": command.by, "why": command.why}
    size = len(events) + 2
    return Entered(at=at, rules=rules, session=session, size=size, about=command.about(), **told)
