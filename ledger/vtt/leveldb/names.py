"""Recognises LevelDB's files by name, without importing the modules that read them."""

import re

TABLE_ENDING = bytes.fromhex("57fb808b247547db")
NEEDED = r"[0-9]{6,20}\.(?:ldb|sst|log)|MANIFEST-[0-9]{6,20}|CURRENT"
"""The names of the files needed to read a store, as a pattern that JavaScript reads too."""


def is_needed(name: str) -> bool:
    """Return whether a file of this name is needed to read a LevelDB store."""
    return bool(re.fullmatch(NEEDED, name))


def is_of_a_store(name: str) -> bool:
    """Return whether LevelDB gives this name to one of its files."""
    return is_needed(name) or name in ("LOCK", "LOG", "LOG.old")
