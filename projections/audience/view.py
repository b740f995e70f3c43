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
from ledger.model.remark_index import Rank, Remarks, typed_rank
from ledger.model.state import Card, State
from ledger.storage.chain import Receipt
from projections.models.cast import Cards
from projections.models.outline import Outline, Sessions, Stretch
from projections.runtime.runner import P


class View(ABC):
    """The abstract read interface to a campaign, filtered for one reader."""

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
        """Yield the visible events of one class, each with its entry's number and its audience.

        Use it only for events that reveal no character's balance or sheet.
        """

    @abstractmethod
    def as_amended(self, entry: Entry) -> Entry | None:
        """Return an entry with later corrections applied, or `None` if none has changed it."""

    @abstractmethod
    def walk(self, stretch: Stretch) -> Iterator[tuple[Entry | None, State]]:
        """Yield each entry of part of the campaign, with the game state just before it.

        The last item is `None`, with the final state. The state is one object, changed in place.
        """

    @abstractmethod
    def archive(self, watch: Watch) -> Iterator[str]:
        """Yield the lines of the JSON Lines export. A record that is hidden appears as its hash."""

    @abstractmethod
    def receipt(self, at: int | None = None) -> Receipt:
        """Return the hash chain's receipt at the last entry, or at entry `at`.

        A player keeps it to detect any later change to the past.
        """

    @property
    @abstractmethod
    def record(self) -> "RecordView":
        """The same reader's view of the entries as they were typed, with their amendments."""

    # What follows from the entries

    @abstractmethod
    def projection(self, kind: type[P]) -> P:
        """Return the read model of class `kind`, built from the entries that the reader may see."""

    @abstractmethod
    def state(self, at: int | None = None) -> State:
        """Return the state that the reader knows, now or just after entry `at`."""

    @property
    @abstractmethod
    def remarks(self) -> Remarks:
        """The index of the corrections and disputes of entries that the reader may know of."""

    @property
    @abstractmethod
    def outline(self) -> Outline:
        """The campaign's table of contents: its sessions and scenes, and where each starts."""

    @property
    @abstractmethod
    def cast(self) -> Cards:
        """The history of each character's or other subject's name, as the reader knows it."""

    @abstractmethod
    def aliases_at(self, entry: Entry) -> dict[int, str]:
        """Return, by id, the false names under which the reader knew characters at an entry."""

    @abstractmethod
    def discrepancy(self, number: int) -> Discrepancy | None:
        """Run an entry's command through the rules again, and return how the result differs.

        Return `None` if it matches what was recorded.
        """

    @abstractmethod
    def candidates(self, about: int | None = None, words: Iterable[str] = ()) -> set[int] | None:
        """Use the search index to shortlist the entries about a subject that have `words`.

        The result holds every match, and maybe more. `None` means that any entry may match. The
        words must be users' own text, without case or accents.
        """

    @abstractmethod
    def scope(self, state: State) -> Scope:
        """Return the context in which names in this reader's commands are looked up."""

    # What is secret

    @abstractmethod
    def is_secret(self, entry: Entry) -> bool:
        """Return whether an entry that the reader was given is a secret one."""

    @abstractmethod
    def whispered_to(self, number: int) -> frozenset[int]:
        """Return the PCs to whom an entry is whispered. A player is told of no PC but their own."""

    @abstractmethod
    def is_unrevealed(self, key: int) -> bool:
        """Return whether a character or other subject was added in secret, and is still hidden."""

    @abstractmethod
    def shows_balances(self, key: int) -> bool:
        """Return whether the reader may see a subject's balances and sheet."""

    @abstractmethod
    def holds_secrets(self, session: Sessions) -> bool:
        """Return whether this view has anything hidden from players, in `session` or any."""

    # Built on the above

    @property
    def session(self) -> int:
        """The number of the latest session."""
        return self.outline.sessions[-1].number

    @property
    def cards(self) -> Mapping[int, Card]:
        """The latest name, kind and game of every subject that the reader has known, by id."""
        return self.cast.latest

    def card_before(self, key: int, entry: int) -> Card | None:
        """Return a subject's name, kind and game as the reader knew them just before an entry."""
        return self.cast.before(key, entry)

    def names_of(self, key: int) -> set[str]:
        """Return every name that the reader has known a subject by."""
        return {card.name for _, card in self.cast.history_of(key)}

    def character(self, typed: str) -> int:
        """Return the id of the character with this name, preferring one who is still in play."""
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
        """Return an entry as the reader sees it. Raise `Refused` if it is hidden from them."""
        if entry := self.find_entry(number):
            return entry
        raise Refused("secret.entry", entry=number)

    def span(self, session: Sessions) -> range:
        """Return a range of entries that includes all those of a session, or of every session."""
        outline = self.outline
        stretch = outline.stretch(session)
        late = (n + 1 for n in outline.forgotten if stretch.holds(outline.rank_in_record(n)))
        return range(stretch.numbers.start, max([stretch.numbers.stop, *late]))

    def entries_of(self, session: Sessions) -> Iterator[Entry]:
        """Yield the entries of one session, or of them all, as they were typed."""
        span = self.span(session)
        entries = takewhile(lambda entry: entry.number in span, self.entries(span.start))
        wanted = [session] if isinstance(session, int) else session
        return (entry for entry in entries if wanted is None or entry.session in wanted)

    def rank(self, entry: Entry) -> Rank:
        """Return the sort key that gives an entry's position in the order of `walk`."""
        return self.outline.rank_in_record(entry.number)

    def moves_state(self, entry: Entry) -> bool:
        """Return whether `walk` applies this entry's events to the state when it yields the entry.

        It does not for an entry of a session that was inserted afterwards: those events are applied
        at the point where they were typed.
        """
        return entry.number not in self.outline.forgotten

    def amended_by(self, entry: Entry) -> Sequence[int]:
        """Return the later entries whose corrections this view has applied to an entry."""
        return ()


class RecordView(View):
    """A view of the entries as they were typed, uncorrected, which can catch up with new ones."""

    @property
    def record(self) -> "RecordView":
        return self

    @abstractmethod
    def follow(self, history: History) -> None:
        """Advance the view to a newer `history` of the same campaign, keeping its caches."""

    @abstractmethod
    def known(self, state: State, at: int | None = None) -> State:
        """Return the part of the full game state that the reader knows. May modify `state`."""

    @abstractmethod
    def before(self, number: int) -> "RecordView":
        """Return the same reader's separate view, which stops just before entry `number`."""

    @abstractmethod
    def story_from(self, first: int) -> tuple[Story, "RecordView"]:
        """Return the corrected history from about entry `first`, and a view of what precedes."""

    @abstractmethod
    def retell(self, entry: Entry) -> Entry | None:
        """Feed the view the corrected history's next entry, and return its visible part."""

    def walk(self, stretch: Stretch) -> Iterator[tuple[Entry | None, State]]:
        """Yield the entries in the order typed, each with the game state just before it.

        A session that was inserted afterwards is yielded where it belongs in time.
        """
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
