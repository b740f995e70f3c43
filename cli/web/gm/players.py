"""The Players page: sharing the table, the seats, and seeing what players see."""

import segno
from markupsafe import Markup
from starlette.responses import Response

from cli.web.common.listening import local_addresses
from cli.web.common.pages import part
from cli.web.common.streams import Part, Regions
from cli.web.common.visits import done
from cli.web.gm.desk import Desk, address_of
from cli.web.phones.regions import regions_for
from ledger.model.refusals import Refused


def page(desk: Desk) -> Response:
    """Render the Players page."""
    return desk.page("players", regions(desk))


def regions(desk: Desk) -> Regions:
    """Return the Players page's live regions: the link with its QR code, and the seats."""
    words = desk.words
    with desk.table.gm.asking(words) as ask:
        seats, link = desk.table.seating.read(), desk.link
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
    others = [each for each in local_addresses().items() if each[0] != desk.sharing.address]
    if link and others:
        invitation.append(Part.of("addresses", part(words, "sharing.addresses", others)))
    return {"link": invitation, "seats": rows}


def screen(desk: Desk) -> Response:
    """Render the players' shared screen, for the GM to check."""
    base = address_of(desk.table.name)
    shown = regions_for(desk.table.players, desk.words)
    return desk.visit.html(
        "screen.html", regions=shown, stream=f"{base}screen/stream", back=f"{base}players"
    )


def screen_stream(desk: Desk) -> Response:
    """Open the event stream of that screen."""
    side = desk.table.players
    return side.bell.stream(lambda: regions_for(side, desk.words))


def change(desk: Desk) -> Response:
    """Start or stop sharing, change the code, or admit, decline or remove a seat."""
    table, sharing, seat = desk.table, desk.sharing, desk.visit.value("seat")
    match desk.visit.value("to"):
        case "share":
            sharing.start(table, desk.visit.value("address"))
        case "stop":
            sharing.stop()
        case "change-code":
            table.seating.change_code()
        case "admit":
            table.seating.admit(seat, desk.visit.value("replacing"))
        case "decline":
            table.seating.release(seat)
        case "remove":
            table.seating.remove(seat)
        case _:
            raise Refused("web.missing")
    table.changed()
    return done()
