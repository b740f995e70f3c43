"""Reads LevelDB's manifest, which says which files of the folder are in use."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from ledger.vtt.leveldb.encoding import Cursor, Malformed
from ledger.vtt.leveldb.journal import Unfinished, records_in

_COMPARATOR, _JOURNAL, _NEXT_FILE, _SEQUENCE, _POINTER, _REMOVED, _ADDED = range(1, 8)
_EARLIER_JOURNAL = 9


@dataclass
class Manifest:
    """The tables and the journal that a LevelDB store is using."""

    tables: Counter[int] = field(default_factory=Counter)
    """Counted, as a table that changes level is removed and added by one edit."""
    journal: int = 0
    """The number of the oldest `.log` in use."""
    sequence: int = 0
    """The sequence number of the last write that it knows of."""


def manifest_in(files: Mapping[str, bytes]) -> Manifest | None:
    """Read a store's manifest from its files, or return `None` if it is missing or damaged."""
    name = files.get("CURRENT", b"").strip().decode("latin-1")
    manifest = Manifest()
    try:
        for record in records_in(files.get(name, b"")):
            _apply(Cursor(record), manifest)
    except (Malformed, Unfinished):
        return None
    manifest.tables = +manifest.tables  # keeps only the counts above zero
    return manifest if manifest.journal else None


def _apply(edit: Cursor, manifest: Manifest) -> None:
    while edit.has_more:
        tag = edit.varint()
        if tag == _JOURNAL:
            manifest.journal = edit.varint()
        elif tag == _SEQUENCE:
            manifest.sequence = edit.varint()
        elif tag in (_ADDED, _REMOVED):
            _level, number = edit.varint(), edit.varint()
            manifest.tables[number] += 1 if tag == _ADDED else -1
            if tag == _ADDED:
                _size, _least_key, _greatest_key = edit.varint(), edit.slice(), edit.slice()
        elif tag == _POINTER:
            _level, _key = edit.varint(), edit.slice()
        elif tag == _COMPARATOR:
            edit.slice()
        elif tag in (_NEXT_FILE, _EARLIER_JOURNAL):
            edit.varint()
        else:
            raise Malformed
