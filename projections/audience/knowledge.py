"""What players have been told so far of names, statuses and sheets."""

from collections.abc import Callable
from typing import Any

from ledger.history.reader import History
from ledger.model.events import (
    CardChange,
    Event,
    Introduced,
    Renamed,
    SheetChanged,
    StatusChange,
    StatusLifted,
    StatusSet,
)
from ledger.model.records import Audience
from ledger.model.state import NOBODY, Score, Subject
from projections.audience.cards import Cards


class Knowledge:
    """`shows` says whether players see an entry's record of some audience."""

    def __init__(
        self,
        shows: Callable[[int, Audience], bool],
        is_secret: Callable[[int], bool],
    ) -> None:
        self.changes: list[tuple[int, CardChange | StatusChange]] = []
        """The changes of card and status that they know of, with their entries."""
        self.cards = Cards()
        self._read = 0
        self._shows = shows
        self._is_secret = is_secret
        self._retold: dict[tuple[int, Event], Event] = {}
        self._heard: set[tuple[int, str]] = set()
        self._holding: set[tuple[int, str]] = set()
        self._names: dict[int, str] = {}
        self._sheets: dict[int, dict[str, list[tuple[int, Score | None]]]] = {}
        """Each value that they saw, with its entry, by subject and key."""

    def follow(self, history: History) -> None:
        """Learns from the entries that it has not yet read."""
        alike: dict[Event, Any] = {}  # a long campaign repeats a few changes many times
        for entry, event, audience in history.events(
            CardChange, StatusChange, SheetChanged, after=self._read
        ):
            if not isinstance(event, SheetChanged):
                self._learn(entry, alike.setdefault(event, event), audience)
            elif self._shows(entry, audience):
                values = self._sheets.setdefault(event.subject, {}).setdefault(event.key, [])
                values.append((entry, event.after))
        self._read = history.tip.position

    def retold(self, entry: int, event: Event) -> Event | None:
        """A GM's event that tells them nothing new, such as the end of a status that they saw."""
        changes = isinstance(event, CardChange | StatusChange)
        return self._retold.get((entry, event)) if changes else None

    def sheet(self, real: Subject, last: int) -> dict[str, Score]:
        """Each value as it is if they ever saw it so, else as they last saw it."""
        sheet = {}
        for key in self._sheets.get(real.id, ()):
            seen = self._values(real.id, key, last)
            if seen and (key in real.sheet or real.card is NOBODY):
                sheet[key] = real.sheet[key] if real.sheet.get(key, NOBODY) in seen else seen[-1]
        return {key: value for key, value in sheet.items() if value is not None}

    def _learn(self, entry: int, written: CardChange | StatusChange, audience: Audience) -> None:
        event, shown, retold = written, self._shows(entry, audience), False
        if isinstance(event, Introduced) and audience == "gm":
            event = self._under_known_name(event)
        if isinstance(event, StatusLifted):
            retold = (event.subject, event.status) in self._holding
            self._holding.discard((event.subject, event.status))
        elif isinstance(event, Introduced | Renamed | StatusSet):
            word = event.subject, event.status if isinstance(event, StatusSet) else event.name
            retold = audience == "gm" and word in self._heard and not self._is_secret(entry)
            if shown or retold:
                self._heard.add(word)
                if isinstance(event, StatusSet):
                    self._holding.add(word)
                else:
                    self._names[event.subject] = event.name
        if retold:
            self._retold[entry, written] = event
        if shown or retold:
            self.changes.append((entry, event))
            if isinstance(event, CardChange):
                self.cards.learn(entry, event)

    def _under_known_name(self, card: Introduced) -> Introduced:
        """An amendment may restate a card under a secret name."""
        if (card.subject, card.name) in self._heard or card.subject not in self._names:
            return card
        return card.model_copy(update={"name": self._names[card.subject]})

    def _values(self, subject: int, key: str, last: int) -> list[Score | None]:
        changes = self._sheets.get(subject, {}).get(key, ())
        return [value for entry, value in changes if entry <= last]
