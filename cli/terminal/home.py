"""Expands `~` in a path. No shell does so at the prompt, after `--file=`, or on Windows."""

import os
import re

from ledger.model import windows


def from_home(path: str) -> str:
    """Return the path with a leading `~` replaced by the home folder."""
    # On Windows, Python would take `~notes.txt` for the home of a user of that name.
    if windows.IS_WINDOWS and not re.match(r"~($|[/\\])", path):
        return path
    return os.path.expanduser(path)  # noqa: PTH111 (Path would rewrite a URL, and may raise)
