"""Verifies recovered records against the hash chain, and repairs those that have a single corrupt
byte.

Each record is checked against the hash stored in the one before it, even if that one is otherwise
beyond repair. So a gap costs only the first record after it, and a repaired record is exactly the
original.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import sha256
from typing import get_args

from ledger.model.records import Audience
from ledger.salvage.remains import Piece, Remains
from ledger.salvage.slips import one_bit_off, one_byte_off
from ledger.storage.chain import SALT_SIZE, Row, Tip, link_after, link_of
from ledger.storage.store import SEAL_SIZE, row_from

_EFFORT = 12_000_000_000
"""The bytes that may be hashed in search of repairs: under a minute's work."""
_EACH_TRY = 1500
"""The fixed cost of one attempt at a repair, counted in bytes hashed."""
_SHORT, _LONG = 1500, 20_000
"""The longest row in which one wrong byte is repaired, and the longest for one wrong bit."""
_WIDEST_LOSS = 5_000_000
_ENTRY, _LINK = slice(0, 8), slice(25, SEAL_SIZE)


class Prover:
    """Checks recovered rows against the hash chain, and repairs those that have one wrong byte."""

    def __init__(self, remains: Remains) -> None:
        self.mended: list[int] = []
        """The entries of the rows that were repaired."""
        self._remains, self._effort = remains, _EFFORT

    def rows(self) -> Iterator[Row]:
        """Yield in order the recovered records whose hashes are right, or can be made right by a
        repair. The others are skipped.
        """
        tip = Tip()
        for claimed in sorted({1, *self._remains.pieces}):
            position = claimed
            # A row whose position is damaged has no claim here, so the next is always tried.
            while position > tip.position and (row := self._proven(position, tip)):
                yield row
                tip, position = Tip.at(row), position + 1

    def _proven(self, position: int, tip: Tip) -> Row | None:
        """Return the row at `position` if one can be verified or repaired. `tip` is the last one
        found.
        """
        pieces, gap = self._remains.pieces, position - tip.position
        if gap >= _WIDEST_LOSS:
            return None
        if gap == 1:
            befores = [tip]
        else:
            states = (piece.state for piece in pieces.get(position - 1, ()))
            befores = [Tip(position - 1, int.from_bytes(s[_ENTRY]), s[_LINK]) for s in states]
        for find in (self._whole, self._mend):
            for before in befores:
                row = find(position, before)
                if row and max(1, tip.entry) <= row.entry <= tip.entry + gap:
                    if find == self._mend:
                        self.mended.append(row.entry)
                    pieces.pop(position, None)
                    return row
        return None

    def _whole(self, position: int, before: Tip) -> Row | None:
        return self._following(before, position, self._remains.pieces.get(position, ()))

    def _following(self, before: Tip, position: int, pieces: Iterable[Piece]) -> Row | None:
        """Return the first of the pieces that, put at `position`, has the hash that is due."""
        rows = (self._row(position, piece) for piece in pieces)
        return next((row for row in rows if row.link == link_after(before.link, row)), None)

    def _mend(self, position: int, before: Tip) -> Row | None:
        """Return the row at `position` after a repair to its position, its seal or one byte."""
        claimants = self._remains.pieces.get(position, [])
        strays = [*self._by_entry[before.entry], *self._by_entry[before.entry + 1]]
        if stray := self._following(before, position, strays):
            return stray
        rows = [row for piece in claimants for row in self._placed(position, piece, before)]
        for row in rows:
            if self._is_true_link(link := link_after(before.link, row), row):
                return row._replace(link=link)
        for piece in claimants:
            if repaired := self._with_one_byte_repaired(self._row(position, piece), before.link):
                return repaired
        return None

    def _placed(self, position: int, piece: Piece, before: Tip) -> Iterator[Row]:
        """Yield a row with each entry and audience that it could have, and the index's topic."""
        state = piece.state[:8] + b"a" + piece.state[9:]
        for topic in {piece.topic, self._remains.topics.get(position, piece.topic)}:
            row = self._row(position, Piece(topic, state))
            for entry in (before.entry, before.entry + 1):
                yield from (row._replace(entry=entry, audience=a) for a in get_args(Audience))

    def _is_true_link(self, link: bytes, row: Row) -> bool:
        """Return whether a computed link is the row's original one.

        Half of a stored link is proof enough, and so is a next row that follows from it.
        """
        if sum(a == b for a, b in zip(link, row.link, strict=False)) >= len(link) // 2:
            return True
        return self._whole(row.position + 1, Tip(row.position, row.entry, link)) is not None

    def _with_one_byte_repaired(self, row: Row, previous: bytes) -> Row | None:
        content = b"%b%b\n%b" % (row.salt, row.topic.encode("latin-1"), row.data)
        if not row.link or len(content) > _LONG:
            return None
        place = row.campaign, row.position, row.entry, row.audience, previous
        for other in (one_byte_off if len(content) <= _SHORT else one_bit_off)(content):
            self._effort -= len(other) + _EACH_TRY
            if self._effort < 0:
                break
            if link_of(*place, sha256(other).digest()) == row.link:
                topic, _, data = other[SALT_SIZE:].partition(b"\n")
                return row._replace(
                    salt=other[:SALT_SIZE], topic=topic.decode("latin-1"), data=data
                )
        return None

    def _row(self, position: int, piece: Piece) -> Row:
        topic = piece.topic.decode("latin-1")  # a true one is ASCII, and no slip is lost
        return row_from(self._remains.campaign, position, topic, piece.state)

    @cached_property
    def _by_entry(self) -> dict[int, list[Piece]]:
        found = defaultdict(list)
        for pieces in self._remains.pieces.values():
            for piece in pieces:
                found[int.from_bytes(piece.state[_ENTRY])].append(piece)
        return found
