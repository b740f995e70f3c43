"""Turns a title into a file name."""

import re

from ledger.model.names import plain


def slug(title: str) -> str:
    """Return a form of `title` that is safe as a file's name on any system."""
    name = "-".join(re.findall(r"[^\W_]+", plain(title)))[:50].strip("-")
    return name if name and not re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name) else "campaign"
