"""The record as the GM reads it."""

from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from ledger.engine.audience import of_public_events
from ledger.engine.entry import Entered, Entry
from ledger.engine.past import Scope, Where
from ledger.history.audit import Discrepancy, second_decision
from ledger.history.outline import Outline, Stretch
from ledger.history.reader import E, History, Watch
from ledger.history.rerun import as_amended
from ledger.history.story import Story
from ledger.model.clock import SessionStarted
from ledger.model.events import CardChange, Event, Masked
from ledger.model.names import find
from ledger.model.records import Audience
from ledger.model.refusals import Refused
from ledger.model.remarks import Affected, Rank, Remarks, Replaced, typed_rank
from ledger.model.rolls import RollImported
from ledger.model.state import SESSION, TABLE, Card, State
from ledger.storage.chain import Receipt
from projections.audience.cards import Cards


class View:
    """The GM's view, which leaves out nothing."""

    players = False

    def __init__(self, history: History, today: History | None = None) -> None:
        """`today` has the later entries too, if `history` stops early."""
        self._history, self._today = history, today or history
        self._cards: Cards | None = None
        self._cards_read = 0
        self._outline: Outline | None = None

    def follow(self, history: History) -> None:
        """Moves on to a later point of the same campaign, and keeps what it has learnt."""
        if history.tip != self._history.tip:
            self._history = self._today = history
            self._outline = self._outline and self._outline.following(history)

    @property
    def last(self) -> int:
        return self._history.last

    @property
    def outline(self) -> Outline:
        self._outline = self._outline or Outline(self._history, self._knows)
        return self._outline

    @property
    def session(self) -> int:
        return self.outline.sessions[-1].number

    def span(self, session: int | None) -> range:
        """Entries among which are all of the session's."""
        stretch = self.outline.stretch(session)
        late = (n + 1 for n in self.outline.forgotten if stretch.holds(self._rank_of(n)))
        return range(stretch.numbers.start, max([stretch.numbers.stop, *late]))

    def entries_of(self, session: int | None) -> Iterator[Entry]:
        """Those of one session, or all, as they were typed."""
        span = self.span(session)
        entries = takewhile(lambda entry: entry.number in span, self.entries(span.start))
        return (entry for entry in entries if session in (None, entry.session))

    def rank(self, entry: Entry) -> Rank:
        return self._rank_of(entry.number)

    def _rank_of(self, number: int) -> Rank:
        return self.outline.rank_in_record(number)

    def moves_state(self, entry: Entry) -> bool:
        """False for a line of a forgotten session: the books took it in when it was typed."""
        return entry.number not in self.outline.forgotten

    def walk(self, stretch: Stretch) -> Iterator[tuple[Entry | None, State]]:
        """Each entry with the state just *before* it, then `None` with the state at the end.

        The state is one object, which the walk goes on to change.
        """
        forgotten, numbers = self.outline.forgotten, stretch.numbers
        late = deque(
            sorted((rank, n) for n in forgotten if stretch.holds(rank := self._rank_of(n)))
        )
        state = self.state(numbers.start - 1)
        for entry in takewhile(lambda entry: entry.number in numbers, self.entries(numbers.start)):
            while late and late[0][0] < typed_rank(entry.number):
                yield self.entry(late.popleft()[1]), state
            if entry.number not in forgotten:
                yield entry, state
            state.fold(entry.events)
        yield from ((self.entry(number), state) for _, number in late)
        yield None, state

    def amended_by(self, entry: Entry) -> Sequence[int]:
        """In the story, the amendments that have made it what it is."""
        return ()

    def story_from(self, first: int) -> tuple[Story, "View"]:
        """The story, and this reader's view of what comes before, which can `retell` the rest."""
        story = Story(self._history, first, self._history)
        return story, View(self._history.up_to(story.first - 1))

    def retell(self, entry: Entry) -> Entry | None:
        """Takes in the story's next entry, and gives what the reader sees of it."""
        for change in entry.all(CardChange):
            self._known_cards().learn(entry.number, change)
        return entry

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

    def aliases_at(self, entry: Entry) -> dict[int, str]:
        """Of those who were still masked then, for a reader who did not know them."""
        return {}

    def names_of(self, key: int) -> set[str]:
        """Every name that this reader has known it by."""
        return self._known_cards().names(key)

    def _known_cards(self) -> Cards:
        if self._cards is None:
            position, cards = self._history.memory.shelved("cards") or (0, Cards())
            self._cards = cards.until(self.last)
            self._cards_read = min(position, self._history.tip.position)
        if self._cards_read < (position := self._history.tip.position):
            for entry, event, _ in self._history.events(CardChange, after=self._cards_read):
                self._cards.learn(entry, event)
            self._cards_read = position
        return self._cards

    def folds(self) -> Iterator[tuple[str, object]]:
        """What it has learnt, by the names under which it looks on the shelf."""
        self.outline.bounds()
        yield "cards", self._known_cards()

    def shelved_history(self) -> History | None:
        """For the index alone, which gives back nothing but entries' numbers."""
        return self._history if self._history.memory.shelf else None

    def subjects_named(self, fits: Callable[[str], bool]) -> set[int]:
        """Those who have had such a name."""
        return self._known_cards().named(fits)

    def retold_with(self, keys: Container[int], word: str) -> set[int]:
        """The entries that tell this reader of these subjects or this word, unlike their rows."""
        return set()

    def is_unrevealed(self, key: int) -> bool:
        return key in self.cards and self._history.is_unknown(key)

    def holds_secrets(self, session: int | None) -> bool:
        """A secret entry or roll, a secret remark on an entry, or an NPC's sheet and balances."""
        span, history = self.span(session), self._history
        cards = (pair for pair in self.cards.items() if pair[0] < span.stop)
        after = history.up_to(span.start - 1).tip.position
        # An entry's first row has its audience, so nothing needs decoding.
        openings = history.up_to(span.stop - 1).find([Entered], after=after)
        return (
            any(card.npc or self.is_unrevealed(key) for key, card in cards)
            or any(key < span.stop for key, _, _ in history.events(Masked))
            or any(n in span and event.roll.secret for n, event, _ in self.events(RollImported))
            or any(self.remarks.is_secret(row.entry, row.audience != "all") for row in openings)
            or any(
                remark.entry in span and history.is_secret(by) for by, remark in self.remarks.all
            )
        )

    def discrepancy(self, number: int) -> Discrepancy | None:
        """`None` if the entry follows from the rules."""
        history = self._history
        return second_decision(history, history.entry(number), history.up_to(number - 1).state())

    def archive(self, watch: Watch) -> Iterator[str]:
        return self._history.archive(watch)

    def is_secret(self, entry: Entry) -> bool:
        return self.remarks.is_secret(entry.number, entry.secret)

    def entries(self, first: int = 1) -> Iterator[Entry]:
        return self._read(self._history.entries(first))

    def entries_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        """`numbers` are in order, or in reverse."""
        known = (number for number in numbers if 0 < number <= self.last)
        return self._read(self._history.entries_among(known))

    def entries_with(self, *kinds: type[Event], where: Where | None = None) -> Iterator[Entry]:
        return self._read(self._history.entries_with(*kinds, where=where))

    def events(
        self, kind: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        """Quicker than whole entries, for events that show no character's balance or sheet."""
        return self._history.events(kind, where=where)

    def entry(self, number: int) -> Entry:
        for entry in self._read([self._history.entry(number)]):
            return entry
        raise Refused("secret.entry", entry=number)

    def find_entry(self, number: int) -> Entry | None:
        return next(self._read([self._history.entry(number)]), None)

    def as_amended(self, entry: Entry) -> Entry | None:
        """What an entry comes to today, if amendments have given it another line or result."""
        later = self.remarks.on.get(entry.number, ())
        inserted = entry.verb == "insert"
        if not inserted and not any(isinstance(remark, Affected | Replaced) for _, remark in later):
            return None
        if (draft := as_amended(self._history, entry.number)) is None:
            return None
        audiences = tuple(draft.audiences) if entry.secret else of_public_events(draft)
        events = tuple(draft.events)
        return next(self._read([entry._replace(events=events, audiences=audiences)]), None)

    def state(self, at: int | None = None) -> State:
        """Now, or just after entry `at`; 0 is before the first."""
        return self.known((self._history if at is None else self._history.up_to(at)).state(), at)

    def known(self, state: State, at: int | None = None) -> State:
        """What this reader knows of the true state, which it may change."""
        if state.subjects and self._today.remarks.amendments:
            outline = (
                self.outline if self._today is self._history else Outline(self._today, self._knows)
            )
            session = outline.session_at(typed_rank(at or self.last))
            state.own(TABLE).marks[SESSION.key] = session.number
        return state

    def scope(self, state: State) -> Scope:
        """What this reader's lines can name, given the state that they know."""
        return Scope(state, self._history)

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

    def placed(self, entry: Entry, rank: Rank) -> Entry:
        """With the session that the story gives it, which an amendment may have changed."""
        session = self.outline.session_at(rank)
        if self._history.remarks.slot_of(entry.number) == session.entry:
            renumbered = {"number": session.number}
            events = (
                e.model_copy(update=renumbered) if type(e) is SessionStarted else e
                for e in entry.events
            )
            entry = entry._replace(events=tuple(events))
        if entry.session == session.number:
            return entry
        return entry._replace(header=entry.header.model_copy(update={"session": session.number}))

    def _read(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        shown = self._shown(entries)
        if not self._history.remarks.amendments:
            return shown
        return (self.placed(entry, self.rank(entry)) for entry in shown)

    def _shown(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        return iter(entries)

    def _knows(self, number: int) -> bool:
        return True
