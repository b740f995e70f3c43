"""Keeps a campaign's view up to date in a long-running process, while other processes write."""

from collections import deque
from contextlib import suppress
from itertools import islice

from ledger.campaign import Campaign
from ledger.engine.entry import Entry
from ledger.engine.past import Scope
from ledger.model.clock import order_of
from ledger.model.events import CardChange, Retired
from ledger.model.refusals import Damaged
from ledger.model.remarks import Restored
from ledger.model.state import State, Subject
from ledger.replacement import FileWatch, Replacement
from ledger.storage.chain import Receipt, Tip
from ledger.storage.places import Place, is_url
from projections.audience import Reader, view_for
from projections.caching import use_cache
from projections.language.blocks import Block, Line
from projections.language.catalogue import Words
from projections.queries import Queries
from projections.reports.cast import cast_of
from projections.reports.log import last_entries
from projections.tale.summaries import is_star_or_summary

_ENTRIES_KEPT = 200
_MOST_TOLD = 20
_STANDING = 30
_NPCS_ON_STAGE = 15


class Live:
    """One reader's view of a campaign, kept up to date as other processes write to it."""

    def __init__(self, campaign: Campaign, reader: Reader, place: Place = "") -> None:
        """Start following. Given its `place`, it also follows a file that replaces this one."""
        self.campaign, self.reader = campaign, reader
        self.retellings = 0
        """Goes up whenever entries that were already told may now read otherwise."""
        self.replacement: Replacement | None = None
        """The last time that another file took the campaign's place."""
        self._file = FileWatch(place, campaign.store) if place and not is_url(place) else None
        self._start()

    def _start(self) -> None:
        history, self._cache = self.campaign.history(), use_cache(self.campaign)
        self._view, self._tip = view_for(self.reader, history, cache=self._cache), history.tip
        self.seen = 0
        """The last entry that `news` has gone through."""
        self.recent: deque[Entry] = deque(maxlen=_ENTRIES_KEPT)
        """The last entries that the reader may see, whoever made them."""
        self._remarks = self._view.remarks
        self._state: tuple[Tip, State] | None = None
        self._standing: deque[Entry] = deque(maxlen=_STANDING)
        self._standing_to = 0
        self._catch_up(self._view.last)
        self._store = self.campaign.store

    def follow_file(self) -> None:
        """Open the campaign's file again if it was replaced. Refuse while there is none to open."""
        if self._file and (found := self._file.follow(self.campaign, not self._view.players)):
            self.replacement = found
        if self._store is not self.campaign.store:
            seen = self.seen
            self._start()
            self.retellings += 1
            if self.replacement and self.replacement.kinship == "same":  # the rest is news
                self.seen = seen
                self.recent = deque((e for e in self.recent if e.number <= seen), _ENTRIES_KEPT)

    def queries(self, words: Words | None = None) -> Queries:
        """Return the queries on the campaign as it is now, reading only what is new."""
        self.follow_file()
        history = self.campaign.history()
        if history.last < self._view.last:
            self._view = view_for(self.reader, history, cache=self._cache)
        self._view.follow(history)
        self._tip = history.tip
        return Queries(history, self.reader, view=self._view, words=words)

    def scope(self) -> Scope:
        """Return the state and history against which a typed command's names are looked up.

        They are as of the last call to `queries`.

        The state is shared, and must not be changed.
        """
        if not self._state or self._state[0] != self._tip:
            true = self.campaign.state_at(self._tip)
            self._state = self._tip, self._view.known(true.copy()) if self._view.players else true
        return self._view.scope(self._state[1])

    def receipt(self, at: int | None = None) -> Receipt | None:
        """Return the hash chain's receipt at an entry, by default the last.

        Return `None` if the chain is damaged, or not yet verified.
        """
        with suppress(Damaged):
            return self._view.receipt(at) if self.can_vouch else None
        return None

    @property
    def can_vouch(self) -> bool:
        """Whether the hash chain is undamaged, and verified enough to give a receipt at once."""
        soundness = self.campaign.soundness
        return soundness.is_near(self._tip) and not soundness.damaged

    def standing(self) -> list[Entry]:
        """Return the latest entries that the reader may see, without undone ones or the undos.

        Players are also spared the entries that only star a moment or sum up a session.
        """
        view = self._view
        behind = view.last - self._standing_to
        new = list(view.entries(self._standing_to + 1)) if 0 < behind <= _STANDING else []
        is_far = not 0 <= behind <= _STANDING
        if is_far or view.remarks is not self._remarks or any(map(_renames, new)):
            self._remarks = view.remarks
            self.retellings += 1
            self._standing.clear()
            new = list(last_entries(view, self._stands, _STANDING))
        self._standing.extend(filter(self._stands, new))
        self._standing_to = view.last
        return list(self._standing)

    def on_stage(self) -> list[Subject]:
        """Return the characters to show: every PC, and the NPCs who are fighting or were seen last.

        A long campaign has hundreds of NPCs who never left. Those who were prepared in secret are
        counted apart, so that they crowd nobody out.
        """
        state = self.scope().state
        cast = cast_of(state)
        npcs = {who.id: who for who in cast if who.card.npc}
        fighting = [key for rank in order_of(state.table) for key in rank if key in npcs]
        events = (event for entry in reversed(self.standing()) for event in entry.events)
        lately = (key for event in events for key in event.subjects() if key in npcs)
        keys = list(dict.fromkeys([*fighting, *lately, *reversed(npcs)]))
        shown: set[int] = set()
        for is_prepared in (False, True):
            alike = (key for key in keys if self._is_prepared(key) == is_prepared)
            shown.update(islice(alike, max(_NPCS_ON_STAGE, len(fighting))))
        return [who for who in cast if not who.card.npc or who.id in shown]

    def prepared(self) -> list[Subject]:
        """Return the characters who were added in secret, and whom no player knows yet."""
        cast = () if self._view.players else self.scope().state.in_play("character")
        return [who for who in cast if self._is_prepared(who.id)]

    def _is_prepared(self, key: int) -> bool:
        return self._view.is_unrevealed(key) and not self.scope().history.who_knows(key)

    def _stands(self, entry: Entry) -> bool:
        if self._view.players and is_star_or_summary(entry):
            return False
        takes_back = entry.verb in ("undo", "void") and not entry.all(Restored)
        return not takes_back and entry.number not in self._view.remarks.voided

    def news(self) -> list[Block]:
        """Return the entries that others have written since the last call, under a heading."""
        narrator = self.queries().narrator
        seen, mine = self.seen, self.campaign.written
        new = [entry for entry in self._catch_up(self._view.last) if entry.number not in mine]
        if not (told := new[-_MOST_TOLD:]):
            return []
        # Players are not told how many entries they cannot see.
        count = len(new) if self._view.players else self.seen - seen - sum(n > seen for n in mine)
        key = "prompt.meanwhile" if count == len(told) else "prompt.meanwhile-many"
        heading = Line(narrator.words(key, count=count, told=len(told)), "warning")
        return [heading, *map(narrator.tell, told)]

    def active(self) -> list[int]:
        """Return the ids of the characters and other subjects in recent entries, latest first."""
        events = (event for entry in reversed(self.recent) for event in reversed(entry.events))
        return list(dict.fromkeys(key for event in events for key in event.subjects()))

    def _catch_up(self, last: int) -> list[Entry]:
        if last <= self.seen:
            return []
        new = list(self._view.entries(max(self.seen, last - _ENTRIES_KEPT) + 1))
        self.recent.extend(new)
        self.seen = last
        return new


def _renames(entry: Entry) -> bool:
    changes = (change for change in entry.all(CardChange) if not isinstance(change, Retired))
    return any(change.subject != entry.number for change in changes)
