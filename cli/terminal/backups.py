"""Automatic backups for `serve` and `play`: a checked copy each time a session is closed."""

import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from cli.terminal.app import SUFFIX
from cli.terminal.filenames import slug
from ledger import Campaign, Entry, Refused
from ledger.history.reader import History
from ledger.model.clock import Ended, SessionStarted
from ledger.model.refusals import unusable
from ledger.storage.places import Place, is_url, name_of

KEPT = 10
_NAME = re.compile(rf"session-[0-9]+-entry-([0-9]+)(?:-[0-9a-f]{{8}})?{SUFFIX}")


def backup_folder(place: Place) -> Path:
    """Return the folder for a campaign's backups: beside its file, or here for a URL."""
    name, path = name_of(place), Path(place).absolute()
    if is_url(place):
        return Path.cwd() / f"{slug(name)}-backups"
    return path.with_name(f"{name if path.suffix == SUFFIX else slug(name)}-backups")


class Backups:
    """Takes backups on a thread of its own, so that a long copy does not hold up play."""

    def __init__(self, place: Place, on_failure: Callable[[], None]) -> None:
        self.folder = backup_folder(place)
        self.failure: Refused | None = None
        self._place, self._on_failure = place, on_failure
        self._worker = ThreadPoolExecutor(1)

    def follow(self, entries: Iterable[Entry]) -> None:
        """Take a backup for each of these new entries that closes a session."""
        bounds = [each.number for each in entries if each.verb in ("session start", "session end")]
        for number in bounds[-2 * KEPT :]:
            self._worker.submit(self._take, number)

    def files(self) -> list[Path]:
        """Return this campaign's backups, the newest first.

        Another campaign of the same name may have left its own in the folder.
        """
        own, found = _id_of(self._place), []
        for path in self.folder.glob(f"*{SUFFIX}"):
            if (name := _NAME.fullmatch(path.name)) and own and _id_of(path) == own:
                with suppress(FileNotFoundError):  # pruned meanwhile
                    found.append((path.stat().st_mtime_ns, int(name[1]), path))
        return [path for _, _, path in sorted(found, reverse=True)]

    def finish(self) -> None:
        """Wait for the backups that are under way."""
        self._worker.shutdown()

    def _take(self, number: int) -> None:
        try:
            with Campaign.open(self._place) as campaign:
                history = campaign.history().until(number)
                if (session := _session_closed(history)) is None:
                    return
                # The hash tells apart campaigns, and histories of one, that reach the same number.
                name = f"session-{session}-entry-{number}-{history.tip.link[:4].hex()}{SUFFIX}"
                self.folder.mkdir(exist_ok=True)
                _copy_once(campaign, path := self.folder / name)
            # The new one stays even if a wrong clock makes it look the oldest.
            for old in [each for each in self.files() if each != path][KEPT - 1 :]:
                old.unlink(missing_ok=True)
            self.failure = None
        except (Refused, OSError) as error:
            self.failure = error if isinstance(error, Refused) else unusable(self.folder, error)
            self._on_failure()


def _session_closed(history: History) -> int | None:
    """Return the session that the last entry ends, or that it closes by starting the next."""
    if (last := history.entry(history.last)).verb == "session end":
        return last.session
    running, voided = None, history.remarks.voided
    for number, started, _ in history.events(SessionStarted):
        if number < last.number and number not in voided:
            running = number, started.number
    ends = (number for number, _, _ in history.events(Ended, where=("span", "session")))
    if running and not any(running[0] < end < last.number and end not in voided for end in ends):
        return running[1]
    return None


def _copy_once(campaign: Campaign, path: Path) -> None:
    try:
        campaign.backup(path)
    except Refused as refusal:
        if refusal.rule != "file.exists":  # else another `serve` or `play` has taken it
            raise


def _id_of(place: Place) -> str | None:
    with suppress(Refused), Campaign.open(place) as campaign:
        return campaign.store.campaign
    return None
