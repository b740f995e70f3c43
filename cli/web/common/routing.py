"""Builds routes: checks access, parses the request, and turns errors into responses."""

import os
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cli.web.common.pages import render, words_in
from ledger.engine.values import read_entry
from ledger.model.refusals import BadUsage, Refused, unusable
from projections.language.catalogue import LANGUAGES, Words
from projections.language.refusals import lines_of

FORM_BYTES = 50_000
_MOST_FIELDS = 500
_YEAR = 365 * 24 * 3600
_STATUSES = {
    "web.denied": 403,
    "web.missing": 404,
    "web.large": 413,
    "web.guesses": 429,
    "web.closed": 409,
}


@dataclass
class WebRequest:
    """A parsed HTTP request: its language, its query and form values, and any uploaded file."""

    raw: Request
    words: Words
    values: dict[str, list[str]]
    """The values of the query string and of a posted form."""
    upload: bytes = b""

    def value(self, name: str) -> str:
        """Return the last value sent under this name, or ""."""
        return next(reversed(self.values.get(name, ())), "")

    def number(self, name: str) -> int | None:
        """Return the whole number in this path parameter or value, or None if it is empty."""
        text = self.raw.path_params.get(name) or self.value(name)
        return read_entry(text) if text else None

    @property
    def address(self) -> str:
        """The client's network address."""
        return self.raw.client.host if self.raw.client else ""

    def html(self, template: str, status: int = 200, /, **facts: Any) -> HTMLResponse:
        """Return a page rendered from a template, in the request's language."""
        return HTMLResponse(render(template, self.words, **facts), status)


Handler = Callable[[WebRequest], Response]


@dataclass
class Router:
    """Makes routes whose handlers run in a thread, and only for requests that `admits` accepts."""

    admits: Callable[[Request], bool]
    lang: str = ""
    """The language for a device that has chosen none. If empty, the browser's is used."""

    def get(self, path: str, handler: Handler) -> Route:
        """Return a GET route."""
        return self._route(path, handler, "GET", 0)

    def post(self, path: str, handler: Handler) -> Route:
        """Return a POST route, whose body is a form."""
        return self._route(path, handler, "POST", FORM_BYTES)

    def put(self, path: str, handler: Handler, most: int) -> Route:
        """Return a PUT route, whose body is a file of at most `most` bytes."""
        return self._route(path, handler, "PUT", most)

    def _route(self, path: str, handler: Handler, method: str, most: int) -> Route:
        async def endpoint(raw: Request) -> Response:
            request = WebRequest(raw, words_in(self._language(raw)), {})
            try:
                if not self.admits(raw):
                    raise Refused("web.denied")
                body = await _body(raw, most)
                form, request.upload = (b"", body) if method == "PUT" else (body, b"")
                request.values = _values(raw.scope["query_string"] + b"&" + form)
                return await run_in_threadpool(handler, request)
            except Refused as refusal:
                return refused(request, refusal)
            except OSError as error:
                return refused(request, unusable(error.filename or "", error))
            except ClientDisconnect:
                return Response(status_code=400)
            except Exception as error:
                if os.environ.get("GREFFIER_DEBUG"):
                    traceback.print_exc()
                return refused(request, Refused("web.fault", kind=type(error).__name__), 500)

        return Route(path, endpoint, methods=[method])

    def _language(self, request: Request) -> str:
        tags = request.headers.get("accept-language", "").split(",")
        accepted = (tag.strip()[:2] for tag in tags)
        wanted = (request.cookies.get("greffier-lang"), self.lang, *accepted)
        return next((lang for lang in wanted if lang and lang in LANGUAGES), "en")


def refused(request: WebRequest, refusal: Refused, status: int = 0) -> Response:
    """Return the HTTP response for a refused request: an error page, or JSON for a script."""
    app = request.raw.app.state
    if "path" in refusal.facts and app.is_shared:
        refusal = Refused("web.closed")  # where the GM keeps the campaign is not for players
    if refusal.rule == "web.denied" and not refusal.case and app.is_shared:
        refusal = Refused("web.denied", "player")
    status = status or _STATUSES.get(refusal.rule, 422)
    lines = lines_of(refusal, request.words)
    if "text/html" in request.raw.headers.get("accept", ""):
        waits = refusal.rule == "web.closed"
        return request.html("refusal.html", status, lines=lines, waits=waits, home=app.home)
    said = render("refused.html", request.words, lines=lines)
    return JSONResponse({"refused": refusal.rule, "said": said}, status)


def done(said: str = "", **more: object) -> JSONResponse:
    """Return the JSON response of a success. `said` is HTML for the page to show."""
    return JSONResponse({"said": said, **more})


def set_lasting_cookie(response: Response, name: str, secret: str) -> Response:
    """Set a cookie that lasts a year, and return the response.

    It is not `Secure`, because pages are served over plain HTTP. It is not `Strict`, because a link
    opened from another application would then arrive without it.
    """
    response.set_cookie(name, secret, _YEAR, httponly=True, samesite="lax")
    return response


def missing(_: WebRequest) -> Response:
    """Refuse a request for an unknown address."""
    raise Refused("web.missing")


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for part in request.stream():
        body += part
        if len(body) > most:
            raise Refused("web.large", most=most)
    return bytes(body)


def _values(encoded: bytes) -> dict[str, list[str]]:
    try:
        return parse_qs(encoded.decode(errors="replace"), True, max_num_fields=_MOST_FIELDS)
    except ValueError:
        raise BadUsage("usage.line") from None
