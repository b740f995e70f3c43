"""The Discord export: a recap split into messages that fit Discord's limit and mention nobody."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from projections.exports import Export
from projections.exports.chronicle import chronicle
from projections.exports.common import write_lines
from projections.language.blocks import Line, Table, Told
from projections.language.safe_text import chat_length, inert

LIMIT = 2000

_LONGEST_SPAN = 900
"""Escaped, or outside Unicode's first plane, a letter counts twice: a span still fits a message."""
_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|:(?=//|[\w+-]+:)")
_BLOCK_MARKUP = re.compile(r"^[#+-]|^[0-9]+\.")
_DIVIDER = "─" * 40
_FRAMES = {
    "title": ("# ", ""),
    "heading": ("## ", ""),
    "": ("### ", ""),
    "quiet": ("**", "**"),
    "good": ("*", "*"),
    "warning": ("> **", "**"),
}


def write(export: Export, out: BinaryIO) -> None:
    """Write all the Discord messages as one text, with a dividing line between them."""
    numbered = enumerate(messages(export))
    write_lines((f"\n{_DIVIDER}\n\n{text}" if n else text for n, text in numbered), out)


def messages(export: Export) -> Iterator[str]:
    """Yield the recap as messages that each fit Discord's limit on length."""
    message, size = "", 0
    for piece in _pieces(export):
        if size + chat_length(piece) > LIMIT:
            yield message.strip()
            message, size = "", 0
        message, size = message + piece, size + chat_length(piece)
    yield message.strip()


def _pieces(export: Export) -> Iterator[str]:
    """Yield the text, cut wherever a message may end: not inside an entry, nor after a heading."""
    spans: list[str] = []
    for block in chronicle(export):
        match block:
            case Line():
                spans += _spans(block.text, *_FRAMES[block.tone], lead="\n")
            case Told():
                yield from _kept_together([*spans, *_told(block)])
                spans = []
            case Table():
                for row in block.rows:
                    yield from _kept_together([*spans, *_balances(block.head, row)])
                    spans = []
    narrator = export.narrator
    yield from spans
    yield f"\n\n{narrator.words('export.keep-receipt')}\n{narrator.view.receipt()}"


def _kept_together(spans: list[str]) -> list[str]:
    whole = "".join(spans)
    return [whole] if chat_length(whole) <= LIMIT else spans


def _told(told: Told) -> Iterator[str]:
    strike = "~~" if told.voided else ""
    yield f"\n`#{told.number}`"
    yield from _spans(told.story, strike, strike)
    yield from _spans(told.why, "— *", "*")
    yield from _spans(told.moves, f"· {strike}**", f"**{strike}")
    for note in told.notes:
        yield from _spans(note, "*(", ")*")


def _balances(head: Iterable[str], row: Iterable[str]) -> Iterator[str]:
    (_, name), *pools, (_, conditions) = zip(head, row, strict=True)
    yield from _spans(name, "- **", "**", lead="\n")
    yield from _spans(", ".join(f"{pool} {value}" for pool, value in pools))
    yield from _spans(conditions, "· *", "*")


def _spans(text: str, before: str = "", after: str = "", lead: str = " ") -> Iterator[str]:
    """Yield text in escaped pieces, each wrapped in its own markup.

    So no message ends inside an escape or an emphasis.
    """
    left = inert(text).strip()
    while left:
        cut = len(left)
        if cut > _LONGEST_SPAN:
            cut = left.rfind(" ", 0, _LONGEST_SPAN) + 1 or _LONGEST_SPAN
        yield f"{lead}{before}{_escaped(left[:cut].rstrip())}{after}"
        left = left[cut:].lstrip()


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", text)
    text = _BLOCK_MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    return text.replace("@", "@\u200b")  # a backslash does not stop @everyone from pinging
