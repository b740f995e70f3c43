"""The events that every game shares. Each states its result, so rebuilding the state from them runs
no rule.

In any event, the fields `subject`, `target`, `other` and `context` hold the id of a subject, and
`rule` holds the id of the rule that applied.
"""

from collections.abc import Callable, Iterable
from typing import ClassVar, Literal, Self, TypeVar

from pydantic import JsonValue

from ledger.model.records import Model, Record
from ledger.model.state import NOBODY, Card, Change, Score, Subject

SUBJECT_FIELDS = ("subject", "target", "other", "context")

Naming = Callable[[int], str]
Outcome = dict[str, JsonValue]
Origin = Literal["typed", "drawn", "imported"]
V = TypeVar("V")


class Event(Record):
    """The base class of the facts that an entry records."""

    gm_only: ClassVar[bool] = False

    def outcome(self, name: Naming) -> Outcome:
        """Return the results that this event reports for its entry, such as a total."""
        return {}

    def subjects(self) -> Iterable[int]:
        """Return the ids of the characters and other entities that this event mentions."""
        values = vars(self)
        return [values[key] for key in SUBJECT_FIELDS if values.get(key) is not None]


class Confidential(Event):
    """The base class of events that show a sheet, a balance or an itemised sum.

    Only the GM sees an NPC's.
    """

    subject: int


def _put(values: dict[str, V], key: str, value: V | None) -> None:
    if value is None:
        values.pop(key, None)
    else:
        values[key] = value


# Who is there


class CardChange(Change, Event):
    """The base class of events that change an entity's identity: its name, whether it is an NPC, or
    whether it is in play.
    """


class Introduced(CardChange):
    """The event that created an entity: the campaign, a character, a scene bonus, or a custom pool
    or named roll.
    """

    topic = "introduced.v1"
    kind: Literal["table", "character", "context", "pool", "move"]
    name: str
    system: str
    npc: bool = False
    retired: bool = False
    of_table: bool = False
    """Whether a pool is the table's. An older Greffier would take a new `kind` for damage."""

    @classmethod
    def of(cls, subject: int, card: Card) -> Self:
        """Return the event that gives an entity this card."""
        fields = card._asdict()
        if card.kind == "table-pool":
            fields |= {"kind": "pool", "of_table": True}
        return cls(subject=subject, **fields)

    @property
    def card(self) -> Card:
        """The card that the entity gets."""
        card = Card(self.kind, self.name, self.system, self.npc, self.retired)
        return card._replace(kind="table-pool") if self.of_table else card

    def apply(self, subject: Subject) -> None:
        subject.card = self.card


class BroughtOn(Introduced):
    """The event that players learnt of a character who was prepared in secret."""

    topic = "brought-on.v1"


class Renamed(CardChange):
    """The event that a character was given a new name.

    The former name is left out, as it may be a secret.
    """

    topic = "renamed.v1"
    name: str

    def apply(self, subject: Subject) -> None:
        subject.card = subject.card._replace(name=self.name)


class Masked(Renamed):
    """The event that gives the true name of a character who came into play under an `alias`."""

    topic = "masked.v1"
    gm_only = True

    alias: str


class Unmasked(Renamed):
    """The event that players learnt the true name of a character whom they knew by an `alias`."""

    topic = "unmasked.v1"

    alias: str


class SideChanged(CardChange):
    """The event that a PC became an NPC, or the reverse."""

    topic = "side-changed.v1"

    npc: bool

    def apply(self, subject: Subject) -> None:
        subject.card = subject.card._replace(npc=self.npc)


class Retired(CardChange):
    """The event that a character left play. It keeps its balances, and frees its name."""

    topic = "retired.v1"

    def apply(self, subject: Subject) -> None:
        subject.card = subject.card._replace(retired=True)


class Withdrawn(CardChange):
    """The event that an entity was removed from the state, because a scene bonus ended or its
    creation was undone.
    """

    topic = "withdrawn.v1"

    def apply(self, subject: Subject) -> None:
        subject.card = NOBODY


# Pools


class PoolMoved(Change, Confidential):
    """The base class of events that change a balance, from `before` to `after`."""

    pool: str
    before: int
    after: int
    rule: str
    other: int | None = None
    """The other side of a transfer."""

    @property
    def change(self) -> int:
        """The amount by which the balance rose, which is negative if it fell."""
        return self.after - self.before

    def starting_from(self, before: int, floor: int) -> Self:
        """Return the same change made to another balance. It stops at `floor`, unless it had gone
        lower, as it does when its pool is defined or retired.
        """
        after = max(min(floor, self.after), before + self.change)
        return self.model_copy(update={"before": before, "after": after})

    def apply(self, subject: Subject) -> None:
        _put(subject.pools, self.pool, self.after or None)


