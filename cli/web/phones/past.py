"""A phone's pages about the past: sessions, recaps, search, an entry, a register and Fair play.

Each reads through `querying_unlocked`, so that drawing one holds up nobody.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cli.web.common import fair_play, reading
from cli.web.common.access import CampaignAccess
from cli.web.common.routing import Router, WebRequest
from cli.web.common.seats import Seat
from cli.web.common.streams import Part, Regions
from cli.web.phones.fates import own_contests
from ledger.engine.entry import Entry
from ledger.model.refusals import Refused
from projections.audience.view import View
from projections.exports.html.passages import HUES
from projections.games.common.verdicts import shortened
from projections.language.narrator import Narrator
from projections.reports.chapters import scene_title, session_title
from projections.reports.disputes import disputes
from projections.reports.explain import amended_title
from projections.reports.find import SearchPage
from projections.reports.register_page import RegisterPage
from projections.reports.session_page import Group, SessionPage, by_scene, start_of_page
from projections.tale.chat import chat_message, standing_lines
from projections.tale.summaries import is_star_or_summary, summaries_of

SESSIONS_SHOWN = 20
_ENTRY_NUMBER = re.compile(r"#?([0-9]{1,12})")


class RenderedGroup(NamedTuple):
    """Consecutive entries of one scene, as HTML, with the titles over them."""

    session: str
    scene: str
    passages: list[Part]


class PastPages:
    """Serves the pages. `seat_of` gives a device's seat, and `access_of` what it may read."""

    def __init__(
        self,
        table: CampaignAccess,
        seat_of: Callable[[Request], Seat | None],
        access_of: Callable[[WebRequest], CampaignAccess],
    ) -> None:
        self._table, self._seat_of, self._access_of = table, seat_of, access_of

    def routes(self, router: Router) -> list[Route]:
        """Return the routes, for those whom `router` admits."""
        return [
            router.get("/sessions", self._sessions),
            router.get("/session", self._session),
            router.get("/previously", self._previously),
            router.get("/search", self._search),
            router.get("/entry", self._entry),
            router.get("/why/{entry}", self._why),
            router.get("/register", self._register),
            router.get("/fair-play", self._fair_play),
            router.post("/fair-play", self._fair_play),
            router.get("/verifier", reading.verifier),
        ]

    def _sessions(self, request: WebRequest) -> Response:
        """List the sessions with their scenes, from session `until` backwards."""
        words, until = request.words, request.number("until")
        with self._access_of(request).querying_unlocked(words) as ask:
            outline, summaries = ask.narrator.view.outline, summaries_of(ask.narrator.view)
            older = [each for each in outline.sessions if until is None or each.number <= until]
            newer = outline.sessions[len(older) :][:SESSIONS_SHOWN]
            shown = []
            for session in reversed(older[-SESSIONS_SHOWN:]):
                stretch = outline.stretch(session.number)
                held = (each for each in outline.scenes if stretch.holds(each.rank))
                scenes = [each.title for each in held if each.title and not each.back_to]
                title, summary = session_title(session, words), summaries.get(session.number, "")
                shown.append((session.number, title, summary, scenes))
        earlier = older[-SESSIONS_SHOWN - 1].number if len(older) > SESSIONS_SHOWN else None
        later = newer[-1].number if newer else None
        return self._page(request, "sessions", sessions=shown, earlier=earlier, later=later)

    def _session(self, request: WebRequest) -> Response:
        """Show a page of session `number` from entry `first`, or else the scene of `entry`."""
        number, first = request.number("number") or 0, request.number("first")
        with self._reading(request) as (narrator, hues):
            view, sessions = narrator.view, narrator.view.outline.sessions
            if request.value("entry"):
                entry = _asked_entry(request, view)
                number = view.outline.session_at(view.rank(entry)).number
                first = start_of_page(entry, view)
            page = SessionPage(view, number, first)
            session = next(each for each in sessions if each.number == number)
            groups = (_without_retelling(group) for group in page.groups)
            facts = {
                "number": number,
                "summary": "" if page.earlier else summaries_of(view).get(number, ""),
                "title": session_title(session, request.words),
                "groups": [_rendered(group, narrator, hues) for group in groups if group.entries],
                "next": next((each.number for each in sessions if each.number > number), None),
            }
        return self._page(request, "session", earlier=page.earlier, later=page.later, **facts)

    def _previously(self, request: WebRequest) -> Response:
        """Show the recap of session `number`, by default of the latest that has any play.

        It has no whisper, since it is there to be copied for the group.
        """
        with self._table.querying(request.words) as ask:
            hues = self._table.hues(ask.narrator)
        with self._table.querying_unlocked(request.words) as ask:
            recap, narrator = ask.recap(request.number("number")), ask.narrator
            facts = {
                "number": recap.chapter.session.number,
                "title": recap.title,
                "summary": recap.chapter.summary,
                "highlights": [each.text for each in recap.chapter.highlights],
                "standing": standing_lines(recap, narrator),
                "names": {narrator.name(key): hue for key, hue in hues.items()},
                "message": chat_message(recap, narrator),
            }
        return self._page(request, "previously", **facts)

    def _search(self, request: WebRequest) -> Response:
        """List the entries that have the words, latest first. A number also finds that entry."""
        query, until = request.value("q").strip(), request.number("until")
        if not query:
            return self._sessions(request)
        with self._reading(request) as (narrator, hues):
            page = SearchPage(narrator, query, until)
            found, earlier = page.entries, page.earlier
            if not until and (typed := _ENTRY_NUMBER.fullmatch(query)):
                others = [entry for entry in found if entry.number != int(typed[1])]
                found = [*narrator.view.entries_among([int(typed[1])]), *others]
            groups = [_rendered(group, narrator, hues) for group in by_scene(found, narrator.view)]
        facts = {"query": query, "groups": groups, "until": until, "earlier": earlier}
        return self._page(request, "search", **facts)

    def _why(self, request: WebRequest) -> Response:
        return reading.why(request, self._access_of(request), self._own_contests(request))

    def _own_contests(self, request: WebRequest, without: str = "") -> reading.Contested:
        seat, number = self._seat_of(request.raw), request.number("entry") or 0
        return own_contests(self._access_of(request), request.words, seat, number, without)

    def _entry(self, request: WebRequest) -> Response:
        with self._access_of(request).querying_unlocked(request.words) as ask:
            entry = _asked_entry(request, ask.narrator.view)
            group = next(by_scene([entry], ask.narrator.view))
        facts = {
            "number": entry.number,
            "session": session_title(group.session, request.words),
            "scene": group.scene and scene_title(group.scene, request.words),
        }
        return self._page(request, "entry", regions=self.entry_regions(request), **facts)

    def entry_regions(self, request: WebRequest) -> Regions:
        """Render the live sections of an entry's page: its verdict, its text and its working.

        The GM's reason is left to the verdict's card, and the amended text to the working.
        """
        with self._reading(request) as (narrator, hues):
            view = narrator.view
            entry = _asked_entry(request, view)
            reason = _reason_on_card(entry, view)
            repeated = [
                narrator.remark(by, remark)
                for by, remark in view.remarks.on.get(entry.number, ())
                if reason and view.entry(by).header.why == reason
            ]
            without = [amended_title(entry, narrator), *repeated]
            working = reading.working(entry, narrator, self._own_contests(request, reason))
            return {
                "entry-verdict": [Part.of("card", reading.verdict_card(entry, narrator))],
                "entry-told": [CampaignAccess.passage(entry, narrator, hues, without=without)],
                "entry-working": [Part.of("working", working)],
            }

    def _register(self, request: WebRequest) -> Response:
        """Show the register of the seat's character, or of another PC, as all may read those."""
        seat, number = self._seat_of(request.raw), request.number
        who = number("who") or (seat.character if seat else 0)
        with self._reading(request) as (narrator, hues):
            page = RegisterPage(
                narrator, who, request.value("pool"), number("until"), number("session")
            )
            return self._page(request, "register", page=page, hue=hues.get(who, HUES))

    def _fair_play(self, request: WebRequest) -> Response:
        return self._page(
            request, "fair_play", content=fair_play.content(request, self._access_of(request))
        )

    @contextmanager
    def _reading(self, request: WebRequest) -> Iterator[tuple[Narrator, dict[int, int]]]:
        """Yield a narrator that holds no lock, and each PC's colour."""
        access = self._access_of(request)
        with access.querying(request.words) as ask:
            hues = access.hues(ask.narrator)
        with access.querying_unlocked(request.words) as ask:
            yield ask.narrator, hues

    def _page(self, request: WebRequest, name: str, /, **facts: Any) -> Response:
        place = {"register": "register", "fair_play": "fair-play"}.get(name, "sessions")
        seat = self._seat_of(request.raw)
        return request.html(f"past/{name}.html", place=place, seat=seat, **facts)


def _asked_entry(request: WebRequest, view: View) -> Entry:
    """Return the entry that was asked for. A secret one is refused like one that does not exist."""
    if entry := next(view.entries_among([request.number("entry") or 0]), None):
        return entry
    raise Refused("web.missing")


def _reason_on_card(entry: Entry, view: View) -> str:
    """Return the reason for the latest verdict on an entry, if its card has room for all of it."""
    reasons = [each.settled.header.why for each in disputes(view, [entry.number]) if each.settled]
    return reasons[-1] if reasons and shortened(reasons[-1]) == reasons[-1] else ""


def _without_retelling(group: Group) -> Group:
    """Leave out the entries that only star or sum up, since the page shows their effect."""
    return group._replace(entries=[each for each in group.entries if not is_star_or_summary(each)])


def _rendered(group: Group, narrator: Narrator, hues: dict[int, int]) -> RenderedGroup:
    words = narrator.words
    passages = [CampaignAccess.passage(entry, narrator, hues) for entry in group.entries]
    scene = scene_title(group.scene, words) if group.scene else ""
    return RenderedGroup(session_title(group.session, words), scene, passages)
