"""The one function through which the GM's screens write to a campaign."""

from collections.abc import Callable
from typing import TypeVar

from cli.web.gm.context import CampaignContext
from cli.web.gm.upload_checks import NeedsAnswer
from ledger.writing.batch import Batch
from projections.assist.private_notes import exposed_private_note

T = TypeVar("T")


class ReadersUnknown(NeedsAnswer):
    """Stops the write of notes that sound private, until the GM says who may read them."""


def write(context: CampaignContext, fill: Callable[[Batch], T], is_public: bool = False) -> T:
    """Record the entries that `fill` builds, as secret ones if the GM's request asks for that.

    The Secret switch is applied here so that no route can forget it. The request's `readers` is
    the GM's answer to `ReadersUnknown`: `gm` or `players`. A write whose only purpose is to show
    something to players `is_public`, however the switch stands.
    """
    readers = context.request.value("readers")
    secret = (bool(context.request.value("secret")) and not is_public) or readers == "gm"

    def fill_with_secrecy(batch: Batch) -> T:
        first, batch.all_secret = batch.history.last + 1, secret
        result = fill(batch)
        if not (secret or readers) and first <= batch.history.last:
            notes = map(exposed_private_note, batch.history.entries(first))
            if exposed := [note for note in notes if note]:
                raise ReadersUnknown("private", exposed)
        return result

    with context.served.gm.writing() as campaign:
        return campaign.write(fill_with_secrecy)
