"""The one filter between the record and whoever reads it. Every projection reads a `View`."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from ledger.entries import Entered, Entry
from ledger.events import (
    Adjusted,
    CardChange,
    Event,
    Introduced,
    PoolMoved,
    Renamed,
    SheetChanged,
    StatusChange,
    StatusLifted,
    StatusSet,
)
from ledger.history import E, History, Where
from ledger.margins import Affected, Hidden, Margins, Replaced
from ledger.names import find
from ledger.refusals import Refused
from ledger.rules.table.spans import ORDER, ROUND, OrderSet
from ledger.state import NOBODY, TABLE, Card, Score, State, Subject
from ledger.storage.chain import Audience, Row

WITHHELD = "secret.withheld"
"""The rule of a PC's movement whose entry is secret."""
_FOR_ALL: tuple[Audience, ...] = ("all",)


def view_of(history: History, players: bool = False, until: int | None = None) -> "View":
    read = history if until is None else history.until(until)
    # Stopping early must not bring back an entry that was hidden afterwards.
    return PlayersView(read, Margins.of(history)) if players else View(read)


class View:
    """The GM's view, which leaves out nothing."""

    players = False

    def __init__(self, history: History) -> None:
        self.history = history

    @cached_property
    def margins(self) -> Margins:
        return Margins.of(self.history)

    @cached_property
    def cards(self) -> dict[int, Card]:
        """Each subject that ever was, as last known."""
        return _last_cards(event for _, event in self._seen)

    def card_before(self, key: int, entry: int) -> Card | None:
        """A subject's card as this reader knew it just before an entry."""
        earlier = (event for number, event in self._seen if number < entry)
        return _last_cards(event for event in earlier if event.subject == key).get(key)

    @cached_property
    def _seen(self) -> list[tuple[int, CardChange | StatusChange]]:
        return [(entry, event) for entry, event, _ in self.history.events(CardChange)]

    @cached_property
    def unrevealed(self) -> set[int]:
        """The subjects that a secret entry brought in."""
        introduced = self.history.events(Introduced)
        return {
            entry
            for entry, event, audience in introduced
            if entry == event.subject and self.margins.is_secret(entry, audience != "all")
        }

    def is_secret(self, entry: Entry) -> bool:
        return self.margins.is_secret(entry.number, entry.secret)

    def entries(self, first: int = 1) -> Iterator[Entry]:
        return self._shown(self.history.entries(first))

    def entries_with(self, *kinds: type[Event], where: Where | None = None) -> Iterator[Entry]:
        return self._shown(self.history.entries_with(*kinds, where=where))

    def events(
        self, kind: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        """Quicker than whole entries, for a kind of event that shows no balance or sheet."""
        return self.history.events(kind, where=where)

    def entry(self, number: int) -> Entry:
        for entry in self._shown([self.history.entry(number)]):
            return entry
        raise Refused("secret.entry", entry=number)

    def find_entry(self, number: int) -> Entry | None:
        return next(self._shown([self.history.entry(number)]), None)

    def as_amended(self, entry: Entry) -> Entry | None:
        """What an entry comes to today, if amendments have given it another line or result."""
        remarks = self.margins.on.get(entry.number, ())
        if not any(isinstance(remark, Affected | Replaced) for _, remark in remarks):
            return None
        from ledger.rerun import as_amended  # few campaigns need the rules to be read

        if (draft := as_amended(self.history, entry.number)) is None:
            return None
        events, audiences = tuple(draft.events), tuple(draft.audiences)
        return next(self._shown([entry._replace(events=events, audiences=audiences)]), None)

    def state(self, at: int | None = None) -> State:
        """Now, or just after entry `at`; 0 is before the first."""
        if at == 0:
            return State()
        return (self.history if at is None else self.history.until(at)).state()

    def character(self, typed: str) -> int:
        """One in play if the name fits one, else one that has left."""
        cast = [(card, key) for key, card in self.cards.items() if card.kind == "character"]
        # Of those who bore one name, keep the one in play, or else the latest.
        bearers = {
            card.name: key for card, key in sorted(cast, key=lambda c: (not c[0].retired, c[1]))
        }
        try:
            return find(typed, bearers, "character")
        except Refused as refusal:
            playing = {name: key for name, key in bearers.items() if not self.cards[key].retired}
            if refusal.rule != "name.ambiguous" or not playing:
                raise
            return find(typed, playing, "character")

    def shows_balances(self, key: int) -> bool:
        return True

    def _shown(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        return iter(entries)


class PlayersView(View):
    """Leaves out secret entries, and NPCs' sheets and balances. A PC's balance stays true."""

    players = True

    def __init__(self, history: History, secrecy: Margins) -> None:
        super().__init__(history)
        self._secrecy = secrecy
        self._told: dict[tuple[int, Event], Event] = {}
        """The GM's events that tell players nothing new, such as the end of a status they saw."""
        self._seen = []
        self._follow_cards_and_statuses()

    @cached_property
    def margins(self) -> Margins:
        remarks = [pair for pair in self._secrecy.remarks if pair[0] <= self.history.last]
        secret = {by: self._entered_secret(by) for by, _ in remarks}
        shown = Margins(
            (by, r) for by, r in remarks if not secret[by] and not isinstance(r, Hidden)
        )
        # Whatever was voided in secret stays void, though nobody is told by whom or why.
        shown.voided = Margins(remarks).voided
        return shown

    def is_secret(self, entry: Entry) -> bool:
        return entry.secret

    def shows_balances(self, key: int) -> bool:
        return key in self.cards and not self.cards[key].npc

    def as_amended(self, entry: Entry) -> Entry | None:
        remarks = self._secrecy.on.get(entry.number, ())
        amended_by = (by for by, remark in remarks if isinstance(remark, Affected | Replaced))
        if entry.secret or any(map(self._entered_secret, amended_by)):
            return None
        return super().as_amended(entry)

    def events(
        self, kind: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        return (found for found in super().events(kind, where) if self._shows(found[0], found[2]))

    def shows_row(self, row: Row) -> bool:
        """For the archive, which gives a row whole or not at all."""
        return self._shows(row.entry, row.audience) or row.topic == Hidden.topic

    def state(self, at: int | None = None) -> State:
        true = super().state(at)
        last = self.history.last if at is None else at
        known = State().fold(event for entry, event in self._seen if entry <= last)
        sheets = self._sheet_values(last)
        for key, subject in known.subjects.items():
            real = true.subjects.get(key) or Subject(key)  # one removed in secret is still seen
            subject.statuses = {
                s: until for s, until in subject.statuses.items() if s in real.statuses
            }
            if self.shows_balances(key):
                subject.pools = real.pools
                subject.sheet = _as_seen(real, sheets.get(key, {}))
        if TABLE in known.subjects:
            known.table.marks = self._clock(true.table.marks, known, last)
        return known

    def _clock(self, marks: dict[str, Any], known: State, last: int) -> dict[str, Any]:
        """The session, the round, and the initiative order if it was set in public."""
        shown = {key: marks[key] for key in ("session", ROUND) if key in marks}
        if ORDER in marks:
            settings = [
                (n, audience) for n, _, audience in self.history.events(OrderSet) if n <= last
            ]
            if self._shows(*settings[-1]):
                ranks = ([key for key in rank if key in known.subjects] for rank in marks[ORDER])
                shown[ORDER] = [rank for rank in ranks if rank]
        return shown

    def _shows(self, entry: int, audience: Audience) -> bool:
        return audience != "gm" and not self._secrecy.is_secret(entry, audience == "secret")

    def _entered_secret(self, number: int) -> bool:
        return self._secrecy.is_secret(number, self.history.entry(number).secret)

    def _follow_cards_and_statuses(self) -> None:
        heard: set[tuple[int, str]] = set()
        holding: set[tuple[int, str]] = set()
        names: dict[int, str] = {}
        for entry, written, audience in self.history.events(CardChange, StatusChange):
            event, shown = written, self._shows(entry, audience)
            if isinstance(event, Introduced) and audience == "gm":
                # An amendment may restate a card under a secret name: keep the one they know.
                known = (event.subject, event.name) in heard or event.subject not in names
                event = event if known else event.model_copy(update={"name": names[event.subject]})
            if isinstance(event, StatusLifted):
                told = (event.subject, event.status) in holding
                holding.discard((event.subject, event.status))
            elif isinstance(event, Introduced | Renamed | StatusSet):
                word = event.subject, event.status if isinstance(event, StatusSet) else event.name
                told = audience == "gm" and word in heard and not self._entered_secret(entry)
                if shown or told:
                    heard.add(word)
                    holding.add(word)
                    if not isinstance(event, StatusSet):
                        names[event.subject] = event.name
            else:
                told = False
            if told:
                self._told[entry, written] = event
            if (shown or told) and isinstance(event, CardChange | StatusChange):
                self._seen.append((entry, event))

    @cached_property
    def _sheet_changes(self) -> dict[tuple[int, str], list[tuple[int, Score | None]]]:
        """Each value that players saw, with its entry, by subject and key."""
        seen: dict[tuple[int, str], list[tuple[int, Score | None]]] = {}
        for entry, event, _ in self.events(SheetChanged):
            seen.setdefault((event.subject, event.key), []).append((entry, event.after))
        return seen

    def _sheet_values(self, last: int) -> dict[int, dict[str, list[Score | None]]]:
        seen: dict[int, dict[str, list[Score | None]]] = {}
        for (subject, key), changes in self._sheet_changes.items():
            if values := [value for entry, value in changes if entry <= last]:
                seen.setdefault(subject, {})[key] = values
        return seen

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
            if isinstance(event, PoolMoved | SheetChanged):
                if audience != "gm" and self.shows_balances(event.subject):
                    yield (
                        self._from_seen(entry, event) if isinstance(event, SheetChanged) else event
                    )
            elif audience != "gm":
                yield event
            elif self._is_told(entry, event):
                yield self._told[entry.number, event]

    def _from_seen(self, entry: Entry, change: SheetChanged) -> SheetChanged:
        """The value that it replaced may have been set in secret: give the last one seen."""
        if change.before is None:
            return change
        earlier = self._sheet_changes.get((change.subject, change.key), ())
        values = [value for number, value in earlier if number < entry.number] or [None]
        return (
            change if change.before in values else change.model_copy(update={"before": values[-1]})
        )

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
            if self._is_told(entry, lifted):
                yield lifted.model_copy(update={"rule": WITHHELD})

    def _is_told(self, entry: Entry, event: Event) -> bool:
        return isinstance(event, CardChange | StatusChange) and (entry.number, event) in self._told


def _blank(header: Entered) -> Entered:
    return Entered(
        at=header.at, verb="secret", game="table", rules={}, session=header.session, size=0
    )


def _as_seen(real: Subject, seen: dict[str, list[Score | None]]) -> dict[str, Score]:
    """Each value as it is if players ever saw it so, else as they last saw it."""
    if real.card is NOBODY:
        sheet = {key: values[-1] for key, values in seen.items()}
    else:
        held = {key: (real.sheet[key], values) for key, values in seen.items() if key in real.sheet}
        sheet = {key: now if now in values else values[-1] for key, (now, values) in held.items()}
    return {key: value for key, value in sheet.items() if value is not None}


def _last_cards(events: Iterable[Event]) -> dict[int, Card]:
    cards: dict[int, Card] = {}
    for event in events:
        if isinstance(event, Introduced) or (
            isinstance(event, CardChange) and event.subject in cards
        ):
            subject = Subject(event.subject, cards.get(event.subject, NOBODY))
            event.apply(subject)
            gone = subject.card is NOBODY
            cards[subject.id] = cards[subject.id]._replace(retired=True) if gone else subject.card
    return cards
