"""The exceptions that Greffier raises. Each carries a rule id and facts, from which a translated
message is made later.
"""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.model import windows

# A URL typed in the wrong place would be quoted back as a path or as a stray word.
_PASSWORD = r"(?is)((?:postgres\w*[:/]+|://)[^:/]*:).*(?=@)|(password=).*"


class Refused(Exception):
    """The error for anything that Greffier will not do, in which case nothing was written.

    `rule` says why, and `case` tells apart the ways to break one rule.
    """

    def __init__(self, rule: str, case: str = "", /, **facts: object) -> None:
        super().__init__(rule, case)
        self.rule = rule
        self.case = case
        self.facts = {key: _masked(fact) for key, fact in facts.items()}

    @property
    def is_of_the_store(self) -> bool:
        """Whether reading the campaign failed, which is no fault of the line that was being
        decided.
        """
        return self.rule.startswith(("file.", "chain.")) and self.rule != "file.newer"

    def __str__(self) -> str:
        facts = (f"{key}={value!r}" for key, value in self.facts.items())
        return " ".join(filter(None, (self.rule, self.case, *facts)))


def _masked(fact: object) -> object:
    if isinstance(fact, str) and ("@" in fact or "=" in fact):
        return re.sub(_PASSWORD, r"\1\2…", fact)
    return fact


class BadUsage(Refused):
    """The error for a typed command whose syntax is wrong."""


class Damaged(Refused):
    """The error for a campaign whose stored data is corrupt or was altered, from `entry` on."""

    def __init__(self, entry: int) -> None:
        super().__init__("chain.damaged", "" if entry > 1 else "first", entry=entry, last=entry - 1)
        self.entry = entry


_RULES = {
    "ENOENT": "file.missing",
    "ENOTDIR": "file.missing",
    "EISDIR": "file.folder",
    "EEXIST": "file.exists",
    "EACCES": "file.denied",
    "EPERM": "file.denied",
    "EROFS": "file.denied",
    "ENOSPC": "file.full",
    "EDQUOT": "file.full",
    "EFBIG": "file.full",
}


def unusable(path: Path | str, error: OSError) -> Refused:
    """Return the refusal that explains an operating system's error about a path."""
    code = errno.errorcode.get(error.errno or 0, "")
    facts = {"path": str(path), "cause": error.strerror or str(error)}
    if code == "ENAMETOOLONG" or (windows.IS_WINDOWS and code == "EINVAL" and error.filename):
        return Refused("file.unusable", "name", **facts)
    if windows.IS_WINDOWS and code == "EACCES":  # which has three meanings there
        native = getattr(error, "winerror", None)
        meant = str(error.filename2 or error.filename or path)
        if native is None and os.path.isdir(meant):  # noqa: PTH112 (Path's may raise)
            return Refused("file.folder", **facts)
        if native in windows.IN_USE or windows.is_held(meant):
            return Refused("file.busy", "held", **facts)
    return Refused(_RULES.get(code, "file.unusable"), **facts)


@contextmanager
def refusing_os_errors(path: Path) -> Iterator[None]:
    """Turn an `OSError` raised in the block into the refusal that explains it for `path`."""
    try:
        yield
    except OSError as error:
        raise unusable(path, error) from error
