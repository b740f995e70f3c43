"""The folder that is served. The browser names its campaigns, and never a path."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock

from cli.terminal.app import SUFFIX, campaigns_here
from cli.terminal.backups import backup_folder
from cli.terminal.filenames import slug
from cli.web.gm.table import Table
from ledger.model.refusals import Refused
from ledger.salvage.salvaging import Outcome
from ledger.storage.places import Place, is_url, name_of


class Folder:
    def __init__(self, named: str | None) -> None:
        """`named` is the campaign that the command gave, if any. It need not be in the folder."""
        self.path = Path.cwd() if not named or is_url(named) else Path(named).absolute().parent
        self._named: dict[str, Place] = {}
        if named:
            self._named[name_of(named) or "campaign"] = (
                named if is_url(named) else Path(named).absolute()
            )
        self._open: dict[str, Table] = {}
        self._made: dict[str, Path] = {}
        self.salvaged: dict[str, Outcome] = {}
        """By the name of the campaign that it made."""
        self._lock, self._making = Lock(), Lock()

    @property
    def opening(self) -> str | None:
        """The campaign that any command would mean: the one named, or the only one."""
        meant = self._named or self.places()
        return next(iter(meant)) if len(meant) == 1 else None

    def places(self) -> dict[str, Place]:
        files: dict[str, Place] = {name_of(path): path for path in self._files()}
        return {name: place for name, place in files.items() if name.strip(".")} | self._named

    def _files(self) -> list[Path]:
        return [self.path / name for name in campaigns_here(self.path)]

    def table(self, name: str) -> Table:
        with self._lock:
            if name not in self._open:
                if (place := self.places().get(name)) is None:
                    raise Refused("web.missing")
                self._open[name] = Table(name, place, backup_folder(place))
            for table in self._open.values():
                table.set_current(table.name == name)
            return self._open[name]

    def made_once(self, key: str, title: str, make: Callable[[Path], None]) -> Path:
        """A new campaign, under a name that is free. A second tap has the first one's `key`."""
        with self._making:  # a salvage may be long, and open tables must not wait for it
            if not (key and key in self._made):
                stem, taken = slug(title), {name.casefold() for name in self.places()}
                names = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
                make(path := self.path / f"{next(n for n in names if n not in taken)}{SUFFIX}")
                self._made[key] = path
            return self._made[key]

    def end_streams(self) -> None:
        for table in self._open.values():
            table.end_streams()

    def close(self) -> None:
        for table in self._open.values():
            table.close()
