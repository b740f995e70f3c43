"""An open campaign of the server, and the thread that watches it for changes."""

from contextlib import suppress
from threading import Event, Lock, Thread

from cli.terminal.backups import Backups
from cli.web.common.access import CampaignAccess, GMAccess, PlayersAccess
from cli.web.common.replay import Replay
from cli.web.common.seats import Seating, Seats
from cli.web.common.streams import Notifier
from ledger import Campaign, Refused
from ledger.history.soundness import Soundness
from ledger.replacement import FileWatch, Replacement
from ledger.storage.places import Place, is_url
from projections.checking import Checking

_POLL_SECONDS = 0.1
"""How often to look for entries that are written elsewhere."""
_GM_FIRST_SECONDS = 0.04
"""How long the phones' update waits after a write, so that the GM's answer goes first."""


class ServedCampaign:
    """A campaign that the web server has open, with its two views, its players and its backups.

    A background thread polls it, and wakes the pages when it changes.
    """

    def __init__(self, name: str, place: Place) -> None:
        self.name, self.place = name, place
        self._soundness = Soundness()
        self._stopped, self._woken = Event(), Event()
        self._is_current = True
        self.gm = GMAccess(place, self._soundness, Notifier(self._woken.set))
        self._followed = Campaign.open(place).sharing(self._soundness)
        store = self._followed.store
        self._file = None if is_url(place) else FileWatch(place, store)
        self.checking = Checking(self._followed, place)
        self.checking.go_on()
        self.acknowledged: Replacement | None = None
        """The last replacement of the file that the GM has dismissed."""
        self._shown = self._condition()
        # These are by campaign id, since another campaign's file may take this one's place.
        self._seatings: dict[str, Seating] = {}
        self._players: dict[str, PlayersAccess] = {}
        self._replays: dict[str, Replay] = {}
        self._opening_players = Lock()
        self._seats_shown: Seats | None = None
        self.backups = Backups(place, self.gm.notifier.notify)
        self._follower = Thread(target=self._follow, args=[store.tip().entry], daemon=True)
        self._follower.start()

    @property
    def seating(self) -> Seating:
        """The store of which phones may play which characters, for the campaign now in the file."""
        if (campaign := self.gm.campaign_id) not in self._seatings:
            self._seatings.setdefault(campaign, Seating(campaign))
        return self._seatings[campaign]

    @property
    def players(self) -> PlayersAccess:
        """The players' filtered view of the campaign, opened on first use."""
        with self._opening_players:
            if (campaign := self.gm.campaign_id) not in self._players:
                access = PlayersAccess(
                    self.place, self._soundness, Notifier(self._woken.set), campaign
                )
                self._players[campaign] = access
            return self._players[campaign]

    @property
    def replay(self) -> Replay:
        """The replay that the shared screen and the phones follow, whether or not one is on."""
        players = self.players
        return self._replays.setdefault(players.own_id, Replay(players, self.changed))

    @property
    def is_replaying(self) -> bool:
        """Whether a replay is on. Asking does not open the players' view."""
        replay = self._replays.get(self.gm.campaign_id)
        return bool(replay and replay.is_on)

    def set_current(self, is_current: bool) -> None:
        """Mark whether this is the campaign that the GM used last, which is always polled.

        Any other is polled only while it has open pages.
        """
        was_current, self._is_current = self._is_current, is_current
        if is_current and not was_current:
            self._woken.set()

    def _accesses(self) -> list[CampaignAccess]:
        return [self.gm, *self._players.values()]

    def changed(self) -> None:
        """Tell the open pages to refresh, after a new entry or a change to the players' access."""
        self.gm.notifier.notify()
        self._woken.set()

    def end_streams(self) -> None:
        """End the GM's and the players' event streams."""
        for access in self._accesses():
            access.notifier.close()

    def close(self) -> None:
        """Stop the background work, wait for the backups, and close the campaign."""
        for replay in self._replays.values():
            replay.stop()
        self._stopped.set()
        self._woken.set()
        self._follower.join()
        self.checking.stop()
        self.backups.finish()
        self._followed.close()
        for access in self._accesses():
            access.close()

    def _follow(self, last: int) -> None:
        while not self._stopped.is_set():
            has_pages = any(access.notifier.has_streams for access in self._accesses())
            is_followed = self._is_current or has_pages
            if woken := self._woken.wait(_POLL_SECONDS if is_followed else None):
                self._stopped.wait(_GM_FIRST_SECONDS)
                self._woken.clear()
            last = self._catch_up(last, woken)
        self._catch_up(last, False)  # a session that has only just ended gets its backup

    def _catch_up(self, last: int, woken: bool) -> int:
        """Handle what changed since entry `last`, and return the number of the latest entry."""
        with suppress(Refused):  # the pages say what is wrong, as they read
            if self._file and (found := self._file.follow(self._followed, keeping=False)):
                last = last if found.kinship == "same" else self._followed.history().last
                self._shown = None
                with self.gm.writing():  # it keeps what only the old file has, page or no page
                    pass
            self.checking.go_on()
            history, shown, self._shown = self._followed.history(), self._shown, self._condition()
            seats, self._seats_shown = self._seats_shown, self.seating.read()
            # Another server may have changed the seats.
            is_new = history.last != last or shown != self._shown or seats != self._seats_shown
            if is_new:
                self.gm.notifier.notify()
            if woken or is_new:
                for access in list(self._players.values()):
                    access.notifier.notify()
            first, last = last + 1, history.last
            self.backups.follow(history.entries(first) if first <= last else ())
        return last

    def _condition(self) -> object:
        """Return the state of the chain's check, in tenths, to tell when pages must be updated."""
        percent = self.checking.percent
        return self.checking.damaged, None if percent is None else percent // 10
