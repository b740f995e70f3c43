"""The interface through which every report reads a campaign.

A `View` holds no history. Its abstract methods are the only ways to the entries, and each reader's
view must implement them all. The other methods are built on those, so they cannot show more.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from ledger.engine.entry import Entry
from ledger.engine.past import E, Scope, Where
from ledger.history.audit import Discrepancy
from ledger.history.reader import History, Watch
from ledger.history.story import Story
from ledger.model.names import find
from ledger.model.records import Audience
from ledger.model.refusals import Refused
from ledger.model.remarks import Rank, Remarks, typed_rank
from ledger.model.state import Card, State
from ledger.storage.chain import Receipt
from projections.models.cast import Cards
from projections.models.outline import Outline, Stretch
from projections.runtime.runner import P


class View(ABC):
    """A campaign as one reader may see it."""

    players: bool
    """Whether the reader is not the GM. It picks a layout or a wording, and guards no secret."""

    # The entries

    @property
    @abstractmethod
    def last(self) -> int:
        """The number of the last entry, whether or not the reader may see it."""

    @abstractmethod
    def entries(self, first: int = 1) -> Iterator[Entry]:
        """Yield what the reader sees of the entries, from number `first` on."""

    @abstractmethod
    def entries_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        """Yield what the reader sees of these entries. A number past the end is left out."""

    @abstractmethod
    def find_entry(self, number: int) -> Entry | None:
        """Return what the reader sees of one entry, or `None` if that is nothing."""

    @abstractmethod
    def events(
        self, kind: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        """Yield the events of one kind, which must show no character's balance or sheet."""

    @abstractmethod
    def as_amended(self, entry: Entry) -> Entry | None:
        """Return an entry as it stands today, if amendments gave it another line or result."""

    @abstractmethod
    def walk(self, stretch: Stretch) -> Iterator[tuple[Entry | None, State]]:
        """Yield each entry with the state just before it, then `None` with the state at the end.

        The state is one object, which the walk goes on to change.
        """

    @abstractmethod
    def archive(self, watch: Watch) -> Iterator[str]:
        """Yield the lines of the archive, with a digest for each row that is withheld."""

    @abstractmethod
    def receipt(self, at: int | None = None) -> Receipt:
        """Return the receipt of the last entry, or of entry `at`."""

    @property
    @abstractmethod
    def record(self) -> "RecordView":
        """The same reader's view of the entries as they were typed, with their amendments."""

    # What follows from the entries

    @abstractmethod
    def projection(self, kind: type[P]) -> P:
        """Return a projection of the entries that the reader may see."""

    @abstractmethod
    def state(self, at: int | None = None) -> State:
        """Return the state that the reader knows, now or just after entry `at`."""

    @property
    @abstractmethod
    def remarks(self) -> Remarks:
        """The amendments, disputes and corrections that the reader may know of."""

    @property
    @abstractmethod
    def outline(self) -> Outline:
        """The sessions and scenes."""

    @property
    @abstractmethod
    def cast(self) -> Cards:
        """Each card that the reader has known each subject by."""

    @abstractmethod
    def aliases_at(self, entry: Entry) -> dict[int, str]:
        """Return the aliases by which the reader still knew masked characters at an entry."""

    @abstractmethod
    def discrepancy(self, number: int) -> Discrepancy | None:
        """Decide an entry again, and return `None` if it follows from the rules."""

    @abstractmethod
    def candidates(self, about: int | None = None, words: Iterable[str] = ()) -> set[int] | None:
        """Return entries among which are all that name a subject and quote these words.

        The words are the table's own, in their plain form. `None` means that any entry may fit.
        """

    @abstractmethod
    def scope(self, state: State) -> Scope:
        """Return what the reader's lines can name, given the state that they know."""

    # What is secret

    @abstractmethod
    def is_secret(self, entry: Entry) -> bool:
        """Return whether an entry that the reader was given is a secret one."""

    @abstractmethod
    def is_unrevealed(self, key: int) -> bool:
        """Return whether the reader knows of a subject whose arrival is secret."""

    @abstractmethod
    def shows_balances(self, key: int) -> bool:
        """Return whether the reader may see a subject's balances and sheet."""

    @abstractmethod
    def holds_secrets(self, session: int | None) -> bool:
        """Return whether this view of a session, or of them all, has anything that is secret."""

    # Built on the above

    @property
    def session(self) -> int:
        """The number of the latest session."""
        return self.outline.sessions[-1].number

    @property
    def cards(self) -> Mapping[int, Card]:
        """Each subject that the reader has ever known, as last known."""
        return self.cast.latest

    def card_before(self, key: int, entry: int) -> Card | None:
        """Return a subject's card as the reader knew it just before an entry."""
        return self.cast.before(key, entry)

    def names_of(self, key: int) -> set[str]:
        """Return every name that the reader has known a subject by."""
        return {card.name for _, card in self.cast.history_of(key)}

    def character(self, typed: str) -> int:
        """Find a character by name: one in play if the name fits one, else one that has left."""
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

    def entry(self, number: int) -> Entry:
        """Return what the reader sees of one entry, or refuse it as a secret."""
        if entry := self.find_entry(number):
            return entry
        raise Refused("secret.entry", entry=number)

    def span(self, session: int | None) -> range:
        """Return a range of entries that includes all those of a session, or of every session."""
        outline = self.outline
        stretch = outline.stretch(session)
        late = (n + 1 for n in outline.forgotten if stretch.holds(outline.rank_in_record(n)))
        return range(stretch.numbers.start, max([stretch.numbers.stop, *late]))

    def entries_of(self, session: int | None) -> Iterator[Entry]:
        """Yield the entries of one session, or of them all, as they were typed."""
        span = self.span(session)
        entries = takewhile(lambda entry: entry.number in span, self.entries(span.start))
        return (entry for entry in entries if session in (None, entry.session))

    def rank(self, entry: Entry) -> Rank:
        """Return the place at which a walk gives an entry."""
        return self.outline.rank_in_record(entry.number)

    def moves_state(self, entry: Entry) -> bool:
        """Return whether a walk folds an entry where it gives it.

        It does not for a line of a forgotten session, which was folded where it was typed.
        """
        return entry.number not in self.outline.forgotten

    def amended_by(self, entry: Entry) -> Sequence[int]:
        """Return the amendments that made an entry of the story what it is."""
        return ()


