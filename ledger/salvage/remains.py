"""Holds the fragments that were extracted from a damaged campaign file, before any is verified."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

Key = tuple[bytes, int]
"""A topic and a position, in the order of the index."""

LOWEST: Key = b"", 0
HIGHEST: Key = b"\xff", 0
_BEYOND = 2**62


class Piece(NamedTuple):
    """The type name and bytes of what may be a stored record, found in a damaged file and not yet
    verified.
    """

    topic: bytes
    state: bytes


@dataclass
class Remains:
    """All that was recovered from a damaged campaign, before any of it is checked."""

    campaign: str = ""
    pieces: dict[int, list[Piece]] = field(default_factory=lambda: defaultdict(list))
    """By the position that each claims. A file keeps stale copies, so there may be several."""
    snapshots: dict[int, list[Piece]] = field(default_factory=lambda: defaultdict(list))
    topics: dict[int, bytes] = field(default_factory=dict)
    """Each position's topic according to the index, which may outlast the row itself."""
    blind: list[tuple[Key, Key]] = field(default_factory=lambda: [(LOWEST, HIGHEST)])
    """The stretches of the index that cannot be read."""
    last: int | None = None
    """The position at which the campaign says that it ends."""

    def add(self, position: int, piece: Piece) -> None:
        """Keep a possible row for a position, unless the same one is already kept."""
        if piece not in self.pieces[position]:
            self.pieces[position].append(piece)

    def topic_at(self, position: int) -> bytes | None:
        """Return the type name (topic) of the record at a position, if the database's index or the
        recovered fragments tell it.
        """
        if position in self.topics:
            return self.topics[position]
        topics = {piece.topic for piece in self.pieces.get(position, ())}
        return topics.pop() if len(topics) == 1 else None

    def is_blind_to(self, topic: str, first: int, last: int) -> bool:
        """Return whether a record of type `topic` between two positions could have been listed in
        an unreadable part of the database's index.
        """
        low, high = (topic.encode(), first), (topic.encode(), last)
        return any(start < high and low < stop for start, stop in self.blind)

    def may_follow(self, topic: str, end: int) -> bool:
        """Return whether, going by the database's damaged index, a record of type `topic` may exist
        after the position `end`.
        """
        stored = topic.encode()
        is_seen = any(at > end and each == stored for at, each in self.topics.items())
        return is_seen or self.is_blind_to(topic, end + 1, _BEYOND)
