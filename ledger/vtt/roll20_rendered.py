"""Reads dice rolls from the visible HTML of a saved Roll20 chat page."""

import re
from collections.abc import Container
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ledger.engine.dates import read_date
from ledger.model.refusals import BadUsage
from ledger.vtt import chat
from ledger.vtt.chat import MOST_TAGS, ChatLog, Hand, Heading, Unreadable
from ledger.vtt.formulas import sides_in, without_labels
from ledger.vtt.roll20 import PLATFORM, speaker_in

_MESSAGE = re.compile(r"<div\s(?=[^<>]*\bdata-messageid\b)", re.IGNORECASE)
_ID = re.compile(r"""[^<>]*?\bdata-messageid=["']?([^\s"'<>]*)""", re.IGNORECASE)
_END = "x\"'>."
"""Ends any tag that was cut, and leaves some text after a message only if that was closed."""
_SECRET = {"private", "whisper", "gmrollresult", "secretrollresult", "supersecretrollresult"}
_STAMP = re.compile(r"(?:(.+) )?([01]?[0-9]|2[0-3]):([0-5][0-9]) ?([ap]m)?", re.IGNORECASE)
_WHISPER = re.compile(r"\((From|To) (.*)\)")
_FACE = re.compile(r"<span\b(?>[^<>]*\bbasicdiceroll\b)[^<>]*+>([^<>]*)</span>")
_TABLE = re.compile(r"(?<![^\W\d])t\[", re.IGNORECASE)


def read_page(page: str, known: Container[str] = ()) -> ChatLog | None:
    """Read the rolls that a saved Roll20 page displays, or return `None` if it shows no message.

    Each is parsed apart, so that damage stays in one.
    """
    starts = [found.start() for found in _MESSAGE.finditer(page)]
    log, heading = ChatLog(PLATFORM), Heading()
    seen: set[str] = set()
    for start, end in pairwise([*starts, len(page)]):
        if (key := _ID.match(page, start + 1, end)) and key[1] in known:
            heading = Heading()
            continue
        markup = "<".join(page[start:end].split("<", MOST_TAGS)[:MOST_TAGS])
        message = LexborHTMLParser(markup + _END).css_first("div[data-messageid]")
        heading = _heading(message, heading)
        if heading.message and heading.message in seen:
            continue
        with log.reading(heading):
            if message is None or message.next is None:
                raise Unreadable  # it is never closed, so some of its dice may be missing
            log.add(heading, _hand(message), secret=not _SECRET.isdisjoint(_classes(message)))
            seen.add(heading.message)
    return log if starts else None


def _heading(message: LexborNode | None, before: Heading) -> Heading:
    """Return a message's id, speaker and time.

    A follow-on message has the speaker and the time of the one before.
    """
    if message is None:
        return Heading()
    by, stamp = _text(message, ".by"), _text(message, ".tstamp")
    return Heading(
        chat.id_in(message.attributes["data-messageid"]),
        before.speaker if by is None else _speaker(by),
        before.time if stamp is None else _time(stamp),
    )


def _text(node: LexborNode, selector: str) -> str | None:
    found = node.css_first(selector)
    return None if found is None else " ".join(found.text().split())


def _classes(node: LexborNode) -> list[str]:
    return (node.attributes.get("class") or "").split()


def _speaker(by: str) -> str:
    name = by.removesuffix(":").strip()
    if whisper := _WHISPER.fullmatch(name):
        name = whisper[2] if whisper[1] == "From" else ""
    return speaker_in(name)


def _time(stamp: str) -> str:
    """Return a displayed time in ISO form.

    It has no zone, and no date on the day that the page was saved.
    """
    found = _STAMP.fullmatch(stamp[:100])
    if not found:
        return ""
    day, hour, minute, half = found.groups()
    hours = int(hour)
    if half:
        hours = hours % 12 + (12 if half.lower() == "pm" else 0)
    clock = f"{hours:02}:{minute}"
    try:
        return f"{read_date(day)}T{clock}" if day else clock
    except BadUsage:
        return clock


def _hand(message: LexborNode) -> Hand:
    hand = Hand()
    written = (_text(message, ".formula") or "").partition("rolling ")[2]
    drawn = message.css(".diceroll")
    numbered = [node for node in drawn if _sides(node)]  # not a Fate die, nor a table's row
    if len(numbered) < len(drawn):
        hand.left_out.append("coin")
    hand.add(written, (chat.die(_sides(node), _text(node, ".didroll")) for node in numbered))
    for node in message.css(".inlinerollresult"):
        title = node.attributes.get("original-title") or node.attributes.get("title") or ""
        _take_inline(title, hand)
    # The newer character sheets draw their dice in a way of their own.
    if not drawn and (sides_in(written) or (not hand.throws and message.css("[data-result]"))):
        hand.left_out.append("html")
    return hand


def _sides(node: LexborNode) -> str | None:
    return next((name[1:] for name in _classes(node) if re.fullmatch(r"d[0-9]+", name)), None)


def _take_inline(title: str, hand: Hand) -> None:
    """Add the dice from an inline roll's tooltip, such as `Rolling 2d6 + 1d4 = (3+5)+(2)`.

    Only the formula says which dice the faces are of.
    """
    before, *pieces = _FACE.split(without_labels(title))
    if not pieces and "basicdiceroll" in title:
        raise Unreadable
    written = before.partition("Rolling ")[2].rpartition(" = ")[0]
    kinds = sides_in(written)
    if _TABLE.search(title):  # its rows look like faces, so none of these can be trusted
        hand.left_out.append("face" if kinds else "coin")
        return
    if kinds and not pieces:
        hand.left_out.append("html")
    dice, term = [], 0
    for face, after in zip(pieces[::2], pieces[1::2], strict=True):
        if len(set(kinds)) != 1 and term >= len(kinds):
            raise Unreadable("face")
        kind = kinds[min(term, len(kinds) - 1)]
        if kind.lower() == "f":
            hand.left_out.append("coin")
        else:
            dice.append(chat.die(kind, face))
        if ")" in after:
            term += 1
    hand.add(written, dice)
