"""The messages that a saved Roll20 chat archive carries as data, in `var msgdata`."""

import base64
import re
from collections.abc import Iterator
from typing import Any

from ledger.model.rolls import Die
from ledger.vtt import chat
from ledger.vtt.chat import ChatLog, Heading, Unreadable

PLATFORM = "Roll20"

_MSGDATA = re.compile(r"""<script\b|</script|\bvar\s+msgdata\s*=\s*["']([^"'<]*)""", re.IGNORECASE)
_PUBLIC = ("general", "rollresult", "emote", "desc")
"""A type that is not known to be public is taken as secret."""

Message = dict[str, Any]


def msgdata_in(page: str) -> list[str]:
    """Those of scripts only: anyone can type `var msgdata` into the chat."""
    found, in_script = [], False
    for mark in _MSGDATA.finditer(page):
        if mark[1] is None:
            in_script = mark[0][1] != "/"
        elif in_script:
            found.append(mark[1])
    return found


def read_msgdata(encoded: list[str]) -> ChatLog:
    """Raises `Unreadable` if the data as a whole is damaged."""
    log = ChatLog(PLATFORM)
    messages: dict[str, Message] = {}
    for batch in (batch for data in encoded for batch in _batches(data)):
        for key, message in batch.items():
            with log.reading(Heading(chat.id_in(key))):
                if not isinstance(message, dict):
                    raise Unreadable
                messages[key] = message
    for key in sorted(messages, key=lambda k: chat.milliseconds_in(messages[k].get(".priority"))):
        message = messages[key]
        speaker, time = chat.name_in(message.get("who")), chat.time_in(message.get(".priority"))
        heading = Heading(chat.id_in(key), speaker, time)
        with log.reading(heading):
            aside = bool(message.get("target") or message.get("secret"))
            log.add(heading, _throws(message), aside or message.get("type") not in _PUBLIC)
    return log


def _batches(encoded: str) -> list[Message]:
    try:
        data = base64.b64decode(encoded)
    except ValueError:
        raise Unreadable from None
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("latin-1")  # what a browser's own `btoa` makes of accents
    batches = chat.decoded(text)
    if not isinstance(batches, list) or not all(isinstance(b, dict) for b in batches if b):
        raise Unreadable
    return [batch for batch in batches if batch]


def _throws(message: Message) -> Iterator[tuple[object, list[Die]]]:
    if chat.text_in(message.get("type")).endswith("rollresult"):
        yield message.get("origRoll"), list(_dice(chat.decoded(message.get("content"))))
    inline = message.get("inlinerolls") or []
    if not isinstance(inline, list):
        raise Unreadable
    for roll in filter(None, inline):
        dice = list(_dice(roll))
        yield roll.get("expression"), dice


def _dice(roll: object) -> Iterator[Die]:
    if not isinstance(roll, dict):
        raise Unreadable
    for part in chat.objects_in(roll):
        if part.get("type") == "R":
            if part.get("fate") or part.get("table"):
                raise Unreadable("face")
            if part.get("dice") != 0:
                yield from chat.dice_of(part.get("sides"), part.get("results"), "v")
