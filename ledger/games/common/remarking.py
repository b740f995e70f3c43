"""The commands that refer to an earlier entry without changing it: `correct` and `dispute`."""

from typing import Annotated, Literal, Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.fields import Argument, Option, spellings
from ledger.engine.game import Game
from ledger.engine.past import Scope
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
    read_name,
)
from ledger.games.common.own_balances import pool_meant, settle
from ledger.games.common.own_pools import is_status_of
from ledger.games.common.pools import adjust
from ledger.model.events import Reconciled
from ledger.model.names import find
from ledger.model.refusals import BadUsage, Refused
from ledger.model.remarks import DISPUTED, Corrected, Covered, DisputeOpened, DisputeSettled
from ledger.model.state import Subject

# A complaint that is upheld overturns its entry.
VERDICT = choice(
    {
        "stands": "maintenu, maintenue, rejete, refuse, rejected, dismissed",
        "overturned": "infirmé, infirmee, accepte, accepted",
    }
)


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