class RecordView(View):
    """A view of the entries as they were typed, which can follow a campaign as it grows."""

    @property
    def record(self) -> "RecordView":
        return self

    @abstractmethod
    def follow(self, history: History) -> None:
        """Move on to a later point of the same campaign, keeping what has been worked out."""

    @abstractmethod
    def known(self, state: State, at: int | None = None) -> State:
        """Return what the reader knows of the true state, which this may change."""

    @abstractmethod
    def story_from(self, first: int) -> tuple[Story, "RecordView"]:
        """Return the story from about an entry on, and a view of what comes before it."""

    @abstractmethod
    def retell(self, entry: Entry) -> Entry | None:
        """Take in the story's next entry, and return what the reader sees of it."""

    def walk(self, stretch: Stretch) -> Iterator[tuple[Entry | None, State]]:
        """Walk the entries in the order in which they were typed, but for forgotten sessions."""
        outline, numbers = self.outline, stretch.numbers
        ranks = sorted((outline.rank_in_record(number), number) for number in outline.forgotten)
        late = deque((rank, number) for rank, number in ranks if stretch.holds(rank))
        state = self.state(numbers.start - 1)
        for entry in takewhile(lambda entry: entry.number in numbers, self.entries(numbers.start)):
            while late and late[0][0] < typed_rank(entry.number):
                yield self.entry(late.popleft()[1]), state
            if entry.number not in outline.forgotten:
                yield entry, state
            state.fold(entry.events)
        yield from ((self.entry(number), state) for _, number in late)
        yield None, state
