"""Verifies a campaign's hash chain in the background, so that `play` and `serve` need not wait."""

from contextlib import suppress
from threading import Event, Thread

from ledger.campaign import Campaign
from ledger.model.refusals import Refused
from ledger.storage.places import Place


class _Stopped(Exception):
    """Ends a check that was cancelled."""


class Checking:
    """A background check of a campaign's hash chain.

    A short check is made at once. A long one gets a thread, and its own connection.
    """

    def __init__(self, campaign: Campaign, place: Place) -> None:
        self._campaign, self._place = campaign, place
        self._thread: Thread | None = None
        self._stopped = Event()
        self._last = 1

    @property
    def damaged(self) -> int | None:
        """The first damaged entry, if one was found."""
        return self._campaign.soundness.damaged

    @property
    def percent(self) -> int | None:
        """How far the background check has got, or `None` if none is under way."""
        if not (self._thread and self._thread.is_alive()):
            return None
        return min(99, 100 * self._campaign.soundness.tip.entry // self._last)

    def go_on(self) -> None:
        """Start verifying what was written since the last check, unless a check is running.

        Call it periodically.
        """
        if self.damaged or self.percent is not None:
            return
        with suppress(Refused):  # damage is remembered, and any command meets the rest
            history = self._campaign.history()
            if self._campaign.soundness.tip == history.tip:
                return
            if self._campaign.soundness.is_near(history.tip):
                history.check()
            else:
                self._last = history.last
                self._thread = Thread(target=self._check, daemon=True)
                self._thread.start()

    def wait(self) -> None:
        """Block until the background check, if any, has ended."""
        if self._thread:
            self._thread.join()

    def stop(self) -> None:
        """Cancel the background check, and wait for its thread to end."""
        self._stopped.set()
        self.wait()

    def _check(self) -> None:
        soundness = self._campaign.soundness
        with suppress(Refused, _Stopped), Campaign.open(self._place).sharing(soundness) as campaign:
            campaign.history().check(self._watch)

    def _watch(self, _: int) -> None:
        if self._stopped.is_set():
            raise _Stopped
