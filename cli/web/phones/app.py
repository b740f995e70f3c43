"""The shared listener's application. It is handed the players' side and the seats, and no more."""

from collections.abc import Callable
from dataclasses import replace
from threading import Lock
from typing import NamedTuple

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response

from cli.web.common import reading
from cli.web.common.keys import CODE_LENGTH, Guesses, Keys, matches
from cli.web.common.pages import part
from cli.web.common.panel import panel_of
from cli.web.common.seats import Seat, Seating
from cli.web.common.sides import Side
from cli.web.common.streams import Regions, as_data
from cli.web.common.visits import Router, Visit, done, missing, refused, remember
from cli.web.phones.regions import hero_of, heroes_of, regions_for
from ledger.engine.values import read_name
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.tokens import tidy
from ledger.storage.chain import Receipt
from projections.assist.actions import actions_of, name_of
from projections.assist.forms import CommandForm
from projections.assist.preview import Preview, preview
from projections.queries import Queries

_CONTEST = "table.dispute open"


class Shown(NamedTuple):
    side: Side
    seating: Seating
    changed: Callable[[], None]


class Phones:
    def __init__(self, keys: Keys) -> None:
        self.shown: Shown | None = None
        self._keys, self._guesses = keys, Guesses()
        self._exporting = Lock()
        anyone = Router(lambda _: True)
        watching, seated = Router(self._may_watch), Router(self._is_admitted)
        self.app = Starlette(
            routes=[
                *reading.public_routes(),
                watching.get("/", self._page),
                watching.get("/screen", self._screen),
                watching.get("/stream", self._stream),
                watching.get("/why/{entry}", lambda visit: reading.why(visit, self._table.side)),
                watching.get("/receipt", self._check_receipt),
                watching.get("/archive", self._archive),
                watching.get("/replay", self._replay),
                watching.post("/seat", self._sit),
                watching.post("/leave", self._leave),
                seated.post("/form", self._form),
                seated.post("/do", self._propose),
                anyone.get("/{code}", self._enter),
                anyone.get("/{other:path}", missing),
            ]
        )
        self.app.state.home, self.app.state.is_shared = "/", True

    @property
    def _table(self) -> Shown:
        if not (shown := self.shown):
            raise Refused("web.closed")
        return shown

    def _seat(self, request: Request) -> Seat | None:
        token = request.cookies.get(self._keys.cookie("seat"))
        return self.shown and self.shown.seating.seat_of(token)

    def _is_admitted(self, request: Request) -> bool:
        return bool((seat := self._seat(request)) and seat.admitted)

    def _may_watch(self, request: Request) -> bool:
        has_code = matches(request.cookies.get(self._keys.cookie("code")), self._keys.audience)
        return has_code or self._is_admitted(request)

    # Pages

    def _enter(self, visit: Visit) -> Response:
        code = visit.request.path_params["code"].upper()
        if len(code) != CODE_LENGTH:
            raise Refused("web.missing")
        if not self._guesses.check(visit.address, code, self._keys.code):
            raise Refused("web.denied")
        page = self._page(visit) if self.shown else refused(visit, Refused("web.closed"))
        return remember(page, self._keys.cookie("code"), self._keys.audience)

    def _page(self, visit: Visit) -> Response:
        seat = self._seat(visit.request)
        regions = regions_for(self._table.side, visit.words, seat)
        return visit.html(
            "players.html",
            regions=regions,
            seat=seat,
            stream=f"/stream?seat={seat.id if seat else ''}",
        )

    def _screen(self, visit: Visit) -> Response:
        regions = regions_for(self._table.side, visit.words)
        return visit.html("screen.html", regions=regions, stream="/stream?screen=1", back="")

    def _stream(self, visit: Visit) -> Response:
        shown, request = self._table, visit.request

        def regions() -> Regions | None:
            seat = None if visit.value("screen") else self._seat(request)
            is_stale = visit.value("seat") != (seat.id if seat else "")
            if self._table is not shown or is_stale or not self._may_watch(request):
                return None
            return regions_for(shown.side, visit.words, seat)

        return shown.side.bell.stream(regions)

    # The record

    def _check_receipt(self, visit: Visit) -> Response:
        kept = Receipt.read(visit.value("kept"))
        with self._table.side.asking(visit.words) as ask:
            holds = 0 < kept.entry <= ask.last and ask.narrator.view.receipt(kept.entry) == kept
        return done("" if holds else part(visit.words, "phone.broken", kept), holds=holds)

    def _archive(self, visit: Visit) -> Response:
        with self._exporting, self._table.side.asking_at_length(visit.words) as ask:
            return reading.download(reading.exported(ask.export("jsonl")), "players.jsonl")

    def _replay(self, visit: Visit) -> Response:
        with self._exporting, self._table.side.asking_at_length(visit.words) as ask:
            return reading.replay_page(ask.export("html", ask.narrator.view.session, story=True))

    # Seats and proposals

    def _sit(self, visit: Visit) -> Response:
        side, seating, changed = self._table
        if self._seat(visit.request):
            return done(go="/")
        with side.asking(visit.words):
            heroes = {who.id: who for who in heroes_of(side.scope().state)}
        if not (who := heroes.get(visit.number("character") or 0)):
            raise BadUsage("usage.missing", "field", label=visit.words("web.phone.character"))
        name = read_name(
            tidy(visit.value("name").strip() or str(who.sheet.get("player", who.name)))
        )
        token = seating.ask(name, who.id)
        changed()
        return remember(done(go="/"), self._keys.cookie("seat"), token)

    def _leave(self, visit: Visit) -> Response:
        if seat := self._seat(visit.request):
            self._table.seating.remove(seat.id)
            self._table.changed()
        return done(go="/")

    def _form(self, visit: Visit) -> Response:
        side = self._table.side
        with side.asking(visit.words) as ask:
            form = self._form_of(visit, ask)
            found = preview(form, side.scope(), ask.narrator) if form.actor else Preview()
            # What they know is not the whole state, so the rules' verdict is left to the GM.
            regions = panel_of(form, replace(found, refusal=None), ask.narrator)
            return done(regions=as_data(regions, {}))

    def _propose(self, visit: Visit) -> Response:
        side, seating, changed = self._table
        with side.asking(visit.words) as ask:
            form = self._form_of(visit, ask)
            form.line()  # refuses one that is unfinished
            spoken = tidy(form.spoken())
        if seat := self._seat(visit.request):
            seating.propose(seat, visit.value("submission"), form.given(), spoken)
            changed()
        return done(part(visit.words, "phone.sent"))

    def _form_of(self, visit: Visit, ask: Queries) -> CommandForm:
        """For the seat's own character, whatever the request says."""
        scope, seat = self._table.side.scope(), self._seat(visit.request)
        command, who = visit.value("command"), seat and hero_of(seat, scope.state)
        if command == _CONTEST:
            number = visit.number("entry") or 0
            if not (0 < number <= ask.last and ask.narrator.view.find_entry(number)):
                raise Refused("web.missing")
            actor = []
        elif who and command in map(name_of, actions_of(who, proposing=True)):
            actor = [str(who.id)]
        else:
            raise Refused("web.denied")
        return CommandForm(visit.values | {"actor": actor}, scope, visit.words, proposing=True)
