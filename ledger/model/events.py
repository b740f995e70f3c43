"""The events that every game shares. They state facts, so folding them runs no rule.

In any event, the fields `subject`, `target`, `other` and `context` hold the id of a subject, and
`rule` holds the id of the rule that applied.
"""

from collections.abc import Callable, Iterable
from typing import ClassVar, Literal, TypeVar

from pydantic import JsonValue

from ledger.model.records import Model, Record
from ledger.model.state import NOBODY, Card, Change, Score, Subject, SubjectKind

SUBJECT_FIELDS = ("subject", "target", "other", "context")

Naming = Callable[[int], str]
Outcome = dict[str, JsonValue]
Origin = Literal["typed", "drawn", "imported"]
V = TypeVar("V")


class Event(Record):
    gm_only: ClassVar[bool] = False

    def outcome(self, name: Naming) -> Outcome:
        """What this event adds to its entry's `outcome`."""
        return {}

    def subjects(self) -> Iterable[int]:
        values = vars(self)
        return [values[key] for key in SUBJECT_FIELDS if values.get(key) is not None]


class Confidential(Event):
    """Shows a sheet, a balance or an itemised sum: only the GM sees an NPC's."""

    subject: int


def _put(values: dict[str, V], key: str, value: V | None) -> None:
    if value is None:
        values.pop(key, None)
    else:
        values[key] = value


# Who is there


class CardChange(Change, Event):
    pass


class Introduced(CardChange):
    """A campaign, a character, a context or a definition came into play."""

    topic = "introduced.v1"
    kind: SubjectKind
    name: str
    system: str
    npc: bool = False
    retired: bool = False

    def apply(self, subject: Subject) -> None:
        subject.card = Card(self.kind, self.name, self.system, self.npc, self.retired)


class Renamed(CardChange):
    """The former name is left out, as it may be a secret."""

    topic = "renamed.v1"
    name: str

    def apply(self, subject: Subject) -> None:
        subject.card = subject.card._replace(name=self.name)


class Masked(Renamed):
    """It came in under an `alias`, and this is its true name."""

    topic = "masked.v1"
    gm_only = True

    alias: str


class Unmasked(Renamed):
    topic = "unmasked.v1"

    alias: str


class SideChanged(CardChange):
    topic = "side-changed.v1"

    npc: bool

    def apply(self, subject: Subject) -> None:
        subject.card = subject.card._replace(npc=self.npc)


class Retired(CardChange):
    """A character left play. It keeps its balances, and frees its name."""

    topic = "retired.v1"

    def apply(self, subject: Subject) -> None:
        subject.card = subject.card._replace(retired=True)


class Withdrawn(CardChange):
    """A context ended, or an amendment unmade a subject: it leaves the state."""

    topic = "withdrawn.v1"

    def apply(self, subject: Subject) -> None:
        subject.card = NOBODY


# Pools


class PoolMoved(Change, Confidential):
    pool: str
    before: int
    after: int
    rule: str
    other: int | None = None
    """The other side of a transfer."""

    @property
    def change(self) -> int:
        return self.after - self.before

    def apply(self, subject: Subject) -> None:
        _put(subject.pools, self.pool, self.after or None)


class Spent(PoolMoved):
    """A payment."""

    topic = "spent.v1"


class Gained(PoolMoved):
    """A pool rose. `excess` went over its maximum, and was lost."""

    topic = "gained.v1"
    excess: int = 0


class Lost(PoolMoved):
    """A pool fell with no choice made. `excess` is what it did not have."""

    topic = "lost.v1"
    excess: int = 0


class Adjusted(PoolMoved):
    """A correction or an amendment moved a pool, with no rule's side effect."""

    topic = "adjusted.v1"


class FellShort(Confidential):
    """The table overspent, and the entry was recorded as played."""

    topic = "fell-short.v1"
    pool: str
    missing: int


# Statuses, sheets and marks


class StatusChange(Change, Event):
    status: str
    rule: str


class StatusSet(StatusChange):
    topic = "status-set.v1"
    until: str = ""

    def apply(self, subject: Subject) -> None:
        subject.statuses[self.status] = self.until


class StatusLifted(StatusChange):
    """The GM's, as the status may be a secret. Players are told if they saw it set."""

    topic = "status-lifted.v1"
    gm_only = True

    def apply(self, subject: Subject) -> None:
        subject.statuses.pop(self.status, None)


class SheetChanged(Change, Confidential):
    """As with a name, the former value is left out: it may have been set in secret."""

    topic = "sheet-changed.v1"
    key: str
    after: Score | None

    def apply(self, subject: Subject) -> None:
        _put(subject.sheet, self.key, self.after)


class HouseRuleSet(SheetChanged):
    """The table's sheet is its house rules."""

    topic = "house-rule-set.v1"


class Marked(Change, Event):
    """A rule took a note: a use spent, an exchange opened, a round begun."""

    topic = "marked.v1"
    gm_only = True
    key: str
    before: JsonValue
    after: JsonValue

    def apply(self, subject: Subject) -> None:
        _put(subject.marks, self.key, self.after)


# Dice and sums


class Rolled(Event):
    """`slot` is the option that takes these faces, and `source` an imported roll's number.

    A Fate die has −3 `sides`, and its faces are −1, 0 and 1.
    """

    topic = "rolled.v1"
    subject: int
    slot: str
    sides: int
    faces: tuple[int, ...]
    origin: Origin
    rule: str
    source: int | None = None
    sources: tuple[int, ...] = ()
    """Each face's, if the option took several imported rolls."""


class Reported(Event):
    """Old notes gave the result of a roll, and not its faces."""

    topic = "reported.v1"
    subject: int
    result: int
    rule: str


class Term(Model):
    """One part of a sum. A die has `sides`, negative if it is taken away."""

    origin: str
    value: int
    name: str = ""
    subject: int | None = None
    sides: int = 0


class Summed(Confidential):
    """A score or a dice pool, term by term."""

    topic = "summed.v1"
    terms: tuple[Term, ...]
    total: int
    rule: str


# What deserves a look


class Overridden(Event):
    """The GM lifted a rule."""

    topic = "overridden.v1"
    rule: str
    reason: str


class Hinged(Event):
    """The outcome hung on `point`: one of our rulings, or a house rule."""

    topic = "hinged.v1"
    point: str
    rule: str


# What the GM says


class Noted(Event):
    topic = "noted.v1"
    text: str


class Reconciled(Event):
    """The paper sheet and the books were compared."""

    topic = "reconciled.v1"
    subject: int
    pool: str


class KeyDoubted(Event):
    """A score was added under a name that is nearly one of the game's keys."""

    topic = "key-doubted.v1"
    gm_only = True
    name: str
    near: str


class SheetKept(Confidential):
    """The sheet already had every value that was given."""

    topic = "sheet-kept.v1"
    gm_only = True  # they may have been set in secret


class SheetWas(Event):
    """The value that a change replaces. `signed` if the new one was typed as `+N`."""

    topic = "sheet-was.v1"
    gm_only = True

    subject: int
    key: str
    before: Score
    signed: bool = False
