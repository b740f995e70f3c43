"""Checks a campaign or an export for damage or tampering: its hash chain, its snapshots, and any
receipts (hashes noted earlier).
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, cast

from pydantic import ValidationError

from ledger.engine.registry import decoder
from ledger.history.decoding import record_in
from ledger.history.reader import History, Watch, unwatched
from ledger.history.soundness import step
from ledger.model.losses import Salvaged
from ledger.model.records import TYPES, UPCASTERS, Record
from ledger.model.refusals import Damaged
from ledger.model.remarks import Hidden
from ledger.model.state import Change, State
from ledger.storage import snapshots
from ledger.storage.archive import Archive, Withheld
from ledger.storage.chain import Receipt, Row, Tip
from ledger.storage.store import SEAL_SIZE, Store, row_from

Verdict = Literal["matches", "foreign", "missing", "differs", "unchecked"]

_ROWS_A_STEP = 2000


@dataclass
class Verification:
    """The result of checking a campaign or an archive: how much is sound, and what is not."""

    entries: int = 0
    """How many entries, from the first, have a sound chain."""
    damaged: int | None = None
    """The first entry that has not. Nothing after it is checked."""
    snapshots: int = 0
    bad_snapshots: list[int] = field(default_factory=list)
    """The entry at which each was taken."""
    bad_file: bool = False
    """The chain is sound, but SQLite finds its own pages or its index damaged."""
    withheld: int = 0
    """Rows of a players' archive that were checked by their digest alone."""
    hidden: list[int] = field(default_factory=list)
    """The entries that it withholds although they were entered in public."""
    unexplained: bool = False
    """The damage is a public row that is withheld, with no record of its entry being hidden."""
    receipts: dict[Receipt, Verdict] = field(default_factory=dict)
    salvages: dict[int, int] = field(default_factory=dict)
    """For each entry that records a salvage, the first entry whose hashes it recomputed."""

    def note(self, row: Row) -> None:
        """Note from which entry the hashes were recomputed when the campaign was recovered from
        damage. `row` holds the `Salvaged` event.
        """
        if lost := cast("Salvaged", record_in(row)).lost:
            self.salvages[row.entry] = lost[0][0]

    def stop_at(self, entry: int) -> None:
        """Record that `entry` is the first damaged one."""
        self.entries, self.damaged = entry - 1, entry

    @property
    def covered(self) -> int:
        """The last entry proven unchanged by a matching receipt (a hash noted earlier), or 0 if
        there is none.
        """
        return max((r.entry for r, v in self.receipts.items() if v == "matches"), default=0)

    @property
    def ok(self) -> bool:
        """Whether nothing is damaged, and every receipt matches."""
        matched = all(verdict == "matches" for verdict in self.receipts.values())
        return matched and self.damaged is None and not (self.bad_snapshots or self.bad_file)


def verify_store(store: Store, receipts: Sequence[str], watch: Watch = unwatched) -> Verification:
    """Check a campaign's hash chain, snapshots and database file, and any receipts (hashes noted
    earlier).
    """
    wanted = [Receipt.read(text) for text in receipts]
    history, found = History(store, store.tip()), Verification()
    try:
        with ThreadPoolExecutor(1) as beside:  # SQLite's own check runs without the GIL
            intact = beside.submit(store.is_intact)
            _check_snapshots(history, store, found, watch)
            history.check_end()
            found.entries, found.bad_file = history.last, not intact.result()
        if wanted and not found.bad_file:
            for row in history.find([Salvaged]):
                found.note(row)
    except Damaged as damage:
        found.stop_at(damage.entry)
    _check_receipts(found, wanted, store.campaign, lambda entry: history.until(entry).tip.link)
    return found


def _check_snapshots(history: History, store: Store, found: Verification, watch: Watch) -> None:
    """Check the chain, and compare each snapshot that readers trust with the replayed state."""
    state, tip, end = State(), Tip(), history.tip.position
    while (snapshot := store.next_snapshot(tip.position)) and snapshot.originator_version <= end:
        tip = _fold(history, state, tip, snapshot.originator_version, watch)
        if snapshots.is_for(snapshot, tip.link):
            found.snapshots += 1
            if snapshots.state_in(snapshot) != state:
                found.bad_snapshots.append(tip.entry)
    _fold(history, state, tip, end, watch)


def _fold(history: History, state: State, tip: Tip, until: int, watch: Watch) -> Tip:
    """Verify the rows from `tip` on, apply their changes to `state`, and return the new tip."""
    while tip.position < until:
        if not (stepped := step(history.source, tip, until)):
            history.check_slowly()
            raise Damaged(tip.entry + 1)  # the file reads otherwise each time
        tip, rows = stepped
        for position, topic, stored in rows:
            if decode := _change_decoder(topic):
                try:
                    if isinstance(record := decode(stored[SEAL_SIZE:]), Change):
                        state.apply(record)
                except ValidationError:  # whether it is damaged or newer is the reader's to say
                    record_in(row_from("", position, topic.decode(), stored))
        watch(tip.entry)
    return tip


@cache
def _change_decoder(stored: bytes) -> Callable[[bytes], Record] | None:
    if (topic := stored.decode(errors="replace")).startswith("command."):
        return None
    decode = decoder(topic)
    return decode if topic in UPCASTERS or issubclass(TYPES[topic], Change) else None


def verify_archive(
    archive: Archive, receipts: Sequence[str], watch: Watch = unwatched
) -> Verification:
    """Check an exported archive's hash chain and any receipts (hashes noted earlier), and that it
    leaves out no public record without cause.
    """
    wanted = [Receipt.read(text) for text in receipts]
    found, campaign = Verification(), archive.header.campaign
    links = dict.fromkeys((receipt.entry for receipt in wanted), "")
    once_public, hidden = set(), set()
    try:
        for line in archive.checked():
            if line.entry in links:
                links[line.entry] = line.link
            if isinstance(line, Withheld):
                found.withheld += 1
                if line.audience == "all":
                    once_public.add(line.entry)
            elif line.topic == Hidden.topic:
                hidden.add(cast("Hidden", record_in(line.row(campaign))).entry)
            elif line.topic == Salvaged.topic:
                found.note(line.row(campaign))
            if not line.position % _ROWS_A_STEP:
                watch(line.entry)
        found.entries = archive.header.entries
    except Damaged as damage:
        found.stop_at(damage.entry)
    if (first := min(once_public - hidden, default=None)) and first <= found.entries:
        # Past a damage, the record of its hiding may just be out of reach.
        found.unexplained = found.damaged is None
        found.stop_at(first)
    found.hidden = sorted(entry for entry in once_public if entry <= found.entries)
    _check_receipts(found, wanted, campaign, lambda entry: bytes.fromhex(links[entry]))
    return found


def _check_receipts(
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
