"""The commands that change who may read an earlier entry: `reveal` and `hide`."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Self

from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option, ValueType
from ledger.engine.past import Past, Scope
from ledger.engine.values import GROUP, read_entry
from ledger.games.common.remarking import Remarking
from ledger.model import limits
from ledger.model.events import Introduced, PoolMoved, Renamed
from ledger.model.readers import EVERYONE, GM_ALONE, Readers
from ledger.model.refusals import Refused
from ledger.model.remarks import Concealing, Hidden, Revealed, RevealedTo, WhisperWithdrawn


def _entries_in(text: str, scope: Scope, but: Readers) -> list[int]:
    """Read entries such as `3 5,6 8..12`. Of a run, leave out those whose readers are `but`."""
    history, numbers = scope.history, list[int]()
    for word in re.split(r"[,\s]+", text.strip(", ")):
        first, dots, last = word.partition("..")
        low, high = sorted(history.require(read_entry(n)) for n in (first, last if dots else first))
        limits.require_within("entries", len(numbers) + high - low + 1, limits.ENTRIES)
        fitting = [n for n in range(low, high + 1) if n > 1 and history.readers(n) != but]
        numbers += fitting or [low]  # which is then refused, with the reason
    return list(dict.fromkeys(numbers))


_SECRET_ENTRIES = ValueType("entry", partial(_entries_in, but=EVERYONE), spreads=True)
_READABLE_ENTRIES = ValueType("entry", partial(_entries_in, but=GM_ALONE), spreads=True)


class Reveal(Remarking):
    """The command that shows a secret entry to all the players, or to those of some PCs."""

    topic = "command.table.reveal.v1"
    french = "reveler"
    entry: Annotated[int, Argument(_SECRET_ENTRIES, joined=True)]
    whisper: Annotated[
        tuple[int, ...], Option(GROUP, "a, whisper, confier", many=True, name="to")
    ] = ()

    def about(self) -> tuple[int, ...]:
        return ()  # else it would be as secret as what it reveals

    def resolved(self, scope: Scope) -> Self:
        if not scope.history.is_secret(self.entry):
            raise Refused("secret.already", "shown", entry=self.entry)
        return self

    def decide(self, draft: Draft) -> None:
        for reader in self.whisper:
            draft.emit(RevealedTo(entry=self.entry, subject=reader))
        if not self.whisper:
            draft.emit(Revealed(entry=self.entry))


class Hide(Remarking):
    """The command that leaves an entry to the GM alone, with those that would give it away."""

    topic = "command.table.hide.v1"
    french = "cacher, masquer"
    entry: Annotated[int, Argument(_READABLE_ENTRIES, joined=True)]
    also: tuple[int, ...] = ()
    """The later entries that speak of it, and so would give it away."""
    whispers: tuple[int, ...] = ()
    """Those of them all that were whispered, and not public."""

    def resolved(self, scope: Scope) -> Self:
        if self.entry == 1:
            raise Refused("secret.already", "opening")
        if scope.history.readers(self.entry) == GM_ALONE:
            raise Refused("secret.already", entry=self.entry)
        remarks = concealing([self.entry], scope.history)
        also = tuple(remark.entry for remark in remarks[1:])
        whispers = tuple(each.entry for each in remarks if isinstance(each, WhisperWithdrawn))
        return self.model_copy(update={"also": also, "whispers": whispers})

    def decide(self, draft: Draft) -> None:
        for entry in (self.entry, *self.also):
            draft.emit((WhisperWithdrawn if entry in self.whispers else Hidden)(entry=entry))


def concealing(entries: Sequence[int], history: Past) -> list[Concealing]:
    """Return the events that take some entries from their readers, with all that would give them
    away.
    """
    found = (history.events(Renamed, Introduced, where=("subject", key)) for key in entries)
    cards = [(n, e) for events in found for n, e, _ in events]
    pools = {e.name for _, e in cards if isinstance(e, Introduced) and e.kind == "pool"}
    moved = {n for pool in pools for n, _, _ in history.events(PoolMoved, where=("pool", pool))}
    by_hand = (n for n in moved if "pool" in vars(history.entry(n).command))
    speaking = history.remarks.speaking_of([*entries, *(n for n, _ in cards), *by_hand])
    return [
        WhisperWithdrawn(entry=number) if readers else Hidden(entry=number)
        for number in (*entries, *sorted(speaking.difference(entries)))
        if (readers := history.readers(number)) != GM_ALONE
    ]
