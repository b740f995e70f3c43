"""The players' view of a campaign, with the GM's secrets filtered out."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ledger.engine.entry import Entry, Excerpt
from ledger.engine.past import E, Scope, Where
from ledger.history.audit import Discrepancy
from ledger.history.reader import History, Watch
from ledger.history.story import Story
from ledger.model.clock import ASIDE, aside_readers
from ledger.model.events import CardChange, Introduced, SideChanged
from ledger.model.names import plain
from ledger.model.readers import EVERYONE
from ledger.model.records import Audience
from ledger.model.refusals import Refused
from ledger.model.remark_index import Remarks
from ledger.model.remarks import (
    Affected,
    Concealing,
    Hidden,
    Remark,
    Replaced,
    RevealedTo,
    Tying,
    Voided,
)
from ledger.model.state import TABLE, State
from ledger.storage.chain import Receipt, Row, Tip
from projections.audience.contests import Answer, answer_to
from projections.audience.gm import GmView, common_to
from projections.audience.known_state import known_state
from projections.audience.redaction import Redaction
from projections.audience.view import RecordView
from projections.models.bounds import Bounds
from projections.models.cast import Cards
from projections.models.knowledge import Knowledge
from projections.models.outline import Outline, Sessions
from projections.runtime.runner import Feed, P, Runner, Topics


class PlayersView(RecordView):
    """A filter over the GM's view of a campaign, which passes on only what players may see.

    Secrecy is decided as of today, so a view of an earlier point still leaves out an entry that was
    hidden later. Given a `character`, it also passes on what was whispered to that PC, as if it
    were public.
    """

    players = True

    def __init__(self, record: GmView, character: int = 0) -> None:
        self._record, self._character = record, character
        own = f"-{character}" if character else ""
        with_secrecy = Feed(f"secrecy{own}", self._with_secrecy, self._secrecy_unchanged_until)
        redacted = Feed(f"players{own}", self._redacted, self._unchanged_until)
        self._learning = Runner(with_secrecy, record.cache)
        self._runner = Runner(redacted, record.cache)
        self._remarks: Remarks | None = None
        self._outline: Outline | None = None

    def follow(self, history: History) -> None:
        record = self._record
        if history.tip != record.history.tip:
            if history.remarks is not record.today.remarks:
                self._remarks = None
            record.follow(history)
            bounds = record.projection(Bounds)
            self._outline = self._outline and self._outline.following(history, bounds)

    @property
    def last(self) -> int:
        return self._record.last

    def entries(self, first: int = 1) -> Iterator[Entry]:
        return self._shown(self._record.entries(first))

    def entries_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        return self._shown(self._record.entries_among(numbers))

    def find_entry(self, number: int) -> Entry | None:
        return next(self._shown([self._record.find_entry(number)]), None)

    def events(
        self, kind: type[E], where: Where | None = None
    ) -> Iterator[tuple[int, E, Audience]]:
        return (
            (number, event, audience)
            for number, event, audience in self._record.events(kind, where)
            if self._is_public(number, audience) or (audience != "gm" and self._hears(number))
        )

    def as_amended(self, entry: Entry) -> Entry | None:
        record = self._record
        both = record.today.remarks, record.remarks  # one may have been undone since
        later = (pair for remarks in both for pair in remarks.on.get(entry.number, ()))
        amended_by = (by for by, remark in later if isinstance(remark, Affected | Replaced))
        if entry.secret or not all(map(self._knows, amended_by)):
            return None
        amended = record.as_amended(entry)
        return next(self._shown([amended]), None) if amended else None

    def archive(self, watch: Watch) -> Iterator[str]:
        # It is the same for every player, and has no whisper.
        # A public row is withheld only on the word of a `hide`, which a verifier must find.
        hidden = {hide.entry for _, hide, _ in self._record.events(Hidden)}

        def shows(row: Row) -> bool:
            shown = self._is_public(row.entry, row.audience) or row.topic == Hidden.topic
            if not shown and row.audience == "all" and row.entry not in hidden:
                raise Refused("export.hidden", entry=row.entry, last=self.last)
            return shown

        return self._record.history.archive(watch, shows)

    def receipt(self, at: int | None = None) -> Receipt:
        return self._record.receipt(at)

    def projection(self, kind: type[P]) -> P:
        return self._runner.get(kind, self._record.history)

    def state(self, at: int | None = None) -> State:
        return self.known(self._record.true_state(at), at)

    def known(self, state: State, at: int | None = None) -> State:
        record = self._record
        true = record.known(state, at)
        known = known_state(true, at, record, self._knowledge, self.outline, self._knows)
        if TABLE in known.subjects and self._character in (aside_readers(true.table) or ()):
            known.table.marks[ASIDE.key] = True
        return known

    def scope(self, state: State) -> Scope:
        return Scope(state, self._record.history.up_to(0))

    @property
    def remarks(self) -> Remarks:
        if self._remarks is None:
            true = self._record.remarks
            self._remarks = Remarks(pair for pair in true.all if self._shows_remark(*pair))
            # Whatever was voided in secret stays void, though nobody is told by whom or why.
            self._remarks.voided = true.voided
        return self._remarks

    @property
    def outline(self) -> Outline:
        self._outline = self._outline or self._record.outline_for(self._knows)
        return self._outline

    @property
    def cast(self) -> Cards:
        return self._knowledge.cards

    def aliases_at(self, entry: Entry) -> dict[int, str]:
        rank, fallen = self._record.remarks.rank, self._knowledge.unmaskings
        return {key: alias for number, key, alias in fallen if rank(entry.number) < rank(number)}

    def discrepancy(self, number: int) -> Discrepancy | None:
        found = self._record.discrepancy(number)
        # A refusal may quote an NPC's balance.
        return found and found._replace(older_rules=False, refusal=None)

    def candidates(self, about: int | None = None, words: Iterable[str] = ()) -> set[int] | None:
        """Use the search index to narrow down the entries that may match, for players.

        It adds the entries in which players learn something that is not among their public events.
        """
        record, found = self._record, list[set[int] | None]()
        if not record.cache:
            return None
        disclosures = self._knowledge.disclosures()
        if about:
            found.append(
                record.naming(about) | {r.entry for r in disclosures if r.subject == about}
            )
        for word in words:
            if (quoting := record.quoting(word, self.cast)) is not None:
                for row in disclosures:
                    if word in plain(" ".join([row.data.decode(), *self.names_of(row.subject)])):
                        quoting.add(row.entry)
                found.append(quoting)
        return common_to(found)

    def is_secret(self, entry: Entry) -> bool:
        return entry.secret

    def whispered_to(self, number: int) -> frozenset[int]:
        return frozenset([self._character] if self._hears(number) else [])

    def is_unrevealed(self, key: int) -> bool:
        knowing = self._record.history.who_knows(key) if key in self.cards else EVERYONE
        return knowing is not EVERYONE and self._character not in knowing

    def shows_balances(self, key: int) -> bool:
        return self._redaction.shows_balances(key)

    def holds_secrets(self, session: Sessions) -> bool:
        return False

    def story_from(self, first: int) -> tuple[Story, "PlayersView"]:
        """Return the corrected history from entry `first` on, and a view of what precedes it.

        Secret amendments of public entries are left out, so those stay as players knew them.
        """
        record, remarks = self._record, self._record.remarks
        secret = {number for number in remarks.targets if not self._knows(number)}
        unheard = {
            by
            for by, remark in remarks.all
            if by in secret and isinstance(remark, Replaced | Affected | Voided)
            if any(map(self._knows, remarks.versions(remark.entry)))
        }
        story = Story(record.history, first, record.today, unheard, secret, self._hears)
        return story, self.before(story.first)

    def before(self, number: int) -> "PlayersView":
        return PlayersView(self._record.before(number), self._character)

    def retell(self, entry: Entry) -> Entry | None:
        return self._redaction.of(entry, entry.secret, self._knowledge.learn(entry.excerpt()))

    def answer_to(self, contested: int, opening: int) -> Answer | None:
        """Return what the author of a dispute is told, if the entry that it contests is secret."""
        if self._knows(contested):
            return None
        return answer_to(contested, opening, self._record, self)

    # The filter

    @property
    def _knowledge(self) -> Knowledge:
        return self._learning.get(Knowledge, self._record.history)

    @property
    def _redaction(self) -> Redaction:
        return Redaction(self._knowledge, self._shows_remark)

    def _shown(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        redaction, remarks = self._redaction, self._record.today.remarks
        for entry in entries:
            secret = remarks.is_secret(entry.number, entry.secret) and not self._hears(entry.number)
            disclosed = redaction.knowledge.disclosed_in(entry.number)
            if shown := redaction.of(entry, secret, disclosed):
                yield shown

    def _knows(self, number: int) -> bool:
        return not self._record.is_secret_today(number) or self._hears(number)

    def _hears(self, number: int) -> bool:
        """Return whether an entry is whispered to this reader today."""
        return bool(self._character) and self._character in self._record.today.whispered_to(number)

    def _is_public(self, entry: int, audience: Audience) -> bool:
        remarks = self._record.today.remarks
        return audience != "gm" and not remarks.is_secret(entry, audience == "secret")

    def _shows_remark(self, by: int, remark: Remark) -> bool:
        if isinstance(remark, Concealing) or not self._knows(by):
            return False
        if isinstance(remark, RevealedTo):
            return remark.subject == self._character
        return not isinstance(remark, Tying) or self._knows(remark.entry)

    # What the projections are fed

    def _with_secrecy(self, topics: Topics, after: Tip) -> Iterator[Excerpt]:
        """Yield the record's entries, each marked as secret if it is so today."""
        for entry in self._record.history.excerpts(topics, after):
            yield entry._replace(secret=not self._knows(entry.number))

    def _redacted(self, topics: Topics, after: Tip) -> Iterator[Excerpt]:
        """Yield what players see of the entries that have any of the topics."""
        rows = self._record.history.find(topics, after=after.position)
        numbers = (number for number, _ in groupby(row.entry for row in rows))
        return (entry.excerpt() for entry in self.entries_among(numbers))

    def _secrecy_unchanged_until(self, topics: Topics, last: int) -> int:
        """Return the entry before the first with these topics whose secrecy changed after `last`.

        Return `last` if there is none.
        """
        today = self._record.today
        flipped = sorted(n for n in today.remarks.hidden_or_revealed_since(last) if n <= last)
        for entry in today.entries_among(flipped):
            if entry.excerpt().all(*topics):
                return entry.number - 1
        return last

    def _unchanged_until(self, topics: Topics, last: int) -> int:
        """Return the last entry up to which the players' projections are still valid.

        That is before any entry whose secrecy changed after `last`, and before any subject whose
        balances may have come into view, or gone out of it.
        """
        today, cast = self._record.today, self._record.cast
        for number, change, _ in today.events(CardChange, after=today.up_to(last).tip.position):
            if isinstance(change, SideChanged | Introduced) and change.subject != number:
                last = min(last, change.subject - 1)
            # A secret pool hides every movement of a pool that has had its name.
            last = min(last, cast.pools.get(getattr(change, "name", ""), last + 1) - 1)
        return self._secrecy_unchanged_until((*topics, CardChange), last)
