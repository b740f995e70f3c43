"""Gives the web pages access to a campaign, as the GM or as the players see it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Lock, RLock
from typing import TypeVar

from cli.web.common.pages import part
from cli.web.common.streams import Notifier, Part
from ledger import Campaign
from ledger.engine.entry import Entry
from ledger.engine.past import Scope
from ledger.history.soundness import Soundness
from ledger.model.clock import Ended
from ledger.model.refusals import Refused
from ledger.model.remarks import DisputeOpened, Starred
from ledger.model.state import Subject
from ledger.replacement import Replacement
from ledger.storage.chain import Receipt
from ledger.storage.places import Place
from projections.audience import Reader
from projections.caching import use_cache
from projections.exports.html.passages import HUES, passage_of
from projections.language.blocks import Section
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.live import Live
from projections.queries import Queries
from projections.reports.amendment_runs import run_of, story_of_run
from projections.reports.explain import amended_lines, amended_title
from projections.reports.rerolls import reroll_ending_in
from projections.tale.summaries import is_star_or_summary

T = TypeVar("T")


class CampaignAccess:
    """An open campaign for one audience, kept up to date, with a cache that its pages share.

    Call the methods that read it inside `querying`, which holds the lock.
    """

    def __init__(
        self, place: Place, soundness: Soundness, reader: Reader, notifier: Notifier
    ) -> None:
        self._place, self._reader, self.notifier = place, reader, notifier
        self._campaign = Campaign.open(place).sharing(soundness)
        try:
            self._live = Live(self._campaign, self._reader, place)
        except BaseException:
            self._campaign.close()
            raise
        self._lock = RLock()
        self._cache: dict[object, object] = {}
        self._passages: dict[tuple[str, int], Part] = {}
        self._retellings = 0
        self._cached_for: object = None

    @property
    def campaign_id(self) -> str:
        """The id of the campaign that the file held when it was last read."""
        return self._campaign.store.campaign

    def _require_readable(self, campaign: Campaign) -> None:
        """Refuse a campaign that this audience must not show. The GM may read any."""

    @contextmanager
    def querying(self, words: Words) -> Iterator[Queries]:
        """Lock the campaign, catch up with new entries, and yield its queries.

        Use it for quick reads only, since every page of this audience waits meanwhile.
        """
        with self._lock:
            ask = self._live.queries(words)
            self._require_readable(self._campaign)
            now = ask.last, self._campaign.store, self._live.can_vouch
            if now != self._cached_for:
                self._cache.clear()
                self._cached_for = now
            yield ask

    @contextmanager
    def querying_unlocked(self, words: Words) -> Iterator[Queries]:
        """Yield queries on a connection of their own, so that a slow read blocks nobody."""
        with Campaign.open(self._place).sharing(self._campaign.soundness) as campaign:
            self._require_readable(campaign)
            reader, cache = self._reader._replace(lang=words.lang), use_cache(campaign)
            yield Queries(campaign.history(), reader, cache=cache, words=words)

    def scope(self) -> Scope:
        """Return the game state and history, for parsing commands. Call it with the lock held."""
        return self._live.scope()

    def receipt(self, at: int | None = None) -> Receipt | None:
        """Return the hash chain's receipt at an entry, or None if damaged or not yet verified.

        Call it with the lock held.
        """
        return self._live.receipt(at)

    def latest_receipt(self) -> Receipt | None:
        """Return the receipt of the last entry that the audience sees. Call it with the lock held.

        A later one would tell players of each secret entry.
        """
        return self.receipt(self.latest_entries()[-1].number)

    @property
    def replacement(self) -> Replacement | None:
        """The last replacement of the campaign's file by another, if any."""
        return self._live.replacement

    def latest_entries(self) -> list[Entry]:
        """Return the latest entries that are not voided. Call it with the lock held."""
        return self.cached("standing", self._live.standing)

    def active_cast(self) -> list[Subject]:
        """Return the PCs and the recently active NPCs. Call it with the lock held."""
        return self.cached("on stage", self._live.on_stage)

    def prepared(self) -> list[Subject]:
        """Return the characters that wait in secret, if this is the GM's access. Hold the lock."""
        return self.cached("prepared", self._live.prepared)

    def cached(self, key: object, make: Callable[[], T]) -> T:
        """Return the result of `make`, cached until the next entry. Call it with the lock held."""
        if key not in self._cache:
            self._cache[key] = make()
        return self._cache[key]  # type: ignore[return-value]

    def version(self) -> object:
        """Return a token that another replaces once the campaign changes. Hold the lock."""
        return self.cached("version", object)

    def hues(self, narrator: Narrator) -> dict[int, int]:
        """Return each PC's colour number, by id, in order of arrival. NPCs share one colour."""
        cards = narrator.view.cards.items()
        heroes = (key for key, card in cards if card.kind == "character" and not card.npc)
        return self.cached("hues", lambda: {key: n % HUES for n, key in enumerate(sorted(heroes))})

    def story(self, narrator: Narrator) -> list[Part]:
        """Return the latest entries as HTML fragments for a live page, the newest first.

        Amendments that were made together are shown once. A roll that replaces an undone one says
        so, since that one is left out.
        """
        view, lang, latest = narrator.view, narrator.words.lang, self.latest_entries()[::-1]
        # A star shows on its entry. Only the latest has a line too, since Undo would take it back.
        told = (e for e in latest if e is latest[0] or not e.all(Starred))
        entries = self.cached("told", lambda: [e for e in told if run_of(e, view)[-1] == e])
        if self._retellings != self._live.retellings:
            self._passages.clear()
            self._retellings = self._live.retellings
        shown = {entry.number for entry in entries}
        hues = self.hues(narrator)
        self._passages = {key: told for key, told in self._passages.items() if key[1] in shown}
        for entry in entries:
            if (lang, entry.number) not in self._passages:
                reroll = reroll_ending_in(entry, view)
                notes = [reroll.told(narrator)] if reroll else []
                self._passages[lang, entry.number] = self.passage(entry, narrator, hues, *notes)
        return [self._passages[lang, entry.number] for entry in entries]

    @staticmethod
    def passage(
        entry: Entry,
        narrator: Narrator,
        hues: dict[int, int],
        *notes: str,
        without: Sequence[str] = (),
    ) -> Part:
        """Render one entry as an HTML fragment, with its characters' names in their colours.

        `without` has the notes and headings to leave out, which the page shows elsewhere.
        """
        words, amended = narrator.words, list(amended_lines(entry, narrator))
        story = narrator.story(entry)  # in the story, it already reads as amended
        is_news = amended and not (story and amended[0].text.startswith(story))
        explained = [Section("amended", amended_title(entry, narrator), amended)] if is_news else []
        passage = passage_of(entry, narrator, [s for s in explained if s.title not in without])
        kept = [note for note in passage.told.notes if note not in without]
        told = passage.told._replace(notes=[*kept, *notes])
        if entry.verb == "amend" and (run := run_of(entry, narrator.view))[-1] == entry:
            told = told._replace(story=story_of_run(run, narrator))
        # A complaint's sentence already says whose it is.
        passage = passage._replace(told=told, by="" if entry.all(DisputeOpened) else passage.by)
        names = {narrator.as_of(entry).name(key): hues.get(key, HUES) for key in passage.who}
        view, is_quiet = narrator.view, is_star_or_summary(entry)
        facts = not view.players, view.record.remarks.is_starred(entry.number), is_quiet
        html = part(words, "entries.passage", passage, names, hues, *facts)
        return Part.of(entry.number, html)

    def close(self) -> None:
        """Close the campaign."""
        with self._lock:
            self._campaign.close()


