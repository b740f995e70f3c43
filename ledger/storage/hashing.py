"""A fast check of the hash chain, which builds no row and decodes nothing."""

from collections.abc import Sequence
from hashlib import sha256

from ledger.storage.chain import Tip
from ledger.storage.store import Stored

_WORDS = {ord("a"): b"all", ord("s"): b"secret", ord("g"): b"gm"}


def extended(campaign: str, tip: Tip, rows: Sequence[Stored]) -> Tip | None:
    """Verify that raw database rows continue the hash chain from `tip`, and return its new end, or
    `None` if they do not.

    It accepts the same rows as `chain.checked`, but is faster.
    """
    reached, entry, link = tip
    place = b"greffier/1\n%b\n%%d\n%%d\n%%b\n%%b%%b" % campaign.encode().replace(b"%", b"%%")
    number = entry.to_bytes(8)
    # `state` is as `store.state_of` packs it: the entry in 8 bytes, the audience in 1, the salt in
    # 16, the link in 32, then the data.
    try:
        for position, topic, state in rows:
            reached += 1
            if state[:8] != number:
                entry += 1
                number = entry.to_bytes(8)
                if state[:8] != number:
                    return None
            digest = sha256(b"%b%b\n%b" % (state[9:25], topic, state[57:])).digest()
            link = sha256(place % (reached, entry, _WORDS[state[8]], link, digest)).digest()
            if link != state[25:57] or position != reached:
                return None
    except (LookupError, TypeError):  # a seal that is too short, or a column of another type
        return None
    return Tip(reached, entry, link)
