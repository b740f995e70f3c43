"""The read-only routes and responses that the GM's and the players' applications share."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup
from starlette.responses import Response
from starlette.routing import BaseRoute

from cli.terminal.examples import examples_folder
from cli.web.common.access import CampaignAccess
from cli.web.common.guards import UNFRAMED
from cli.web.common.pages import assets, part
from cli.web.common.routing import Router, WebRequest, done
from ledger.engine.entry import Entry
from ledger.model.refusals import Refused
from projections.exports import Export
from projections.language.narrator import Narrator
from projections.reports.disputes import disputes
from projections.reports.explain import amended_explanation, explanation
from projections.reports.verdict import Verdict

_TYPES = {".css": "text/css", ".js": "text/javascript"}
_COVER = b'<header class="cover">'
_SHOWN_IN_PLACE = ("later", "amended")


class Contested(NamedTuple):
    """A player's own contests of an entry, as HTML, and whether they may contest it now."""

    told: Sequence[Markup] = ()
    may_contest: bool = True


_UNCONTESTED = Contested()


def public_routes(lang: str = "") -> Sequence[BaseRoute]:
    """Return the routes that need no sign-in: the styles and scripts, which an error page needs."""
    return [Router(lambda _: True, lang).get("/static/{name}", _asset)]


def why(request: WebRequest, access: CampaignAccess, own: Contested = _UNCONTESTED) -> Response:
    """Return a response with the HTML that explains how one entry's result was worked out."""
    with access.querying(request.words) as ask:
        entry = ask.narrator.view.entry(request.number("entry") or 0)
        card = verdict_card(entry, ask.narrator)
        return done(part(request.words, "unfolded.entry", card, working(entry, ask.narrator, own)))


def working(entry: Entry, narrator: Narrator, own: Contested) -> Markup:
    """Render how an entry came about, or how it reads now if it was amended."""
    sections = [s for s in explanation(entry, narrator) if s.kind not in _SHOWN_IN_PLACE]
    if amended := amended_explanation(entry, narrator):
        sections = [*amended, *(s for s in sections if s.kind == "rules")]
    view = narrator.view
    secrecy = view.is_secret(entry), bool(view.whispered_to(entry.number))
    return part(narrator.words, "entries.why", entry.number, sections, view.players, own, *secrecy)


def verdict_card(entry: Entry, narrator: Narrator) -> Markup:
    """Render the latest verdict on an entry, or nothing if the reader knows of none."""
    if any(dispute.settled for dispute in disputes(narrator.view, [entry.number])):
        return part(narrator.words, "verdicts.card", Verdict(narrator, entry.number))
    return Markup()


def verifier(_: WebRequest) -> Response:
    """Answer with the offline page that checks an archive against a receipt, as a file to save."""
    return download((examples_folder() / "verify.html").read_bytes(), "verify.html")


def exported(export: Export) -> bytes:
    """Return the bytes of an export."""
    out = BytesIO()
    export.write(out)
    return out.getvalue()


def replay_page(export: Export, back: str, label: str) -> Response:
    """Return the HTML export as a page that cannot be framed, with a link to the address `back`."""
    link = part(export.narrator.words, "replay.way_back", back, label)
    page = exported(export).replace(_COVER, _COVER + link.encode(), 1)
    return Response(page, 200, {"Content-Security-Policy": UNFRAMED}, "text/html")


def download(data: bytes, name: str) -> Response:
    """Answer with a file that the browser saves under this name."""
    attachment = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, 200, attachment, "application/octet-stream")


def _asset(request: WebRequest) -> Response:
    name = request.raw.path_params["name"]
    if name not in assets():
        raise Refused("web.missing")
    return Response(assets()[name], media_type=_TYPES[PurePosixPath(name).suffix])
