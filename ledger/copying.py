"""Makes a campaign from another's rows, and makes its snapshots afresh."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from ledger.history import History, Watch, unwatched
from ledger.refusals import Damaged, Refused
from ledger.state import State
from ledger.storage import snapshots
from ledger.storage.archive import Shown, read_archive
from ledger.storage.chain import Row, Tip, checked
from ledger.storage.places import Place, create_store
from ledger.storage.store import Store

_ROWS_AT_ONCE = 20_000


def restore_archive(archive: Path, place: Place, watch: Watch = unwatched) -> None:
    header, lines = read_archive(archive)
    if header.view != "gm":
        raise Refused("archive.players", path=str(archive))

    def rows() -> Iterator[Row]:
        for line in lines:
            if not isinstance(line, Shown):
                return
            yield line.row(header.campaign)

    try:
        copy_rows(header.campaign, checked(rows(), Tip(), max(1, header.rows)), place, watch)
    except Damaged as damage:
        raise Refused("archive.damaged", path=str(archive), entry=damage.entry) from damage


def copy_rows(campaign: str, rows: Iterable[Row], place: Place, watch: Watch = unwatched) -> None:
    rows = iter(rows)
    with create_store(place, campaign) as store:
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            store.append(some)
            watch(some[-1].entry // 2)
        half = History(store, Tip.at(store.last())).last // 2
        rebuild_snapshots(store, lambda entry: watch(half + entry // 2))


def rebuild_snapshots(store: Store, watch: Watch = unwatched) -> None:
    """Decodes every record on the way, so a copy that cannot be read is never kept."""
    history = History(store, Tip.at(store.last()))
    store.drop_snapshots()
    state, position, taken_at = State(), 0, 0
    for entry in history.entries():
        state.fold(entry.events)
        position += entry.header.size
        if snapshots.is_due(state, position - taken_at):
            tip, taken_at = Tip.at(store.read(position - 1, position)[0]), position
            store.keep([snapshots.take(store.campaign, tip, state)])
            watch(entry.number)
