"""The commands that only a salvage writes. Each is decided from its own fields, like any other."""

from typing import Self

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.registry import decoder
from ledger.model.events import Event, Introduced, PoolMoved
from ledger.model.losses import EntryLost, HiddenInDoubt, Ranges, Salvaged, numbers_in
from ledger.model.records import Model
from ledger.model.remarks import Hidden
from ledger.model.state import NOBODY, Change


class Fact(Model):
    """An event, as it is stored."""

    topic: str
    data: str
    gm_only: bool = False

    @classmethod
    def of(cls, event: Event, gm_only: bool) -> Self:
        return cls(topic=event.topic, data=event.encode().decode(), gm_only=gm_only)


class StandIn(Command):
    """Does what a lost entry is known to have done. `amend` can give it its true line."""

    topic = "command.table.lost.v1"
    french = "perdue"
    was: str = ""
    facts: tuple[Fact, ...] = ()

    def decide(self, draft: Draft) -> None:
        draft.emit(EntryLost(verb=self.was))
        for fact in self.facts:
            event = decoder(fact.topic)(fact.data.encode())
            if isinstance(event, Change) and not isinstance(event, Introduced):
                who = draft.subject(event.subject)
                if who.card is NOBODY:  # an amendment has unmade it
                    continue
                if isinstance(event, PoolMoved):
                    before = who.pool(event.pool)
                    moved = {"before": before, "after": max(0, before + event.change)}
                    event = event.model_copy(update=moved)
            if isinstance(event, Event):
                draft.emit(event, from_secret=fact.gm_only)


class Salvage(Command):
    topic = "command.table.salvage.v1"
    french = "sauver"
    amendable = False
    lost: Ranges
    open_end: bool = False

    def decide(self, draft: Draft) -> None:
        draft.emit(Salvaged(lost=self.lost, open_end=self.open_end))


class HideInDoubt(Command):
    """An entry of its own, so that one `void` shows them all again."""

    topic = "command.table.hide_in_doubt.v1"
    french = "cacher-dans-le-doute"
    amendable = False
    entries: Ranges

    def decide(self, draft: Draft) -> None:
        numbers = list(numbers_in(self.entries))
        draft.emit(HiddenInDoubt(count=len(numbers)))
        for number in numbers:
            draft.emit(Hidden(entry=number))
