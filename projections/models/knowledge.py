"""The read model of what players have learnt of characters' names, statuses and sheets.

It is built from what they saw, and never from the true state. When an entry is voided they forget
what it told them, and do not learn whatever a secret entry had set meanwhile.
"""

from collections.abc import Sequence
from typing import NamedTuple, cast

from pydantic_core import from_json, to_json

from ledger.engine.audience import value_set_by
from ledger.engine.entry import Excerpt
from ledger.engine.registry import decoder
from ledger.history.difference import changes_between
from ledger.model.events import (
    BroughtOn,
    CardChange,
    Event,
    Introduced,
    SheetChanged,
    StatusChange,
    StatusLifted,
    StatusSet,
    Unmasked,
)
from ledger.model.own_pools import HELD, is_score_of
from ledger.model.remark_index import voided_by
from ledger.model.remarks import Inserted, Replaced, Voided
from ledger.model.state import NOBODY, State, Subject
from projections.models.cast import CardRow, Cards
from projections.runtime.projection import Projection
from projections.runtime.tables import Database

Learnt = CardChange | StatusChange | SheetChanged
"""The events that can teach players something."""


class KnownPart(NamedTuple):
    """A table row with what players know of one part of a character, as JSON.

    `part` is `statuses`, `sheet`, or `exists` for whether they know of the character at all.
    """

    entry: int
    subject: int
    part: str
    value: bytes


class StoredEvent(NamedTuple):
    """A table row that holds a serialised event, with its entry and the id of its subject."""

    entry: int
    subject: int
    topic: str
    data: bytes

    def decoded(self) -> Learnt:
        """Deserialise the row's data, and return the event object."""
        return cast("Learnt", decoder(self.topic)(self.data))


class Publicity(NamedTuple):
    """A table row that says whether a name, status or sheet value was last set in public."""

    entry: int
    value: str
    is_public: bool


class Unmasking(NamedTuple):
    """A table row for the entry in which players learnt which character was behind an alias."""

    entry: int
    subject: int
    alias: str


class Entrance(NamedTuple):
    """A table row for the entry that first brought on a character who was prepared in secret."""

    entry: int
    subject: int


class PoolStatus(NamedTuple):
    """A table row for a status that players know a custom pool gives when it is empty or full."""

    entry: int
    status: str


class Amendment(NamedTuple):
    """A table row for an entry that corrected the past, with an entry that it cancelled, if any."""

    entry: int
    voids: int | None = None
    cause: str = ""


