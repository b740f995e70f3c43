"""The public door: create or open a campaign, execute commands, read what happened.

Methods import what only they need, which spares every other command that time.
"""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from ledger.engine.command import Command
from ledger.engine.entry import Entry
from ledger.engine.fields import Scope
from ledger.history.reader import History, changes_in
from ledger.model.dice import Drawn, TypedOnly
from ledger.model.refusals import Refused
from ledger.model.state import State
from ledger.storage.chain import Tip
from ledger.storage.places import Place, create_store, open_store
from ledger.storage.store import Conflict, Store
from ledger.writing.batch import Batch

if TYPE_CHECKING:
    from ledger.history.verification import Verification

T = TypeVar("T")

RETRY_SECONDS = 30
_LONGEST_PAUSE_SECONDS = 0.02


class Campaign:
    """One campaign, in a file or on a PostgreSQL server. Every failure is a `Refused`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._state: State | None = None
        self._tip = Tip()
        self._snapshot_at = 0

    @classmethod
    def create(cls, place: Place, system: str, title: str = "") -> Self:
        """Never overwrites. `system` is `ardeur`, `drama` or `orpheus`."""
        from ledger.games.common.house_rules import Init

        opening = Init.of(system, title, place)
        with create_store(place, os.urandom(16).hex()) as store:
            batch = Batch(History(store, Tip()), State(), 0)
            batch.enter(opening, TypedOnly())
            store.append(batch.rows)
        return cls.open(place)

    @classmethod
    def open(cls, place: Place) -> Self:
        return cls(open_store(place))

    @classmethod
    def restore(cls, archive: str | os.PathLike[str], place: Place) -> Self:
        """A new campaign from a `jsonl` export, with the same hashes."""
        from ledger.storage.archive import read_archive
        from ledger.writing.copying import restore_archive

        restore_archive(read_archive(Path(archive)), place)
        return cls.open(place)

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Writing

    def execute(self, line: str | Sequence[str]) -> Entry | None:
        """Record one command, drawing any dice left out. `None` for `expect`, which only checks."""
        from ledger.notation.parser import parse

        return self.submit(lambda scope: parse(line, scope))

    def record(self, lines: Iterable[str], *, draw: bool = False) -> range:
        """Record all the lines or none, and return the numbers of their entries."""
        from ledger.writing.session_files import record  # which imports this module

        return record(self, list(lines), draw=draw).entries

    def submit(self, command_in: Callable[[Scope], Command]) -> Entry | None:
        """Record the command that `command_in` reads. A retry keeps the dice that were drawn."""
        dice = Drawn()
        command: Command | None = None

        def enter(batch: Batch) -> Entry | None:
            nonlocal command
            if command is None or not command.pinned:
                command = command_in(batch.scope)
            return batch.enter(command, dice)

        return self.write(enter)

    def write(self, fill: Callable[[Batch], T]) -> T:
        """Append what `fill` enters. If another writer got there first, fill again on its state."""
        give_up_at = None
        while True:
            batch = self.begin()
            result = fill(batch)
            try:
                if batch.rows:
                    self.store.append(batch.rows)
            except Conflict:
                give_up_at = give_up_at or time.monotonic() + RETRY_SECONDS
                if time.monotonic() > give_up_at:
                    raise Refused("file.busy", path=self.store.label) from None
                # At random, so that the losers of a race do not meet again.
                time.sleep(os.urandom(1)[0] / 255 * _LONGEST_PAUSE_SECONDS)
            else:
                self._state, self._tip = batch.state, batch.history.tip
                self._snapshot_at = batch.snapshot_at
                self.store.keep(batch.snapshots)
                return result

    def begin(self) -> Batch:
        state, history = self.scope()
        return Batch(history, state.copy(), self._snapshot_at)

    # Reading

    def entries(self) -> Iterator[Entry]:
        return self.history().entries()

    def entry(self, number: int) -> Entry:
        return self.history().entry(number)

    def receipt(self) -> str:
        return str(self.history().receipt())

    def verify(self, *receipts: str) -> "Verification":
        from ledger.history.verification import verify_store

        return verify_store(self.store, receipts)

    def backup(self, place: Place) -> None:
        """A checked copy, safe to take while others write."""
        from ledger.writing.copying import copy_rows

        copy_rows(self.store.campaign, self.history().rows(), place)

    def history(self) -> History:
        return History(self.store, self.store.tip())

    def scope(self) -> Scope:
        """The state now, folding only what was appended since the last call."""
        history = self.history()
        if self._state is not None and history.tip.position > self._tip.position:
            self._state = self._state.copy().fold(changes_in(history.rows(self._tip)))
        elif self._state is None or history.tip != self._tip:
            self._state, self._snapshot_at = history.load()
        self._tip = history.tip
        return Scope(self._state, history)
