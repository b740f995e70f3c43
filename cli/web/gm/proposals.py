"""Brings players' proposals into the GM's forms, and notes what the GM made of them."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from cli.web.common.pages import part
from cli.web.common.seats import Proposal, Recorded, Seat, Seating, Seats
from cli.web.common.streams import Part
from ledger.engine.entry import Entry
from ledger.model.refusals import Refused
from ledger.model.remarks import DisputeOpened
from ledger.notation.tokens import tidy
from projections.assist.actions import awaited_action, start
from projections.assist.forms import NEVER_SHOWN, CommandForm
from projections.assist.mending import Contest
from projections.assist.past_forms import PLACES

_NOT_CHANGES = (*NEVER_SHOWN, "who", "whisper", "override", "as_played")


def notice_for(form: CommandForm, seats: Seats) -> list[Part]:
    """Render a form's note that a player has proposed this action, or may be about to."""
    words = form.words
    if found := opened_from(form, seats) or _rival(form, seats):
        seat, proposal = found
        values = None if form.value("proposal") else _opening(proposal)
        return [Part.of("proposal", part(words, "forms.proposal", seat, proposal, values))]
    if not form.value("proposal") and (holders := _awaited_seats(form, seats)):
        names = [seat.name for seat in holders]
        return [Part.of("proposal", part(words, "forms.awaited", names))]
    return []


def replacement_for(form: CommandForm, seats: Seats) -> str | None:
    """Return the query of the form to open in place of an awaited step's, if there is one.

    An empty form gives way to the player's proposal, and a declined proposal to an empty form.
    """
    if (found := _rival(form, seats)) and _is_empty(form):
        return urlencode(_opening(found[1]), doseq=True)
    if key := form.value("proposal"):
        sent = (each for seat in _awaited_seats(form, seats) for each in seat.proposals)
        if any(each.id == key and each.fate == "declined" for each in sent):
            return urlencode(start(form.command, form.actor), doseq=True)
    return None


def refuse_if_overlooked(form: CommandForm, seats: Seats) -> None:
    """Refuse an empty form for a step that its player has proposed, as it would score nothing."""
    if (found := _rival(form, seats)) and _is_empty(form):
        raise Refused("web.proposed", name=found[0].name)


def recorded_as(
    proposal: Proposal, form: CommandForm | None, last: Entry, written: Sequence[int]
) -> Recorded:
    """Return which entries a proposal became, and which of its fields the GM changed."""
    changed, opened = _changed_fields(proposal, form), last.all(DisputeOpened)
    contested = opened[0].entry if opened and not {"command", "entry"} & {*changed} else 0
    entries = list(written) or [last.number]
    return Recorded(entries=entries, at=last.header.at, changed=changed, contested=contested)


def waiting_contests(seats: Seats) -> list[Contest]:
    """Return the players' contests that the GM has not answered yet."""
    return [
        Contest(entry, seat.name, tidy(" ".join(each.values["text"])), each.submission_key)
        for seat in seats.all
        for each in seat.waiting()
        if (entry := each.contested) and "text" in each.values
    ]


def accept_contests(opened: Mapping[Contest, Entry], seating: Seating) -> None:
    """Mark waiting contests as accepted, given the entry that opened a dispute for each."""
    entries = {contest.submission_key: entry for contest, entry in opened.items()}
    for proposal in (each for seat in seating.seats for each in seat.waiting()):
        if entry := entries.get(proposal.submission_key):
            contested = proposal.contested or 0
            recorded = Recorded(entries=[entry.number], at=entry.header.at, contested=contested)
            seating.settle(proposal, recorded)


def _changed_fields(proposal: Proposal, form: CommandForm | None) -> list[str]:
    if form is None or [form.value("command")] != proposal.values["command"]:
        return ["command"]
    given = form.given()
    # A defence is the GM's to add, and may be a secret.
    fields = (p.field for p in form.parameters() if "defence" not in p.field)
    return [
        field
        for field in fields
        if field not in _NOT_CHANGES
        and _pieces(given.get(field, ())) != _pieces(proposal.values.get(field, ()))
    ]


def _pieces(values: Sequence[str]) -> list[list[str]]:
    """Split a field's values into words and sort them, to compare them whatever their spacing."""
    return sorted(re.findall(r"[^\s,]+", value) for value in values)


def _opening(proposal: Proposal) -> dict[str, list[str]]:
    return proposal.values | {"proposal": [proposal.id]}


def _is_empty(form: CommandForm) -> bool:
    return form.given().keys() <= {"command", "actor", "who", *NEVER_SHOWN}


def _awaited_seats(form: CommandForm, seats: Seats) -> list[Seat]:
    """Return the seats of the form's character, if the form is the step that play awaits."""
    if not form.actor or any(map(form.value, PLACES)):
        return []
    is_awaited = awaited_action(form.scope.state) == start(form.command, form.actor)
    return seats.holders(form.actor.id) if is_awaited else []


def opened_from(form: CommandForm, seats: Seats) -> tuple[Seat, Proposal] | None:
    """Return the waiting proposal that the form was opened from."""
    waiting = ((seat, each) for seat in seats.all for each in seat.waiting())
    return next((pair for pair in waiting if pair[1].id == form.value("proposal")), None)


def _rival(form: CommandForm, seats: Seats) -> tuple[Seat, Proposal] | None:
    """Return the latest proposal for the awaited step, if the form was not opened from one."""
    if form.value("proposal"):
        return None
    for seat in _awaited_seats(form, seats):
        for proposal in reversed(seat.waiting()):
            if proposal.values["command"] == [form.value("command")]:
                return seat, proposal
    return None
