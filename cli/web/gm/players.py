"""The GM's Players page: sharing the campaign with phones, approving them, and previewing it."""

import segno
from markupsafe import Markup
from starlette.responses import JSONResponse, Response

from cli.web.common.access import CampaignAccess
from cli.web.common.listening import local_addresses
from cli.web.common.pages import part
from cli.web.common.replay import Replay
from cli.web.common.routing import done
from cli.web.common.streams import Part, Regions
from cli.web.gm.context import CampaignContext, address_of
from cli.web.phones.regions import regions_for
from ledger.model.refusals import Refused
from projections.language.catalogue import Words


def page(context: CampaignContext) -> Response:
    """Render the Players page."""
    return context.page("players", regions(context))


def regions(context: CampaignContext) -> Regions:
    """Render the Players page's live sections: the join link with its QR code, and the phones."""
    words = context.words
    with context.served.gm.querying(words) as ask:
        seats, link = context.served.seating.read(), context.link
        rows = [
            Part.of(seat.id, part(words, "gm.seat", seat, ask.narrator.name(seat.character)))
            for seat in seats.all
        ]
    if names := [seat.name for seat in seats.removed]:
        rows.append(Part.of("removed", part(words, "sharing.removed", names)))
    code = link and Markup(
        segno.make(link, micro=False).svg_inline(border=4, omitsize=True, light="#fff")
    )
    invitation = [Part.of("link", part(words, "gm.link", link, code))]
    others = [each for each in local_addresses().items() if each[0] != context.sharing.address]
    if link and others:
        invitation.append(Part.of("addresses", part(words, "sharing.addresses", others)))
    return {"link": invitation, "seats": rows}


def screen(context: CampaignContext) -> Response:
    """Render the players' shared screen, for the GM to check."""
    base = address_of(context.served.name)
    shown = _screen_regions(context.served.players, context.served.replay, context.words)
    links = {"base": base, "stream": f"{base}screen/stream", "back": f"{base}players"}
    return context.request.html("screen.html", regions=shown, **links)


def screen_stream(context: CampaignContext) -> Response:
    """Open the server-sent event stream that updates the GM's preview of the players' screen."""
    access, replay = context.served.players, context.served.replay
    return access.notifier.stream(lambda: _screen_regions(access, replay, context.words))


def _screen_regions(access: CampaignAccess, replay: Replay, words: Words) -> Regions:
    return {"replay": replay.parts(words), **regions_for(access, words)}


def change(context: CampaignContext) -> Response:
    """Handle a button of the Players page: start or stop sharing, or change the join code.

    Other buttons admit, decline or remove a player's phone.
    """
    served, sharing, seat = context.served, context.sharing, context.request.value("seat")
    match context.request.value("to"):
        case "share":
            if (other := sharing.shown_instead_of(served)) and not context.request.value("instead"):
                question = part(context.words, "sharing.ask_instead", other.name)
                return JSONResponse({"refused": "web.shared", "said": question}, 422)
            sharing.start(served, context.request.value("address"))
        case "stop":
            sharing.stop()
        case "change-code":
            served.seating.change_code()
        case "admit":
            served.seating.admit(seat, context.request.value("replacing"))
        case "decline":
            served.seating.decline(seat)
        case "remove":
            served.seating.remove(seat)
        case _:
            raise Refused("web.missing")
    served.changed()
    return done()
