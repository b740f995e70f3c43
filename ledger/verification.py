"""Checks the chain, the snapshots and the receipts, and reports no more than it checked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ledger.history import History, Watch, changes_in, record_in, unwatched
from ledger.margins import Hidden
from ledger.refusals import Damaged
from ledger.state import State
from ledger.storage import snapshots
from ledger.storage.archive import Shown, Withheld, read_archive
from ledger.storage.chain import Receipt, Row, Tip, digest_of, link_of, size_in
from ledger.storage.store import Store

Verdict = Literal["matches", "foreign", "missing", "differs", "unchecked"]


@dataclass
class Verification:
    entries: int = 0
    """How many entries, from the first, have a sound chain."""
    damaged: int | None = None
    """The first entry that has not. Nothing after it is checked."""
    snapshots: int = 0
    bad_snapshots: list[int] = field(default_factory=list)
    """The entry at which each was taken."""
    withheld: int = 0
    """Rows of a players' archive that were checked by their digest alone."""
    receipts: dict[Receipt, Verdict] = field(default_factory=dict)

    @property
    def covered(self) -> int:
        """The last entry that a receipt vouches for; 0 if none does."""
        return max((r.entry for r, v in self.receipts.items() if v == "matches"), default=0)

    @property
    def ok(self) -> bool:
        matched = all(verdict == "matches" for verdict in self.receipts.values())
        return matched and self.damaged is None and not self.bad_snapshots


def verify_store(store: Store, receipts: Sequence[str], watch: Watch = unwatched) -> Verification:
    wanted = [Receipt.read(text) for text in receipts]
    history = History(store, Tip.at(store.last()))
    found, state, reached = Verification(), State(), Tip()
    try:
        while snapshot := store.next_snapshot(reached.position):
            at = store.read(snapshot.originator_version - 1, snapshot.originator_version)
            if snapshot.originator_version > history.tip.position or not at:
                break
            stretch = History(store, Tip.at(at[0]))
            if not _ends_entry(store, at[0]):
                break
            state.fold(changes_in(stretch.rows(reached)))
            reached = stretch.tip
            watch(reached.entry)
            if snapshots.is_for(snapshot, reached.link):
                found.snapshots += 1
                if snapshots.state_in(snapshot) != state:
                    found.bad_snapshots.append(reached.entry)
        state.fold(changes_in(history.rows(reached)))
        found.entries = history.last
    except Damaged as damage:
        found.entries, found.damaged = damage.entry - 1, damage.entry
    _judge(found, wanted, store.campaign, lambda entry: history.until(entry).tip.link)
    return found


def _ends_entry(store: Store, row: Row) -> bool:
    return all(after.entry != row.entry for after in store.read(row.position, row.position + 1))


def verify_archive(path: Path, receipts: Sequence[str]) -> Verification:
    wanted = [Receipt.read(text) for text in receipts]
    header, lines = read_archive(path)
    found = Verification()
    links = dict.fromkeys((receipt.entry for receipt in wanted), b"")
    walk = _Walk(header.campaign, players=header.view == "players")
    for line in lines:
        if line is None or not walk.follows(line):
            found.damaged = walk.next_entry()
            break
        if line.entry in links:
            links[line.entry] = walk.tip.link
    else:
        if (
            (walk.tip.entry, walk.tip.position) != (header.entries, header.rows)
            or walk.owed
            or not header.rows
        ):
            found.damaged = walk.next_entry()
        elif unexplained := walk.withheld_public - walk.hidden:
            found.damaged = min(unexplained)
    found.entries = walk.tip.entry if found.damaged is None else found.damaged - 1
    found.withheld = walk.withheld
    _judge(found, wanted, header.campaign, links.__getitem__)
    return found


@dataclass
class _Walk:
    """Follows the chain of an archive, in which a row may be a bare digest."""

    campaign: str
    players: bool
    tip: Tip = field(default_factory=Tip)
    owed: int = 0
    """Rows that the current entry still has to come, where its first row is shown."""
    withheld: int = 0
    withheld_public: set[int] = field(default_factory=set)
    hidden: set[int] = field(default_factory=set)

    def next_entry(self) -> int:
        return self.tip.entry + (not self.owed)

    def follows(self, line: Shown | Withheld) -> bool:
        row = line.row(self.campaign) if isinstance(line, Shown) else None
        if isinstance(line, Withheld):
            digest = bytes.fromhex(line.digest)
        elif row:
            digest = digest_of(row.salt, row.topic, row.data)
        link = link_of(
            self.campaign, line.position, line.entry, line.audience, self.tip.link, digest
        )
        opens = line.entry == self.tip.entry + 1 and not self.owed
        in_order = line.position == self.tip.position + 1 and (
            opens or line.entry == self.tip.entry
        )
        if link.hex() != line.link or not in_order or not (row or self.players):
            return False
        self.owed = max(0, (size_in(row.data) if opens and row else self.owed) - 1)
        self.tip = Tip(line.position, line.entry, link)
        if row is None:
            self.withheld += 1
            if line.audience == "all":
                self.withheld_public.add(line.entry)
        elif row.topic == Hidden.topic and isinstance(hidden := record_in(row), Hidden):
            self.hidden.add(hidden.entry)
        return True


def _judge(
    found: Verification, receipts: Iterable[Receipt], campaign: str, link_at: Callable[[int], bytes]
) -> None:
    for receipt in receipts:
        verdict: Verdict
        if receipt.campaign != campaign:
            verdict = "foreign"
        elif not 1 <= receipt.entry <= found.entries:
            verdict = "missing" if found.damaged is None else "unchecked"
        else:
            verdict = "matches" if link_at(receipt.entry) == receipt.link else "differs"
        found.receipts[receipt] = verdict
