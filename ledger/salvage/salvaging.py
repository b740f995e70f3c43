"""The steps of recovering a damaged campaign: extract its records, verify them, infer what was
lost, and write a new one.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, cast

from ledger.engine.entry import Entered
from ledger.engine.registry import RULE_SETS, commands_of
from ledger.games.common.salvage import HideInDoubt, Salvage
from ledger.history.decoding import record_in
from ledger.history.reader import Watch, unwatched
from ledger.model.events import Marked
from ledger.model.losses import ranges_of
from ledger.model.records import topics_of
from ledger.model.refusals import Refused, refusing_os_errors
from ledger.model.remark_index import Remarks
from ledger.model.remarks import Remark
from ledger.model.state import SESSION, TABLE
from ledger.salvage import archives, carving
from ledger.salvage.doubts import is_public, to_hide
from ledger.salvage.inference import Doubt, Inference
from ledger.salvage.losses import Loss, Survey, survey
from ledger.salvage.proving import Prover
from ledger.salvage.remains import Piece, Remains
from ledger.salvage.stand_ins import Written, final_entry, restore_clock, stand_in
from ledger.storage.chain import LOST_END, Row, Tip, seal
from ledger.storage.places import Place, is_url, name_of, open_store
from ledger.storage.store import state_of
from ledger.writing.copying import copy_rows


class Outcome(NamedTuple):
    """The report of recovering a damaged campaign: the entries that were repaired, lost
    or hidden.
    """

    entries: int
    """The last known entry of the old campaign. Those that the salvage adds come after it."""
    mended: list[int]
    lost: list[int]
    open_end: bool
    """There may have been more after `entries`."""
    guessed: list[int]
    """The characters and definitions whose cards are lost."""
    hidden: list[int]
    """The entries that players could see, and no longer do."""
    doubtful: Sequence[Doubt] = ()
    """The balances that a lost entry may have changed, by character."""

    @property
    def is_whole(self) -> bool:
        """Whether every entry was recovered."""
        return not (self.lost or self.open_end)


def salvage(source: Place, place: Place, watch: Watch = unwatched) -> Outcome:
    """Write at `place` a new, valid campaign with all that can be recovered from a damaged one.

    It never writes to `source`, nor over anything at `place`. `watch` is called with the percentage
    done.
    """
    if not is_url(place) and os.path.lexists(place):  # before the long part
        raise Refused("file.exists", path=os.fspath(place))
    for rule_set in RULE_SETS:
        commands_of(rule_set)  # so that every topic is known
    remains, label = _remains_of(source, lambda percent: watch(percent // 3))
    prover = Prover(remains)
    found = survey(prover.rows(), remains)
    if len(found.losses) == len(found.entries) and not any(loss.rows for loss in found.losses):
        raise Refused("file.damaged", "wholly", path=label)
    watch(50)
    lost, last = [loss.number for loss in found.losses], len(found.entries)
    mended = sorted({*prover.mended} - {*lost})
    outcome, ending = Outcome(last, mended, lost, found.open_end, [], []), list[Written]()
    if not outcome.is_whole:
        inference = Inference(found, remains, name_of(source).strip() or "?")
        inference.run()
        restore_clock(found.losses)
        secret = [_is_secret(each) for each in found.entries]
        hidden = to_hide(found, remains, _remarks_in(found), secret, bool(inference.undefined))
        outcome = outcome._replace(
            guessed=sorted(inference.guessed - {TABLE}),
            hidden=hidden,
            doubtful=inference.doubtful(),
        )
        ending = [final_entry(Salvage(lost=ranges_of(lost), open_end=found.open_end), secret=False)]
        if hidden:
            ending.append(final_entry(HideInDoubt(entries=ranges_of(hidden)), secret=True))
    rows = _rows(remains.campaign, found, ending)
    copy_rows(remains.campaign, rows, place, lambda entry: watch(60 + 40 * entry // (last + 2)))
    return outcome


def _remains_of(source: Place, watch: Watch) -> tuple[Remains, str]:
    if "://" in os.fspath(source):
        with closing(open_store(source)) as store:
            remains = Remains(store.campaign, last=0)
            for row in store.read(0, LOST_END.position):
                remains.add(row.position, Piece(row.topic.encode(), state_of(row)))
            return remains, store.label
    path = Path(source)
    with refusing_os_errors(path):
        data = carving.bytes_of(path)
    if archives.is_archive(data):
        return archives.gather(data, str(path)), str(path)
    return carving.carve(data, watch), str(path)


def _is_secret(entry: Sequence[Row] | Loss) -> bool:
    return not is_public(entry) if isinstance(entry, Loss) else entry[0].audience != "all"


def _remarks_in(found: Survey) -> Remarks:
    topics, remarks = set(topics_of(Remark)), list[tuple[int, Remark]]()
    for each in found.entries:
        if isinstance(each, Loss):
            remarks += [(each.number, e) for e, _ in each.events if isinstance(e, Remark)]
        else:
            remarks += [(r.entry, cast("Remark", record_in(r))) for r in each if r.topic in topics]
    return Remarks(remarks)


def _rows(campaign: str, found: Survey, ending: Sequence[Written]) -> Iterator[Row]:
    """Yield the new campaign's rows. From the first loss on, their hashes are computed again."""
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    wholes = (each for each in found.entries if not isinstance(each, Loss))
    # A lost entry is dated as its neighbour, so that dates keep their order.
    at = next((cast("Entered", record_in(rows[0])).at for rows in wholes), now)
    tip, session, is_resealed = Tip(), 0, False
    for each in found.entries:
        if isinstance(each, Loss):
            if header := each.header:
                at = header.at
            session = _session(each, session)
            rows, is_resealed = seal(campaign, tip, stand_in(each).records(at, session)), True
        else:
            header = cast("Entered", record_in(each[0]))
            at, session = header.at, header.session
            records = ((row.topic, row.data, row.audience) for row in each)
            rows = seal(campaign, tip, records) if is_resealed else each
        yield from rows
        tip = Tip.at(rows[-1])
    for written in ending:
        rows = seal(campaign, tip, written.records(now, session))
        yield from rows
        tip = Tip.at(rows[-1])


def _session(loss: Loss, before: int) -> int:
    """Return the session number after a lost entry, given the one `before` it."""
    marks = [e.after for e, _ in loss.events if isinstance(e, Marked) and e.key == SESSION.key]
    return (SESSION.read(marks[-1]) or 0) if marks else before
