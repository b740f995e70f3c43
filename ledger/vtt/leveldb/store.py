"""Reads the current keys and values of a LevelDB folder: the latest write of each key, unless it
was deleted.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ledger.model import limits
from ledger.model.refusals import Refused
from ledger.vtt.leveldb import encoding, journal, table
from ledger.vtt.leveldb.encoding import Allowance, Item, Malformed, TooLarge
from ledger.vtt.leveldb.journal import Unfinished
from ledger.vtt.leveldb.manifest import Manifest, manifest_in
from ledger.vtt.leveldb.names import is_needed

_TRIES = 5


class Store(NamedTuple):
    """The keys and values read from a LevelDB folder, and the files missing or cut short."""

    values: dict[bytes, bytes]
    has_others: bool
    """Whether it has keys with another prefix."""
    missing: list[str]
    """Files that it should have."""
    unfinished: list[str]
    """Files whose last write was cut short, and is left out."""


def read_store(folder: Path, prefix: bytes) -> Store:
    """Read from a LevelDB folder the keys that start with `prefix`, which is taken off them."""
    return store_in(_files_of(folder), prefix, folder)


def store_in(files: Mapping[str, bytes], prefix: bytes, folder: Path) -> Store:
    """Return the latest value of each key that starts with `prefix`, given the bytes of a store's
    files.
    """
    numbered = {name: int(name[:-4]) for name in sorted(files) if name[0].isdigit()}
    manifest = manifest_in(files)
    missing = _missing(manifest, numbered) if manifest else ["MANIFEST"]
    latest: dict[bytes, Item] = {}
    allowance, unfinished, has_others = Allowance(), [], False
    for name, number in numbered.items():
        is_journal = name.endswith(".log")
        # A leftover file may hold a message whose deletion has since been tidied away, so only
        # its writes that are newer than the manifest count. With a file missing, all count.
        known = -1
        if manifest and not missing:
            in_use = number >= manifest.journal if is_journal else number in manifest.tables
            known = -1 if in_use else manifest.sequence
        try:
            for item in (journal if is_journal else table).items_in(files[name], allowance):
                if not item.key.startswith(prefix):
                    has_others = True
                elif item.sequence > known and item.sequence >= latest.get(item.key, item).sequence:
                    latest[item.key] = item
        except TooLarge:
            most = encoding.UNPACKED_BYTES
            raise Refused("limit.file", "unpacked", path=str(folder), most=most) from None
        except Unfinished:
            if known < 0:
                unfinished.append(name)
        except Malformed:
            if known < 0:  # else it is being written, from files that are still there
                raise Refused("import.damaged", "store", path=str(folder / name)) from None
    values = {key[len(prefix) :]: value for key, _, value in latest.values() if value is not None}
    return Store(values, has_others, missing, unfinished)


def _missing(manifest: Manifest, numbered: Mapping[str, int]) -> list[str]:
    wanted = dict.fromkeys(manifest.tables, "ldb") | {manifest.journal: "log"}
    return [f"{n:06}.{wanted[n]}" for n in sorted(wanted.keys() - numbered.values())]


def _files_of(folder: Path) -> dict[str, bytes]:
    """Read a consistent copy of a store's files, trying again if they change meanwhile.

    A running Foundry replaces files as it compacts them.
    """
    for _ in range(_TRIES):
        try:
            before = _listing(folder)
            if sum(before.values()) > limits.FILE_BYTES:
                raise Refused("limit.file", "store", path=str(folder), most=limits.FILE_BYTES)
            files = {name: (folder / name).read_bytes() for name in before}
            if _settled(before) == _settled(_listing(folder)):
                return files
        except FileNotFoundError:
            continue
    raise Refused("import.busy", path=str(folder))


def _listing(folder: Path) -> dict[str, int]:
    paths = (path for path in folder.iterdir() if is_needed(path.name) and path.is_file())
    return {path.name: path.stat().st_size for path in paths}


def _settled(listing: Mapping[str, int]) -> dict[str, int]:
    """Return a listing without the sizes of journals.

    One may grow meanwhile, which changes nothing of what was read.
    """
    return {name: 0 if name.endswith(".log") else size for name, size in listing.items()}
