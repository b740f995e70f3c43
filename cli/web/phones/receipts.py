"""Checks the last receipt that a phone saw. A cookie holds it, as Safari clears local storage."""

from starlette.responses import Response

from cli.web.common.pages import part
from cli.web.common.seats import Seating
from cli.web.common.sides import Side
from cli.web.common.visits import Visit, done, remember
from ledger.model.refusals import BadUsage
from ledger.storage.chain import Receipt


def check_receipt(visit: Visit, side: Side, seating: Seating) -> Response:
    """Say whether the record holds the phone's receipt, and only then give it a later one."""
    cookie = seating.cookie("receipt")
    kept = None if visit.value("forget") else _read(visit.request.cookies.get(cookie, ""))
    with side.asking(visit.words) as ask:
        # The receipt of the last entry that players see: a later one would reveal secret entries.
        if not (latest := side.receipt(side.standing()[-1].number)):
            return done()
        if kept and not (0 < kept.entry <= ask.last and side.receipt(kept.entry) == kept):
            return done(part(visit.words, "phone.broken", kept), holds=False)
    newest = kept if kept and kept.entry > latest.entry else latest
    return remember(done(holds=True), cookie, str(newest))


def _read(cookie: str) -> Receipt | None:
    try:
        return Receipt.read(cookie)
    except BadUsage:
        return None