class PlayersAccess(CampaignAccess):
    """The players' read-only, filtered access to one campaign.

    If another campaign's file replaces this one's, it refuses to read it.
    """

    def __init__(
        self, place: Place, soundness: Soundness, notifier: Notifier, campaign_id: str, pc: int = 0
    ) -> None:
        super().__init__(place, soundness, Reader("players", "en", pc), notifier)
        self.own_id = campaign_id
        self._of_players: dict[int, PlayersAccess] = {}
        self._opening = Lock()

    def of_player(self, pc: int) -> "PlayersAccess":
        """Return the access of one PC's player, which also has what was whispered to them."""
        with self._opening:
            if pc not in self._of_players:
                shared = self._place, self._campaign.soundness, self.notifier, self.own_id
                self._of_players[pc] = PlayersAccess(*shared, pc)
            return self._of_players[pc]

    def close(self) -> None:
        with self._opening:
            for access in self._of_players.values():
                access.close()
        super().close()

    def _require_readable(self, campaign: Campaign) -> None:
        if campaign.store.campaign != self.own_id:
            raise Refused("web.closed")


class GMAccess(CampaignAccess):
    """The GM's access to a campaign, which is the only one that can write."""

    def __init__(self, place: Place, soundness: Soundness, notifier: Notifier) -> None:
        super().__init__(place, soundness, Reader("gm", "en"), notifier)

    @contextmanager
    def writing(self) -> Iterator[Campaign]:
        """Lock the campaign, reopen its file if that was replaced, and yield it for writing."""
        with self._lock:
            self._live.follow_file()
            yield self._campaign

    def is_session_under_way(self, narrator: Narrator) -> bool:
        """Return whether a play session has started and not ended, ignoring undone ends."""
        view, history = narrator.view, self._campaign.history()
        session, remarks = view.outline.sessions[-1], view.remarks
        before = history.until(max(1, session.rank[0] - 1)).tip.position
        ends = history.until(view.last).events(Ended, where=("span", "session"), after=before)
        for number, _, _ in ends:
            slot = remarks.slot_of(number)
            is_in_force = slot not in remarks.voided and remarks.versions(slot)[-1] == number
            if is_in_force and remarks.rank(slot) > session.rank:
                return False
        return session.number > 0
