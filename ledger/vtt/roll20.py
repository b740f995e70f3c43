"""Reads dice rolls from the data that a saved Roll20 chat archive embeds in its `var msgdata`
script.
"""

import base64
import re
from typing import Any

from ledger.model.rolls import Die, without_gm_suffix
from ledger.vtt import chat
from ledger.vtt.chat import ChatLog, Hand, Heading, Unreadable
from ledger.vtt.formulas import sides_in

PLATFORM = "Roll20"

_MSGDATA = re.compile(r"""<script\b|</script|\bvar\s+msgdata\s*=\s*["']([^"'<]*)""", re.IGNORECASE)
_PUBLIC = ("general", "rollresult", "emote", "desc")
"""A type that is not known to be public is taken as secret. That includes `advancedroll`: how
one is marked as a whisper has never been seen."""

Message = dict[str, Any]


def msgdata_in(page: str) -> list[str]:
    """Return the encoded value of each `var msgdata` in a page's scripts.

    Only scripts count, as anyone can type that into the chat.
    """
    found, in_script = [], False
    for match in _MSGDATA.finditer(page):
        if match[1] is None:
            in_script = match[0][1] != "/"
        elif in_script:
            found.append(match[1])
    return found


def speaker_in(who: object) -> str:
    """Return a Roll20 speaker's name, tidied and without ` (GM)`."""
    return chat.name_in(without_gm_suffix(" ".join(chat.text_in(who).split())))


def read_msgdata(encoded: list[str]) -> tuple[ChatLog, set[str]]:
    """Return the rolls in Roll20's encoded messages, and the id of every message.

    Raise `Unreadable` if the data as a whole is damaged.
    """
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
        speaker, time = speaker_in(message.get("who")), chat.time_in(message.get(".priority"))
        heading = Heading(chat.id_in(key), speaker, time)
        with log.reading(heading):
            aside = bool(message.get("target") or message.get("secret"))
            log.add(heading, _hand(message), aside or message.get("type") not in _PUBLIC)
    return log, {*messages, *(each.heading.message for each in log.skipped)}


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


def _hand(message: Message) -> Hand:
    hand, kind = Hand(), chat.text_in(message.get("type"))
    if kind.endswith("rollresult"):
        _take(message.get("origRoll"), chat.decoded(message.get("content")), hand)
    inline = message.get("inlinerolls") or []
    if not isinstance(inline, list):
        raise Unreadable
    for roll in filter(None, inline):
        _take_expression(roll, hand)
    with hand.apart():
        for roll in _sheet_rolls(chat.decoded(message.get("rolls") or [])):
            _take_expression(chat.decoded(roll), hand)
    drawn = kind == "advancedroll" and "data-result" in chat.text_in(message.get("content"))
    if drawn and not (hand.throws or message.get("rolls")):
        hand.left_out.append("html")
    return hand


def _sheet_rolls(rolls: object) -> list[object]:
    """Return the rolls of an `advancedroll` message, which may hold them by name."""
    if not isinstance(rolls, dict | list):
        raise Unreadable
    return list(filter(None, rolls.values() if isinstance(rolls, dict) else rolls))


def _take_expression(roll: object, hand: Hand) -> None:
    _take(roll.get("expression") if isinstance(roll, dict) else None, roll, hand)


def _take(written: object, roll: object, hand: Hand) -> None:
    if not isinstance(roll, dict):
        raise Unreadable
    parts = list(chat.objects_in(roll))
    terms = [part for part in parts if part.get("type") == "R"]
    if not any("type" in part for part in parts) and sides_in(chat.text_in(written)):
        hand.left_out.append("html")  # dice were asked for, and only a total was kept
    dice: list[Die] = []
    for term in terms:
        if term.get("fate") or term.get("table"):
            hand.left_out.append("coin")
        elif term.get("dice") != 0:
            dice += chat.dice_of(term.get("sides"), term.get("results"), "v")
    hand.add(written, dice)
