"""Whatever looks like a part of a damaged campaign. None of it is checked yet."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

Key = tuple[bytes, int]
"""A topic and a position, in the order of the index."""

LOWEST: Key = b"", 0
HIGHEST: Key = b"\xff", 0
_BEYOND = 2**62


class Piece(NamedTuple):
    """The stored topic and bytes of what may be a row, not yet checked."""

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
    """By position, as the index has them. So much is known even of a row that is gone."""
    blind: list[tuple[Key, Key]] = field(default_factory=lambda: [(LOWEST, HIGHEST)])
    """The stretches of the index that cannot be read."""
    last: int | None = None
    """The position at which the campaign says that it ends."""

    def add(self, position: int, piece: Piece) -> None:
        """Keep a possible row for a position, unless the same one is already kept."""
        if piece not in self.pieces[position]:
            self.pieces[position].append(piece)

    def topic_at(self, position: int) -> bytes | None:
        """Return the topic of the row at a position, if the index or the recovered rows tell it."""
        if position in self.topics:
            return self.topics[position]
        topics = {piece.topic for piece in self.pieces.get(position, ())}
        return topics.pop() if len(topics) == 1 else None

    def is_blind_to(self, topic: str, first: int, last: int) -> bool:
        """Return whether an unreadable part of the index could have listed this topic among these
        positions.
        """
        low, high = (topic.encode(), first), (topic.encode(), last)
        return any(start < high and low < stop for start, stop in self.blind)

    def may_follow(self, topic: str, end: int) -> bool:
        """Return whether the index allows for a row of this topic past the position `end`."""
        stored = topic.encode()
        is_seen = any(at > end and each == stored for at, each in self.topics.items())
        return is_seen or self.is_blind_to(topic, end + 1, _BEYOND)
