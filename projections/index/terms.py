"""What is searched: for each page of entries, the words and the subjects that each one holds."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ledger.engine.entry import Entry
from ledger.engine.registry import GAMES
from ledger.history.decoding import entries_in
from ledger.history.reader import History
from ledger.model.names import plain
from ledger.storage.chain import Row, Tip
from projections.language.catalogue import section
from projections.language.spelling import game_words

TERMS, WORDING = "terms", "wording"

WORD = re.compile(r"[^\W_]+")
_KEY = re.compile(r'[{,]"[a-z_]+":')
_NUMBER = re.compile(r"(?<=[:,\[])[0-9]+")
_TELLING = ("event", "word", "term", "story", "sum", "sheet", "move", "definition", "rule", *GAMES)
"""The catalogues from which entries are told."""
_PROSE = ("text", "published", "departure", "ruling", "ledger")
_EXPLAINING = ("house", "hinge", "refused", "page", "next")


class Terms:
    """A page. A term is a word; `@12` for a subject; or `#12` for a number that may be one."""

    def __init__(self) -> None:
        self._holders: dict[str, int] = defaultdict(int)
        """As bits, of which the lowest is the page's first entry."""
        self._ends: list[int] = []

    def add(self, entry: Entry, rows: Sequence[Row]) -> None:
        bit, holders = 1 << len(self._ends), self._holders
        self._ends.append(rows[-1].position)
        events = b" ".join([row.data for row in rows[2:]]).decode(errors="replace")
        typed = rows[1].data.decode(errors="replace")
        text = _KEY.sub(" ", f"{entry.header.by} {entry.header.why} {typed} {events}")
        for word in set(WORD.findall(text.lower() if text.isascii() else plain.__wrapped__(text))):
            if not word.isdecimal():
                holders[word] |= bit
        for number in set(_NUMBER.findall(events)):
            holders[f"#{number}"] |= bit
        for key in entry.subjects():
            holders[f"@{key}"] |= bit

    def encode(self) -> bytes:
        """The position at which each entry ends; then a line for each term, and its bits."""
        lines = (f"{term} {bits:X}" for term, bits in self._holders.items())
        return "\n".join([" ".join(map(str, self._ends)), *lines, ""]).encode()


def holders(page: bytes, first: int, fragments: Sequence[bytes]) -> Iterator[tuple[int, int]]:
    """Each entry with a term that holds one of `fragments`, and the position at which it ends."""
    bits, start = 0, page.index(b"\n")
    for fragment in fragments:
        at = start
        while (at := page.find(fragment, at)) >= 0:
            gap = page.index(b" ", at)
            at = page.index(b"\n", gap)
            bits |= int(page[gap:at], 16)
    if bits:
        ends = page[:start].split()
        yield from ((first + n, int(end)) for n, end in enumerate(ends) if bits >> n & 1)


def entries_with_rows(history: History, after: Tip) -> Iterator[tuple[Entry, list[Row]]]:
    rows: list[Row] = []

    def noted() -> Iterator[Row]:
        for row in history.rows(after):
            rows.append(row)
            yield row

    for entry in entries_in(noted()):
        yield entry, rows.copy()
        rows.clear()


def wording_of(lang: str) -> str:
    """Every word that Greffier may add of its own when it tells an entry."""
    texts = [
        text
        for name in _TELLING
        for key, text in section(lang, name).items()
        if not (".rule." in f".{key}" and key.endswith(_PROSE))
        if not (name in GAMES and key.split(".")[1] in _EXPLAINING)
    ]
    return " ".join(sorted(set(WORD.findall(plain.__wrapped__(" ".join([*texts, *game_words()]))))))
