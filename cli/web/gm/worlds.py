"""Unpacks the upload of a Foundry world, which `static/worlds.js` limits to the files needed.

The body is one line of JSON, which lists each file's path and size, then the files end to end.
"""

import json
import re
from contextlib import suppress
from pathlib import Path

from ledger import Refused
from ledger.vtt.leveldb.names import NEEDED

WANTED = rf"(?:data/)?(?:(?:messages|actors|users)(?:\.db|/(?:{NEEDED}))|chat\.db)|{NEEDED}"
LANDMARKS = r"(?:(?:Data/)?worlds/)?(?:[A-Za-z0-9_-]{1,100}/)?world\.json"
"""Files that are sent empty. They let a refusal name the worlds of a folder that has several."""
MOST_FILES = 2000


def unpack(body: bytes, folder: Path) -> None:
    """Write the files of an uploaded world into a new folder."""
    listing, _, data = body.partition(b"\n")
    files = _files_in(listing)
    if sum(size for _, size in files) != len(data):
        raise Refused("import.damaged", "sent")
    folder.mkdir()
    at = 0
    for name, size in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data[at : at + size])
        at += size


def _files_in(listing: bytes) -> list[tuple[str, int]]:
    """Return each listed path and size, or refuse the list. No path can leave the folder."""
    with suppress(ValueError, TypeError, RecursionError):
        files = [(name, size) for name, size in json.loads(listing)]
        if len(files) <= MOST_FILES and all(
            re.fullmatch(f"{WANTED}|{LANDMARKS}", name) and type(size) is int and size >= 0
            for name, size in files
        ):
            return files
    raise Refused("import.damaged", "sent")
