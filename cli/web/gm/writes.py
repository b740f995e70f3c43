"""The one function through which the GM's screens write to a campaign."""

from collections.abc import Callable
from typing import TypeVar

from cli.web.gm.desk import Desk
from cli.web.gm.upload_checks import NeedsAnswer
from ledger.writing.batch import Batch
from projections.assist.private_notes import exposed_private_note

T = TypeVar("T")


class ReadersUnknown(NeedsAnswer):
    """Stops the write of notes that sound private, until the GM says who may read them."""


def write(desk: Desk, fill: Callable[[Batch], T]) -> T:
    """Append the entries that `fill` makes, as secret ones if the GM asked for that.

    The Secret switch is applied here so that no route can forget it. The request's `readers` is
    the GM's answer to `ReadersUnknown`: `gm` or `players`.
    """
    readers = desk.visit.value("readers")
    secret = bool(desk.visit.value("secret")) or readers == "gm"

    def fill_with_secrecy(batch: Batch) -> T:
        first, batch.all_secret = batch.history.last + 1, secret
        result = fill(batch)
        if not (secret or readers) and first <= batch.history.last:
            notes = map(exposed_private_note, batch.history.entries(first))
            if exposed := [note for note in notes if note]:
                raise ReadersUnknown("private", exposed)
        return result

    with desk.table.gm.writing() as campaign:
        return campaign.write(fill_with_secrecy)
