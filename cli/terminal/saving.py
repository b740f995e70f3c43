"""Saves an export atomically, and never over a campaign."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile, gettempdir
from typing import BinaryIO, cast

from cli.terminal.app import SUFFIX
from cli.terminal.console import watching_pipe
from ledger.model.refusals import Refused, refusing_os_errors
from ledger.storage.drafts import draft_beside
from ledger.storage.paths import publish, sync
from ledger.storage.sqlite import is_campaign

Write = Callable[[BinaryIO], None]

_HELD_IN_MEMORY = 4_000_000
_MESSAGE = re.compile(r"message-[0-9]{3,}\.txt")


def save(path: Path | None, force: bool, write: Write) -> None:
    """Save what `write` produces at `path`, or send it to standard output if there is no path."""
    if path is None:
        sys.stdout.flush()
        return _send(write, sys.stdout.buffer)
    with refusing_os_errors(path):
        if path.is_char_device() or path.is_fifo():  # a rename would put a file in its place
            with path.open("wb") as stream:
                return _send(write, stream)
        return _save_file(path, force, write)


def save_messages(folder: Path, force: bool, messages: Iterable[str]) -> int:
    """Save each message as a numbered file of the folder, and return how many there are.

    With `force`, they replace any earlier ones.
    """
    with refusing_os_errors(folder), ExitStack() as undo:
        if not folder.is_dir():
            _require_no_campaign(folder)
            if os.path.lexists(folder):
                raise Refused("export.folder", path=str(folder))
            _require_parent(folder)
            folder.mkdir()
            undo.callback(folder.rmdir)
        earlier = [path.name for path in folder.iterdir() if _MESSAGE.fullmatch(path.name)]
        if earlier and not force:
            raise Refused("export.exists", "messages", path=str(folder))
        for name in earlier:
            _require_replaceable(folder / name, force)
        with draft_beside(folder / "messages") as aside:
            aside.mkdir()
            count = 0
            for count, message in enumerate(messages, 1):
                (aside / str(count)).write_bytes(message.encode())
            _swap_messages(folder, earlier, aside, count)
        undo.pop_all()
    return count


def _send(write: Write, stream: BinaryIO) -> None:
    """Write to a stream only once the whole export is made, as a part cannot be taken back."""
    with SpooledTemporaryFile(_HELD_IN_MEMORY) as whole:
        with refusing_os_errors(Path(gettempdir())):
            write(cast(BinaryIO, whole))
            whole.seek(0)
        try:
            with watching_pipe():
                shutil.copyfileobj(whole, stream)
                stream.flush()
        except BrokenPipeError as error:
            raise Refused("export.pipe") from error


def _save_file(path: Path, force: bool, write: Write) -> None:
    _require_replaceable(path, force)
    target = Path(os.path.realpath(path))
    _require_parent(path)
    with draft_beside(target) as draft:
        with draft.open("xb") as file:
            with suppress(OSError):  # a file kept from other users stays so
                shutil.copymode(target, draft)
            write(file)
            file.flush()
            sync(file.fileno())
        if force:
            _require_replaceable(path, force)  # a long export leaves time for things to change
            draft.replace(target)
        else:
            publish(draft, path)


def _require_replaceable(path: Path, force: bool) -> None:
    if path.is_dir():
        raise Refused("file.folder", path=str(path))
    _require_no_campaign(path)
    if os.path.lexists(path) and not force:
        raise Refused("export.exists", path=str(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise Refused("file.denied", path=str(path))


def _require_no_campaign(path: Path) -> None:
    """Refuse a path that holds a campaign, or is named like one.

    The name covers a campaign too damaged to recognise, and SQLite's journal.
    """
    if path.is_file() and is_campaign(path):
        raise Refused("export.campaign", path=str(path))
    for name in (path.name, Path(os.path.realpath(path)).name):
        if name.lower().removesuffix("-journal").endswith(SUFFIX):
            raise Refused("export.campaign", "name", path=str(path))


def _require_parent(path: Path) -> None:
    if not path.parent.is_dir():
        raise Refused("export.parent", path=str(path.parent))


def _swap_messages(folder: Path, earlier: Sequence[str], aside: Path, count: int) -> None:
    """Replace the earlier message files with the new ones, and put them back if that fails."""

    digits = max(3, len(str(count)))
    with ExitStack() as undo:
        for name in earlier:
            (folder / name).rename(aside / name)
            undo.callback((aside / name).rename, folder / name)
        for number in range(1, count + 1):
            placed = (aside / str(number)).rename(folder / f"message-{number:0{digits}}.txt")
            undo.callback(placed.unlink)
        undo.pop_all()
