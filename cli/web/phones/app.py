"""The web application for players' phones. It is given only the filtered view, never the GM's."""

from collections.abc import Callable
from dataclasses import replace
from threading import Lock

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cli.web.common import reading, verdicts
from cli.web.common.access import PlayersAccess
from cli.web.common.keys import CODE_LENGTH, Guesses, matches, new_token
from cli.web.common.pages import part
from cli.web.common.panel import panel_of
from cli.web.common.replay import Replay
from cli.web.common.routing import Router, WebRequest, done, missing, set_lasting_cookie
from cli.web.common.seats import Proposal, Seat, Seating
from cli.web.common.streams import Group, Part, Regions, as_data
from cli.web.phones.awaited import scope_for
from cli.web.phones.names import typing_mistake, use_known_names
from cli.web.phones.past import PastPages
from cli.web.phones.receipts import check_receipt
from cli.web.phones.regions import hero_of, heroes_of, regions_for, taken_region
from ledger.engine.values import read_name
from ledger.model.clock import ASIDE
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.tokens import tidy
from projections.assist.actions import actions_of, name_of
from projections.assist.forms import CommandForm
from projections.assist.preview import Preview, preview
from projections.queries import Queries

_CONTEST = "table.dispute open"


def waiting_app() -> Starlette:
    """Build the placeholder application that phones get until the GM shares a campaign."""

    def wait(_: WebRequest) -> Response:
        raise Refused("web.closed")

    return _application([Router(lambda _: True).get("/{other:path}", wait)])


def _application(routes: list[Route]) -> Starlette:
    app = Starlette(routes=[*reading.public_routes(), *routes])
    app.state.home, app.state.is_shared = "/", True
    return app


