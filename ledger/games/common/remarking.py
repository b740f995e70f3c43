"""The commands that refer to an earlier entry without changing it: `correct`, `dispute`, `reveal`
and `hide`.
"""

import re
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option, ValueType, spellings
from ledger.engine.game import Game
from ledger.engine.past import Past, Scope
from ledger.engine.registry import game_for
from ledger.engine.values import (
    CHARACTER,
    ENTRIES,
    ENTRY,
    NUMBER,
    POOL,
    STATUS,
    TEXT,
    choice,
    read_entry,
    read_name,
)
from ledger.games.common.own_pools import is_status_of, pool_meant, settle
from ledger.games.common.pools import adjust
from ledger.model import limits
from ledger.model.events import Introduced, PoolMoved, Reconciled, Renamed
from ledger.model.names import find
from ledger.model.refusals import BadUsage, Refused
from ledger.model.remarks import (
    DISPUTED,
    Corrected,
    Covered,
    DisputeOpened,
    DisputeSettled,
    Hidden,
    Revealed,
)
from ledger.model.state import Subject

# A complaint that is upheld overturns its entry.
VERDICT = choice(
    {
        "stands": "maintenu, maintenue, rejete, refuse, rejected, dismissed",
        "overturned": "infirmé, infirmee, accepte, accepted",
    }
)


def _entries_in(text: str, scope: Scope, secret: bool) -> list[int]:
    """Read entries such as `3 5,6 8..12`. Of a run, keep the secret or the public ones."""
    history, numbers = scope.history, list[int]()
    for word in re.split(r"[,\s]+", text.strip(", ")):
        first, dots, last = word.partition("..")
        low, high = sorted(history.require(read_entry(n)) for n in (first, last if dots else first))
        limits.require_within("entries", len(numbers) + high - low + 1, limits.ENTRIES)
        fitting = [n for n in range(low, high + 1) if n > 1 and history.is_secret(n) == secret]
        numbers += fitting or [low]  # which is then refused, with the reason
    return list(dict.fromkeys(numbers))


_SECRET_ENTRIES = ValueType("entry", partial(_entries_in, secret=True), spreads=True)
_PUBLIC_ENTRIES = ValueType("entry", partial(_entries_in, secret=False), spreads=True)


class Remarking(Command):
    """The base class of commands that say something about an earlier entry without changing it."""

    amendable = False
    entry: Annotated[int, Argument(ENTRY)]

    def about(self) -> tuple[int, ...]:
        return (self.entry,)


class Correct(Remarking):
    """The command that changes a balance or a status now, to make up for an earlier entry."""

    topic = "command.table.correct.v1"
    french = "corriger"
    who: Annotated[int, Argument(CHARACTER)]
    pool: Annotated[str, Argument(POOL)] = ""
    change: Annotated[int | None, Argument(NUMBER)] = None
    set: Annotated[tuple[str, ...], Option(STATUS, "poser", many=True)] = ()
    lift: Annotated[tuple[str, ...], Option(STATUS, "lever", many=True)] = ()

    def resolved(self, scope: Scope) -> Self:
        if bool(self.pool) != (self.change is not None) or not (self.pool or self.set or self.lift):
            raise BadUsage("usage.correction")
        if not self.why:
            raise BadUsage("usage.why")
        if by := scope.history.remarks.voided.get(self.entry):
            raise Refused("void.target", "voided", entry=self.entry, by=by)
        return self

    def goes_with(self) -> int:
        return self.entry

    def decide(self, draft: Draft) -> None:
        who = draft.holder(self.who)
        game = game_for(draft, who.card.system)
        draft.emit(Corrected(entry=self.entry))
        if self.change is not None:
            adjust(draft, who, pool_meant(draft, who, self.pool)[0], self.change, "pool.correct")
            settle(draft, who)
        for typed in self.lift:
            status = _status_named(game, who, typed)
            if status not in who.statuses:
                raise Refused("status.absent", name=who.name, status=status)
            draft.lift_status(who, status, "pool.correct")
        for typed in self.set:
            status = _status_named(game, who, typed)
            until = game.lasts.get("".join(status.partition(":")[:2]), "")
            draft.set_status(who, status, "pool.correct", until)


