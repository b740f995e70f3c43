"""Lists, opens and creates the campaigns of the served folder.

The browser names a campaign, and never a path.
"""

from collections.abc import Callable
from pathlib import Path
from threading import Lock

from cli.terminal.app import SUFFIX, campaigns_here
from cli.terminal.filenames import slug
from cli.web.gm.served import ServedCampaign
from ledger.model.refusals import Refused
from ledger.salvage.salvaging import Outcome
from ledger.storage.places import Place, is_url, name_of


class Folder:
    """The served folder, with the campaigns that have been opened in it."""

    def __init__(self, named: str | None) -> None:
        """Serve the current folder, or that of `named`, the campaign that the command gave.

        A database URL is served along with the current folder.
        """
        self.path = Path.cwd() if not named or is_url(named) else Path(named).absolute().parent
        self._named: dict[str, Place] = {}
        if named:
            place = named if is_url(named) else Path(named).absolute()
            self._named[name_of(named) or "campaign"] = place
        self._open: dict[str, ServedCampaign] = {}
        self._made: dict[str, Path] = {}
        self.salvaged: dict[str, Outcome] = {}
        """The outcome of each salvage, by the name of the campaign that it made."""
        self._lock, self._making = Lock(), Lock()

    @property
    def opening(self) -> str | None:
        """The name of the campaign to open first: the one named, or the only one, or None."""
        meant = self._named or self.places()
        return next(iter(meant)) if len(meant) == 1 else None

    def places(self) -> dict[str, Place]:
        """Return each campaign's path or URL, by name."""
        paths = (self.path / name for name in campaigns_here(self.path))
        files: dict[str, Place] = {name_of(path): path for path in paths}
        return {name: place for name, place in files.items() if name.strip(".")} | self._named

    def open(self, name: str) -> ServedCampaign:
        """Return the campaign with this name, opening it if needed, and make it the current one."""
        with self._lock:
            if name not in self._open:
                if (place := self.places().get(name)) is None:
                    raise Refused("web.missing")
                self._open[name] = ServedCampaign(name, place)
            for served in self._open.values():
                served.set_current(served.name == name)
            return self._open[name]

    def made_once(self, key: str, title: str, make: Callable[[Path], None]) -> Path:
        """Create a campaign with `make`, under a free name taken from `title`, and return its path.

        A repeated request has the same `key`, and gets the same campaign.
        """
        with self._making:  # a salvage may be long, and open campaigns must not wait for it
            if not (key and key in self._made):
                stem, taken = slug(title), {name.casefold() for name in self.places()}
                names = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
                free = next(name for name in names if name not in taken)
                make(path := self.path / f"{free}{SUFFIX}")
                self._made[key] = path
            return self._made[key]

    def end_streams(self) -> None:
        """End the event streams of every open campaign."""
        for served in self._open.values():
            served.end_streams()

    def close(self) -> None:
        """Close every open campaign."""
        for served in self._open.values():
            served.close()
