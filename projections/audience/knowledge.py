"""What players have been told of names, statuses and sheets: a fold, entry by entry.

It is built from what they saw, and never from the true state. When an entry is voided they forget
what it told them, and do not learn whatever a secret entry had set meanwhile.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import takewhile
from typing import cast

from ledger.engine.audience import gist
from ledger.history.difference import changes_between
from ledger.model.events import (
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
from ledger.model.records import Audience
from ledger.model.state import State, Subject
from projections.audience.cards import Cards

Learnt = CardChange | StatusChange | SheetChanged
Heard = tuple[Event, Audience]


@lru_cache(maxsize=1024)
def _shared(change: StatusChange) -> StatusChange:
    """The same status is set thousands of times, and need be held only once."""
    return change


class Knowledge:
    def __init__(self) -> None:
        self.cards = Cards()
        self.true_cards = Cards()
        self._changes: list[Learnt] = []
        """All that they have seen change."""
        self._changed_in: list[int] = []
        self.retold: dict[int, list[Event]] = {}
        """By entry, the changes that they see though no public row has them."""
        self.unmasked: list[tuple[int, Unmasked]] = []
        self._state = State()
        self._told: dict[int, list[tuple[int, Learnt]]] = defaultdict(list)
        """By subject, each change of card or sheet that was no mere effect of a void."""
        self._told_in: dict[int, set[int]] = defaultdict(set)
        self._heard: set[object] = set()
        """The values whose latest setting was public."""
        self._hearing: list[tuple[int, object]] = []
        """Each time that a value came into that set, or left it."""
        self._pool_statuses: set[object] = set()

    def learn(
        self,
        entry: int,
        events: Iterable[Heard],
        secret: bool,
        amends: bool = False,
        voids: bool = False,
    ) -> None:
        for event, audience in events:
            if not isinstance(event, Learnt):
                continue
            if isinstance(event, StatusChange):
                event = _shared(event)
            if isinstance(event, CardChange):
                self.true_cards.learn(entry, event)
            if audience != "gm" and not secret and self._may_know(event):
                self._hear(entry, gist(event), True)
                self._tell(entry, event)
            elif known := self._harmless(entry, event, secret, amends):
                self.retold.setdefault(entry, []).append(known)
                self._tell(entry, known)
            elif not voids and (secret or not amends):
                self._hear(entry, gist(event), False)

    def rethink(self, entry: int, flipped: Iterable[int], voided: Container[int]) -> None:
        """Entry `entry` has voided the `flipped` entries, or brought them back."""
        for key in sorted({key for number in flipped for key in self._told_in.get(number, ())}):
            standing = State().fold(e for n, e in self._told[key] if n not in voided)
            was, becomes = (s.subjects.get(key, Subject(key)) for s in (self._state, standing))
            becomes.statuses = was.statuses.copy()
            for change in list(changes_between(was, becomes, was)):
                self.retold.setdefault(entry, []).append(change)
                self._see(entry, cast("Learnt", change))

    def until(self, last: int) -> "Knowledge":
        """What they knew just after entry `last`."""
        earlier = Knowledge()
        earlier.true_cards = self.true_cards.until(last)
        earlier.retold = {entry: told for entry, told in self.retold.items() if entry <= last}
        for entry, event in zip(self._changed_in, self._changes_until(last), strict=False):
            earlier._see(entry, event)
        for key, told in self._told.items():
            for entry, event in takewhile(lambda change: change[0] <= last, told):
                earlier._told[key].append((entry, event))
                earlier._told_in[entry].add(key)
        for entry, value in takewhile(lambda change: change[0] <= last, self._hearing):
            earlier._hear(entry, value, value not in earlier._heard)
        return earlier

    def state_at(self, at: int | None) -> State:
        if at is None:
            return self._state.copy()
        return State().fold(self._changes_until(at))

    def _changes_until(self, last: int) -> list[Learnt]:
        return self._changes[: bisect_right(self._changed_in, last)]

    def is_pc(self, key: int) -> bool:
        """Both as they know it and in truth."""
        cards = self.cards.latest.get(key), self.true_cards.latest.get(key)
        return all(card and not card.npc for card in cards)

    def knows_pool(self, pool: str) -> bool:
        return pool in self.cards.pools or pool not in self.true_cards.pools

    def is_of_unknown_pool(self, event: Event) -> bool:
        """A balance of a pool that was defined in secret, or a status that it holds."""
        if isinstance(event, StatusSet):
            return event.rule == HELD and event.status not in self._pool_statuses
        return not self.knows_pool(self._pool_named_in(event))

    def _pool_named_in(self, event: Event) -> str:
        if isinstance(event, SheetChanged):  # a score of its name is its maximum
            named = (pool for pool in self.true_cards.pools if is_score_of(pool, event.key))
            return next(named, "")
        return str(vars(event).get("pool", ""))

    def _may_know(self, event: Learnt) -> bool:
        """The first release sealed as public the new name of someone unknown."""
        is_known = isinstance(event, Introduced) or event.subject in self.cards.latest
        return is_known and not self.is_of_unknown_pool(event)

    def _harmless(self, entry: int, event: Learnt, secret: bool, amends: bool) -> Learnt | None:
        """What they may see of a change whose row is not for them."""
        known = self._state.subjects.get(event.subject)
        if isinstance(event, StatusLifted):
            return event if known and event.status in known.statuses else None
        if secret:
            return None
        if self.is_of_unknown_pool(event):
            return None
        is_held = isinstance(event, StatusSet) and event.rule == HELD
        if is_held or (self._pool_named_in(event) and self.is_pc(event.subject)):
            return event if known else None  # its pool was revealed since
        if (
            amends
            and isinstance(event, Introduced)
            and (card := self.cards.latest.get(event.subject))
        ):
            name = event.name if gist(event) in self._heard else card.name
            if (name, event.retired) == (card.name, card.retired):
                return None
            return event.model_copy(update={"name": name, "npc": card.npc, "system": card.system})
        if amends:
            wiped = (
                isinstance(event, SheetChanged)
                and event.after is None
                and known
                and event.key in known.sheet
            )
            return (
                event
                if wiped
                or (isinstance(event, SheetChanged | StatusSet) and gist(event) in self._heard)
                else None
            )
        if isinstance(event, SheetChanged) and known and entry != event.subject:
            # A removal, or a change that was sealed before its character was revealed.
            is_news = event.after is not None or event.key in known.sheet
            return event if is_news and self.is_pc(event.subject) else None
        return None

    def _hear(self, entry: int, value: object, is_public: bool) -> None:
        if is_public != (value in self._heard):
            self._heard ^= {value}
            self._hearing.append((entry, value))

    def _tell(self, entry: int, event: Learnt) -> None:
        if not isinstance(event, StatusChange):
            self._told[event.subject].append((entry, event))
            self._told_in[entry].add(event.subject)
        self._see(entry, event)

    def _see(self, entry: int, event: Learnt) -> None:
        self._changes.append(event)
        self._changed_in.append(entry)
        self._state.apply(event)
        if isinstance(event, SheetChanged) and event.key in ("empty", "full"):
            self._pool_statuses.add(event.after)
        if isinstance(event, Unmasked):
            self.unmasked.append((entry, event))
        if isinstance(event, CardChange):
            self.cards.learn(entry, event)
