"""Works out to whom a form's entry is whispered, from the Secret switch and from its proposal."""

from cli.web.common.seats import Proposal, Seat, Seats
from cli.web.gm.proposals import opened_from
from ledger.games.common.clock import StartScene
from ledger.games.common.cuts import Cut
from ledger.games.common.entrances import Enter
from ledger.model.clock import aside_readers
from ledger.model.readers import EVERYONE, Readers
from projections.assist.forms import CommandForm
from projections.assist.past_forms import PastForm


def apply_switch(form: CommandForm, switch: Readers, seats: Seats) -> None:
    """Make a form's line say what the Secret switch will do to it, so that its preview is true."""
    command = form.command
    is_plain_undo = command.pinned and not form.value("why")
    if switch and not (is_plain_undo or isinstance(form, PastForm)):
        _whisper_to(form, switch)
    if found := opened_from(form, seats):
        keep_its_author_reading(form, *found, switch)
    is_new_heading = command in (StartScene, Cut) and not form.value("back")
    if is_new_heading and (form.value("secret") or form.value("whisper")):
        form.values["aside"] = ["on"]
    if switch or is_plain_undo or is_new_heading or command is Enter:
        form.values.pop("secret", None)


def keep_its_author_reading(
    form: CommandForm, seat: Seat, proposal: Proposal, switch: Readers = EVERYONE
) -> None:
    """Add a proposal's author to the readers of its entry, if that is to be whispered.

    One that was sent during its author's own aside stays whispered, though the story has moved on.
    """
    if proposal.is_contest:
        return
    readers = aside_readers(form.scope.state.table) if switch is EVERYONE else switch
    if proposal.in_aside and (readers is EVERYONE or (readers and seat.character not in readers)):
        _whisper_to(form, frozenset([seat.character]))
    elif readers and seat.character not in readers:
        _whisper_to(form, readers | {seat.character})


def _whisper_to(form: CommandForm, readers: frozenset[int]) -> None:
    cast = form.scope.state.in_play("character")
    form.whisper = [who.name for who in cast if who.id in readers and not who.card.npc]
