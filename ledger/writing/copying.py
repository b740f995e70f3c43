"""Creates a campaign from another's stored records, for a backup or a restore, and rebuilds its
snapshots.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from ledger.history.opening import open_checked
from ledger.history.reader import History, Watch, unwatched
from ledger.model.refusals import Damaged, Refused
from ledger.model.state import State
from ledger.storage import snapshots
from ledger.storage.archive import Archive, Shown, read_archive
from ledger.storage.chain import Row
from ledger.storage.places import Place, create_store, holds_campaign
from ledger.storage.seeking import tip_at
from ledger.storage.store import Store

_ROWS_AT_ONCE = 20_000


def restore_file(
    source: Path, place: Place, until: int | None = None, watch: Watch = unwatched
) -> None:
    """Create a campaign from a backup or a `jsonl` export.

    `until` keeps only the entries up to that one, even if later ones are damaged. `watch` is called
    with the percentage done.
    """
    if not holds_campaign(source):
        archive = read_archive(source)
        _restore_archive(archive, place, until, _in_percent(watch, until or archive.header.entries))
        return
    with closing(open_checked(source)) as store:
        history = History(store, store.tip())
        history = history if until is None else history.until(until)
        copy_rows(store.campaign, history.rows(), place, _in_percent(watch, history.last))


def _in_percent(watch: Watch, last: int) -> Watch:
    return lambda entry: watch(100 * entry // max(last, 1))


def _restore_archive(archive: Archive, place: Place, until: int | None, watch: Watch) -> None:
    header, path = archive.header, str(archive.path)
    if header.view != "gm":
        raise Refused("archive.players", path=path)
    if until is not None and not 1 <= until <= header.entries:
        raise Refused("entry.unknown", entry=until, last=header.entries)

    def rows() -> Iterator[Row]:
        try:
            for line in archive.checked():
                if until and line.entry > until:
                    return
                if isinstance(line, Shown):
                    yield line.row(header.campaign)
        except Damaged as damage:
            if not until or damage.entry <= until:
                raise

    try:
        copy_rows(header.campaign, rows(), place, watch)
    except Damaged as damage:
        raise Refused("archive.damaged", damage.case, path=path, **damage.facts) from damage


def copy_rows(campaign: str, rows: Iterable[Row], place: Place, watch: Watch = unwatched) -> None:
    """Create a campaign at `place` from some rows, and build its snapshots."""
    rows = iter(rows)
    with create_store(place, campaign) as store:
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            store.append(some)
            watch(some[-1].entry // 2)
        half = store.tip().entry // 2
        rebuild_snapshots(store, lambda entry: watch(half + entry // 2))


def rebuild_snapshots(store: Store, watch: Watch = unwatched) -> None:
    """Replace a store's snapshots with fresh ones.

    It decodes every record on the way, so a copy that cannot be read is never kept.
    """
    history = History(store, store.tip())
    state, position, taken_at = State(), 0, 0
    taken = []
    for entry in history.entries():
        state.fold(entry.events)
        position += entry.header.size
        if snapshots.is_due(state, position - taken_at):
            tip, taken_at = tip_at(store, position), position
            taken.append(snapshots.take(store.campaign, tip, state))
            watch(entry.number)
    store.drop_snapshots()  # only now: a damaged campaign keeps those that it has
    store.keep(taken)
