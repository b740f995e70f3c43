"""The record as the GM reads it."""

from collections.abc import Iterable, Iterator, Mapping

from ledger.engine.entry import Entered, Entry
from ledger.engine.past import Where
from ledger.history.audit import Discrepancy, second_decision
from ledger.history.reader import E, History, Watch
from ledger.history.rerun import as_amended
from ledger.history.sessions import span_of
from ledger.model.events import CardChange, Event
from ledger.model.names import find
from ledger.model.records import Audience
from ledger.model.refusals import Refused
from ledger.model.remarks import Affected, Remarks, Replaced
from ledger.model.rolls import RollImported
from ledger.model.state import Card, State
from ledger.storage.chain import Receipt
from projections.audience.cards import Cards


class View:
    """The GM's view, which leaves out nothing."""

    players = False

    def __init__(self, history: History) -> None:
        self._history = history
        self._cards = Cards()
        self._cards_read = 0
        self._entered_in_secret: set[int] = set()

    def follow(self, history: History) -> None:
        """Moves on to a later point of the same campaign, and keeps what it has learnt."""
        self._history = history

    @property
    def last(self) -> int:
        return self._history.last

    @property
    def session(self) -> int:
        return self._history.entry(self.last).session

    def span(self, session: int | None) -> range:
        return span_of(self._history, session)

    def receipt(self, at: int | None = None) -> Receipt:
        return (self._history.until(at) if at else self._history).receipt()

    @property
    def remarks(self) -> Remarks:
        return self._history.remarks

    @property
    def cards(self) -> Mapping[int, Card]:
        """Each subject that ever was, as last known."""
        return self._known_cards().latest

    def card_before(self, key: int, entry: int) -> Card | None:
        """A subject's card as this reader knew it just before an entry."""
        return self._known_cards().before(key, entry)

    def _known_cards(self) -> Cards:
        if self._cards_read < (position := self._history.tip.position):
            for entry, event, audience in self._history.events(CardChange, after=self._cards_read):
                if entry == event.subject and audience != "all":
                    self._entered_in_secret.add(entry)
                self._cards.learn(entry, event)
            self._cards_read = position
        return self._cards

    def is_unrevealed(self, key: int) -> bool:
        """Whether the entry that brought the subject in is secret."""
        return key in self.cards and self.remarks.is_secret(key, key in self._entered_in_secret)

    def holds_secrets(self, session: int | None) -> bool:
        """A secret entry or roll, a secret remark on an entry, or an NPC's sheet and balances."""
        span, history = self.span(session), self._history
        cards = (pair for pair in self.cards.items() if pair[0] < span.stop)
        after = history.until(span.start - 1).tip.position if span.start > 1 else 0
        # An entry's first row has its audience, so nothing needs decoding.
        openings = history.until(span.stop - 1).find([Entered], after=after)
        return (
            any(card.npc or self.is_unrevealed(key) for key, card in cards)
            or any(n in span and event.roll.secret for n, event, _ in self.events(RollImported))
            or any(self.remarks.is_secret(row.entry, row.audience != "all") for row in openings)
            or any(
                remark.entry in span and history.is_secret(by) for by, remark in self.remarks.all
            )
        )

    def discrepancy(self, number: int) -> Discrepancy | None:
        """`None` if the entry follows from the rules."""
        history = self._history
        state = history.until(number - 1).state() if number > 1 else State()
        return second_decision(history, history.entry(number), state)

    def archive(self, watch: Watch) -> Iterator[str]:
        return self._history.archive(watch)

    def is_secret(self, entry: Entry) -> bool:
        return self.remarks.is_secret(entry.number, entry.secret)

    def entries(self, first: int = 1) -> Iterator[Entry]:
        return self._shown(self._history.entries(first))

    def entries_with(self, *kinds: type[Event], where: Where | None = None) -> Iterator[Entry]:
        return self._shown(self._history.entries_with(*kinds, where=where))

    def events(
        self, kind: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        """Quicker than whole entries, for events that show no character's balance or sheet."""
        return self._history.events(kind, where=where)

    def entry(self, number: int) -> Entry:
        for entry in self._shown([self._history.entry(number)]):
            return entry
        raise Refused("secret.entry", entry=number)

    def find_entry(self, number: int) -> Entry | None:
        return next(self._shown([self._history.entry(number)]), None)

    def as_amended(self, entry: Entry) -> Entry | None:
        """What an entry comes to today, if amendments have given it another line or result."""
        later = self.remarks.on.get(entry.number, ())
        if not any(isinstance(remark, Affected | Replaced) for _, remark in later):
            return None
        if (draft := as_amended(self._history, entry.number)) is None:
            return None
        events, audiences = tuple(draft.events), tuple(draft.audiences)
        return next(self._shown([entry._replace(events=events, audiences=audiences)]), None)

    def state(self, at: int | None = None) -> State:
        """Now, or just after entry `at`; 0 is before the first."""
        if at == 0:
            return State()
        return (self._history if at is None else self._history.until(at)).state()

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
