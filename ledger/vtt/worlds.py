"""Finds the chat of a Foundry world from whatever part of the world's folder was pointed at."""

from pathlib import Path

from ledger.model.names import shortened
from ledger.model.refusals import Refused
from ledger.vtt import foundry
from ledger.vtt.chat import Caveat, ChatLog
from ledger.vtt.foundry_names import WorldNames
from ledger.vtt.leveldb.names import is_needed, is_of_a_store

OLD_CHATS = ("messages.db", "chat.db")
"""Up to Foundry 10. From 11 on, the chat is the folder `messages`."""
_MOST_LISTED = 10


def chat_of(path: Path) -> Path:
    """Return the folder or file that holds the chat of the world that a path is part of.

    Any other file stands for itself.
    """
    if path.is_dir():
        return _chat_in(path)
    if not path.is_file():
        return path
    if is_of_a_store(path.name) and _is_store(path.parent):
        return path.parent
    if path.name in OLD_CHATS and not path.stat().st_size and (store := store_beside(path)):
        return store
    if path.name == "world.json" and (path.parent / "data").is_dir():
        return _chat_in(path.parent)
    return path


def store_beside(file: Path) -> Path | None:
    """Return the LevelDB folder of messages next to a file, if there is one."""
    store = file.parent / "messages"
    return store if _is_store(store) else None


def read_chat_store(folder: Path) -> ChatLog:
    """Read the rolls from a Foundry world's LevelDB folder of messages."""
    from ledger.vtt.leveldb.store import read_store  # only a store needs Snappy

    store = read_store(folder, b"!messages!")
    if store.has_others and not store.values:
        raise Refused("import.format", "collection", path=str(folder))
    names = WorldNames(folder.resolve().parent)
    log = foundry.read_values(store.values, names)
    log.caveats += [Caveat("missing", name) for name in store.missing]
    log.caveats += [Caveat("unfinished", name) for name in store.unfinished]
    log.caveats += names.caveats
    return log


def _chat_in(folder: Path) -> Path:
    if _is_store(folder):
        return folder
    for data in (folder / "data", folder):
        if _is_store(data / "messages"):
            return data / "messages"
        for name in OLD_CHATS:
            if (data / name).is_file():
                return data / name
    patterns = ("*/world.json", "worlds/*/world.json", "Data/worlds/*/world.json")
    if worlds := sorted(found.parent.name for each in patterns for found in folder.glob(each)):
        listed = ", ".join(shortened(worlds, _MOST_LISTED))
        raise Refused("import.format", "worlds", path=str(folder), worlds=listed)
    is_world = (folder / "world.json").is_file()
    raise Refused("import.format", "chatless" if is_world else "folder", path=str(folder))


def _is_store(folder: Path) -> bool:
    """Return whether a folder is a LevelDB store.

    `lost` is not, nor is a folder where one of a store's files happens to have been put.
    """
    if not folder.is_dir():
        return False
    if not ((folder / "CURRENT").is_file() or folder.resolve().name == "messages"):
        return False
    return any(is_needed(path.name) and path.name != "CURRENT" for path in folder.iterdir())
