"""Redacts an entry for players, by removing the events that they may not see."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ledger.engine.entry import Entered, Entry
from ledger.model.clock import OrderSet
from ledger.model.events import (
    Adjusted,
    Confidential,
    Event,
    PoolMoved,
    Renamed,
    SheetChanged,
    StatusLifted,
)
from ledger.model.records import Audience
from ledger.model.remarks import Inserted, Remark
from projections.models.knowledge import Knowledge, Learnt

WITHHELD = "secret.withheld"
"""The rule of a PC's movement whose entry is secret."""
_FOR_ALL: tuple[Audience, ...] = ("all",)


class Redaction(NamedTuple):
    """A filter that removes secret events, and NPCs' sheets and balances, from entries.

    A PC's balance stays true, even when a secret entry changed it.
    """

    knowledge: Knowledge
    shows_remark: Callable[[int, Remark], bool]
    """Whether players may see a remark that this entry made."""

    def of(self, entry: Entry, secret: bool, disclosed: Sequence[Learnt]) -> Entry | None:
        """Return the players' redacted copy of an entry, or `None` if they see nothing of it.

        `disclosed` are changes that they learn of in this entry, although its events for them are
        secret.
        """
        shown = self._of_secret(entry, disclosed) if secret else self._of_public(entry, disclosed)
        events = tuple(shown)
        if secret and not events:
            return None
        header = _blank(entry.header) if secret else entry.header
        return Entry(entry.number, header, None, events, _FOR_ALL * len(events), secret)

    def shows_balances(self, key: int) -> bool:
        """Return whether players may see a character's pools and sheet: it is known, and no NPC."""
        card = self.knowledge.cards.latest.get(key)
        return card is not None and not card.npc

    def _of_public(self, entry: Entry, disclosed: Sequence[Learnt]) -> Iterator[Event]:
        knowledge, waiting = self.knowledge, list(disclosed)
        unranked = self._left_out_of_the_order(entry)
        for event, audience in zip(entry.events, entry.audiences, strict=True):
            if isinstance(event, OrderSet) and (unranked or audience == "gm"):
                if (known := event.among(lambda key: key not in unranked)).order:
                    yield known
                continue
            if knowledge.is_of_unknown_pool(event) or unranked.intersection(event.subjects()):
                shown = False
            elif isinstance(event, PoolMoved):
                shown = self._shows_move(event, audience, entry.number)
            elif audience == "gm":
                if shown := waiting[:1] == [event]:
                    del waiting[0]
            elif isinstance(event, Remark):
                shown = self.shows_remark(entry.number, event) or isinstance(event, Inserted)
            elif isinstance(event, Confidential):
                shown = self.shows_balances(event.subject)
            else:
                shown = not isinstance(event, Renamed) or event.subject in knowledge.cards.latest
            if shown:
                yield event
        for event in waiting:
            if not isinstance(event, SheetChanged) or self.shows_balances(event.subject):
                yield event

    def _left_out_of_the_order(self, entry: Entry) -> set[int]:
        """Return those whom an entry gives a place in the initiative, but players did not know."""
        ranked = (key for order in entry.all(OrderSet) for key in order.subjects())
        return {key for key in ranked if self.knowledge.was_off_stage(key, entry.number)}

    def _of_secret(self, entry: Entry, disclosed: Sequence[Learnt]) -> Iterator[Event]:
        """Yield where each PC's balance began and ended, and the end of statuses they had seen."""
        spans: dict[tuple[int, str], tuple[int, int]] = {}
        for move, audience in zip(entry.events, entry.audiences, strict=True):
            if isinstance(move, PoolMoved) and self._shows_move(move, audience, entry.number):
                before, _ = spans.get((move.subject, move.pool), (move.before, 0))
                spans[move.subject, move.pool] = before, move.after
        for (key, pool), (before, after) in spans.items():
            if before != after:
                yield Adjusted(subject=key, pool=pool, before=before, after=after, rule=WITHHELD)
        for change in disclosed:
            lifted = isinstance(change, StatusLifted)
            yield change.model_copy(update={"rule": WITHHELD}) if lifted else change

    def _shows_move(self, move: PoolMoved, audience: Audience, entry: int) -> bool:
        """Show a PC's movement, even one sealed while the PC or the pool was still unknown."""
        knowledge = self.knowledge
        if not knowledge.knows_pool(move.pool) or knowledge.was_off_stage(move.subject, entry):
            return False
        if audience != "gm":
            return self.shows_balances(move.subject)
        if entry < knowledge.cards.pools.get(move.pool, 0):  # a secret pool once had its name
            return False
        was = knowledge.true_cards.before(move.subject, entry + 1)
        return knowledge.is_pc(move.subject) and not (was and was.npc)


def _blank(header: Entered) -> Entered:
    return Entered(
        at=header.at, verb="secret", game="table", rules={}, session=header.session, size=0
    )
