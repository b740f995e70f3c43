"""A request as a route sees it, and the answers that a route can give."""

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
_DAMAGE = ("chain.damaged", "chain.unreadable", "file.damaged", "file.foreign")
_STATUSES = {
    "web.denied": 403,
    "web.missing": 404,
    "web.large": 413,
    "web.guesses": 429,
    "web.closed": 409,
}


@dataclass
class Visit:
    request: Request
    words: Words
    values: dict[str, list[str]]
    """Those of the address, and of a form."""
    upload: bytes = b""

    def value(self, name: str) -> str:
        return next(reversed(self.values.get(name, ())), "")

    def number(self, name: str) -> int | None:
        text = self.request.path_params.get(name) or self.value(name)
        return read_entry(text) if text else None

    @property
    def address(self) -> str:
        return self.request.client.host if self.request.client else ""

    def html(self, template: str, status: int = 200, **facts: Any) -> HTMLResponse:
        return HTMLResponse(render(template, self.words, **facts), status)


Handler = Callable[[Visit], Response]


@dataclass
class Router:
    """Its routes run in a thread, and only for a request that `admits` lets in."""

    admits: Callable[[Request], bool]
    lang: str = ""
    """For a device that has chosen none. Else its browser's."""

    def get(self, path: str, handler: Handler) -> Route:
        return self._route(path, handler, "GET", 0)

    def post(self, path: str, handler: Handler) -> Route:
        return self._route(path, handler, "POST", FORM_BYTES)

    def put(self, path: str, handler: Handler, most: int) -> Route:
        """For a file, which is the whole body."""
        return self._route(path, handler, "PUT", most)

    def _route(self, path: str, handler: Handler, method: str, most: int) -> Route:
        async def endpoint(request: Request) -> Response:
            visit = Visit(request, words_in(self._language(request)), {})
            try:
                if not self.admits(request):
                    raise Refused("web.denied")
                body = await _body(request, most)
                form, visit.upload = (b"", body) if method == "PUT" else (body, b"")
                visit.values = _values(request.scope["query_string"] + b"&" + form)
                return await run_in_threadpool(handler, visit)
            except Refused as refusal:
                return refused(visit, refusal)
            except OSError as error:
                return refused(visit, unusable(error.filename or "", error))
            except ClientDisconnect:
                return Response(status_code=400)
            except Exception as error:
                if os.environ.get("GREFFIER_DEBUG"):
                    traceback.print_exc()
                return refused(visit, Refused("web.fault", kind=type(error).__name__), 500)

        return Route(path, endpoint, methods=[method])

    def _language(self, request: Request) -> str:
        accepted = (
            tag.strip()[:2] for tag in request.headers.get("accept-language", "").split(",")
        )
        wanted = (request.cookies.get("greffier-lang"), self.lang, *accepted)
        return next((lang for lang in wanted if lang and lang in LANGUAGES), "en")


def refused(visit: Visit, refusal: Refused, status: int = 0, **more: object) -> Response:
    """A page for an address that was opened, and data for a script."""
    if "path" in refusal.facts and visit.request.app.state.is_shared:
        refusal = Refused("web.closed")  # where the GM keeps the campaign is not for players
    status = status or _STATUSES.get(refusal.rule, 422)
    lines = lines_of(refusal, visit.words)
    if refusal.rule in _DAMAGE and not visit.request.app.state.is_shared:
        lines.append(visit.words("damage.web.at-home"))
    if "text/html" in visit.request.headers.get("accept", ""):
        return visit.html(
            "refusal.html",
            status,
            lines=lines,
            waits=refusal.rule == "web.closed",
            home=visit.request.app.state.home,
        )
    said = render("refused.html", visit.words, lines=lines)
    return JSONResponse({"refused": refusal.rule, "said": said, **more}, status)


def done(said: str = "", **more: object) -> JSONResponse:
    return JSONResponse({"said": said, **more})


def remember(response: Response, name: str, secret: str) -> Response:
    """`Secure` is dropped on plain HTTP, and `Strict` after a link in another application."""
    response.set_cookie(name, secret, _YEAR, httponly=True, samesite="lax")
    return response


def missing(_: Visit) -> Response:
    raise Refused("web.missing")


async def _body(request: Request, most: int) -> bytes:
    parts: list[bytes] = []
    size = 0
    async for part in request.stream():
        if (size := size + len(part)) > most:
            raise Refused("web.large", most=most)
        parts.append(part)
    return b"".join(parts)


def _values(encoded: bytes) -> dict[str, list[str]]:
    try:
        return parse_qs(encoded.decode(errors="replace"), True, max_num_fields=_MOST_FIELDS)
    except ValueError:
        raise BadUsage("usage.line") from None
