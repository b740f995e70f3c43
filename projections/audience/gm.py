"""The GM's unfiltered view of a campaign, secrets included."""

from collections.abc import Callable, Iterable, Iterator

from ledger.engine.audience import of_played_events
from ledger.engine.entry import Entry
from ledger.engine.past import E, Scope, Where
from ledger.history.audit import Discrepancy, second_decision
from ledger.history.reader import History, Watch
from ledger.history.rerun import as_amended
from ledger.history.story import Story
from ledger.model.events import Masked
from ledger.model.names import plain
from ledger.model.records import Audience
from ledger.model.remark_index import Remarks, typed_rank
from ledger.model.remarks import Affected, DisputeSettled, Replaced
from ledger.model.rolls import RollImported
from ledger.model.state import SESSION, TABLE, State
from ledger.storage.chain import Receipt
from projections.audience.view import RecordView
from projections.models.bounds import Bounds
from projections.models.cast import Cards, Cast
from projections.models.outline import Outline, Sessions
from projections.models.search import Search
from projections.models.secrets import Secrets
from projections.runtime.cache import Cache
from projections.runtime.runner import Feed, P, Runner

_MOST_NAMES = 200
"""If more subjects than this have a word in their names, the index is of no help."""


class GmView(RecordView):
    """Read access to every entry of a campaign, secrets included.

    The players' view wraps one, and filters what it reads from it.
    """

    players = False

    def __init__(
        self, history: History, today: History | None = None, cache: Cache | None = None
    ) -> None:
        """`today` has the later entries too, if `history` stops early."""
        self.history, self.today = history, today or history
        is_early = history.tip != self.today.tip
        self.cache = cache._replace(is_read_only=True) if cache and is_early else cache
        feed = Feed("record", lambda topics, after: self.history.excerpts(topics, after))
        self._runner = Runner(feed, self.cache)
        self._outline: Outline | None = None

    def follow(self, history: History) -> None:
        if history.tip != self.history.tip:
            self.history = self.today = history
            self._outline = self._outline and self._outline.following(
                history, self.projection(Bounds)
            )

    @property
    def last(self) -> int:
        return self.history.last

    def entries(self, first: int = 1) -> Iterator[Entry]:
        return map(self.outline.placed, self.history.entries(first))

    def entries_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        recorded = (number for number in numbers if 0 < number <= self.last)
        return map(self.outline.placed, self.history.entries_among(recorded))

    def find_entry(self, number: int) -> Entry:
        return self.outline.placed(self.history.entry(number))

    def events(
        self, kind: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        return self.history.events(kind, where=where)

    def as_amended(self, entry: Entry) -> Entry | None:
        later = self.remarks.on.get(entry.number, ())
        is_changed = any(isinstance(remark, Affected | Replaced) for _, remark in later)
        if not (is_changed or entry.verb == "insert"):
            return None
        if (draft := as_amended(self.history, entry.number)) is None:
            return None
        number = entry.number
        was_ever_secret = self.history.entry(number).secret or self.is_secret_today(number)
        audiences = of_played_events(draft, was_ever_secret)
        return self.outline.placed(entry._replace(events=tuple(draft.events), audiences=audiences))

    def archive(self, watch: Watch) -> Iterator[str]:
        return self.history.archive(watch)

    def receipt(self, at: int | None = None) -> Receipt:
        return (self.history.until(at) if at else self.history).receipt()

    def projection(self, kind: type[P]) -> P:
        return self._runner.get(kind, self.history)

    def state(self, at: int | None = None) -> State:
        return self.known(self.true_state(at), at)

    def true_state(self, at: int | None) -> State:
        """Return the full game state, secrets included, now or just after entry `at`."""
        return (self.history if at is None else self.history.up_to(at)).state()

    def known(self, state: State, at: int | None = None) -> State:
        """Return `state` with its session number corrected, as an amendment may have changed it."""
        if state.subjects and self.today.remarks.amendments:
            whole = self if self.today is self.history else GmView(self.today, cache=self.cache)
            session = whole.outline.session_at(typed_rank(at or self.last))
            state.own(TABLE).marks[SESSION.key] = session.number
        return state

    def scope(self, state: State) -> Scope:
        return Scope(state, self.history)

    @property
    def remarks(self) -> Remarks:
        return self.history.remarks

    @property
    def outline(self) -> Outline:
        self._outline = self._outline or self.outline_for(lambda _: True)
        return self._outline

    def outline_for(self, knows: Callable[[int], bool]) -> Outline:
        """Return the sessions and scenes, for a reader who sees the entries `knows` accepts."""
        return Outline(self.history, self.projection(Bounds), knows)

    @property
    def cast(self) -> Cards:
        return self.projection(Cast).cards

    def aliases_at(self, entry: Entry) -> dict[int, str]:
        return {}

    def discrepancy(self, number: int) -> Discrepancy | None:
        entry = self.history.entry(number)
        return second_decision(self.history, entry, self.true_state(number - 1))

    def candidates(self, about: int | None = None, words: Iterable[str] = ()) -> set[int] | None:
        if not self.cache:  # a short campaign is read through sooner than it is indexed
            return None
        found = [self.naming(about) if about else None]
        found += [self.quoting(word, self.cast) for word in words]
        return common_to(found)

    def naming(self, key: int) -> set[int]:
        """Search the index for the entries about one character or other subject, by its id."""
        return self.projection(Search).about(key)

    def quoting(self, word: str, cast: Cards) -> set[int] | None:
        """Search the index for the entries whose displayed text may contain `word`.

        The word may be in the entry itself, in a character's name, or in a later entry that refers
        to it. `None` means that the index is of no help.
        """
        if len(named := cast.named(lambda name: word in plain(name))) > _MOST_NAMES:
            return None
        search = self.projection(Search)
        rows = search.containing(word)
        remarked = {remark.entry for by, remark in self.remarks.all if by in rows}
        # A verdict is told with words of the entry that it judges, and of those that it covers.
        verdicts = {by for by, remark in self.remarks.all if isinstance(remark, DisputeSettled)}
        return rows | remarked | verdicts | search.mentioning(named)

    def is_secret(self, entry: Entry) -> bool:
        return self.remarks.is_secret(entry.number, entry.secret)

    def is_secret_today(self, number: int) -> bool:
        """Return whether an entry is secret, even if it was hidden after this view stops."""
        if number > self.last:
            return self.today.is_secret(number)
        return self.today.remarks.is_secret(number, number in self.projection(Secrets).entries)

    def whispered_to(self, number: int) -> frozenset[int]:
        return self.history.whispered_to(number)

    def is_unrevealed(self, key: int) -> bool:
        return key in self.cards and self.history.is_unknown(key)

    def shows_balances(self, key: int) -> bool:
        return True

    def holds_secrets(self, session: Sessions) -> bool:
        span, remarks = self.span(session), self.remarks
        cards = (pair for pair in self.cards.items() if pair[0] < span.stop)
        return (
            any(card.npc or self.is_unrevealed(key) for key, card in cards)
            or any(key < span.stop for key, _, _ in self.events(Masked))
            or any(n in span and event.roll.secret for n, event, _ in self.events(RollImported))
            or any(map(self.is_secret_today, span))
            or any(remark.entry in span and self.is_secret_today(by) for by, remark in remarks.all)
        )

    def story_from(self, first: int) -> tuple[Story, "GmView"]:
        story = Story(self.history, first, self.history)
        return story, self.before(story.first)

    def before(self, number: int) -> "GmView":
        return GmView(self.history.up_to(number - 1), self.today, self.cache)

    def retell(self, entry: Entry) -> Entry:
        self.projection(Cast).process(entry.excerpt())
        return entry


def common_to(found: Iterable[set[int] | None]) -> set[int] | None:
    """Return the intersection of sets of entry numbers, in which `None` means "every entry"."""
    sets = [each for each in found if each is not None]
    return set.intersection(*sets) if sets else None
