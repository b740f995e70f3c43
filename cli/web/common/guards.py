"""Checks the Host and Origin of every request, and adds security headers to every response."""

from collections.abc import Container

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

UNFRAMED = "frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        f"connect-src 'self'; form-action 'self'; base-uri 'none'; {UNFRAMED}"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, a form would send `Origin: null`.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guarded:
    """ASGI middleware that refuses an unknown Host or a foreign Origin, and adds security headers.

    Any page that the GM visits can send requests here, under a host name that it controls.
    """

    def __init__(self, app: ASGIApp, hosts: Container[str]) -> None:
        self.app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        asked = Headers(scope=scope)
        host = asked.get("host", "").lower()
        answer: ASGIApp = self.app
        if host not in self._hosts:
            answer = PlainTextResponse("Unknown host.", 421)
        elif scope["method"] not in ("GET", "HEAD") and asked.get("origin") != f"http://{host}":
            answer = PlainTextResponse("Foreign origin.", 403)
        await answer(scope, receive, with_headers)
