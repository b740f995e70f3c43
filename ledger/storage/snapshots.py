"""Snapshots of the state, which spare replaying every entry.

One that is stale or damaged is passed over.
"""

import json
from hashlib import sha256

from ledger.model.state import Card, State, Subject
from ledger.storage.chain import Tip
from ledger.storage.store import Snapshot

FOLD = "state.v1"
"""The snapshots' format. Change it whenever the fold or the shape of the state changes."""


def is_due(state: State, rows_since: int) -> bool:
    """Return whether enough rows have been written since the last snapshot to take another."""
    # A larger state waits longer, so that snapshots stay a fixed share of the file.
    return rows_since >= max(1000, 10 * len(state.subjects))


def take(campaign: str, tip: Tip, state: State) -> Snapshot:
    """Serialise the state into a snapshot, tied to the log position and hash in `tip`."""
    subjects = [
        [s.id, s.card, s.pools, s.statuses, s.sheet, s.marks] for s in state.subjects.values()
    ]
    data = json.dumps(subjects, ensure_ascii=False, separators=(",", ":")).encode()
    return Snapshot(campaign, tip.position, FOLD, tip.link + sha256(data).digest() + data)


def is_for(snapshot: Snapshot, link: bytes) -> bool:
    """Return whether a snapshot is in the current format, and was taken at the record whose chain
    hash is `link`.
    """
    return snapshot.topic == FOLD and snapshot.data[:32] == link


def state_in(snapshot: Snapshot) -> State | None:
    """Return the state that a snapshot holds, or `None` if it is damaged."""
    checksum, data = snapshot.data[32:64], snapshot.data[64:]
    if sha256(data).digest() != checksum:
        return None
    try:
        subjects = [Subject(key, Card(*card), *parts) for key, card, *parts in json.loads(data)]
    except (ValueError, TypeError):
        return None
    return State({subject.id: subject for subject in subjects})