class Spent(PoolMoved):
    """The event that a character paid from a pool."""

    topic = "spent.v1"


class Gained(PoolMoved):
    """The event that a pool rose. `excess` went over its maximum, and was lost."""

    topic = "gained.v1"
    excess: int = 0


class Lost(PoolMoved):
    """The event that a pool fell without being spent, as through damage.

    `excess` is the part of the loss that it did not have.
    """

    topic = "lost.v1"
    excess: int = 0


class Adjusted(PoolMoved):
    """The event that a balance was changed directly by a correction or an amendment, without the
    side effects of any rule.
    """

    topic = "adjusted.v1"


class FellShort(Confidential):
    """The event that a character spent more than it had, which the GM recorded anyway with
    `--as-played`.
    """

    topic = "fell-short.v1"
    pool: str
    missing: int


# Statuses, sheets and marks


class StatusChange(Change, Event):
    """The base class of events that set or lift a status."""

    status: str
    rule: str


class StatusSet(StatusChange):
    """The event that a character was given a status. `until` is the period, such as `scene`, at
    whose end it expires.
    """

    topic = "status-set.v1"
    until: str = ""

    def apply(self, subject: Subject) -> None:
        subject.statuses[self.status] = self.until


class StatusLifted(StatusChange):
    """The event that a character lost a status.

    Only the GM sees it, as the status may be a secret. Players are told if they saw it set.
    """

    topic = "status-lifted.v1"
    gm_only = True

    def apply(self, subject: Subject) -> None:
        subject.statuses.pop(self.status, None)


class SheetChanged(Change, Confidential):
    """The event that a value on a sheet was set or removed.

    The former value is left out: it may have been set in secret.
    """

    topic = "sheet-changed.v1"
    key: str
    after: Score | None

    def apply(self, subject: Subject) -> None:
        _put(subject.sheet, self.key, self.after)


class HouseRuleSet(SheetChanged):
    """The event that a house rule was set. House rules are stored as sheet values of the campaign
    itself.
    """

    topic = "house-rule-set.v1"


class Marked(Change, Event):
    """The event that a rule stored or removed an internal value on a character or the campaign,
    such as the number of the round.
    """

    topic = "marked.v1"
    gm_only = True
    key: str
    before: JsonValue
    after: JsonValue

    def apply(self, subject: Subject) -> None:
        _put(subject.marks, self.key, self.after)


# Dice and sums


class Rolled(Event):
    """The event that dice were rolled.

    `slot` is the option that takes these faces, and `source` an imported roll's number.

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
    """The imported roll that each face came from, if the option took several."""


class Reported(Event):
    """The event that gives the result of a roll whose faces are not known, as in old notes."""

    topic = "reported.v1"
    subject: int
    result: int
    rule: str


class Term(Model):
    """One part of a roll's sum: a die, a score or a modifier. A die has `sides`, negative if it is
    subtracted.
    """

    origin: str
    value: int
    name: str = ""
    subject: int | None = None
    sides: int = 0


class Summed(Confidential):
    """The event that shows how a score or a dice pool was added up, term by term."""

    topic = "summed.v1"
    terms: tuple[Term, ...]
    total: int
    rule: str


# What deserves a look


class Overridden(Event):
    """The event that the GM set a rule aside for one entry."""

    topic = "overridden.v1"
    rule: str
    reason: str


class Hinged(Event):
    """The event that an outcome depended on `point`: a house rule, or Greffier's ruling where the
    rule book is unclear.
    """

    topic = "hinged.v1"
    point: str
    rule: str


# What the GM says


class Noted(Event):
    """The event that holds a note written by the GM."""

    topic = "noted.v1"
    text: str


class Reconciled(Event):
    """The event that a balance was compared with the paper sheet."""

    topic = "reconciled.v1"
    subject: int
    pool: str


class KeyDoubted(Event):
    """The warning that a score was added under a name that is nearly one of the game's keys."""

    topic = "key-doubted.v1"
    gm_only = True
    name: str
    near: str


class SheetKept(Confidential):
    """The event that `character set` changed nothing, as the sheet already had every
    value given.
    """

    topic = "sheet-kept.v1"
    gm_only = True  # they may have been set in secret


class SheetWas(Event):
    """The event that gives the sheet value that a change replaces.

    `signed` says that the new one was typed as `+N`.
    """

    topic = "sheet-was.v1"
    gm_only = True

    subject: int
    key: str
    before: Score
    signed: bool = False
