"""What is remembered of a chain, in this process and on a shelf. The past never changes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from ledger.engine.past import Bookmark
from ledger.history.soundness import Soundness
from ledger.model.remarks import Remarks
from ledger.model.state import State, Subject
from ledger.storage.chain import Tip

Changed = dict[int, Subject | None]
"""Subjects as they have become; `None` for one that is gone."""


class Shelf(Protocol):
    """Stored read models, up to `tip`. Any answer may be missing, and is then worked out."""

    tip: Tip

    def fold(self, name: str) -> tuple[int, Any] | None:
        """The position that it has reached, and a copy of it."""

    def changes(self, after: int, until: int) -> tuple[Tip, Sequence[Changed]] | None:
        """What takes the state at position `after` to a tip no later than `until`."""


@dataclass
class Memory:
    """What the histories of one chain have worked out so far."""

    position: int = 0
    remarks: Remarks = field(default_factory=lambda: Remarks(()))
    """Those up to `position`."""
    entered_secret: dict[int, bool] = field(default_factory=dict)
    inside: dict[int, int] = field(default_factory=dict)
    """By entry, a position that is in it, which spares a search."""
    states: tuple[tuple[Tip, State], ...] = ()
    """A few recent ones, in order, from which an amendment can start."""
    rare: dict[str, tuple[int, list[Any]]] = field(default_factory=dict)
    """For each question to `rare_events`, the position reached and what was found."""
    bookmarks: dict[object, Bookmark] = field(default_factory=dict)
    """Each says which history it is of, so copies share them."""
    shelf: Shelf | None = None
    soundness: Soundness = field(default_factory=Soundness)

    def copy(self) -> "Memory":
        """For entries that may never be appended."""
        return replace(
            self, entered_secret=self.entered_secret.copy(), inside={}, rare=self.rare.copy()
        )

    def shelved(self, name: str) -> tuple[int, Any] | None:
        return self.shelf.fold(name) if self.shelf else None
