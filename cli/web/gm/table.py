"""A campaign that is being served: its two sides, its seats, and its one follower."""

from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from cli.terminal.backups import Backups
from cli.web.common.seats import Seating
from cli.web.common.sides import GMSide, Side
from ledger import Campaign, Refused
from ledger.history.soundness import Soundness
from ledger.replacement import FileWatch, Replacement
from ledger.storage.places import Place, is_url
from projections.checking import Checking

_POLL_SECONDS = 0.1
"""For entries that are written elsewhere."""
_GM_FIRST_SECONDS = 0.04


class Table:
    def __init__(self, name: str, place: Place, backups: Path) -> None:
        self.name, self.place = name, place
        self._soundness = Soundness()
        self.gm = GMSide(place, self._soundness)
        self._followed = Campaign.open(place).sharing(self._soundness)
        store = self._followed.store
        self._file = None if is_url(place) else FileWatch(place, store)
        self.checking = Checking(self._followed, place)
        self.checking.go_on()
        self.acknowledged: Replacement | None = None
        """The last replacement of the file that the GM has put away."""
        self._shown = self._condition()
        self.seating = Seating(f"{store.campaign} {backups}")
        self.backups = Backups(place, backups, self.gm.bell.ring)
        self._players: Side | None = None
        self._stopped, self._poked = Event(), Event()
        self._follower = Thread(target=self._follow, args=[store.tip().entry], daemon=True)
        self._follower.start()

    @property
    def players(self) -> Side:
        """A table that is never shared does not pay for what they know."""
        with self.gm.writing():
            self._players = self._players or Side(self.place, "players", self._soundness)
            return self._players

    def changed(self) -> None:
        """After a write, or a change of seats."""
        self.gm.bell.ring()
        self._poked.set()

    def end_streams(self) -> None:
        for side in filter(None, (self.gm, self._players)):
            side.bell.close()

    def close(self) -> None:
        self._stopped.set()
        self._poked.set()
        self._follower.join()
        self.checking.stop()
        self.backups.finish()
        self._followed.close()
        for side in filter(None, (self.gm, self._players)):
            side.close()

    def _follow(self, last: int) -> None:
        while not self._stopped.is_set():
            if poked := self._poked.wait(_POLL_SECONDS):
                self._stopped.wait(_GM_FIRST_SECONDS)
                self._poked.clear()
            last = self._catch_up(last, poked)
        self._catch_up(last, False)  # a session that has only just ended gets its backup

    def _catch_up(self, last: int, poked: bool) -> int:
        with suppress(Refused):  # the pages say what is wrong, as they read
            if self._file and (found := self._file.follow(self._followed, keeping=False)):
                last = last if found.kinship == "same" else self._followed.history().last
                self._shown = None
                with self.gm.writing():  # it keeps what only the old file has, page or no page
                    pass
            self.checking.go_on()
            history, shown, self._shown = self._followed.history(), self._shown, self._condition()
            if is_new := history.last != last or shown != self._shown:
                self.gm.bell.ring()
            if self._players and (poked or is_new):
                self._players.bell.ring()
            first, last = last + 1, history.last
            self.backups.follow(history.entries(first) if first <= last else ())
        return last

    def _condition(self) -> object:
        """What pages say of the file. They are told of a long check in tenths."""
        percent = self.checking.percent
        return self.checking.damaged, None if percent is None else percent // 10
