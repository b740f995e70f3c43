"""The record as the GM reads it."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ledger.engine.entry import Entry
from ledger.history.reader import E, History, Where
from ledger.model.events import (
    CardChange,
    Event,
    Introduced,
)
from ledger.model.names import find
from ledger.model.records import Audience
from ledger.model.refusals import Refused
from ledger.model.remarks import Affected, Remarks, Replaced
from ledger.model.state import NOBODY, Card, State, Subject


class View:
    """The GM's view, which leaves out nothing."""

    players = False

    def __init__(self, history: History) -> None:
        self.history = history

    @cached_property
    def remarks(self) -> Remarks:
        return Remarks.of(self.history)

    @cached_property
    def cards(self) -> dict[int, Card]:
        """Each subject that ever was, as last known."""
        return _last_cards(event for _, event in self._card_changes)

    def card_before(self, key: int, entry: int) -> Card | None:
        """A subject's card as this reader knew it just before an entry."""
        earlier = (event for number, event in self._card_changes if number < entry)
        return _last_cards(event for event in earlier if event.subject == key).get(key)

    @cached_property
    def _card_changes(self) -> list[tuple[int, CardChange]]:
        return [(entry, event) for entry, event, _ in self.history.events(CardChange)]

    @cached_property
    def unrevealed(self) -> set[int]:
        """The subjects that a secret entry brought in."""
        introduced = self.history.events(Introduced)
        return {
            entry
            for entry, event, audience in introduced
            if entry == event.subject and self.remarks.is_secret(entry, audience != "all")
        }

    def is_secret(self, entry: Entry) -> bool:
        return self.remarks.is_secret(entry.number, entry.secret)

    def entries(self, first: int = 1) -> Iterator[Entry]:
        return self._shown(self.history.entries(first))

    def entries_with(self, *kinds: type[Event], where: Where | None = None) -> Iterator[Entry]:
        return self._shown(self.history.entries_with(*kinds, where=where))

    def events(
        self, kind: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        """Quicker than whole entries, for events that show no character's balance or sheet."""
        return self.history.events(kind, where=where)

    def entry(self, number: int) -> Entry:
        for entry in self._shown([self.history.entry(number)]):
            return entry
        raise Refused("secret.entry", entry=number)

    def find_entry(self, number: int) -> Entry | None:
        return next(self._shown([self.history.entry(number)]), None)

    def as_amended(self, entry: Entry) -> Entry | None:
        """What an entry comes to today, if amendments have given it another line or result."""
        later = self.remarks.on.get(entry.number, ())
        if not any(isinstance(remark, Affected | Replaced) for _, remark in later):
            return None
        from ledger.history.rerun import as_amended  # few campaigns need the rules to be read

        if (draft := as_amended(self.history, entry.number)) is None:
            return None
        events, audiences = tuple(draft.events), tuple(draft.audiences)
        return next(self._shown([entry._replace(events=events, audiences=audiences)]), None)

    def state(self, at: int | None = None) -> State:
        """Now, or just after entry `at`; 0 is before the first."""
        if at == 0:
            return State()
        return (self.history if at is None else self.history.until(at)).state()

    def character(self, typed: str) -> int:
        """One in play if the name fits one, else one that has left."""
        cast = [(card, key) for key, card in self.cards.items() if card.kind == "character"]
        # Of those who bore one name, keep the one in play, or else the latest.
        bearers = {
            card.name: key for card, key in sorted(cast, key=lambda c: (not c[0].retired, c[1]))
        }
        try:
            return find(typed, bearers, "character")
        except Refused as refusal:
            playing = {name: key for name, key in bearers.items() if not self.cards[key].retired}
            if refusal.rule != "name.ambiguous" or not playing:
                raise
            return find(typed, playing, "character")

    def shows_balances(self, key: int) -> bool:
        return True

    def _shown(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        return iter(entries)


def _last_cards(events: Iterable[Event]) -> dict[int, Card]:
    cards: dict[int, Card] = {}
    for event in events:
        if isinstance(event, Introduced) or (
            isinstance(event, CardChange) and event.subject in cards
        ):
            subject = Subject(event.subject, cards.get(event.subject, NOBODY))
            event.apply(subject)
            gone = subject.card is NOBODY
            cards[subject.id] = cards[subject.id]._replace(retired=True) if gone else subject.card
    return cards
