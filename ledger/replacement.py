"""Detects that a campaign's file was replaced while open, as by Dropbox or another sync client."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from ledger.campaign import Campaign
from ledger.history.opening import open_checked
from ledger.history.soundness import holds
from ledger.model.refusals import Refused, refusing_os_errors
from ledger.storage.chain import LOST_END, Tip
from ledger.storage.places import Place
from ledger.storage.store import Store

Kinship = Literal["same", "older", "forked", "foreign", "damaged"]


class Replacement(NamedTuple):
    """How a file that took a campaign's place compares with the one that it replaced."""

    kinship: Kinship
    """`same` if the new file has all that the old one had, and maybe more."""
    had: int
    has: int
    """The last entry of each."""
    kept: str = ""
    """The path of a copy of the old file, if one was made."""


class Stamp(NamedTuple):
    """A file's identity, size and times, which change when it is written or replaced."""

    file: tuple[int, int]
    size: int
    changed: tuple[int, int]


class FileWatch:
    """Watches a campaign's path for another file taking its place."""

    def __init__(self, place: Place, store: Store) -> None:
        self._path = Path(place)
        self._stamp, self._tip = _stamp_of(self._path), store.tip()

    def follow(self, campaign: Campaign, keeping: bool) -> Replacement | None:
        """Switch the campaign to the new file, if there is one, and return how the two compare.

        With `keeping`, the old file is backed up if it has entries that the new one lacks.
        """
        if (stamp := _stamp_of(self._path)) == self._stamp:
            return None
        is_in_place = stamp.file == self._stamp.file
        if not (found := self._open_if_replaced(campaign.store, campaign.reached, stamp)):
            return None
        fresh, replacement = found
        if keeping and not is_in_place and replacement.kinship != "same":
            replacement = replacement._replace(kept=self._keep(campaign, replacement.had))
        campaign.close()
        campaign.soundness.start_over(stamp)
        campaign.take(fresh)
        return replacement

    def _keep(self, campaign: Campaign, last: int) -> str:
        """Back up the replaced file, and return the copy's path, or nothing if that fails.

        A file that lost its name can be read until it is closed, and never afterwards.
        """
        with suppress(Refused):
            if (history := campaign.history()).last == last:
                path = self._path.with_name(
                    f"{self._path.stem}-{last}-{history.tip.link[:3].hex()}.bak"
                )
                if not path.exists():
                    campaign.backup(path)
                return str(path)
        return ""

    def _open_if_replaced(
        self, store: Store, written: Tip, stamp: Stamp
    ) -> tuple[Store, Replacement] | None:
        """Open the file now at the path, or return `None` if `store` is still that file.

        `written` is a tip that `store` had.
        """
        is_in_place = stamp.file == self._stamp.file
        # A connection goes on reading a file that lost its name. Over one that was rewritten in
        # place, it may still trust its cache. So only a new one can say what is there now.
        tips = self._tip, written, store.tip()
        had = max((tip for tip in tips if tip != LOST_END), key=lambda tip: tip.position)
        with ExitStack() as cleanup:
            fresh = cleanup.enter_context(closing(open_checked(self._path)))
            has = fresh.tip()
            kinship = _relation(store.campaign, had, fresh, has)
            is_ours = is_in_place and (
                kinship == "damaged" or (kinship == "same" and holds(store, has))
            )
            self._stamp = stamp
            self._tip = had if is_ours and has == LOST_END else has
            if is_ours:  # an ordinary write, or damage that reading will report
                return None
            cleanup.pop_all()  # the caller goes on with it
        return fresh, Replacement(kinship, had.entry, 0 if has == LOST_END else has.entry)


def _relation(campaign: str, had: Tip, fresh: Store, has: Tip) -> Kinship:
    if fresh.campaign != campaign:
        return "foreign"
    if has == LOST_END:
        return "damaged"
    if holds(fresh, had):
        return "same"
    return "older" if has.position < had.position else "forked"


def _stamp_of(path: Path) -> Stamp:
    with refusing_os_errors(path):
        found = path.stat()
    changed = found.st_mtime_ns, found.st_ctime_ns
    return Stamp((found.st_dev, found.st_ino), found.st_size, changed)
