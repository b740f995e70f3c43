"""Reads a chat log, whose format is told from its content."""

import io
import re
from pathlib import Path
from typing import BinaryIO

from ledger.model import limits
from ledger.model.refusals import Refused, unusable
from ledger.notation.files import read_stream
from ledger.vtt import foundry, others, roll20, worlds
from ledger.vtt.chat import Caveat, ChatLog, Heading, Skipped, Unreadable
from ledger.vtt.foundry import Names, no_names
from ledger.vtt.foundry_names import WorldNames
from ledger.vtt.leveldb.names import is_of_a_store

_ARRAY = re.compile(r"\s*\[\s*[{\]]")
_LINES = re.compile(r'\s*\{|.*?[\r\n]\{[^\r\n]*"_id"', re.DOTALL)


class NothingReadable(Refused):
    """The refusal of a log in which every message that may have held dice was skipped or lost.

    `log` says which.
    """

    def __init__(self, log: ChatLog, name: str, case: str) -> None:
        facts = {"path": name, "count": len(log.skipped), "platform": log.platform}
        super().__init__("import.empty", case, **facts)
        self.log = log


def read_log(source: Path | BinaryIO) -> ChatLog:
    """Read the rolls from a file, a Foundry world or a stream. Refuse a log that has none."""
    if not isinstance(source, Path):
        return log_in(_text_of(source, "-"), "-")
    try:
        chat = worlds.chat_of(source)
        log = worlds.read_chat_store(chat) if chat.is_dir() else _read_file(chat)
    except OSError as error:
        raise unusable(error.filename or source, error) from error
    return _with_rolls(log, str(chat))


def log_in(text: str, name: str) -> ChatLog:
    """Read the rolls from a chat log's text. Refuse a log that has none."""
    return _with_rolls(_read(text, name, no_names), name)


def _with_rolls(log: ChatLog, name: str) -> ChatLog:
    if log.rolls:
        return log
    reasons = {skipped.reason for skipped in log.skipped}
    if reasons:
        raise NothingReadable(log, name, "html" if reasons == {"html"} else "unreadable")
    if log.caveats:
        raise NothingReadable(log, name, "")
    raise Refused("import.empty", path=name, platform=log.platform)


def _read_file(path: Path) -> ChatLog:
    try:
        with path.open("rb") as file:
            text = _text_of(file, str(path))
        if path.name not in worlds.OLD_CHATS:
            return _read(text, str(path), no_names)
        if not text.strip():
            raise Refused("import.format", "migrated", path=str(path))
        log = _read(text, str(path), names := WorldNames(path.parent))
    except Refused as refusal:
        unnamed = refusal.rule == "import.format" and refusal.case in ("", "blank", "store")
        if unnamed and is_of_a_store(path.name):
            raise Refused("import.format", "piece", path=str(path)) from None
        raise
    log.caveats += names.caveats
    if worlds.store_beside(path):
        log.caveats.append(Caveat("superseded", path.name))
    return log


def _text_of(stream: BinaryIO, name: str) -> str:
    data = stream.read(limits.FILE_BYTES + 1)
    if kind := others.binary_kind(data):
        raise Refused("import.format", kind, path=name)
    try:
        return read_stream(io.BytesIO(data), name)
    except Refused as refusal:
        if refusal.rule != "file.encoding":
            raise
        if refusal.case == "document" or others.is_binary(data):
            raise Refused("import.format", "store", path=name) from None
        if b"\0\0\0\0" in data:  # what a crash leaves, and no way of saving mends
            raise Refused("import.damaged", "line", **refusal.facts) from None
        raise


def _read(text: str, name: str, names: Names) -> ChatLog:
    text = text.replace("\ufeff", "")
    # Foundry's messages hold HTML, which may have been pasted from Roll20.
    is_json = _ARRAY.match(text) or text.lstrip().startswith("{")
    if not is_json and (log := _read_roll20(text, name)):
        return log
    if not (is_json or _LINES.match(text)):
        raise Refused("import.format", others.text_kind(text), path=name)
    if kind := others.json_kind(text):
        raise Refused("import.format", kind, path=name)
    if _ARRAY.match(text):
        return foundry.read_array(text, name)
    if re.match(r"\s*\{\s*[\r\n]", text):  # one message, laid out over several lines
        return foundry.read_array(f"[{text}]", name)
    return foundry.read_lines(text, names)


def _read_roll20(page: str, name: str) -> ChatLog | None:
    """Read a saved Roll20 page from its data, or else from the chat that it displays.

    They are the same messages.
    """
    encoded = roll20.msgdata_in(page)
    try:
        data, known = roll20.read_msgdata(encoded) if encoded else (None, set())
    except Unreadable:
        data, known = None, set()
    from ledger.vtt.roll20_rendered import read_page  # only these pages need an HTML parser

    if data and (data.rolls or data.skipped):
        if rest := read_page(page, known):
            headings = [Heading(roll.message, roll.speaker, roll.time) for roll in rest.rolls]
            data.skipped += [*(Skipped(heading, "shown") for heading in headings), *rest.skipped]
        return data
    log = read_page(page) or data
    if encoded and not log:
        raise Refused("import.damaged", path=name)
    if encoded and log and not data:
        log.caveats.append(Caveat("rendered"))
    return log
