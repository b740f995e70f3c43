"""Stores the server's sign-in keys and players' access between runs, in owner-only JSON files."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from threading import RLock
from typing import Generic, TypeVar

from filelock import FileLock
from platformdirs import user_config_path
from pydantic import BaseModel, ValidationError

from ledger.model.refusals import refusing_os_errors
from ledger.storage.drafts import draft_beside
from ledger.storage.paths import sync

M = TypeVar("M", bound=BaseModel)

_LOCK_SECONDS = 30


class PrivateFile(Generic[M]):
    """A JSON file that several servers may read and change at the same time.

    One that is missing or damaged starts afresh: at worst, people sign in again.
    """

    def __init__(self, shape: type[M], about: str) -> None:
        digest = sha256(about.encode(errors="replace")).hexdigest()[:24]
        folder = user_config_path("greffier", appauthor=False, roaming=True)
        self.path = folder / f"{shape.__name__.lower()}-{digest}.json"
        self._shape, self._lock = shape, RLock()
        self._bytes, self._data = b"", shape()

    def read(self) -> M:
        """Return what the file holds now. The result is shared, so change it through `edit`."""
        with self._lock, refusing_os_errors(self.path):
            try:
                found = self.path.read_bytes()
            except FileNotFoundError:
                found = b""
            if found != self._bytes:
                try:
                    self._data = self._shape.model_validate_json(found)
                except ValidationError:
                    self._data = self._shape()
                self._bytes = found
            return self._data

    @contextmanager
    def edit(self) -> Iterator[M]:
        """Yield the latest content and save it afterwards, while other writers wait."""
        with refusing_os_errors(self.path.parent):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), _LOCK_SECONDS, mode=0o600):
                data = self.read().model_copy(deep=True)
                yield data
                self._write(data.model_dump_json().encode())

    def _write(self, content: bytes) -> None:
        with draft_beside(self.path) as draft:
            draft.touch(0o600, exist_ok=False)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                sync(file.fileno())
            with self._lock:  # Windows cannot replace a file that is being read
                draft.replace(self.path)
