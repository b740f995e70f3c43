"""The type of a set of readers: those who may read an entry, besides the GM."""

Readers = frozenset[int] | None
"""The ids of the PCs whose players may read a secret entry, or `EVERYONE` for a public one."""

EVERYONE = None
GM_ALONE = frozenset[int]()


def common_readers(*each: Readers) -> Readers:
    """Return the readers who belong to all of these."""
    limits = [readers for readers in each if readers is not EVERYONE]
    return frozenset.intersection(*limits) if limits else EVERYONE
