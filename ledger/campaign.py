"""The `Campaign` class, which creates or opens a campaign and records commands in it.

Methods import what only they need, which spares every other command that time.
"""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from ledger.engine.entry import Entry
from ledger.engine.past import Scope
from ledger.history.checkpoints import Checkpoints
from ledger.history.decoding import changes_in
from ledger.history.opening import open_checked
from ledger.history.reader import History, Watch, unwatched
from ledger.history.remarks import RemarksFollower
from ledger.history.soundness import Soundness
from ledger.model.dice import Dice, Drawn, TypedOnly
from ledger.model.refusals import Refused
from ledger.model.state import State
from ledger.storage.chain import Tip
from ledger.storage.places import Place, create_store
from ledger.storage.store import Conflict, Store
from ledger.writing.batch import Batch
from ledger.writing.submission import Asked, Submission

if TYPE_CHECKING:
    from ledger.history.verification import Verification
    from ledger.salvage.salvaging import Outcome

T = TypeVar("T")

RETRY_SECONDS = 30
_LONGEST_PAUSE_SECONDS = 0.02


class Campaign:
    """One campaign, in a file or on a PostgreSQL server. Every failure is a `Refused`."""

    def __init__(self, store: Store) -> None:
        self.soundness = Soundness()
        self.take(store)

    def take(self, store: Store) -> None:
        """Switch to another store and drop all cached state, as when the file has been replaced."""
        self.store = store
        self.written = range(0)
        """The entries of the last write made through this object."""
        self._follower, self.checkpoints = RemarksFollower(), Checkpoints()
        self._state: State | None = None
        self._tip = Tip()
        self._snapshot_at = 0

    @classmethod
    def create(
        cls, place: Place, system: str, title: str = "", *, lines: Sequence[str] = ()
    ) -> Self:
        """Create a campaign and open it, never overwriting one.

        `system` is the name of a game, and `lines` are its first entries.
        """

        from ledger.games.common.house_rules import Init
        from ledger.writing.session_files import SessionFile

        opening = Init.of(system, title, place)
        with create_store(place, os.urandom(16).hex()) as store:
            batch = Batch(History(store, Tip()), State(), 0)
            batch.enter(opening, TypedOnly())
            SessionFile(lines).fill(batch)
            batch.append_to(store)
        return cls.open(place)

    @classmethod
    def open(cls, place: Place) -> Self:
        """Open the campaign in a file or at a PostgreSQL URL."""
        return cls(open_checked(place))

    @classmethod
    def restore(cls, archive: str | os.PathLike[str], place: Place) -> Self:
        """Create a new campaign from a `jsonl` export or a backup, with the same hashes."""
        from ledger.writing.copying import restore_file

        restore_file(Path(archive), place)
        return cls.open(place)

    @staticmethod
    def salvage(source: Place, place: Place, watch: Watch = unwatched) -> "Outcome":
        """Recover a damaged campaign into a new one. The source is only read."""
        from ledger.salvage.salvaging import salvage

        return salvage(source, place, watch)

    def sharing(self, soundness: Soundness) -> Self:
        """Share with other connections how far the hash chain is verified, and return this
        campaign.

        A process then checks each row only once.
        """
        self.soundness = soundness
        return self

    @property
    def reached(self) -> Tip:
        """The position and hash of the last record that this object has written or loaded."""
        return self._tip

    def close(self) -> None:
        """Close the campaign's file or connection."""
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Writing

    def execute(self, line: str | Sequence[str]) -> Entry | None:
        """Record one command, drawing any dice left out. Returns its last entry.

        `None` for `expect`, which only checks.
        """
        return self.submit(line)

    def record(self, lines: Iterable[str], *, draw: bool = False) -> range:
        """Record all the lines or none, and return the numbers of their entries."""

        from ledger.writing.session_files import SessionFile

        return self.write(SessionFile(list(lines), draw=draw).fill).entries

    def submit(
        self,
        asked: Asked,
        *,
        seen: int | None = None,
        key: str = "",
        dice: Dice | None = None,
        in_french: bool = False,
        exact: bool = False,
    ) -> Entry | None:
        """Record one line or command, as `execute` does, with options for forms and retries.

        However the command was built, it is checked as its line would be. `seen` is the last entry
        that its author saw: `undo` is refused if another has come since. A second submission with
        the same `key` writes nothing, and gets the first one's entry. An `exact` line comes from a
        form: it is read strictly, and `seen` holds for any amendment.
        """

        return self.write(Submission(asked, dice or Drawn(), seen, key, in_french, exact).fill)

    def write(self, fill: Callable[[Batch], T]) -> T:
        """Call `fill` to build a batch of new entries, append them atomically, and return its
        result.

        If another writer got there first, call `fill` again on the new state.
        """
        give_up_at = None
        while True:
            batch = self.begin()
            result = fill(batch)
            try:
                batch.append_to(self.store)
            except Conflict:
                if batch.history.follower.position:  # else each try would read them from the start
                    self.history().follow_remarks()
                give_up_at = give_up_at or time.monotonic() + RETRY_SECONDS
                if time.monotonic() > give_up_at:
                    raise Refused("file.busy", path=self.store.label) from None
                # At random, so that the losers of a race do not meet again.
                time.sleep(os.urandom(1)[0] / 255 * _LONGEST_PAUSE_SECONDS)
            else:
                self.written = range(self._tip.entry + 1, batch.history.last + 1)
                self._follower = batch.history.follower
                self._state, self._tip = batch.state, batch.history.tip
                self._snapshot_at = batch.snapshot_at
                self.store.keep(batch.snapshots)
                return result

    def begin(self) -> Batch:
        """Return an empty batch, in which new entries are collected before they are appended."""
        history = self.history()
        return Batch(history, self._state_of(history).copy(), self._snapshot_at)

    # Reading

    def entries(self) -> Iterator[Entry]:
        """Yield every entry, from the first."""
        return self.history().entries()

    def entry(self, number: int) -> Entry:
        """Return the entry with this number."""
        return self.history().entry(number)

    def receipt(self) -> str:
        """Verify the hash chain, and return a receipt: a text with its last hash, by which any
        later tampering can be detected.
        """
        return str(self.history().receipt())

    def verify(self, *receipts: str) -> "Verification":
        """Check the hash chain, the snapshots and any receipts (hashes noted earlier), and return
        what was found.
        """
        from ledger.history.verification import verify_store

        return verify_store(self.store, receipts)

    def backup(self, place: Place) -> None:
        """Write a checked copy of the campaign. It is safe to take while others write."""
        from ledger.writing.copying import copy_rows

        copy_rows(self.store.campaign, self.history().rows(), place)

    def history(self) -> History:
        """Return a reader of the entries written so far."""
        tip = self.store.tip()
        if tip.position < self._follower.position:  # an older copy has taken the file's place
            self._follower, self.checkpoints = RemarksFollower(), Checkpoints()
        return self._history_at(tip)

    def scope(self) -> Scope:
        """Return the current state and history, in which a typed command's names are looked up."""
        history = self.history()
        return Scope(self._state_of(history), history)

    def state_at(self, tip: Tip) -> State:
        """Return the campaign's state as it was at `tip`, a position in its log."""
        return self._state_of(self._history_at(tip))

    def _history_at(self, tip: Tip) -> History:
        return History(self.store, tip, self._follower, self.checkpoints, self.soundness)

    def _state_of(self, history: History) -> State:
        """Return the state at the end of a history, folding only what was appended since the last
        call.
        """
        if self._state is not None and history.tip.position > self._tip.position:
            self._state = self._state.copy().fold(changes_in(history.rows(self._tip)))
        elif self._state is None or history.tip != self._tip:
            self._state, self._snapshot_at = history.load()
        self._tip = history.tip
        self.checkpoints.keep(self._tip, self._state)
        return self._state