def _status_named(game: Game, who: Subject, typed: str) -> str:
    family, colon, name = typed.partition(":")
    known = [pair for pair in spellings(game.statuses) if pair[1].endswith(":") == bool(colon)]
    known += [(own, own) for own in who.statuses if not (colon or is_status_of(game, own))]
    status = find(family, known, "status") + (read_name(name) if colon else "")
    return who.status_as_held(status)


class OpenDispute(Remarking):
    """The command that records that an entry is contested."""

    topic = "command.table.dispute_open.v1"
    french = "litige ouvrir"
    text: Annotated[str, Argument(TEXT, joined=True)]

    def decide(self, draft: Draft) -> None:
        draft.emit(DisputeOpened(entry=self.entry, text=self.text))
        draft.mark(draft.table, DISPUTED.about(self.entry), True)


class SettleDispute(Remarking):
    """The command that records the GM's verdict on a contested entry."""

    topic = "command.table.dispute_settle.v1"
    french = "litige trancher"
    verdict: Annotated[Literal["stands", "overturned"], Argument(VERDICT)]
    covers: Annotated[tuple[int, ...], Option(ENTRIES, "couvre")] = ()

    def resolved(self, scope: Scope) -> Self:
        for number in self.covers:
            corrections = {by for by, _, _ in scope.history.events(Corrected, Reconciled)}
            if number not in scope.history.remarks.amendments | corrections:
                raise Refused("dispute.covers", entry=number)
        return self

    def decide(self, draft: Draft) -> None:
        if not draft.table.has(DISPUTED.about(self.entry)):
            raise Refused("dispute.none", entry=self.entry)
        draft.emit(DisputeSettled(entry=self.entry, verdict=self.verdict))
        for number in sorted(set(self.covers)):
            draft.emit(Covered(entry=number))
        draft.mark(draft.table, DISPUTED.about(self.entry), None)


class Reveal(Remarking):
    """The command that shows a secret entry to players."""

    topic = "command.table.reveal.v1"
    french = "reveler"
    entry: Annotated[int, Argument(_SECRET_ENTRIES, joined=True)]

    def about(self) -> tuple[int, ...]:
        return ()  # else it would be as secret as what it reveals

    def resolved(self, scope: Scope) -> Self:
        if not scope.history.is_secret(self.entry):
            raise Refused("secret.already", "shown", entry=self.entry)
        return self

    def decide(self, draft: Draft) -> None:
        draft.emit(Revealed(entry=self.entry))


class Hide(Remarking):
    """The command that makes a public entry secret, along with those that would give it away."""

    topic = "command.table.hide.v1"
    french = "cacher, masquer"
    entry: Annotated[int, Argument(_PUBLIC_ENTRIES, joined=True)]
    also: tuple[int, ...] = ()
    """The later entries that speak of it, and so would give it away."""

    def resolved(self, scope: Scope) -> Self:
        if self.entry == 1:
            raise Refused("secret.already", "opening")
        if scope.history.is_secret(self.entry):
            raise Refused("secret.already", entry=self.entry)
        return self.model_copy(update={"also": tuple(hidden_with([self.entry], scope.history)[1:])})

    def decide(self, draft: Draft) -> None:
        for entry in (self.entry, *self.also):
            draft.emit(Hidden(entry=entry))


def hidden_with(entries: Sequence[int], history: Past) -> list[int]:
    """Return the public entries to hide from players: the given ones, and all that would give them
    away.
    """
    found = (history.events(Renamed, Introduced, where=("subject", key)) for key in entries)
    cards = [(n, e) for events in found for n, e, _ in events]
    pools = {e.name for _, e in cards if isinstance(e, Introduced) and e.kind == "pool"}
    moved = {n for pool in pools for n, _, _ in history.events(PoolMoved, where=("pool", pool))}
    by_hand = (n for n in moved if "pool" in vars(history.entry(n).command))
    speaking = history.remarks.speaking_of([*entries, *(n for n, _ in cards), *by_hand])
    others = speaking.difference(entries)
    return [number for number in (*entries, *sorted(others)) if not history.is_secret(number)]
