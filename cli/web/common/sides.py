"""One reader's side of a campaign, kept up to date, with the parts that all its pages share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Literal, TypeVar

from cli.web.common.pages import part
from cli.web.common.streams import Bell, Part
from ledger import Campaign
from ledger.engine.entry import Entry
from ledger.engine.past import Scope
from ledger.history.soundness import Soundness
from ledger.model.clock import Ended
from ledger.model.refusals import Refused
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
from projections.reports.explain import amended_lines, amended_title

T = TypeVar("T")


class Side:
    def __init__(
        self, place: Place, audience: Literal["gm", "players"], soundness: Soundness, bell: Bell
    ) -> None:
        self._place, self._reader = place, Reader(audience, "en")
        self._campaign = Campaign.open(place).sharing(soundness)
        try:
            self._live = Live(self._campaign, self._reader, place)
        except BaseException:
            self._campaign.close()
            raise
        self._lock = RLock()
        self._kept: dict[object, object] = {}
        self._passages: dict[tuple[str, int], Part] = {}
        self._retellings = 0
        self._kept_for: object = None
        self.bell = bell

    @property
    def campaign_id(self) -> str:
        """The id of the campaign that the file held when it was last read."""
        return self._campaign.store.campaign

    def _require_readable(self, campaign: Campaign) -> None:
        """Refuse a campaign that this side must not show. The GM may read any."""

    @contextmanager
    def asking(self, words: Words) -> Iterator[Queries]:
        """For what is quick, as everyone on this side waits meanwhile."""
        with self._lock:
            ask = self._live.queries(words.lang)
            self._require_readable(self._campaign)
            now = ask.last, self._campaign.store, self._live.can_vouch
            if now != self._kept_for:
                self._kept.clear()
                self._kept_for = now
            yield ask

    @contextmanager
    def asking_at_length(self, words: Words) -> Iterator[Queries]:
        with Campaign.open(self._place).sharing(self._campaign.soundness) as campaign:
            self._require_readable(campaign)
            reader, cache = self._reader._replace(lang=words.lang), use_cache(campaign)
            yield Queries(campaign.history(), reader, cache=cache)

    def scope(self) -> Scope:
        """While `asking`."""
        return self._live.scope()

    def receipt(self, at: int | None = None) -> Receipt | None:
        """While `asking`."""
        return self._live.receipt(at)

    @property
    def replacement(self) -> Replacement | None:
        return self._live.replacement

    def standing(self) -> list[Entry]:
        """While `asking`."""
        return self.kept("standing", self._live.standing)

    def on_stage(self) -> list[Subject]:
        """While `asking`."""
        return self.kept("on stage", self._live.on_stage)

    def kept(self, key: object, make: Callable[[], T]) -> T:
        """While `asking`: made once for each entry, however many pages want it."""
        if key not in self._kept:
            self._kept[key] = make()
        return self._kept[key]  # type: ignore[return-value]

    def hues(self, narrator: Narrator) -> dict[int, int]:
        """Of the PCs, in the order in which they came. NPCs share one."""
        cards = narrator.view.cards.items()
        heroes = (key for key, card in cards if card.kind == "character" and not card.npc)
        return self.kept("hues", lambda: {key: n % HUES for n, key in enumerate(sorted(heroes))})

    def story(self, narrator: Narrator) -> list[Part]:
        """The last entries, latest first."""
        entries, lang = self.standing()[::-1], narrator.words.lang
        if self._retellings != self._live.retellings:
            self._passages.clear()
            self._retellings = self._live.retellings
        shown = {entry.number for entry in entries}
        self._passages = {key: told for key, told in self._passages.items() if key[1] in shown}
        for entry in entries:
            if (lang, entry.number) not in self._passages:
                self._passages[lang, entry.number] = self.passage(
                    entry, narrator, self.hues(narrator)
                )
        return [self._passages[lang, entry.number] for entry in entries]

    @staticmethod
    def passage(entry: Entry, narrator: Narrator, hues: dict[int, int]) -> Part:
        words, amended = narrator.words, list(amended_lines(entry, narrator))
        story = narrator.story(entry)  # in the story, it already reads as amended
        is_news = amended and not (story and amended[0].text.startswith(story))
        explained = [Section("amended", amended_title(entry, narrator), amended)] if is_news else []
        passage = passage_of(entry, narrator, explained)
        names = {narrator.as_of(entry).name(key): hues.get(key, HUES) for key in passage.who}
        html = part(words, "entries.passage", passage, names, hues, not narrator.view.players)
        return Part.of(entry.number, html)

    def close(self) -> None:
        with self._lock:
            self._campaign.close()


class PlayersSide(Side):
    """The players' view of one campaign, and never of another that takes its file's place."""

    def __init__(self, place: Place, soundness: Soundness, bell: Bell, campaign_id: str) -> None:
        super().__init__(place, "players", soundness, bell)
        self._own_id = campaign_id

    def _require_readable(self, campaign: Campaign) -> None:
        if campaign.store.campaign != self._own_id:
            raise Refused("web.closed")


class GMSide(Side):
    """The one writer."""

    def __init__(self, place: Place, soundness: Soundness, bell: Bell) -> None:
        super().__init__(place, "gm", soundness, bell)

    @contextmanager
    def writing(self) -> Iterator[Campaign]:
        with self._lock:
            self._live.follow_file()
            yield self._campaign

    def is_session_under_way(self, narrator: Narrator) -> bool:
        """Return whether a session has started and no entry in force has ended it."""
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
