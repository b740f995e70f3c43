"""Tracks how far a campaign's hash chain has been verified, so that a process checks each record
once.
"""

from collections.abc import Callable, Sequence
from threading import Lock

from ledger.model.refusals import Damaged
from ledger.storage.chain import Tip
from ledger.storage.hashing import extended
from ledger.storage.seeking import tip_at
from ledger.storage.store import Rows, Stored, unless_damaged

STEP = 1000
"""The rows of one step, after which other threads and writers get their turn."""
SOON = 20_000
"""The number of rows that can be verified with no noticeable wait."""


def step(source: Rows, tip: Tip, until: int) -> tuple[Tip, Sequence[Stored]] | None:
    """Verify the hashes of the next batch of records, up to the position `until`. Return the
    position reached, and those records.

    Return `None` if one is damaged.
    """
    until = min(until, tip.position + STEP)
    with unless_damaged():
        rows = source.stored(tip.position, until)
        if (end := extended(source.campaign, tip, rows)) and end.position == until:
            return end, rows
    return None


class Soundness:
    """Remembers how far a campaign's hash chain has been verified.

    Threads share one, each with its own connection, and go on from each other's work.
    """

    def __init__(self) -> None:
        self.tip = Tip()
        self.damaged: int | None = None
        """The first damaged entry, once it has been met."""
        self._file: object = None
        self._lock = Lock()

    def is_near(self, end: Tip) -> bool:
        """Return whether so few records are left to verify before `end` that nobody would notice
        the wait.
        """
        return end.position - self.tip.position <= SOON

    def start_over(self, file: object) -> None:
        """Forget what was checked, because the campaign's file was replaced.

        It does so once for each `file`, however many threads notice it.
        """
        with self._lock:
            if file != self._file:
                self._file, self.tip, self.damaged = file, Tip(), None

    def require(
        self, source: Rows, end: Tip, blame: Callable[[], None], watch: Callable[[int], None]
    ) -> None:
        """Verify the hash chain up to `end`, going on from where the last check stopped. Raise
        `Damaged` if it is broken.

        `blame` is the slow check that finds the damaged entry.
        """
        file, mine = self._file, None
        while True:
            with self._lock:
                is_held = self.tip == mine or holds(source, self.tip)
                if self._file != file or (mine and not is_held):
                    break
                if not is_held:
                    self.tip, self.damaged = Tip(), None
                if self.tip.position >= end.position:
                    return
                self._advance(source, end, blame)
                mine = self.tip
            watch(mine.entry)
        # Another thread is reading another file, of which this one's rows say nothing.
        Soundness().require(source, end, blame, watch)

    def _advance(self, source: Rows, end: Tip, blame: Callable[[], None]) -> None:
        if stepped := step(source, self.tip, end.position):
            self.tip = stepped[0]
            if self.damaged and self.tip.entry > self.damaged:  # it was mended in place
                self.damaged = None
        elif self.damaged:
            raise Damaged(self.damaged)
        else:
            try:
                blame()
            except Damaged as damage:
                self.damaged = damage.entry
                raise
            self.tip = end  # a read failed once, and not twice


def holds(source: Rows, tip: Tip) -> bool:
    """Return whether a store has the record at `tip`, with the same position and hash."""
    return not tip.position or tip_at(source, tip.position) == tip
