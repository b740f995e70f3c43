"""A view of the campaign with its corrections applied, as if play had been recorded rightly.

This is called the story. The entries as they were typed are called the record.
"""

from collections.abc import Iterable, Iterator, Sequence

from ledger.engine.entry import Entry
from ledger.engine.past import E, Scope, Where
from ledger.history.audit import Discrepancy
from ledger.history.reader import Watch
from ledger.history.story import UNTOLD
from ledger.model.records import Audience
from ledger.model.remark_index import Rank, Remarks
from ledger.model.remarks import Affected, Corrected, DisputeOpened, DisputeSettled, Replaced
from ledger.model.state import Card, State
from ledger.storage.chain import Receipt
from projections.audience.view import RecordView, View
from projections.models.cast import Cards
from projections.models.outline import Outline, Sessions, Stretch
from projections.runtime.runner import P

_STEPS_KEPT = 500
"""An explanation cites the earlier steps of its entry, which are never far back."""


class StoryView(View):
    """Wraps the GM's or the players' view, to give the entries with all amendments applied.

    While `walk` iterates, the other methods answer as of the entry that it has reached.
    """

    def __init__(self, record: RecordView) -> None:
        self.players = record.players
        self._record = self._so_far = record
        self._state = State()
        self._rank: Rank = ()
        self._recent: dict[int, Entry] = {}
        # Disputes and corrections are part of the story. Amendments and secrecy are not told.
        told = DisputeOpened, DisputeSettled, Corrected
        standing = (pair for pairs in record.remarks.on.values() for pair in pairs)
        self._remarks = Remarks(
            sorted((p for p in standing if isinstance(p[1], told)), key=lambda p: p[0])
        )

    def walk(self, stretch: Stretch) -> Iterator[tuple[Entry | None, State]]:
        story, self._so_far = self._record.story_from(stretch.start[0])
        state = self._state = self._so_far.state()
        rank: Rank = ()
        for entry in story.entries():
            if entry.command:  # else it only closes a gap, wherever the story has come to
                rank = story.remarks.rank(entry.number)
            if rank >= stretch.stop:
                break
            if seen := self._so_far.retell(entry):
                is_told = entry.number != UNTOLD and entry.verb not in ("hide", "reveal")
                if is_told and rank >= stretch.start:
                    self._rank = rank
                    self._recent[seen.number] = placed = self.outline.placed(seen, rank)
                    yield placed, state
                    if len(self._recent) > _STEPS_KEPT:
                        del self._recent[next(iter(self._recent))]
                state.fold(seen.events)
        yield None, state

    def rank(self, entry: Entry) -> Rank:
        return self._rank

    def moves_state(self, entry: Entry) -> bool:
        return True

    def amended_by(self, entry: Entry) -> Sequence[int]:
        number, remarks = entry.number, self._record.remarks
        later = remarks.on.get(number, ())
        changed = {by for by, remark in later if isinstance(remark, Replaced | Affected)}
        if number in remarks.targets and number not in self.outline.forgotten:
            changed.add(number)  # a missed line has the number of its amendment
        return sorted(changed)

    def as_amended(self, entry: Entry) -> Entry | None:
        return self._record.as_amended(entry) if entry.verb == "insert" else None

    @property
    def remarks(self) -> Remarks:
        return self._remarks

    def card_before(self, key: int, entry: int) -> Card | None:
        """Return a subject's name and kind as they were before the entry that `walk` is at."""
        cards = self._so_far.cast.history_of(key)
        return next((card for number, card in cards if number != entry), None)

    def names_of(self, key: int) -> set[str]:
        return self._so_far.names_of(key)

    def state(self, at: int | None = None) -> State:
        """Return today's game state or, if `at` is given, the state that `walk` has reached."""
        return self._record.state() if at is None else self._state

    def find_entry(self, number: int) -> Entry | None:
        return self._recent.get(number) or self._record.find_entry(number)

    def entry(self, number: int) -> Entry:
        return self._record.entry(number)

    def is_secret(self, entry: Entry) -> bool:
        return entry.secret

    def whispered_to(self, number: int) -> frozenset[int]:
        return self._record.whispered_to(self._record.remarks.versions(number)[-1])

    def candidates(self, about: int | None = None, words: Iterable[str] = ()) -> None:
        """Return `None`, so that every entry is searched: the index ignores amendments."""

    # The rest is as in the record.

    @property
    def record(self) -> RecordView:
        return self._record

    @property
    def last(self) -> int:
        return self._record.last

    @property
    def outline(self) -> Outline:
        return self._record.outline

    @property
    def cast(self) -> Cards:
        return self._record.cast

    def entries(self, first: int = 1) -> Iterator[Entry]:
        return self._record.entries(first)

    def entries_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        return self._record.entries_among(numbers)

    def events(
        self, kind: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        return self._record.events(kind, where)

    def archive(self, watch: Watch) -> Iterator[str]:
        return self._record.archive(watch)

    def receipt(self, at: int | None = None) -> Receipt:
        return self._record.receipt(at)

    def projection(self, kind: type[P]) -> P:
        return self._record.projection(kind)

    def scope(self, state: State) -> Scope:
        return self._record.scope(state)

    def aliases_at(self, entry: Entry) -> dict[int, str]:
        return self._record.aliases_at(entry)

    def discrepancy(self, number: int) -> Discrepancy | None:
        return self._record.discrepancy(number)

    def is_unrevealed(self, key: int) -> bool:
        return self._record.is_unrevealed(key)

    def shows_balances(self, key: int) -> bool:
        return self._record.shows_balances(key)

    def holds_secrets(self, session: Sessions) -> bool:
        return self._record.holds_secrets(session)