class Knowledge(Projection):
    """The read model that decides which changes players learn of, and stores what they know."""

    name = "knowledge"
    version = 2
    topics = (CardChange, StatusChange, SheetChanged, Voided, Replaced, Inserted)

    def __init__(self, database: Database) -> None:
        self.cards = Cards(database.table(CardRow))
        self.true_cards = Cards(database.table(CardRow, name="true_cards"))
        self._unmaskings = database.table(Unmasking)
        self.unmaskings = self._unmaskings.select()
        self._entrances = database.table(Entrance)
        self._entered_at = {key: entry for entry, key in self._entrances.select()}
        self._parts = database.table(KnownPart, index="subject, part")
        self._told = database.table(StoredEvent, index="entry", name="told")
        """The changes of card or of sheet that players were told of, other than by a void."""
        self._disclosed = database.table(StoredEvent, index="entry", name="disclosed")
        """The changes that players see in an entry, although no public row of it holds them."""
        self._publicity = database.table(Publicity, index="value")
        self._pool_statuses = database.table(PoolStatus)
        self._amending = database.table(Amendment, index="entry")

    # Taking in entries

    def process(self, entry: Excerpt) -> None:
        """Update what players know from an entry, and drop what any that it cancels revealed."""
        voids, rewords = entry.all(Voided), bool(entry.all(Replaced, Inserted))
        disclosed = self.learn(entry, amends=bool(voids) or rewords, only_voids=not rewords)
        if voids or rewords:
            disclosed += self._after_amendment(entry.number, voids)
        for event in disclosed:
            self._disclosed.add(_stored(entry.number, event))

    def learn(self, entry: Excerpt, amends: bool = False, only_voids: bool = False) -> list[Learnt]:
        """Update what players know from an entry's changes, and return the extra ones to show them.

        Those are the changes that players may see although their events are marked for the GM only.
        """
        number, secret, disclosed = entry.number, entry.secret, list[Learnt]()
        for event, audience in zip(entry.records, entry.audiences, strict=True):
            if not isinstance(event, Learnt):
                continue
            if isinstance(event, CardChange):
                self.true_cards.apply(number, event)
            if audience != "gm" and not secret and self._may_know(event):
                self._set_publicity(number, event, True)
                self._tell(number, event)
            elif harmless := self._harmless(number, event, secret, amends):
                disclosed.append(harmless)
                self._tell(number, harmless)
            elif not amends or (secret and not only_voids):
                self._set_publicity(number, event, False)
        return disclosed

    # Questions

    def disclosed_in(self, entry: int) -> list[Learnt]:
        """Return the changes that players may see in an entry, though stored as for the GM only."""
        return [row.decoded() for row in self._disclosed.select("entry = ?", entry)]

    def disclosures(self) -> list[StoredEvent]:
        """Return the GM-only changes that players were shown, which their searches must cover."""
        return self._disclosed.select("topic != ?", StatusLifted.topic)

    def state_at(self, last: int | None) -> State:
        """Return the names, statuses and sheets that players knew after entry `last`, or now."""
        cards, subjects = self.cards, dict[int, Subject]()
        bound = ("TRUE",) if last is None else ("entry <= ?", last)
        parts = self._parts.last_of_each("subject, part", *bound)
        for key in sorted(row.subject for row in parts if row.value == b"true"):
            card = cards.latest[key] if last is None else cards.before(key, last + 1)
            subjects[key] = Subject(key, card or NOBODY)
        for _, key, part, value in parts:
            if part != "exists" and key in subjects:
                setattr(subjects[key], part, from_json(value))
        return State(subjects)

    def was_off_stage(self, key: int, entry: int) -> bool:
        """Return whether players did not know a subject at an entry, though they may today."""
        return key not in self.cards.latest or entry < self._entered_at.get(key, 0)

    def is_pc(self, key: int) -> bool:
        """Return whether a subject is a PC, both as players know it and in truth."""
        cards = self.cards.latest.get(key), self.true_cards.latest.get(key)
        return all(card and not card.npc for card in cards)

    def knows_pool(self, pool: str) -> bool:
        """Return whether players know of a pool, which they do unless it was defined in secret.

        A name that was retired and given again goes by its latest pool.
        """
        key = self.true_cards.last_pool_named.get(pool)
        return key is None or key in self.cards.latest

    def is_of_unknown_pool(self, event: Event) -> bool:
        """Return whether an event gives away a secret pool, by a balance or a status."""
        if isinstance(event, StatusSet):
            return event.rule == HELD and not self._pool_statuses.last("status = ?", event.status)
        return not self.knows_pool(self._pool_named_in(event))

    # What players may learn

    def _pool_named_in(self, event: Event) -> str:
        if isinstance(event, SheetChanged):  # a score of its name is its maximum
            named = (pool for pool in self.true_cards.pools if is_score_of(pool, event.key))
            return next(named, "")
        return str(vars(event).get("pool", ""))

    def _may_know(self, event: Learnt) -> bool:
        """Return whether players know the subject and the pool of an event stored as public.

        The first release stored a secret NPC's new name as public.
        """
        is_known = isinstance(event, Introduced) or event.subject in self.cards.latest
        return is_known and not self.is_of_unknown_pool(event)

    def _harmless(self, entry: int, event: Learnt, secret: bool, amends: bool) -> Learnt | None:
        """Return what players may see of a change whose row is not for them."""
        known = self._known(event.subject)
        if isinstance(event, StatusLifted):
            return event if known and event.status in known.statuses else None
        if secret or self.is_of_unknown_pool(event):
            return None
        is_held = isinstance(event, StatusSet) and event.rule == HELD
        if is_held or (self._pool_named_in(event) and self.is_pc(event.subject)):
            return event if known else None  # its pool was revealed since
        if amends:
            return self._harmless_difference(event, known)
        if isinstance(event, SheetChanged) and known and entry != event.subject:
            # A removal, or a change that was sealed before its character was revealed.
            is_news = event.after is not None or event.key in known.sheet
            return event if is_news and self.is_pc(event.subject) else None
        return None

    def _harmless_difference(self, event: Learnt, known: Subject | None) -> Learnt | None:
        """Return what players may see of a change in a public amendment's difference."""
        if isinstance(event, Introduced) and (card := self.cards.latest.get(event.subject)):
            name = event.name if self._is_public(event) else card.name
            if (name, event.retired) == (card.name, card.retired):
                return None
            return event.model_copy(update={"name": name, "npc": card.npc, "system": card.system})
        sheet = known.sheet if known else {}
        if isinstance(event, SheetChanged) and event.after is None and event.key in sheet:
            return event
        is_value = isinstance(event, SheetChanged | StatusSet)
        return event if is_value and self._is_public(event) else None

    def _is_public(self, event: Learnt) -> bool:
        """Return whether the value that an event sets was last set in public."""
        latest = self._publicity.last("value = ?", repr(value_set_by(event)))
        return bool(latest and latest.is_public)

    def _set_publicity(self, entry: int, event: Learnt, is_public: bool) -> None:
        if is_public != self._is_public(event):
            self._publicity.add(Publicity(entry, repr(value_set_by(event)), is_public))

    # What players know

    def _known(self, key: int) -> Subject | None:
        exists, statuses, sheet = (self._part(key, p) for p in ("exists", "statuses", "sheet"))
        if exists != b"true":
            return None
        return Subject(key, self.cards.latest[key], {}, from_json(statuses), from_json(sheet))

    def _part(self, key: int, part: str) -> bytes:
        latest = self._parts.last("subject = ? AND part = ?", key, part)
        return latest.value if latest else b"{}"

    def _tell(self, entry: int, event: Learnt) -> None:
        if not isinstance(event, StatusChange):
            self._told.add(_stored(entry, event))
        self._see(entry, event)

    def _see(self, entry: int, event: Learnt) -> None:
        key = event.subject
        was = self._known(key) or Subject(key)
        becomes = State({key: was}).fold([event]).subjects.get(key, Subject(key))
        for part, old, new in (
            ("exists", was.card is not NOBODY, becomes.card is not NOBODY),
            ("statuses", was.statuses, becomes.statuses),
            ("sheet", was.sheet, becomes.sheet),
        ):
            if old != new:
                self._parts.add(KnownPart(entry, key, part, to_json(new)))
        if isinstance(event, SheetChanged) and event.key in ("empty", "full"):
            self._pool_statuses.add(PoolStatus(entry, str(event.after)))
        if isinstance(event, BroughtOn) and key not in self.cards.latest:
            self._entered_at[key] = entry
            self._entrances.add(Entrance(entry, key))
        if isinstance(event, Unmasked):
            self.unmaskings.append(Unmasking(entry, key, event.alias))
            self._unmaskings.add(self.unmaskings[-1])
        if isinstance(event, CardChange):
            self.cards.apply(entry, event)

    # Forgetting

    def _after_amendment(self, entry: int, voids: Sequence[Voided]) -> list[Learnt]:
        """Work out again what players know of whatever the voided entries had told them."""
        flipped = {void.entry for void in voids}
        undoes = any(self._amending.last("entry = ?", number) for number in flipped)
        before = self._voided() if undoes else set()
        for row in [Amendment(entry, v.entry, v.cause) for v in voids] or [Amendment(entry)]:
            self._amending.add(row)
        if undoes:  # which may bring other entries back
            flipped = before ^ self._voided()
        told = (row for number in flipped for row in self._told.select("entry = ?", number))
        disclosed: list[Learnt] = []
        for key in sorted({row.subject for row in told}):
            voided = self._voided()
            rows = self._told.select("subject = ?", key)
            standing = State().fold(row.decoded() for row in rows if row.entry not in voided)
            was = self._known(key) or Subject(key)
            becomes = standing.subjects.get(key, Subject(key))
            becomes.statuses = was.statuses.copy()
            for change in cast("list[Learnt]", list(changes_between(was, becomes, was))):
                disclosed.append(change)
                self._see(entry, change)
        return disclosed

    def _voided(self) -> set[int]:
        voids = self._amending.select("voids IS NOT NULL")
        return set(voided_by([(by, voided or 0, cause) for by, voided, cause in voids])[0])


def _stored(entry: int, event: Learnt) -> StoredEvent:
    return StoredEvent(entry, event.subject, event.topic, event.encode())
