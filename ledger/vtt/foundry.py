"""Foundry's messages: one a line in `messages.db`, or a JSON array from a macro or a module."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ledger.model.refusals import Refused
from ledger.model.rolls import Die
from ledger.vtt import chat
from ledger.vtt.chat import ChatLog, Heading, Unreadable

PLATFORM = "Foundry"

_DICE_IN_HTML = re.compile(r"""\b(dice-roll|dice-rolls|inline-result|roll die)["' ]""")
_FACELESS = ("FateDie", "Coin")
"""They claim 3 and 2 faces, and show -1 to 1."""

Message = dict[str, Any]


def read_lines(text: str) -> ChatLog:
    # Not `splitlines`: JSON leaves the Unicode line separators bare inside its strings.
    lines = enumerate(re.split(r"\r*\n|\r", text), 1)
    return _read((number, line) for number, line in lines if line.strip())


def read_array(text: str, name: str) -> ChatLog:
    try:
        messages = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refused("import.damaged", "line", path=name, line=error.lineno) from None
    except (ValueError, RecursionError):
        raise Refused("import.damaged", path=name) from None
    return _read((None, message) for message in messages)


def _read(stored: Iterable[tuple[int | None, object]]) -> ChatLog:
    log = ChatLog(PLATFORM)
    for line, message in sorted(_standing(stored, log), key=_moment):
        speaker, time = _speaker(message), chat.time_in(message.get("timestamp"))
        heading = Heading(_id_of(message), speaker, time, line)
        with log.reading(heading):
            secret = bool(message.get("whisper") or message.get("blind"))
            log.add(heading, _throws(message), secret)
    return log


def _standing(
    stored: Iterable[tuple[int | None, object]], log: ChatLog
) -> Iterable[tuple[int | None, Message]]:
    """The store only appends: a later line replaces or deletes the one that has its id."""
    messages: dict[str | int, tuple[int | None, Message]] = {}
    for place, (line, value) in enumerate(stored):
        with log.reading(Heading(line=line)):
            message = chat.decoded(value)
            if not isinstance(message, dict):
                raise Unreadable
            if message.get("$$deleted"):
                messages.pop(_id_of(message), None)
            else:
                messages[_id_of(message) or place] = line, message
    return messages.values()


def _id_of(message: Message) -> str:
    return chat.id_in(message.get("_id") or message.get("id"))


def _moment(placed: tuple[int | None, Message]) -> float:
    return chat.milliseconds_in(placed[1].get("timestamp"))


def _speaker(message: Message) -> str:
    """The alias, or else the user, whom the log knows by id only."""
    speaker, user = message.get("speaker"), message.get("author") or message.get("user")
    alias = speaker.get("alias") if isinstance(speaker, dict) else None
    return chat.name_in(alias) or chat.name_in(user.get("name") if isinstance(user, dict) else user)


def _throws(message: Message) -> Iterator[tuple[object, list[Die]]]:
    stored = message.get("rolls") or message.get("roll") or []
    if not stored and _DICE_IN_HTML.search(chat.text_in(message.get("content"))):
        raise Unreadable("html")
    for roll in map(chat.decoded, stored if isinstance(stored, list) else [stored]):
        if isinstance(roll, dict):
            yield roll.get("formula"), list(_dice(roll))
        elif roll is not None:
            raise Unreadable


def _dice(roll: Message) -> Iterator[Die]:
    for term in chat.objects_in(roll):
        if "faces" in term:
            if term.get("class") in _FACELESS:
                raise Unreadable("face")
            yield from chat.dice_of(term["faces"], term.get("results"), "result")
