"""Salvages a damaged campaign from Home: one of the folder, or an uploaded copy."""

from pathlib import Path
from urllib.parse import urlencode

from starlette.responses import Response

from cli.web.common.routing import WebRequest, done
from cli.web.gm.files import uploaded
from cli.web.gm.folder import Folder
from ledger import Campaign, Refused
from ledger.storage.places import Place, name_of


def salvage(request: WebRequest, folder: Folder) -> Response:
    """Recover a damaged campaign into a new file, and redirect to Home, which shows the report."""
    name = request.value("campaign")
    if (place := folder.places().get(name)) is None:
        raise Refused("web.missing")
    return _salvaged(place, name, request, folder)


def salvage_upload(request: WebRequest, folder: Folder) -> Response:
    """Recover an uploaded backup or archive into a new campaign, and redirect to Home."""
    with uploaded(request) as source:
        return _salvaged(source, source.stem, request, folder)


def _salvaged(place: Place, name: str, request: WebRequest, folder: Folder) -> Response:
    def make(path: Path) -> None:
        folder.salvaged[name_of(path)] = Campaign.salvage(place, path)

    title = request.words("damage.web.name", name=name[:30])
    path = folder.made_once(request.value("submission"), title, make)
    return done(go=f"/home?{urlencode({'salvaged': name_of(path)})}")
