"""The story as one reader sees it: their view of the record, over the entries as they now stand."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ledger.engine.entry import Entry
from ledger.engine.past import E, Where
from ledger.history.outline import Outline, Stretch
from ledger.history.story import UNTOLD
from ledger.model.records import Audience
from ledger.model.remarks import (
    Affected,
    Corrected,
    DisputeOpened,
    DisputeSettled,
    Rank,
    Remarks,
    Replaced,
)
from ledger.model.state import Card, State
from projections.audience.view import View

_STEPS_KEPT = 500
"""An explanation cites the earlier steps of its entry, which are never far back."""


class StoryView(View):
    """It is walked, and answers as of the entry that the walk has reached."""

    def __init__(self, record: View) -> None:
        super().__init__(record._history)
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
                rank = self._history.remarks.rank(entry.number)
            if rank >= stretch.stop:
                break
            if seen := self._so_far.retell(entry):
                if (
                    rank >= stretch.start
                    and entry.number != UNTOLD
                    and entry.verb not in ("hide", "reveal")
                ):
                    self._rank = rank
                    self._recent[seen.number] = placed = self._record.placed(seen, rank)
                    yield placed, state
                    if len(self._recent) > _STEPS_KEPT:
                        del self._recent[next(iter(self._recent))]
                state.fold(seen.events)
        yield None, state

    def rank(self, entry: Entry) -> Rank:
        return self._rank

    def shelved_history(self) -> None:
        """The index is of the record."""

    def moves_state(self, entry: Entry) -> bool:
        return True

    def amended_by(self, entry: Entry) -> Sequence[int]:
        remarks = self._record.remarks
        later = remarks.on.get(entry.number, ())
        changed = [by for by, remark in later if isinstance(remark, Replaced | Affected)]
        is_missed_line = (
            entry.number in remarks.targets and entry.number not in self.outline.forgotten
        )
        return sorted({*changed, *[entry.number] * is_missed_line})

    @property
    def remarks(self) -> Remarks:
        return self._remarks

    @property
    def outline(self) -> Outline:
        return self._record.outline

    @property
    def cards(self) -> Mapping[int, Card]:
        return self._record.cards

    def card_before(self, key: int, entry: int) -> Card | None:
        return self._so_far._known_cards().before(key, entry, ordered=False)

    def aliases_at(self, entry: Entry) -> dict[int, str]:
        return self._record.aliases_at(entry)

    def names_of(self, key: int) -> set[str]:
        return self._so_far.names_of(key)

    def state(self, at: int | None = None) -> State:
        """Today's; or, asked for an earlier one, that in which the walk stands."""
        return self._record.state() if at is None else self._state

    def find_entry(self, number: int) -> Entry | None:
        return self._recent.get(number) or self._record.find_entry(number)

    def entry(self, number: int) -> Entry:
        return self._record.entry(number)

    def events(
        self, kind: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        return self._record.events(kind, where)

    def is_secret(self, entry: Entry) -> bool:
        return entry.secret

    def shows_balances(self, key: int) -> bool:
        return self._record.shows_balances(key)

    def holds_secrets(self, session: int | None) -> bool:
        return self._record.holds_secrets(session)

    def _shown(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        return self._record._shown(entries)
