"""The GM's routes, and signing in."""

from collections.abc import Callable
from functools import partial

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from cli.web.common import reading
from cli.web.common.keys import Guesses, Keys, matches, new_token
from cli.web.common.streams import Regions
from cli.web.common.visits import Handler, Router, Visit, missing, remember
from cli.web.gm import cast, damage, files, history, home, play, players
from cli.web.gm.desk import Desk, address_of
from cli.web.gm.folder import Folder
from cli.web.gm.sharing import Sharing
from ledger.model.limits import FILE_BYTES
from ledger.model.refusals import Refused

_LIVE: dict[str, Callable[[Desk], Regions]] = {
    "play": play.regions,
    "players": players.regions,
    "files": files.regions,
}


class GMApp:
    def __init__(self, folder: Folder, keys: Keys, sharing: Sharing, lang: str) -> None:
        self.token = new_token()
        """That of the link, which lasts for this run only."""
        self._folder, self._keys, self._sharing, self._guesses = folder, keys, sharing, Guesses()
        anyone, gm, at = Router(lambda _: True, lang), Router(self._is_gm, lang), self._at_desk
        self.app = Starlette(
            routes=[
                *reading.public_routes(lang),
                anyone.get("/enter/{token}", self._enter),
                gm.get("/", self._start),
                gm.get("/home", partial(home.page, folder=folder)),
                gm.post("/create", partial(home.create, folder=folder)),
                gm.post("/demo", partial(home.demo, folder=folder)),
                gm.put("/restore", partial(home.restore, folder=folder), FILE_BYTES),
                gm.post("/salvage", partial(damage.salvage, folder=folder)),
                gm.post("/c/{name}/replaced", at(lambda desk: damage.acknowledge(desk.table))),
                gm.get("/c/{name}/play", at(play.page)),
                gm.get("/c/{name}/stream", at(_stream)),
                gm.get("/c/{name}/complete", at(play.complete)),
                gm.post("/c/{name}/form", at(play.form)),
                gm.post("/c/{name}/do", at(play.record)),
                gm.post("/c/{name}/decline", at(play.decline)),
                gm.get("/c/{name}/why/{entry}", at(lambda d: reading.why(d.visit, d.table.gm))),
                gm.get("/c/{name}/cast", at(cast.page)),
                gm.get("/c/{name}/history", at(history.page)),
                gm.get("/c/{name}/replay", at(history.replay)),
                gm.get("/c/{name}/register", at(history.register)),
                gm.get("/c/{name}/entry", at(history.case_file)),
                gm.get("/c/{name}/disputes", at(history.dispute_list)),
                gm.get("/c/{name}/audit", at(history.audit)),
                gm.get("/c/{name}/files", at(files.page)),
                gm.get("/c/{name}/rolls", at(files.rolls)),
                gm.get("/c/{name}/export", at(files.export)),
                gm.get("/c/{name}/backup", at(files.backup)),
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

    def _enter(self, visit: Visit) -> Response:
        given = visit.request.path_params["token"]
        if not (
            self._is_gm(visit.request) or self._guesses.check(visit.address, given, self.token)
        ):
            raise Refused("web.denied")
        return remember(self._start(visit), self._keys.cookie, self._keys.gm)

    def _start(self, _: Visit) -> Response:
        name = self._folder.opening
        return RedirectResponse(f"{address_of(name)}play" if name else "/home", 303)

    def _at_desk(self, route: Callable[[Desk], Response]) -> Handler:
        def handle(visit: Visit) -> Response:
            table = self._folder.table(visit.request.path_params["name"])
            return route(Desk(visit, table, self._sharing))

        return handle


def _stream(desk: Desk) -> Response:
    own = _LIVE.get(desk.visit.value("page"))
    return desk.table.gm.bell.stream(lambda: {**desk.frame(), **(own(desk) if own else {})})
