"""Sanitises users' text, so that control characters in it cannot affect a terminal or a file."""

import re

_ACTIVE = r"\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_BREAKS = re.compile(r"\r\n|[\t\n\r\u2028\u2029]")
_CONTROLS = re.compile(rf"[\x00-\x1f{_ACTIVE}\ufffe\uffff]")
_RAW_IN_JSON = re.compile(f"[{_ACTIVE}]")


def inert(text: str) -> str:
    """Return text made safe to show: one line, with no control code or change of direction."""
    return text if text.isprintable() else _CONTROLS.sub("\ufffd", _BREAKS.sub(" ", text))


def escaped_json(text: str) -> str:
    """Return the same JSON, with the characters that a terminal would obey written as escapes."""
    return _RAW_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def chat_length(text: str) -> int:
    """Return a text's length as Discord counts it, in UTF-16 units: most emoji are two."""
    return len(text.encode("utf-16-le")) // 2
