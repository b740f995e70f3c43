"""Lets a phone detect a rewritten past, by checking the last receipt (chain hash) that it saw.

A cookie holds the receipt, as Safari clears local storage.
"""

from contextlib import suppress

from starlette.responses import Response

from cli.web.common.access import CampaignAccess
from cli.web.common.pages import part
from cli.web.common.routing import WebRequest, done, set_lasting_cookie
from cli.web.common.seats import Seating
from ledger.model.refusals import BadUsage
from ledger.storage.chain import Receipt


def check_receipt(request: WebRequest, access: CampaignAccess, seating: Seating) -> Response:
    """Check that the hash in a phone's cookie still matches the campaign's history.

    If it does, store the latest one in its place. If not, respond with a warning.
    """
    cookie, kept = seating.cookie("receipt"), None
    if not request.value("forget"):
        with suppress(BadUsage):  # the phone has none yet, or a garbled one
            kept = Receipt.read(request.raw.cookies.get(cookie, ""))
    with access.querying(request.words) as ask:
        if not (latest := access.latest_receipt()):
            return done()
        if kept and not (0 < kept.entry <= ask.last and access.receipt(kept.entry) == kept):
            return done(part(request.words, "phone.broken", kept), holds=False)
    newest = kept if kept and kept.entry > latest.entry else latest
    return set_lasting_cookie(done(holds=True), cookie, str(newest))
