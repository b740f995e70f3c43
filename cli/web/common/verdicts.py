"""The verdict's card and picture, for the GM's page, the phones and the shared screen."""

from starlette.responses import Response

from cli.web.common import reading
from cli.web.common.access import CampaignAccess
from cli.web.common.pages import part
from cli.web.common.routing import WebRequest
from cli.web.common.streams import Part
from ledger.model.remarks import DisputeSettled
from projections.exports.typeset import verdict_picture
from projections.language.narrator import Narrator
from projections.reports.verdict import verdict_shown

_SHOWN_FOR = 4
"""A verdict's card stays up while it is among this many latest entries."""


def latest_verdict(access: CampaignAccess, narrator: Narrator) -> list[Part]:
    """Return the card of a verdict that was just given, if any. Call it with the lock held."""
    for entry in reversed(access.latest_entries()[-_SHOWN_FOR:]):
        for settled in entry.all(DisputeSettled):
            if verdict := verdict_shown(narrator, settled.entry, entry.number):
                receipt = access.receipt(entry.number)
                html = part(narrator.words, "verdicts.card", verdict, receipt, True)
                return [Part.of(entry.number, html)]
    return []


def picture(request: WebRequest, access: CampaignAccess) -> Response:
    """Answer with the picture of an entry's latest verdict, to download."""
    number = request.number("entry") or 0
    with access.querying_unlocked(request.words) as ask:
        drawn = verdict_picture(ask.verdict(number), request.words)
    return reading.download(drawn, f"verdict-{number}.png")
