"""The record as the players read it."""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import groupby

from ledger.engine.entry import Entered, Entry
from ledger.engine.past import Scope, Where
from ledger.history.audit import Discrepancy
from ledger.history.reader import E, History, Watch
from ledger.history.story import Story
from ledger.model.clock import ORDER, ROUND, SCENE, OrderSet, order_of
from ledger.model.events import (
    Adjusted,
    CardChange,
    Confidential,
    Event,
    Marked,
    PoolMoved,
    Renamed,
    SheetChanged,
    StatusChange,
    StatusLifted,
)
from ledger.model.names import plain
from ledger.model.records import Audience
from ledger.model.refusals import Refused
from ledger.model.remarks import (
    Affected,
    Hidden,
    Inserted,
    Remark,
    Remarks,
    Replaced,
    Tying,
    Voided,
    typed_rank,
)
from ledger.model.state import SESSION, TABLE, State, Subject
from ledger.storage.chain import Row
from projections.audience.cards import Cards
from projections.audience.knowledge import Knowledge, Learnt
from projections.audience.view import View

WITHHELD = "secret.withheld"
"""The rule of a PC's movement whose entry is secret."""
_FOR_ALL: tuple[Audience, ...] = ("all",)


class PlayersView(View):
    """Leaves out secret entries, and NPCs' sheets and balances. A PC's balance stays true."""

    players = True

    def __init__(self, history: History, today: History) -> None:
        """What is secret is decided by `today`, even if `history` stops earlier."""
        super().__init__(history, today)
        self._known, self._read_to = Knowledge(), 0
        self._voided: set[int] = set()
        self._remarks: Remarks | None = None
        self._recall()
        self._learn()

    def _recall(self) -> None:
        history = self._history
        if not (shelved := history.memory.shelved("knowledge")):
            return
        position, (known, last, secrecy) = shelved
        if not self._must_relearn(secrecy, self._today.remarks.secrecy, min(last, history.last)):
            self._known = known.until(history.last) if history.last < last else known
            self._read_to = min(position, history.tip.position)
            self._voided = set(history.remarks.until(last).voided)

    def _must_relearn(self, was: Mapping[int, bool], now: Mapping[int, bool], last: int) -> bool:
        """Whether an entry up to `last`, hidden or revealed since, had anything to teach them."""
        flipped = sorted({number for number, _ in was.items() ^ now.items() if number <= last})
        entries = self._today.entries_among(flipped)
        return any(isinstance(event, Learnt) for entry in entries for event in entry.events)

    def folds(self) -> Iterator[tuple[str, object]]:
        self._history.rare_events(Marked, ("key", ROUND.key))
        self._history.rare_events(OrderSet)
        for by, remark in self._history.remarks.all:
            self._shows_remark(by, remark)  # so that whether each was secret is remembered too
        yield "knowledge", (self._known, self.last, self._today.remarks.secrecy)

    def retold_with(self, keys: Container[int], word: str) -> set[int]:
        return {
            number
            for number, events in self._known.retold.items()
            for event in events
            if any(key in keys for key in event.subjects())
            or (word and word in plain(" ".join(map(str, vars(event).values()))))
        }

    def follow(self, history: History) -> None:
        was, now = self._today.remarks.secrecy, history.remarks.secrecy
        if was is not now and self._must_relearn(was, now, self.last):
            self._known, self._read_to, self._voided = Knowledge(), 0, set()
        if history.remarks is not self._today.remarks:
            self._remarks = None
        super().follow(history)
        self._learn()

    @property
    def remarks(self) -> Remarks:
        if self._remarks is None:
            true = self._history.remarks
            self._remarks = Remarks(pair for pair in true.all if self._shows_remark(*pair))
            # Whatever was voided in secret stays void, though nobody is told by whom or why.
            self._remarks.voided = true.voided
        return self._remarks

    def aliases_at(self, entry: Entry) -> dict[int, str]:
        remarks = self._history.remarks
        return {
            unmasked.subject: unmasked.alias
            for number, unmasked in self._known.unmasked
            if remarks.rank(entry.number) < remarks.rank(number)
        }

    def holds_secrets(self, session: int | None) -> bool:
        return False

    def discrepancy(self, number: int) -> Discrepancy | None:
        found = super().discrepancy(number)
        # A refusal may quote an NPC's balance.
        return found and found._replace(older_rules=False, refusal=None)

    def is_secret(self, entry: Entry) -> bool:
        return entry.secret

    def shows_balances(self, key: int) -> bool:
        return key in self.cards and not self.cards[key].npc

    def as_amended(self, entry: Entry) -> Entry | None:
        both = self._today.remarks, self._history.remarks  # one may have been undone since
        later = (pair for remarks in both for pair in remarks.on.get(entry.number, ()))
        amended_by = (by for by, remark in later if isinstance(remark, Affected | Replaced))
        if entry.secret or any(map(self._is_secret, amended_by)):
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

    def known(self, state: State, at: int | None = None) -> State:
        true, last = super().known(state, at), self.last if at is None else at
        known = self._known.state_at(at)
        for key, seen in list(known.subjects.items()):
            if seen.card.npc and not (seen.statuses or seen.sheet):
                continue
            subject = known.own(key)
            real = true.subjects.get(key) or Subject(key)  # one removed in secret is still seen
            subject.statuses = {
                s: until for s, until in subject.statuses.items() if s in real.statuses
            }
            if not self.shows_balances(key):
                subject.sheet = {}
            elif subject.card.kind == "character":
                pools = real.pools if self._known.is_pc(key) else self._pools_seen(key, last)
                subject.pools = {p: n for p, n in pools.items() if self._known.knows_pool(p)}
        if TABLE in known.subjects:
            self._set_clock(known, true.table, last)
        return known

    def scope(self, state: State) -> Scope:
        return Scope(state, self._history.up_to(0))

    def story_from(self, first: int) -> tuple[Story, View]:
        """A secret amendment does not change what they were told of a public entry."""
        remarks = self._history.remarks
        secret = set(filter(self._is_secret, remarks.targets))
        unheard = {
            by
            for by, remark in remarks.all
            if by in secret and isinstance(remark, Replaced | Affected | Voided)
            if any(map(self._knows, remarks.versions(remark.entry)))
        }
        story = Story(self._history, first, self._today, unheard, quiet=secret)
        return story, PlayersView(self._history.up_to(story.first - 1), self._today)

    def retell(self, entry: Entry) -> Entry | None:
        self._known.retold.pop(entry.number, None)
        self._known.learn(
            entry.number, zip(entry.events, entry.audiences, strict=True), entry.secret
        )
        return self._filtered(entry, entry.secret)

    def _learn(self) -> None:
        history = self._history
        found = history.events(CardChange, StatusChange, SheetChanged, Voided, after=self._read_to)
        for number, rows in groupby(found, key=lambda row: row[0]):
            events = [(event, audience) for _, event, audience in rows]
            amends = number in history.remarks.amendments
            voids = amends and number not in history.remarks.targets
            self._known.learn(number, events, self._is_secret(number), amends, voids)
            if struck := {event.entry for event, _ in events if isinstance(event, Voided)}:
                if struck & history.remarks.amendments:  # which may bring others back
                    now = set(history.remarks.until(number).voided)
                    struck, self._voided = now ^ self._voided, now
                else:
                    self._voided |= struck
                self._known.rethink(number, struck, self._voided)
        self._read_to = history.tip.position

    def _pools_seen(self, key: int, last: int) -> dict[str, int]:
        """Of a PC who has become an NPC in secret."""
        moves = self._history.events(PoolMoved, where=("subject", key))
        return {m.pool: m.after for n, m, audience in moves if n <= last and audience != "gm"}

    def _set_clock(self, known: State, true: Subject, last: int) -> None:
        """The session; and the scene, round and order, as far as they were set in public."""
        marks, in_combat = known.table.marks, true.has(ROUND) or order_of(true)
        voided = self._history.remarks.until(last).voided if in_combat else {}
        marks[SESSION.key] = true.count(SESSION)
        if true.has(SCENE) and (scene := self.outline.scene_at(typed_rank(last))):
            marks[SCENE.key] = scene.title
        if true.has(ROUND):
            amendments, rounds = self._history.remarks.amendments, list[tuple[int, Marked]]()
            for number, marked, _ in self._history.rare_events(Marked, ("key", ROUND.key)):
                if number <= last and number not in voided:
                    # A combat that an amendment brings back is the one that they may have seen.
                    starts = marked.before is None and number not in amendments
                    rounds = [*([] if starts else rounds), (number, marked)]
            if all(self._knows(number) for number, _ in rounds):
                marks[ROUND.key] = true.count(ROUND)
            elif seen := [m.after for n, m in rounds if self._knows(n) and n not in amendments]:
                marks[ROUND.key] = seen[-1]
        if order := order_of(true):
            settings = [
                n
                for n, _, _ in self._history.rare_events(OrderSet)
                if n <= last and n not in voided
            ]
            if settings and self._knows(settings[-1]):
                ranks = ([key for key in rank if key in known.subjects] for rank in order)
                marks[ORDER.key] = ORDER.stored([rank for rank in ranks if rank])

    def _shows(self, entry: int, audience: Audience) -> bool:
        return audience != "gm" and not self._today.remarks.is_secret(entry, audience == "secret")

    def _shows_remark(self, by: int, remark: Remark) -> bool:
        shown = self._knows(by) and not isinstance(remark, Hidden)
        return shown and not (isinstance(remark, Tying) and self._is_secret(remark.entry))

    def _is_secret(self, number: int) -> bool:
        return self._today.is_secret(number)

    def _knows(self, number: int) -> bool:
        return not self._is_secret(number)

    def _shown(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        secrecy = self._today.remarks
        shown = (self._filtered(e, secrecy.is_secret(e.number, e.secret)) for e in entries)
        return filter(None, shown)

    def _filtered(self, entry: Entry, secret: bool) -> Entry | None:
        events = list(self._withheld(entry) if secret else self._public(entry))
        if secret and not events:
            return None
        header = _blank(entry.header) if secret else entry.header
        return Entry(entry.number, header, None, tuple(events), _FOR_ALL * len(events), secret)

    def _public(self, entry: Entry) -> Iterator[Event]:
        retold = list(self._known.retold.get(entry.number, ()))
        for event, audience in zip(entry.events, entry.audiences, strict=True):
            if self._known.is_of_unknown_pool(event):
                shown = False
            elif isinstance(event, PoolMoved):
                shown = self._shows_move(event, audience, entry.number)
            elif audience == "gm":
                shown = retold[:1] == [event] and bool(retold.pop(0))
            elif isinstance(event, Remark):
                shown = self._shows_remark(entry.number, event) or isinstance(event, Inserted)
            elif isinstance(event, Confidential):
                shown = self.shows_balances(event.subject)
            else:
                shown = not isinstance(event, Renamed) or event.subject in self.cards
            if shown:
                yield event
        yield from (
            e for e in retold if not isinstance(e, SheetChanged) or self.shows_balances(e.subject)
        )

    def _shows_move(self, move: PoolMoved, audience: Audience, entry: int) -> bool:
        """One that was sealed while its PC or its pool was unknown shows once that is revealed."""
        if not self._known.knows_pool(move.pool):
            return False
        if audience != "gm":
            return self.shows_balances(move.subject)
        if entry < self._known.cards.pools.get(move.pool, 0):  # a secret pool once had its name
            return False
        was = self._known.true_cards.before(move.subject, entry + 1)
        return self._known.is_pc(move.subject) and not (was and was.npc)

    def _withheld(self, entry: Entry) -> Iterator[Event]:
        spans: dict[tuple[int, str], tuple[int, int]] = {}
        for move, audience in zip(entry.events, entry.audiences, strict=True):
            if isinstance(move, PoolMoved) and self._shows_move(move, audience, entry.number):
                before, _ = spans.get((move.subject, move.pool), (move.before, 0))
                spans[move.subject, move.pool] = before, move.after
        for (key, pool), (before, after) in spans.items():
            if before != after:
                yield Adjusted(subject=key, pool=pool, before=before, after=after, rule=WITHHELD)
        for change in self._known.retold.get(entry.number, ()):
            lifted = isinstance(change, StatusLifted)
            yield change.model_copy(update={"rule": WITHHELD}) if lifted else change


def _blank(header: Entered) -> Entered:
    return Entered(
        at=header.at, verb="secret", game="table", rules={}, session=header.session, size=0
    )
