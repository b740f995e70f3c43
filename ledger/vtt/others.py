"""Identifies a file that is not a supported chat log, such as an image or a Discord export, so that
the error can say what it is.
"""

import codecs
import json
import re
from contextlib import suppress
from itertools import islice
from typing import Any

from ledger.vtt.chat import Unreadable
from ledger.vtt.foundry import document_in, numbered_lines
from ledger.vtt.leveldb.names import TABLE_ENDING

_SIGNATURES = {
    "packed": rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a",
    "document": rb"%PDF|\{\\rtf|\xd0\xcf\x11\xe0",
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP",
    "campaign": rb"SQLite format 3\0.{52}GREF",
    "database": rb"SQLite format 3\0",
    "bundle": rb"bplist00.*WebMainResource|(?:From|MIME-Version): .{0,2000}multipart/related",
    "piece": rb".{6}[\x01\x02].{13,14}![a-z.]+!|.{9}leveldb\.|MANIFEST-[0-9]+\s*\Z",
}
_OFFICE = re.compile(
    rb"PK\x03\x04.{26}(?:\[Content_Types\]|mimetype|_rels/|docProps/|word/|xl/)", re.S
)
_CONTROLS = re.compile(rb"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_START = 20_000

_DISCORD = re.compile(
    r'\A\s*(?:=+\s+Guild: |\{\s*"guild"\s*:|"?AuthorID"?[,;]"?Author)|class="?chatlog\b|\.chatlog__'
)
_STAMP = r"\[[^\]\n]{0,40}[0-9][:.][0-9]{2}[:.][0-9]{2}[^\]\n]{0,9}\] "
_TEXT_KINDS = {
    "discord": _DISCORD,
    "fantasy-grounds": re.compile(
        r"<b>(?:Session|Chat log) started at |^<font color=\"#\w+\">.*</font> \[[^\]]*=", re.M
    ),
    "text": re.compile(rf"\A\s*{_STAMP}(?:[^:\n]*\n|.*?\n-{{20,}}\s)", re.DOTALL),
    "wrapped": re.compile(r'"speaker"\s*:\s*\{'),
    "page": re.compile(r"<(?:!doctype html|html|body)\b", re.IGNORECASE),
}
_MESSAGE_KEY = re.compile(r'"(?:_id|speaker|whisper)"\s*:')


def binary_kind(data: bytes) -> str | None:
    """Return the kind of file that the first bytes show, such as `image`, or `None`.

    A saved page in one file counts, though it may be text.
    """
    start = data[:_START]
    if data.endswith(TABLE_ENDING):
        return "piece"
    if _OFFICE.match(start):
        return "document"
    return next(
        (k for k, signature in _SIGNATURES.items() if re.match(signature, start, re.S)), None
    )


def is_binary(data: bytes) -> bool:
    """Return whether bytes that could not be decoded are binary data, and not text in some other
    encoding.
    """
    start = data[:_START]
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    return len(_CONTROLS.findall(start)) > len(start) // 100


def text_kind(text: str) -> str:
    """Return the kind of a text that is not JSON, such as `discord`, or an empty string if it is
    unknown.
    """
    start = text[:_START].replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        return "blank"
    return next((kind for kind, pattern in _TEXT_KINDS.items() if pattern.search(start)), "")


def json_kind(text: str) -> str | None:
    """Return the kind of a JSON text, such as `actor`, or `None` if it is Foundry's messages, even
    damaged.
    """
    if _DISCORD.match(text):
        return "discord"
    documents = _documents(text)
    if not documents:
        is_empty = re.fullmatch(r"\s*\[\s*\]\s*", text)
        return None if is_empty or _MESSAGE_KEY.search(text) else "json"
    if any(map(_is_message, documents)):
        return None
    first = documents[0]
    if first.get("format") == "greffier-archive":
        return "campaign"
    if "channel_id" in first and "author" in first:
        return "discord"
    if first.keys() >= {"title", "system"} and first.keys() & {"coreVersion", "compatibility"}:
        return "description"
    if "name" in first and ("_id" in first or "system" in first or "flags" in first):
        is_actor = len(documents) == 1 and ("items" in first or "prototypeToken" in first)
        return "actor" if is_actor else "documents"
    return "json"


def _documents(text: str) -> list[dict[str, Any]]:
    """Return the objects of one JSON value, or those of the first lines."""
    found: list[object] = []
    try:
        whole = json.loads(text)
        found = whole if isinstance(whole, list) else [whole]
    except (ValueError, RecursionError):
        lines = (line for _, line in numbered_lines(text) if line.startswith("{"))
        for line in islice(lines, 1000):
            with suppress(Unreadable):
                found.append(document_in(line))
    return [each for each in found if isinstance(each, dict) and "$$deleted" not in each]


def _is_message(document: dict[str, Any]) -> bool:
    """Return whether a JSON object is a Foundry message.

    Other programs have a key named `roll` too.
    """
    if isinstance(document.get("speaker"), dict) or document.keys() >= {"whisper", "content"}:
        return True
    rolls = document.get("rolls") or document.get("roll")
    return "faces" in str(rolls) or document.keys() >= {"_id", "timestamp"}