class Phones:
    """The players' web application for one campaign, open to devices that joined with its code."""

    def __init__(
        self, access: PlayersAccess, seating: Seating, replay: Replay, changed: Callable[[], None]
    ) -> None:
        self._replay = replay
        self.seating, self._access, self._changed = seating, access, changed
        self._guesses, self._is_closed = Guesses(), False
        self._exporting = Lock()
        self._past = PastPages(access, self._seat, self._access_of)
        anyone = Router(lambda _: True)
        watching, seated = Router(self._admits_watcher), Router(self._is_admitted)
        self.app = _application(
            [
                watching.get("/", self._page),
                watching.get("/screen", self._screen),
                watching.get("/stream", self._stream),
                watching.post("/receipt", lambda request: check_receipt(request, access, seating)),
                watching.get("/archive", self._archive),
                watching.get("/replay", self._replay_page),
                watching.get("/verdict.png", self._verdict_picture),
                *self._past.routes(watching),
                watching.post("/seat", self._sit),
                watching.post("/leave", self._leave),
                seated.post("/form", self._form),
                seated.post("/do", self._propose),
                anyone.get("/{code}", self._enter),
                anyone.get("/{other:path}", missing),
            ]
        )

    def close(self) -> None:
        """End the open streams, once the campaign is no longer shared."""
        self._is_closed = True
        self._access.notifier.notify()

    def _device(self, request: Request) -> str:
        """Return the token that the device got with the code. Its seat is tied to it."""
        return request.cookies.get(self.seating.cookie("device"), "")

    def _set_cookie(self, response: Response, role: str, value: str) -> Response:
        return set_lasting_cookie(response, self.seating.cookie(role), value)

    def _seat(self, request: Request) -> Seat | None:
        return self.seating.read().seat_of(self._device(request))

    def _access_for(self, seat: Seat | None) -> PlayersAccess:
        """Return what a seat may read: the table's view, with its whispers once it is admitted."""
        return self._access.of_player(seat.character) if seat and seat.admitted else self._access

    def _access_of(self, request: WebRequest) -> PlayersAccess:
        return self._access_for(self._seat(request.raw))

    def _is_admitted(self, request: Request) -> bool:
        return self.seating.read().is_seated(self._device(request))

    def _may_watch(self, request: Request) -> bool:
        seats, device = self.seating.read(), self._device(request)
        if not device or seats.is_shut_out(device):
            return False
        has_code = matches(request.cookies.get(self.seating.cookie("code")), seats.audience)
        return has_code or seats.is_seated(device)

    def _admits_watcher(self, request: Request) -> bool:
        self._refuse_if_removed(request)
        return self._may_watch(request)

    def _refuse_if_removed(self, request: Request) -> None:
        """Tell a removed device why it is shut out, since scanning again would not help."""
        if self.seating.read().is_shut_out(self._device(request)):
            raise Refused("web.denied", "removed")

    # Pages

    def _enter(self, request: WebRequest) -> Response:
        code = request.raw.path_params["code"].upper()
        seats, device = self.seating.read(), self._device(request.raw)
        if len(code) != CODE_LENGTH:
            raise Refused("web.missing")
        self._refuse_if_removed(request.raw)
        # A seat needs no code, so its old link still works. It gains nothing from a wrong one.
        is_seated = seats.is_seated(device)
        if not (is_seated or self._guesses.check(request.address, code, seats.code)):
            raise Refused("web.denied")
        page = self._set_cookie(self._page(request), "device", device or new_token())
        return page if is_seated else self._set_cookie(page, "code", seats.audience)

    def _page(self, request: WebRequest) -> Response:
        seat = self._seat(request.raw)
        regions = self._regions(request, seat)
        with self._access.querying(request.words):
            heroes, seats = heroes_of(self._access.scope().state), self.seating.read()
        taken = [(held.name, who) for who in heroes for held in seats.holders(who.id)]
        stream = f"/stream?seat={seat.id if seat else ''}"
        declined = seats.declined_for(self._device(request.raw))
        facts = {"seat": seat, "taken": taken, "declined": declined, "stream": stream}
        return request.html("players.html", regions=regions, **facts)

    def _regions(self, request: WebRequest, seat: Seat | None) -> Regions:
        taken = taken_region(self._access, request.words, self.seating.read(), seat)
        replay = self._replay.parts(request.words)
        own = regions_for(self._access_for(seat), request.words, seat)
        return {**own, "taken": taken, "replay": replay}

    def _screen(self, request: WebRequest) -> Response:
        links = {"base": "/", "stream": "/stream?screen=1", "back": ""}
        return request.html("screen.html", regions=self._regions(request, None), **links)

    def _stream(self, request: WebRequest) -> Response:
        def regions() -> Regions | None:
            if self._is_closed:
                raise Refused("web.closed")
            seat = None if request.value("screen") else self._seat(request.raw)
            has_changed_seat = request.value("seat") != (seat.id if seat else "")
            if has_changed_seat or not self._may_watch(request.raw):
                return None
            if request.value("entry"):
                return self._past.entry_regions(request)
            return {"past": []} if request.value("past") else self._regions(request, seat)

        group: Group = "seats" if self._is_admitted(request.raw) else "watchers"
        return self._access.notifier.stream(regions, group, self._device(request.raw))

    # The record

    def _archive(self, request: WebRequest) -> Response:
        with self._exporting, self._access.querying_unlocked(request.words) as ask:
            return reading.download(reading.exported(ask.export("jsonl")), "players.jsonl")

    def _replay_page(self, request: WebRequest) -> Response:
        with self._exporting, self._access_of(request).querying_unlocked(request.words) as ask:
            export = ask.export("html", ask.narrator.view.session, story=True)
            return reading.replay_page(export, "/", request.words("retell.history.back-to-table"))

    def _verdict_picture(self, request: WebRequest) -> Response:
        return verdicts.picture(request, self._access_of(request))

    # Seats and proposals

    def _sit(self, request: WebRequest) -> Response:
        access = self._access
        with access.querying(request.words):
            heroes = {who.id: who for who in heroes_of(access.scope().state)}
        if not (who := heroes.get(request.number("character") or 0)):
            raise BadUsage("usage.missing", "field", label=request.words("web.phone.character"))
        name = request.value("name").strip() or str(who.sheet.get("player", who.name))
        self.seating.ask(self._device(request.raw), read_name(tidy(name)), who.id)
        self._changed()
        return done(go="/")

    def _leave(self, request: WebRequest) -> Response:
        if seat := self._seat(request.raw):
            self.seating.release(seat.id)
            self._changed()
        # The code may have changed since it sat down, and it must be able to ask for another seat.
        return self._set_cookie(done(go="/"), "code", self.seating.read().audience)

    def _form(self, request: WebRequest) -> Response:
        seat = self._seat(request.raw)
        with self._access_for(seat).querying(request.words) as ask:
            form = self._form_of(request, ask, seat)
            found = preview(form, form.scope, ask.narrator) if form.actor else Preview()
            # What they know is not the whole state, so the rules' verdict is left to the GM.
            found = replace(found, refusal=typing_mistake(found.refusal))
            box = part(request.words, "phone.private", bool(request.value("private")))
            private = {"panel-readers": [Part.of("private", box, "")] if form.actor else []}
            return done(regions=as_data({**panel_of(form, found, ask.narrator), **private}, {}))

    def _propose(self, request: WebRequest) -> Response:
        seat = self._seat(request.raw)
        with self._access_for(seat).querying(request.words) as ask:
            form = self._form_of(request, ask, seat)
            use_known_names(form, ask.narrator)
            spoken = tidy(form.spoken())
        if seat:
            key, in_aside = request.value("submission"), form.scope.state.table.has(ASIDE)
            sent = Proposal(id=key, values=form.given(), line=spoken, in_aside=in_aside)
            self.seating.propose(seat, sent)
            self._changed()
        return done(part(request.words, "phone.sent"))

    def _form_of(self, request: WebRequest, ask: Queries, seat: Seat | None) -> CommandForm:
        """Build a proposal's form for the seat's own character, whichever the request names."""
        access = self._access_for(seat)
        scope, command = access.scope(), request.value("command")
        who, own = seat and hero_of(seat, scope.state), {"actor": list[str](), "whisper": []}
        if command == _CONTEST:
            number = request.number("entry") or 0
            if not (0 < number <= ask.last and ask.narrator.view.find_entry(number)):
                raise Refused("web.missing")
        elif who and command in map(name_of, actions_of(who, scope.state, proposing=True)):
            scope = scope_for(access, ask.narrator.view, who.id)
            own = {
                "actor": [str(who.id)],
                "whisper": [who.name] if request.value("private") else [],
            }
        else:
            raise Refused("web.denied")
        return CommandForm(request.values | own, scope, request.words, proposing=True)
