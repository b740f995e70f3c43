"""The GM's web application: its routes, and signing in."""

from collections.abc import Callable
from functools import partial

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from cli.web.common import reading
from cli.web.common.keys import Guesses, Keys, matches, new_token
from cli.web.common.routing import Handler, Router, WebRequest, missing, set_lasting_cookie
from cli.web.common.streams import Regions
from cli.web.gm import (
    cast,
    damage,
    disputes,
    downloads,
    fair_play,
    files,
    history,
    home,
    mending,
    play,
    players,
    retelling,
    salvaging,
)
from cli.web.gm.context import CampaignContext, address_of
from cli.web.gm.folder import Folder
from cli.web.gm.sharing import Sharing
from ledger.model.limits import FILE_BYTES
from ledger.model.refusals import Refused

_LIVE: dict[str, Callable[[CampaignContext], Regions]] = {
    "play": play.regions,
    "players": players.regions,
    "files": files.regions,
    "retell": retelling.regions,
}


class GMApp:
    """The GM's Starlette application, in `app`, with the token of its sign-in link."""

    def __init__(self, folder: Folder, keys: Keys, sharing: Sharing, lang: str) -> None:
        self.token = new_token()
        """The token in the sign-in link, which lasts for this run only."""
        self._folder, self._keys, self._sharing, self._guesses = folder, keys, sharing, Guesses()
        anyone, gm, at = Router(lambda _: True, lang), Router(self._is_gm, lang), self._with_context
        self.app = Starlette(
            routes=[
                *reading.public_routes(lang),
                anyone.get("/enter/{token}", self._enter),
                gm.get("/", self._start),
                gm.get("/home", partial(home.page, folder=folder)),
                gm.post("/create", partial(home.create, folder=folder)),
                gm.post("/demo", partial(home.demo, folder=folder)),
                gm.put("/restore", partial(home.restore, folder=folder), FILE_BYTES),
                gm.post("/salvage", partial(salvaging.salvage, folder=folder)),
                gm.put("/salvage", partial(salvaging.salvage_upload, folder=folder), FILE_BYTES),
                gm.post("/c/{name}/replaced", at(lambda c: damage.acknowledge(c.served))),
                gm.get("/c/{name}/play", at(play.page)),
                gm.get("/c/{name}/stream", at(_stream)),
                gm.get("/c/{name}/complete", at(play.complete)),
                gm.post("/c/{name}/form", at(play.form)),
                gm.post("/c/{name}/do", at(play.record)),
                gm.post("/c/{name}/decline", at(play.decline)),
                gm.get("/c/{name}/why/{entry}", at(lambda c: reading.why(c.request, c.served.gm))),
                gm.get("/c/{name}/cast", at(cast.page)),
                gm.get("/c/{name}/history", at(history.page)),
                gm.get("/c/{name}/replay", at(history.replay)),
                gm.get("/c/{name}/retell", at(retelling.page)),
                gm.post("/c/{name}/retell", at(retelling.drive)),
                gm.get("/c/{name}/previously", at(retelling.chat_text)),
                gm.get("/c/{name}/register", at(disputes.register)),
                gm.get("/c/{name}/entry", at(disputes.case_file)),
                gm.get("/c/{name}/disputes", at(disputes.dispute_list)),
                gm.get("/c/{name}/mend", at(mending.page)),
                gm.post("/c/{name}/mend/preview", at(mending.preview)),
                gm.post("/c/{name}/mend", at(mending.record)),
                gm.get("/c/{name}/verdict", at(disputes.verdict)),
                gm.get("/c/{name}/verdict.png", at(disputes.picture)),
                gm.get("/c/{name}/audit", at(history.audit)),
                gm.get("/c/{name}/fair-play", at(fair_play.page)),
                gm.post("/c/{name}/fair-play", at(fair_play.page)),
                gm.get("/c/{name}/verifier", reading.verifier),
                gm.get("/c/{name}/files", at(files.page)),
                gm.get("/c/{name}/rolls", at(files.rolls)),
                gm.get("/c/{name}/export", at(downloads.export)),
                gm.get("/c/{name}/backup", at(downloads.backup)),
                gm.put("/c/{name}/upload", at(files.upload), FILE_BYTES),
                gm.get("/c/{name}/players", at(players.page)),
                gm.post("/c/{name}/players", at(players.change)),
                gm.get("/c/{name}/screen", at(players.screen)),
                gm.get("/c/{name}/screen/stream", at(players.screen_stream)),
                anyone.get("/{other:path}", missing),
            ]
        )
        self.app.state.home, self.app.state.is_shared = "/home", False

    def _is_gm(self, request: Request) -> bool:
        return matches(request.cookies.get(self._keys.cookie), self._keys.gm)

    def _enter(self, request: WebRequest) -> Response:
        given = request.raw.path_params["token"]
        is_signed_in = self._is_gm(request.raw)
        if not (is_signed_in or self._guesses.check(request.address, given, self.token)):
            raise Refused("web.denied")
        return set_lasting_cookie(self._start(request), self._keys.cookie, self._keys.gm)

    def _start(self, _: WebRequest) -> Response:
        name = self._folder.opening
        return RedirectResponse(f"{address_of(name)}play" if name else "/home", 303)

    def _with_context(self, route: Callable[[CampaignContext], Response]) -> Handler:
        """Wrap a route so that it receives the context of the campaign named in the address."""

        def handle(request: WebRequest) -> Response:
            served = self._folder.open(request.raw.path_params["name"])
            return route(CampaignContext(request, served, self._sharing))

        return handle


def _stream(context: CampaignContext) -> Response:
    own = _LIVE.get(context.request.value("page"))
    notifier = context.served.gm.notifier
    return notifier.stream(lambda: {**context.frame(), **(own(context) if own else {})})
