"""What `serve` remembers between runs, outside any campaign, in files that only the user reads."""

from hashlib import sha256
from pathlib import Path
from typing import Generic, TypeVar

import click
from pydantic import BaseModel, ValidationError

from ledger.model.refusals import unusable
from ledger.storage.drafts import draft_beside
from ledger.storage.paths import sync

M = TypeVar("M", bound=BaseModel)


class PrivateFile(Generic[M]):
    """One that is missing or damaged starts afresh: at worst, people sign in again."""

    def __init__(self, shape: type[M], about: str) -> None:
        digest = sha256(about.encode(errors="replace")).hexdigest()[:24]
        self.path = Path(click.get_app_dir("greffier")) / f"{shape.__name__.lower()}-{digest}.json"
        try:
            self.data = shape.model_validate_json(self.path.read_bytes())
        except (OSError, ValidationError):
            self.data = shape()

    def save(self) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with draft_beside(self.path) as draft:
                draft.touch(0o600, exist_ok=False)
                with draft.open("wb") as file:
                    file.write(self.data.model_dump_json().encode())
                    file.flush()
                    sync(file.fileno())
                draft.replace(self.path)
        except OSError as error:
            raise unusable(self.path.parent, error) from error
