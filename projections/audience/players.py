"""The record as the players read it."""

from collections.abc import Iterable, Iterator
from typing import Any

from ledger.engine.entry import Entered, Entry
from ledger.engine.past import Where
from ledger.history.audit import Discrepancy
from ledger.history.reader import E, History, Watch
from ledger.model.clock import ORDER, ROUND, OrderSet
from ledger.model.events import Adjusted, Event, PoolMoved, SheetChanged, StatusLifted
from ledger.model.records import Audience
from ledger.model.refusals import Refused
from ledger.model.remarks import Affected, Hidden, Remarks, Replaced
from ledger.model.state import SESSION, TABLE, State, Subject
from ledger.storage.chain import Row
from projections.audience.cards import Cards
from projections.audience.knowledge import Knowledge
from projections.audience.view import View

WITHHELD = "secret.withheld"
"""The rule of a PC's movement whose entry is secret."""
_FOR_ALL: tuple[Audience, ...] = ("all",)


class PlayersView(View):
    """Leaves out secret entries, and NPCs' sheets and balances. A PC's balance stays true."""

    players = True

    def __init__(self, history: History, secrecy: Remarks) -> None:
        super().__init__(history)
        self._secrecy = secrecy
        self._known = Knowledge(self._shows, self._entered_secret)
        self._known.follow(history)
        self._remarks: Remarks | None = None

    def follow(self, history: History) -> None:
        if history.remarks.secrecy != self._secrecy.secrecy:  # they learn the past afresh
            self._known = Knowledge(self._shows, self._entered_secret)
        if history.remarks is not self._secrecy:
            self._secrecy, self._remarks = history.remarks, None
        super().follow(history)
        self._known.follow(history)

    @property
    def remarks(self) -> Remarks:
        if self._remarks is None:
            true = self._history.remarks
            secret = {by: self._entered_secret(by) for by, _ in true.all}
            self._remarks = Remarks(
                (by, r) for by, r in true.all if not secret[by] and not isinstance(r, Hidden)
            )
            # Whatever was voided in secret stays void, though nobody is told by whom or why.
            self._remarks.voided = true.voided
        return self._remarks

    def holds_secrets(self, session: int | None) -> bool:
        return False

    def discrepancy(self, number: int) -> Discrepancy | None:
        found = super().discrepancy(number)
        return found and Discrepancy(
            older_rules=False, refusal=None
        )  # it may quote an NPC's balance

    def is_secret(self, entry: Entry) -> bool:
        return entry.secret

    def shows_balances(self, key: int) -> bool:
        return key in self.cards and not self.cards[key].npc

    def as_amended(self, entry: Entry) -> Entry | None:
        later = self._secrecy.on.get(entry.number, ())
        amended_by = (by for by, remark in later if isinstance(remark, Affected | Replaced))
        if entry.secret or any(map(self._entered_secret, amended_by)):
            return None
        return super().as_amended(entry)

    def events(
        self, kind: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        return (found for found in super().events(kind, where) if self._shows(found[0], found[2]))

    def archive(self, watch: Watch) -> Iterator[str]:
        history = self._history
        # A public row is withheld only on the word of a `hide`, which a verifier must find.
        hidden = {hide.entry for _, hide, _ in history.events(Hidden)}

        def shows(row: Row) -> bool:
            shown = self._shows(row.entry, row.audience) or row.topic == Hidden.topic
            if not shown and row.audience == "all" and row.entry not in hidden:
                raise Refused("export.hidden", entry=row.entry, last=self.last)
            return shown

        return history.archive(watch, shows)

    def _known_cards(self) -> Cards:
        return self._known.cards

    def state(self, at: int | None = None) -> State:
        true = super().state(at)
        last = self._history.last if at is None else at
        known = State().fold(event for entry, event in self._known.changes if entry <= last)
        for key, subject in known.subjects.items():
            real = true.subjects.get(key) or Subject(key)  # one removed in secret is still seen
            subject.statuses = {
                s: until for s, until in subject.statuses.items() if s in real.statuses
            }
            if self.shows_balances(key):
                subject.pools = real.pools
                subject.sheet = self._known.sheet(real, last)
        if TABLE in known.subjects:
            known.table.marks = self._clock(true.table.marks, known, last)
        return known

    def _clock(self, marks: dict[str, Any], known: State, last: int) -> dict[str, Any]:
        """The session, the round, and the initiative order if it was set in public."""
        shown = {key: marks[key] for key in (SESSION.key, ROUND.key) if key in marks}
        if ORDER.key in marks:
            settings = [
                (n, audience) for n, _, audience in self._history.events(OrderSet) if n <= last
            ]
            if settings and self._shows(*settings[-1]):
                ranks = (
                    [key for key in rank if key in known.subjects] for rank in marks[ORDER.key]
                )
                shown[ORDER.key] = [rank for rank in ranks if rank]
        return shown

    def _shows(self, entry: int, audience: Audience) -> bool:
        return audience != "gm" and not self._secrecy.is_secret(entry, audience == "secret")

    def _entered_secret(self, number: int) -> bool:
        return self._secrecy.is_secret(number, self._history.entry(number).secret)

    def _shown(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            secret = self._secrecy.is_secret(entry.number, entry.secret)
            events = list(self._withheld(entry) if secret else self._public(entry))
            if events or not secret:
                header = _blank(entry.header) if secret else entry.header
                audiences = _FOR_ALL * len(events)
                yield Entry(entry.number, header, None, tuple(events), audiences, secret)

    def _public(self, entry: Entry) -> Iterator[Event]:
        for event, audience in zip(entry.events, entry.audiences, strict=True):
            if audience == "gm":
                yield from filter(None, [self._known.retold(entry.number, event)])
            elif not isinstance(event, PoolMoved | SheetChanged) or self.shows_balances(
                event.subject
            ):
                yield event

    def _withheld(self, entry: Entry) -> Iterator[Event]:
        spans: dict[tuple[int, str], tuple[int, int]] = {}
        for move in entry.all(PoolMoved):
            if self.shows_balances(move.subject):
                before, _ = spans.get((move.subject, move.pool), (move.before, 0))
                spans[move.subject, move.pool] = before, move.after
        for (key, pool), (before, after) in spans.items():
            if before != after:
                yield Adjusted(subject=key, pool=pool, before=before, after=after, rule=WITHHELD)
        for lifted in entry.all(StatusLifted):
            if self._known.retold(entry.number, lifted):
                yield lifted.model_copy(update={"rule": WITHHELD})


def _blank(header: Entered) -> Entered:
    return Entered(
        at=header.at, verb="secret", game="table", rules={}, session=header.session, size=0
    )
