"""The salted hash chain that makes a campaign's log tamper-evident, as docs/format.md
specifies it.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple, Self

from ledger.model.records import Audience
from ledger.model.refusals import BadUsage, Damaged

FORMAT = 1
SALT_SIZE = 16


class Row(NamedTuple):
    """One stored record (a header, a command or an event), with its position in the log and the
    hash that chains it to the one before.
    """

    campaign: str
    position: int
    entry: int
    audience: Audience
    topic: str
    salt: bytes
    link: bytes
    data: bytes

    # The two names by which eventsourcing places an event in a stream.
    @property
    def originator_id(self) -> str:
        """The campaign's id, under the name that eventsourcing expects."""
        return self.campaign

    @property
    def originator_version(self) -> int:
        """The row's position, under the name that eventsourcing expects."""
        return self.position


class Tip(NamedTuple):
    """The end of a hash chain: the position, the entry and the hash of its last row."""

    position: int = 0
    entry: int = 0
    link: bytes = bytes(32)

    @classmethod
    def at(cls, row: Row | None) -> Self:
        """Return the position, entry number and hash of a stored record, or those of an empty log
        for `None`.
        """
        return cls(row.position, row.entry, row.link) if row else cls()


LOST_END = Tip(2**62, 2**62)
"""The tip of a log with a damaged end. It lies past every row, so reading finds the damage."""


class Receipt(NamedTuple):
    """The hash of a campaign up to `entry`, which a player keeps to detect any later change."""

    campaign: str
    entry: int
    link: bytes

    def __str__(self) -> str:
        return f"{self.campaign}-{self.entry}-{self.link.hex()}"

    @classmethod
    def read(cls, text: str) -> Self:
        """Parse a receipt from its text, ignoring spaces and line breaks, or refuse it."""
        word = "".join(text.lower().split())
        match = re.fullmatch(r"([0-9a-f]{32})-([0-9]{1,12})-([0-9a-f]{64})", word)
        if not match:
            raise BadUsage("usage.receipt", text=text)
        return cls(match[1], int(match[2]), bytes.fromhex(match[3]))


def digest_of(salt: bytes, topic: str, data: bytes) -> bytes:
    """Return the salted hash of one row's content."""
    return sha256(b"%b%b\n%b" % (salt, topic.encode(), data)).digest()


def link_of(
    campaign: str, position: int, entry: int, audience: str, previous: bytes, digest: bytes
) -> bytes:
    """Return the hash that chains a row to the one before it."""
    place = f"greffier/1\n{campaign}\n{position}\n{entry}\n{audience}\n"
    return sha256(place.encode() + previous + digest).digest()


def link_after(previous: bytes, row: Row) -> bytes:
    """Compute the chain hash that a record must have, given the hash `previous` of the record
    before it.
    """
    digest = digest_of(row.salt, row.topic, row.data)
    return link_of(row.campaign, row.position, row.entry, row.audience, previous, digest)


def follows(row: Row, previous: Row) -> bool:
    """Return whether `row` belongs to the same entry as `previous`, and its hash chains it directly
    after it.
    """
    return row.entry == previous.entry and row.link == link_after(previous.link, row)


def seal(campaign: str, tip: Tip, records: Iterable[tuple[str, bytes, Audience]]) -> list[Row]:
    """Give the records of a new entry their positions, salts and chain hashes, to follow `tip`, the
    current end of the log.
    """
    position, entry, link = tip.position, tip.entry + 1, tip.link
    rows = []
    for topic, data, audience in records:
        position += 1
        salt = os.urandom(SALT_SIZE)
        link = link_of(campaign, position, entry, audience, link, digest_of(salt, topic, data))
        rows.append(Row(campaign, position, entry, audience, topic, salt, link, data))
    return rows


def checked(rows: Iterable[Row], tip: Tip, until: int) -> Iterator[Row]:
    """Yield the records from `tip` to the position `until`, verifying the hash chain.

    Raise `Damaged` at the first that is altered or missing.
    """
    reached, current, previous = tip
    opening: Row | None = None
    for row in rows:
        campaign, position, entry, audience, topic, salt, link, data = row
        expected = link_of(
            campaign, position, entry, audience, previous, digest_of(salt, topic, data)
        )
        if link != expected or position != reached + 1:
            break
        if entry != current:
            if entry != current + 1:
                break
            opening, current = row, entry
        reached, previous = position, link
        yield row
    # A damaged row may lie about its entry, so the blame goes by the last sound one.
    if opening and reached != opening.position + size_in(opening.data) - 1:
        raise Damaged(current)
    if reached != until:
        raise Damaged(current + 1)


def size_in(opening: bytes | str) -> int:
    """Return the number of records in an entry, read from the JSON of its header, or 0 if that is
    unreadable.
    """
    try:
        return int(json.loads(opening)["size"])
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        return 0
