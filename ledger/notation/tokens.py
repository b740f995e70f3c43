"""Splits a line into words, accepting the curly quotes and odd spaces that a word processor
inserts.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ledger.model import limits
from ledger.model.refusals import BadUsage

_QUOTED = r'"[^"”]*["”]|[“”„][^"“”]*["“”]|«[^»]*»'
_PART = re.compile(rf'(?P<quoted>{_QUOTED})|(?P<bare>[^\s"“”„«]+)|(?P<space>\s+)|.')
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\xa0\u202f\u2007\u2009", " ")
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\ufeff\xad\u200b\u200e\u200f\u2060", "")  # invisible, and carried by a paste
)
# French autocorrection slips a hard space before a colon: `theme :Combat`.
_SPACED_COLON = re.compile(r"[\xa0\u202f]:(?=\S)")
_BULLET = re.compile(r"[-*+•◦▪‣·–—]|[0-9]{1,3}[.)]")
_PROSE = re.compile(r"\s*(?:[-*•]\s+)?>\s*(|.*?\S)(\s+(?:--|[–—])secret)?\s*", re.DOTALL)
_NOTHING = re.compile(r"\s*(?:[-*•]\s+)?#.*|[-*•_>\s]*", re.DOTALL)


class Quoted(str):
    """A word that began with a quote, and so is never an option."""


def tidy(text: str) -> str:
    """Return a text with odd spaces and hyphens made plain, and invisible characters removed."""
    limits.require_within("line", len(text), limits.LINE_LENGTH)
    if text.isascii():
        return text
    if re.search(r"[\ud800-\udfff]", text):
        raise BadUsage("usage.encoding")
    clean = unicodedata.normalize("NFC", _SPACED_COLON.sub(":", text).translate(_TYPOGRAPHY))
    return Quoted(clean) if isinstance(text, Quoted) else clean


def is_comment(line: str) -> bool:
    """Return whether a line is a comment, or has only a bullet or a horizontal rule."""
    return bool(_NOTHING.fullmatch(line if line.isascii() else line.translate(_TYPOGRAPHY)))


def split(line: str) -> list[str]:
    """Split a line into words at its spaces, keeping quoted text together."""
    line = tidy(line)
    if not re.search(r'["“”„«]', line):
        return line.split()
    words: list[str] = []
    joining = False
    for part in _PART.finditer(line):
        if part.lastgroup is None:
            raise BadUsage("usage.quote", quote=part[0])
        if part.lastgroup != "space":
            quoted = part.lastgroup == "quoted"
            text = part[0][1:-1] if quoted else part[0]
            text = text.strip() if quoted and part[0][0] == "«" else text
            if joining:
                words[-1] = type(words[-1])(words[-1] + text)
            else:
                words.append(Quoted(text) if quoted else text)
        joining = part.lastgroup != "space"
    return words


def words_of_line(line: str) -> list[str]:
    """Split a line from a file or the prompt into words.

    A leading bullet is dropped, and `> text` becomes a note.
    """
    if prose := _PROSE.fullmatch(tidy(line)):
        return ["note", Quoted(prose[1]), *(["--secret"] if prose[2] else [])]
    words = split(line)
    if len(words) > 1 and type(words[0]) is str and _BULLET.fullmatch(words[0]):
        del words[0]
    # One copied from a shell, or from the manual, begins with the program's name.
    return words[1:] if len(words) > 1 and words[0].lower() == "greffier" else words


def split_unfinished(line: str) -> tuple[list[str], str, int]:
    """Return the whole words of a line being typed, its last word so far, and that word's typed
    length.
    """
    start, closing = 0, ""
    for part in _PART.finditer(line):
        if part.lastgroup is None:
            closing = "»" if part[0] == "«" else '"'
            break
        if part.lastgroup == "space":
            start = part.end()
    last = split(line[start:] + closing)
    return split(line[:start]), last[0] if last else "", len(line) - start


def join(words: Iterable[str]) -> str:
    """Return a line that `split` reads as these words."""
    return " ".join(map(_quote, words))


@lru_cache(maxsize=8192, typed=True)  # a line is joined again for each reading that is tried
def _quote(word: str) -> str:
    if word and not isinstance(word, Quoted) and not re.search(r'[\s"“”„«]', word):
        return word
    if '"' in word and word == word.strip() and not re.search("[«»]", word):
        return f"«{word}»"
    # No one pair of quotes can hold every other, so quote each run with the pair that it lacks.
    runs = re.findall(r'["”]+|[^"”]+', word) or [""]
    return "".join(f"«{run}»" if run[:1] in ('"', "”") else f'"{run}"' for run in runs)


def is_hash(word: str) -> bool:
    """Return whether a word is an unquoted `#`, which may start a comment."""
    return word == "#" and type(word) is not Quoted
