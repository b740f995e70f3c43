"""The read-only routes and responses that the GM's and the players' applications share."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePosixPath
from urllib.parse import quote

from starlette.responses import Response
from starlette.routing import BaseRoute

from cli.web.common.access import CampaignAccess
from cli.web.common.guards import UNFRAMED
from cli.web.common.pages import assets, part
from cli.web.common.routing import Router, WebRequest, done
from ledger.model.refusals import Refused
from projections.exports import Export
from projections.reports.explain import amended_explanation, explanation

_TYPES = {".css": "text/css", ".js": "text/javascript"}
_SHOWN_IN_PLACE = ("later", "amended")


def public_routes(lang: str = "") -> Sequence[BaseRoute]:
    """Return the routes that need no sign-in: the styles and scripts, which an error page needs."""
    return [Router(lambda _: True, lang).get("/static/{name}", _asset)]


def why(request: WebRequest, access: CampaignAccess) -> Response:
    """Return a response with the HTML that explains how one entry's result was worked out."""
    with access.querying(request.words) as ask:
        entry = ask.narrator.view.entry(request.number("entry") or 0)
        sections = [s for s in explanation(entry, ask.narrator) if s.kind not in _SHOWN_IN_PLACE]
        if amended := amended_explanation(entry, ask.narrator):
            sections = [*amended, *(s for s in sections if s.kind == "rules")]
        for_players = ask.narrator.view.players
        return done(part(request.words, "entries.why", entry.number, sections, for_players))


def exported(export: Export) -> bytes:
    """Return the bytes of an export."""
    out = BytesIO()
    export.write(out)
    return out.getvalue()


def replay_page(export: Export) -> Response:
    """Return the HTML export as an HTTP response, with a header that forbids framing it."""
    return Response(exported(export), 200, {"Content-Security-Policy": UNFRAMED}, "text/html")


def download(data: bytes, name: str) -> Response:
    """Answer with a file that the browser saves under this name."""
    attachment = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, 200, attachment, "application/octet-stream")


def _asset(request: WebRequest) -> Response:
    name = request.raw.path_params["name"]
    if name not in assets():
        raise Refused("web.missing")
    return Response(assets()[name], media_type=_TYPES[PurePosixPath(name).suffix])
