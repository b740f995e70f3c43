"""The one function through which the GM's screens write to a campaign."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from cli.web.common.routing import WebRequest
from cli.web.gm.context import CampaignContext
from cli.web.gm.upload_checks import NeedsAnswer
from ledger.model.readers import EVERYONE, GM_ALONE, Readers
from ledger.model.state import State
from ledger.writing.batch import Batch
from projections.assist.private_notes import exposed_private_note

T = TypeVar("T")


class ReadersUnknown(NeedsAnswer):
    """Stops the write of notes that sound private, until the GM says who may read them."""


def readers_on_switch(request: WebRequest, state: State) -> Readers:
    """Return who may read what a request records, as the Secret switch stands."""
    if not request.value("secret"):
        return EVERYONE
    return _pcs_among(request.values.get("confide", ()), state)


def _pcs_among(ticked: Sequence[str], state: State) -> frozenset[int]:
    pcs = (who.id for who in state.in_play("character") if not who.card.npc)
    return frozenset(key for key in pcs if str(key) in ticked)


def write(context: CampaignContext, fill: Callable[[Batch], T], is_public: bool = False) -> T:
    """Record the entries that `fill` builds, for the readers that the GM's request asks for.

    The Secret switch is applied here so that no route can forget it. The request's `readers` is
    the GM's answer to `ReadersUnknown`: `gm`, `players` or a PC's id. A write whose only purpose
    is to show something to players `is_public`, unless the switch names some of them.
    """
    answer = context.request.value("readers")

    def fill_with_secrecy(batch: Batch) -> T:
        first, switch = batch.history.last + 1, readers_on_switch(context.request, batch.state)
        if answer == "gm":
            batch.readers = GM_ALONE
        elif answer.isdecimal():
            batch.readers = _pcs_among([answer], batch.state)
        elif switch or not is_public:
            batch.readers = switch
        result = fill(batch)
        if batch.readers is EVERYONE and not answer and first <= batch.history.last:
            notes = map(exposed_private_note, batch.history.entries(first))
            if exposed := [note for note in notes if note]:
                raise ReadersUnknown("private", exposed)
        return result

    with context.served.gm.writing() as campaign:
        return campaign.write(fill_with_secrecy)
