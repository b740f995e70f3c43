"""Works out what the lost entries of a damaged campaign did to the state, from the entries after
them.

Each change of a balance or a rule's stored value says what it was before, and a snapshot gives the
whole state. Any gap between those and the surviving events is attributed to a lost entry.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from ledger.engine.audience import of_header
from ledger.engine.entry import Entry
from ledger.engine.event_audience import audience_of
from ledger.engine.registry import GAMES, game_named
from ledger.history.decoding import entries_in
from ledger.history.difference import changes_between
from ledger.model.clock import (
    ORDER,
    Ended,
    OrderSet,
    SceneStarted,
    SessionStarted,
    StoryCut,
    keeping,
    order_of,
)
from ledger.model.events import (
    Adjusted,
    CardChange,
    Event,
    Introduced,
    Marked,
    Masked,
    Noted,
    PoolMoved,
    SheetChanged,
    StatusChange,
)
from ledger.model.losses import INFERRED
from ledger.model.remarks import Concealing, DisputeOpened, DisputeSettled, Revealed, Voided
from ledger.model.rolls import RollImported
from ledger.model.state import ALIAS, SESSION, TABLE, Card, Change, State, Subject, SubjectKind
from ledger.salvage.losses import Loss, Survey
from ledger.salvage.remains import Remains
from ledger.storage import snapshots
from ledger.storage.chain import Row
from ledger.storage.store import Snapshot

_CLOCK = SessionStarted | SceneStarted | StoryCut | Ended | OrderSet
_REMARKS = Concealing | Revealed | DisputeOpened | DisputeSettled
_KEPT = Change | _CLOCK | Noted | RollImported | _REMARKS
"""The events that make sense without the rest of their entry. Of an amendment, the difference."""
_FAMILIES = PoolMoved, StatusChange, SheetChanged, Marked, CardChange
_KINDS: dict[str, SubjectKind] = {"pool add": "pool", "move add": "move"}

Value = tuple[int, str, str]
"""A subject, one of its parts, and a key in that part."""


class Doubt(NamedTuple):
    """A character's balances that may be wrong after recovery, because a lost entry may have
    changed them.
    """

    name: str
    system: str
    pools: list[str]


class Inference:
    """Works out what the lost entries did, and fills in each loss's `events`."""

    def __init__(self, found: Survey, remains: Remains, title: str) -> None:
        self.guessed: set[int] = set()
        """The subjects whose cards are lost, and which were given one."""
        self.undefined: list[str] = []
        """The GM's own pools that are in use, and whose definitions could not be placed."""
        self._found, self._remains, self._title = found, remains, title
        self._state = State()
        self._lost: dict[int, Loss] = {}
        """So far."""
        self._touched: dict[Value, int] = {}
        """The last entry that set each."""
        self._since: dict[int, int] = {}
        """The entry at which each subject came, or left."""
        self._cards: dict[int, Card] = {}
        self._pools: set[str] = set()
        self._undefined_pools: dict[str, int] = {}
        """The pools that nothing defines, each with the first entry that moved it."""
        self._confirmed: set[tuple[int, str]] | None = None
        """The balances that moved since a loss that may have moved any. `None` if all are sure."""

    def run(self) -> None:
        """Replay the surviving entries, and give each unexplained change to a lost one."""
        for each in self._found.entries:
            if isinstance(each, Loss):
                self._take_loss(each)
            else:
                self._take_entry(next(entries_in(iter(each))))
            self._settle_order()
            for row in (each.rows if isinstance(each, Loss) else each)[-1:]:
                self._take_snapshot(row)
        for pool, first in self._undefined_pools.items():
            if pool not in self._pools:
                self._define(pool, first)

    def doubtful(self) -> list[Doubt]:
        """List the balances that a lost entry may have moved, and that nothing later confirms."""
        if (confirmed := set() if self._found.open_end else self._confirmed) is None:
            return []
        own, doubts = [*sorted(self._pools), *self._undefined_pools], []
        for who in self._state.in_play("character"):
            pools = dict.fromkeys([*game_named(who.card.system).pools, *who.pools, *own])
            if unsure := [pool for pool in pools if (who.id, pool) not in confirmed]:
                doubts.append(Doubt(who.name, who.card.system, unsure))
        return doubts

    def _take_loss(self, loss: Loss) -> None:
        self._lost[loss.number] = loss
        kept = [(event, heard) for event, heard in loss.records() if isinstance(event, Event)]
        if loss.number == TABLE and not any(isinstance(event, Introduced) for event, _ in kept):
            self._bring_into_play(TABLE, "table")
        for event, audience in kept:
            if isinstance(event, _KEPT):
                self._take(event, loss.number, ())
                loss.events.append((event, audience))
        if any(kind is None or issubclass(kind, PoolMoved) for kind in loss.gone):
            self._confirmed = set()

    def _take_entry(self, entry: Entry) -> None:
        # What an amendment takes back is most likely what its own entry did.
        suspects = [void.entry for void in entry.all(Voided)]
        for event in entry.events:
            self._take(event, entry.number, suspects, entry.header.game)
        if (table := self._state.subjects.get(TABLE)) and entry.session != self._state.session:
            before = table.marks.get(SESSION.key)
            self._infer(Marked(subject=TABLE, key=SESSION.key, before=before, after=entry.session))

    def _take(self, event: Event, number: int, suspects: Sequence[int], game: str = "") -> None:
        for key in () if isinstance(event, Introduced) else event.subjects():
            is_moved = isinstance(event, Change) and key == event.subject
            if key not in self._state.subjects and (is_moved or key not in self._cards):
                is_context = key == vars(event).get("context")
                self._bring_into_play(key, "context" if is_context else "character", game)
        if isinstance(event, Change):
            if (who := self._state.subjects.get(event.subject)) and (
                gap := _missing_change(event, who)
            ):
                self._infer(gap, suspects)
            self._apply(event, number)
        if isinstance(event, PoolMoved) and self._confirmed is not None:
            self._confirmed.add((event.subject, event.pool))

    def _settle_order(self) -> None:
        """Mend an initiative order that names someone who is not in play, as half an entry may
        leave it.
        """
        subjects = self._state.subjects
        order = order_of(subjects[TABLE]) if self._lost and TABLE in subjects else []
        if any(key not in subjects for rank in order for key in rank):
            for key in (key for rank in order for key in rank if key not in subjects):
                self._bring_into_play(key, "character")
            left = keeping(order, lambda key: key in subjects)
            if left != order:
                before, after = ORDER.stored(order), ORDER.stored(left or None)
                self._infer(Marked(subject=TABLE, key=ORDER.key, before=before, after=after))

    def _take_snapshot(self, row: Row) -> None:
        for topic, data in self._remains.snapshots.get(row.position, ()) if self._lost else ():
            snapshot = Snapshot(row.campaign, row.position, topic.decode(), data)
            if snapshots.is_for(snapshot, row.link) and (true := snapshots.state_in(snapshot)):
                for key in sorted({*self._state.differing(true), *self.guessed}):
                    self._match_snapshot(true.subjects.get(key, Subject(key)), key in true.subjects)
                self._confirmed = None

    def _match_snapshot(self, true: Subject, exists: bool) -> None:
        key = true.id
        if exists and key not in self._state.subjects:
            self._bring_into_play(key, true.card.kind)
        if exists and key in self.guessed:
            self._replace_guess(true)
        if now := self._state.subjects.get(key):
            for change in list(changes_between(now, true, now)):
                has_rule = "rule" in vars(change)
                self._infer(change.model_copy(update={"rule": INFERRED}) if has_rule else change)

    def _bring_into_play(self, key: int, kind: SubjectKind, game: str = "") -> None:
        """Have a lost entry bring in, or bring back, a subject that later entries name."""
        if key in self._cards:
            if loss := self._latest(self._since[key]):
                self._add(loss, Introduced.of(key, self._cards[key]))
        elif loss := self._lost.get(key):
            self._introduce(loss, self._guess(loss, _KINDS.get(loss.verb, kind), game))
            self.guessed.add(key)

    def _guess(self, loss: Loss, kind: SubjectKind, game: str) -> Card:
        """Return a likely identity for the subject that a lost entry brought in.

        A character is an NPC until the GM says otherwise, as that shows players the least.
        """
        typed = vars(command) if (command := loss.command) else {}
        if kind == "table":
            return Card(kind, typed.get("title", self._title), typed.get("system") or self._game())
        kind = "table-pool" if kind == "pool" and typed.get("table") else kind
        name = typed.get("known_as") or typed.get("name") or f"X{loss.number}"
        system = game if game in GAMES else self._state.table.card.system
        return Card(kind, str(name), system, npc=kind == "character")

    def _game(self) -> str:
        wholes = (rows for rows in self._found.entries if not isinstance(rows, Loss))
        used = (game for rows in wholes for game in next(entries_in(iter(rows))).header.rules)
        return next((game for game in used if game in GAMES), [*GAMES][-1])

    def _replace_guess(self, true: Subject) -> None:
        loss, alias = self._lost[true.id], true.marked(ALIAS)
        self._introduce(loss, true.card._replace(name=alias or true.name, retired=False))
        if alias:
            masked = Masked(subject=true.id, name=true.name, alias=alias)
            loss.events.insert(1, (masked, audience_of(masked, None, from_secret=True)))
            self._state.apply(masked)
        if self._touched[true.id, "card", ""] > true.id or true.card.retired:
            self._state.apply(Introduced.of(true.id, true.card))
            if true.card.retired:
                self._infer(Introduced.of(true.id, true.card))
        self.guessed.remove(true.id)

    def _introduce(self, loss: Loss, card: Card) -> None:
        """Make a subject's arrival the first event of a lost entry, in place of any guess.

        The GM may reveal it.
        """
        event = Introduced.of(loss.number, card)
        loss.events[: loss.number in self.guessed] = [(event, of_header(loss.number != TABLE))]
        self._apply(event, loss.number)

    def _define(self, pool: str, first: int) -> None:
        """Have a lost entry define a pool that is in use.

        A pool that was defined in secret would otherwise pass for one of the game's, and be shown.
        """
        for loss in self._free_for_a_pool(first):
            self._introduce(loss, Card("pool", pool, self._state.table.card.system))
            self.guessed.discard(loss.number)
            return
        self.undefined.append(pool)

    def _free_for_a_pool(self, first: int) -> Iterator[Loss]:
        for verbs in (("pool add",), ("", "amend", "insert")):
            for number, loss in self._lost.items():
                card = self._cards.get(number)
                is_free = not card or (number in self.guessed and card.kind == "pool")
                if number <= first and loss.verb in verbs and is_free:
                    yield loss

    def _infer(self, change: Event, suspects: Sequence[int] = ()) -> None:
        """Give a change to a lost entry that lacks such a row, and after which nothing set that
        value.
        """
        value = _value_of(change)
        key, touched = value[0], self._touched.get(value, 0)
        floor = max(touched, self._since.get(key, 0))
        is_first_set = not touched and key != TABLE and value[1] != "card"
        likely = [*suspects, key] if is_first_set else suspects
        family = next(kind for kind in _FAMILIES if isinstance(change, kind))
        fitting = (
            loss
            for n in chain(likely, takewhile(lambda n: n >= floor, reversed(self._lost)))
            if n >= floor and (loss := self._lost.get(n))
            if any(kind is None or issubclass(kind, family) for kind in loss.gone)
        )
        if loss := next(fitting, None) or self._latest(floor):
            self._add(loss, change)

    def _latest(self, floor: int) -> Loss | None:
        last = next(reversed(self._lost), 0)
        return self._lost[last] if last >= max(1, floor) else None

    def _add(self, loss: Loss, change: Event) -> None:
        loss.events.append((change, audience_of(change, None, from_secret=True)))
        if isinstance(change, Change):
            self._apply(change, loss.number)

    def _apply(self, change: Change, number: int) -> None:
        key, value = change.subject, _value_of(change)
        was_there = key in self._state.subjects
        self._state.apply(change)
        self._touched[value] = max(number, self._touched.get(value, 0))
        if was_there != (key in self._state.subjects):
            self._since[key] = number
        if who := self._state.subjects.get(key):
            self._cards[key] = who.card
            if who.card.kind == "pool":
                self._pools.add(who.name)
            pool = change.pool if isinstance(change, PoolMoved) else None
            if who.card.kind == "table-pool":
                return
            if pool is not None and pool not in game_named(who.card.system).pools:
                self._undefined_pools.setdefault(pool, number)


def _missing_change(change: Change, who: Subject) -> Event | None:
    """Return the change that must have come before this one, if its `before` does not match the
    state.
    """
    if isinstance(change, PoolMoved) and (held := who.pool(change.pool)) != change.before:
        pool, after = change.pool, change.before
        return Adjusted(subject=who.id, pool=pool, before=held, after=after, rule=INFERRED)
    if isinstance(change, Marked) and (noted := who.marks.get(change.key)) != change.before:
        return Marked(subject=who.id, key=change.key, before=noted, after=change.before)
    return None


def _value_of(change: object) -> Value:
    match change:
        case PoolMoved():
            return change.subject, "pool", change.pool
        case StatusChange():
            return change.subject, "status", change.status
        case SheetChanged():
            return change.subject, "sheet", change.key
        case Marked():
            return change.subject, "mark", change.key
        case CardChange():
            return change.subject, "card", ""
    raise TypeError(type(change))
