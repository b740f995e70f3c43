"""Reads a chat log, whose format is told from its content."""

import re
from pathlib import Path
from typing import BinaryIO

from ledger.model.refusals import Refused
from ledger.notation.files import read_stream, read_text
from ledger.vtt import foundry, roll20
from ledger.vtt.chat import ChatLog, Unreadable

_ARRAY = re.compile(r"\s*\[\s*[{\]]")
_LINES = re.compile(r'\s*\{|.*?[\r\n]\{[^\r\n]*"_id"', re.DOTALL)
_TEXT_EXPORT = re.compile(r"^\[[^\]\n]*[0-9]:[0-9]{2}[^\]\n]*\] |^-{20,}\s*$", re.MULTILINE)


def read_log(source: Path | BinaryIO) -> ChatLog:
    """It has at least one roll: importing nothing is never a success."""
    name = str(source) if isinstance(source, Path) else "-"
    try:
        text = read_text(source) if isinstance(source, Path) else read_stream(source, name)
    except Refused as refusal:
        if refusal.rule == "file.folder" or refusal.case == "document":
            raise Refused("import.format", "store", path=name) from None
        raise
    return log_in(text, name)


def log_in(text: str, name: str) -> ChatLog:
    log = _read(text.replace("\ufeff", ""), name)
    if log.rolls:
        return log
    if not log.skipped:
        raise Refused("import.empty", path=name, platform=log.platform)
    reasons = {skipped.reason for skipped in log.skipped}
    raise NothingReadable(log, name, "html" if "html" in reasons else "unreadable")


class NothingReadable(Refused):
    """Every message that may have held dice was skipped. `log` names them."""

    def __init__(self, log: ChatLog, name: str, case: str) -> None:
        super().__init__("import.empty", case, path=name, count=len(log.skipped))
        self.log = log


def _read(text: str, name: str) -> ChatLog:
    if _ARRAY.match(text):
        return foundry.read_array(text, name)
    # Foundry's messages hold HTML, which may have been pasted from Roll20.
    if not text.lstrip().startswith("{") and (log := _read_roll20(text, name)):
        return log
    if _LINES.match(text):
        return foundry.read_lines(text)
    raise Refused("import.format", "text" if _TEXT_EXPORT.search(text[:5000]) else "", path=name)


def _read_roll20(page: str, name: str) -> ChatLog | None:
    """The data or the rendered chat, and never both: they are the same messages."""
    encoded = roll20.msgdata_in(page)
    try:
        data = roll20.read_msgdata(encoded) if encoded else None
    except Unreadable:
        data = None
    if data and (data.rolls or data.skipped):
        return data
    from ledger.vtt.roll20_rendered import read_page  # only these pages need an HTML parser

    log = read_page(page) or data
    if encoded and not log:
        raise Refused("import.damaged", path=name)
    return log
