"""The commands that Greffier itself records when it recovers a damaged campaign. No user types
them.
"""

from typing import Self, cast

from ledger.engine.command import Command
from ledger.engine.draft import Draft
from ledger.engine.registry import decoder
from ledger.model.clock import ORDER, keeping
from ledger.model.events import Event, Introduced, Marked, PoolMoved
from ledger.model.losses import EntryLost, HiddenInDoubt, Ranges, Salvaged, numbers_in
from ledger.model.records import Model
from ledger.model.remarks import Hidden
from ledger.model.state import NOBODY, Change


class Fact(Model):
    """A serialised event, carried inside the placeholder command (`StandIn`) for an entry lost to
    file damage.
    """

    topic: str
    data: str
    gm_only: bool = False

    @classmethod
    def of(cls, event: Event, gm_only: bool) -> Self:
        """Return the stored form of an event."""
        return cls(topic=event.topic, data=event.encode().decode(), gm_only=gm_only)


class StandIn(Command):
    """The placeholder command for an entry lost to file damage. It repeats what that entry is known
    to have done.

    `amend` can replace it with the true command.
    """

    topic = "command.table.lost.v1"
    french = "perdue"
    was: str = ""
    facts: tuple[Fact, ...] = ()

    def decide(self, draft: Draft) -> None:
        draft.emit(EntryLost(verb=self.was))
        for fact in self.facts:
            event = cast("Event", decoder(fact.topic)(fact.data.encode()))
            if fitting := _fitted(event, draft):
                draft.emit(fitting, from_secret=fact.gm_only)


def _fitted(event: Event, draft: Draft) -> Event | None:
    """Adapt an event to a state that an amendment may have changed.

    Return `None` if its subject is gone.
    """
    if not isinstance(event, Change) or isinstance(event, Introduced):
        return event
    if (who := draft.subject(event.subject)).card is NOBODY:
        return None
    if isinstance(event, PoolMoved):
        return event.starting_from(who.pool(event.pool), draft.floor(who, event.pool))
    if isinstance(event, Marked) and event.key == ORDER.key:
        ranks = ORDER.read(event.after) or []
        left = keeping(ranks, lambda key: draft.subject(key).card is not NOBODY)
        return event.model_copy(update={"after": ORDER.stored(left or None)})
    return event


class Salvage(Command):
    """The command that records which entries could not be recovered from a damaged file."""

    topic = "command.table.salvage.v1"
    french = "sauver"
    amendable = False
    lost: Ranges
    open_end: bool = False

    def decide(self, draft: Draft) -> None:
        draft.emit(Salvaged(lost=self.lost, open_end=self.open_end))


class HideInDoubt(Command):
    """The command that, after a damaged file is recovered, hides from players the entries that a
    lost entry may have made secret.

    It is an entry of its own, so that one `void` shows them all again.
    """

    topic = "command.table.hide_in_doubt.v1"
    french = "cacher-dans-le-doute"
    amendable = False
    entries: Ranges

    def decide(self, draft: Draft) -> None:
        numbers = list(numbers_in(self.entries))
        draft.emit(HiddenInDoubt(count=len(numbers)))
        for number in numbers:
            draft.emit(Hidden(entry=number))
