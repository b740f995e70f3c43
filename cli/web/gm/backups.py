"""Each session's end leaves a checked copy in a folder beside the campaign."""

import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cli.terminal.app import SUFFIX
from ledger import Campaign, Entry, Refused
from ledger.model.refusals import unusable
from ledger.storage.places import Place

KEPT = 10
_NAME = re.compile(rf"session-[0-9]+-entry-([0-9]+){SUFFIX}")


class Backups:
    def __init__(self, place: Place, folder: Path, on_failure: Callable[[], None]) -> None:
        self.folder = folder
        self.failure: Refused | None = None
        self._place, self._on_failure = place, on_failure
        self._worker = ThreadPoolExecutor(1)  # a long campaign's copy must not hold up play

    def follow(self, entries: Iterable[Entry]) -> None:
        for entry in [each for each in entries if each.verb == "session end"][-KEPT:]:
            self._worker.submit(self._take, entry)

    def files(self) -> list[Path]:
        """The latest first. Any other file in the folder is not ours."""
        named = ((_NAME.fullmatch(path.name), path) for path in self.folder.glob(f"*{SUFFIX}"))
        return [
            path for _, path in sorted((-int(found[1]), path) for found, path in named if found)
        ]

    def finish(self) -> None:
        self._worker.shutdown()

    def _take(self, end: Entry) -> None:
        path = self.folder / f"session-{end.session}-entry-{end.number}{SUFFIX}"
        try:
            self.folder.mkdir(exist_ok=True)
            if not path.exists():
                with Campaign.open(self._place) as campaign:
                    campaign.backup(path)
            for old in self.files()[KEPT:]:
                old.unlink()
            self.failure = None
        except (Refused, OSError) as error:
            self.failure = error if isinstance(error, Refused) else unusable(self.folder, error)
            self._on_failure()
