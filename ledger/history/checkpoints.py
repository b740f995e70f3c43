"""An in-memory cache of states already computed, from which rerunning the history can resume.

Without them, each amendment of a long session file would start from a distant snapshot.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypeVar

from ledger.engine.entry import Entry
from ledger.engine.past import Past
from ledger.history.proposal import PausedWhatIf
from ledger.model.state import State
from ledger.storage.chain import Tip

T = TypeVar("T")
Shortcut = Callable[[State, int, int], int]
"""Brings a state from just after one entry towards a later one, and returns the entry reached."""

_STATES_KEPT, _ENTRIES_APART = 24, 16


class Checkpoint(NamedTuple, Generic[T]):
    """A cached result of rerunning the history up to just before entry `number`. `tip` is where the
    log ended at the time.
    """

    number: int
    tip: Tip
    kept: T

    def holds(self, history: "Rerunnable") -> bool:
        """Return whether the cached result is still valid: its entries are in `history`, and none
        has been amended since.
        """
        is_amended = history.remarks.disturb(self.number, self.tip.entry)
        return history.continues(self.tip) and not is_amended


@dataclass
class Checkpoints:
    """The cached states of one campaign. Each notes the hash at which it was taken, so a stale one
    is never used.
    """

    recorded: tuple[tuple[Tip, State], ...] = ()
    """The state at a few recent tips, in order."""
    amended: dict[int, Checkpoint[State]] = field(default_factory=dict)
    """The state as amended, before a few entries and any lines inserted there."""
    last_asked: Checkpoint[State] | None = None
    """The last answer of `state_before`."""
    paused: Checkpoint[PausedWhatIf] | None = None
    shortcut: Shortcut | None = None
    """A quicker way than the fold to bring a snapshot up to date, if the reading side has one."""

    def keep(self, tip: Tip, state: State) -> None:
        """Cache a copy of the state at the log position `tip`, unless one was cached a few entries
        earlier.
        """
        recorded = self.recorded
        if not recorded or not 0 <= tip.entry - recorded[-1][0].entry < _ENTRIES_APART:
            earlier = [each for each in recorded[-_STATES_KEPT:] if each[0].entry < tip.entry]
            self.recorded = *earlier, (tip, state.copy())


class Rerunnable(Past, Protocol):
    """The interface to a campaign's history that rerunning its commands needs.

    `History` documents each method.
    """

    tip: Tip
    checkpoints: Checkpoints

    def continues(self, tip: Tip) -> bool: ...
    def entry(self, number: int) -> Entry: ...
    def entries(self, first: int = 1) -> Iterator[Entry]: ...
    def until(self, number: int) -> "Rerunnable": ...
    def state(self) -> State: ...
