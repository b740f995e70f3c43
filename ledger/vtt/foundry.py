"""Reads dice rolls from Foundry VTT's chat messages, stored as `messages.db`, a JSON array or a
LevelDB folder.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ledger.model.refusals import Refused
from ledger.vtt import chat
from ledger.vtt.chat import ChatLog, Heading, Unreadable
from ledger.vtt.foundry_dice import hand_of

PLATFORM = "Foundry"

Message = dict[str, Any]
Names = Callable[[str, str], str]
"""Given `actors` or `users` and an id, the name. It is empty if it is not known."""


def no_names(collection: str, key: str) -> str:
    """Return an empty name for any id. This is the name lookup for a chat log that comes without
    its Foundry world.
    """
    return ""


def read_lines(text: str, names: Names = no_names) -> ChatLog:
    """Read the rolls from Foundry messages that are stored one to a line."""
    log = ChatLog(PLATFORM)
    return _read(_standing(numbered_lines(text), log), log, names)


def read_array(text: str, name: str) -> ChatLog:
    """Read the rolls from a JSON array of Foundry messages."""
    try:
        messages = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refused("import.damaged", "line", path=name, line=error.lineno) from None
    except (ValueError, RecursionError):
        raise Refused("import.damaged", path=name) from None
    log = ChatLog(PLATFORM)
    return _read(_standing(((None, message) for message in messages), log), log, no_names)


def read_values(values: dict[bytes, bytes], names: Names) -> ChatLog:
    """Read the rolls from the values of Foundry's LevelDB store of messages."""
    log = ChatLog(PLATFORM)

    def messages() -> Iterator[tuple[None, Message]]:
        for key in sorted(values):
            with log.reading(Heading(chat.id_in(key.decode("latin-1")))):
                yield None, document_in(values[key].decode(errors="replace"))

    return _read(messages(), log, names)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Return the lines that are not blank, each with its number."""
    # Not `splitlines`: JSON leaves the Unicode line separators bare inside its strings.
    lines = enumerate(re.split(r"\r*\n|\r", text), 1)
    return ((number, line) for number, line in lines if line.strip())


def document_in(value: object) -> Message:
    """Return the JSON object that a value is or spells. Raise `Unreadable` for anything else."""
    document = chat.decoded(value)
    if not isinstance(document, dict):
        raise Unreadable
    return document


def _read(messages: Iterable[tuple[int | None, Message]], log: ChatLog, names: Names) -> ChatLog:
    """Add each message's roll to the log.

    They come one at a time, as a world's are too large to hold decoded all at once.
    """
    moments = {}
    for line, message in messages:
        heading = Heading(_id_of(message), "", chat.time_in(message.get("timestamp")), line)
        moments[heading.message] = chat.milliseconds_in(message.get("timestamp"))
        hand = hand_of(message)
        if hand.throws or hand.left_out:
            heading = heading._replace(speaker=_speaker(message, names))
            with log.reading(heading):
                log.add(heading, hand, bool(message.get("whisper") or message.get("blind")))
    log.rolls.sort(key=lambda roll: moments[roll.message])
    for named in (log.skipped, log.partial):
        named.sort(key=lambda each: each.heading.time)
    return log


def _standing(
    stored: Iterable[tuple[int | None, object]], log: ChatLog
) -> Iterable[tuple[int | None, Message]]:
    """Return the latest version of each message that was not deleted.

    The store only appends: a later line replaces or deletes the one that has its id.
    """
    messages: dict[str | int, tuple[int | None, Message]] = {}
    for place, (line, value) in enumerate(stored):
        with log.reading(Heading(line=line)):
            message = document_in(value)
            if message.get("$$deleted"):
                messages.pop(_id_of(message), None)
            else:
                messages[_id_of(message) or place] = line, message
    return messages.values()


def _id_of(message: Message) -> str:
    return chat.id_in(message.get("_id") or message.get("id"))


def _speaker(message: Message, names: Names) -> str:
    """Return the alias, else the actor's name, else the user's, else the user's id."""
    speaker, user = message.get("speaker"), message.get("author") or message.get("user")
    speaker = speaker if isinstance(speaker, dict) else {}
    if alias := chat.name_in(speaker.get("alias")):
        return alias
    if (actor := chat.id_in(speaker.get("actor"))) and (name := names("actors", actor)):
        return name
    if isinstance(user, dict):
        return chat.name_in(user.get("name"))
    return (chat.id_in(user) and names("users", chat.id_in(user))) or chat.name_in(user)
