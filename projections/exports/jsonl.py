"""The lossless archive."""

from collections.abc import Iterator
from typing import BinaryIO

from ledger.model.refusals import Refused
from ledger.model.remarks import Hidden
from ledger.storage.archive import archive_lines
from ledger.storage.chain import Row
from projections.audience.players import PlayersView
from projections.exports import Request
from projections.exports.common import WATCH_EVERY, write_lines
from projections.language.safe_text import escaped_json


def write(request: Request, out: BinaryIO) -> None:
    view = request.narrator.view
    shown = view.shows_row if isinstance(view, PlayersView) else None
    lines = archive_lines(view.history.source.campaign, view.history.tip, _rows(request), shown)
    write_lines(map(escaped_json, lines), out)


def _rows(request: Request) -> Iterator[Row]:
    view = request.narrator.view
    # A public row is withheld only on the word of a `hide`, which a verifier must find.
    hidden = {hide.entry for _, hide, _ in view.history.events(Hidden)}
    for row in view.history.rows():
        if not row.position % WATCH_EVERY:
            request.watch(row.entry)
        unexplained = row.audience == "all" and row.entry not in hidden
        if unexplained and isinstance(view, PlayersView) and not view.shows_row(row):
            raise Refused("export.hidden", entry=row.entry, last=view.history.last)
        yield row
