import asyncio
import errno

import pytest
from starlette.responses import PlainTextResponse

from cli.web.common.listening import LOOPBACK, Listener
from tests.cli.web.clients import Device


def test_the_systems_usual_loop_is_not_used(monkeypatch):
    """That of Windows stops listening after a connection that fails."""

    async def app(scope, receive, send):
        await PlainTextResponse(type(asyncio.get_running_loop()).__name__)(scope, receive, send)

    class Usual(asyncio.SelectorEventLoop):
        pass

    monkeypatch.setattr("uvicorn.Config.get_loop_factory", lambda _: Usual, raising=False)
    monkeypatch.setattr("asyncio.events.new_event_loop", Usual)
    (listener := Listener(LOOPBACK, 0)).serve(app)
    try:
        assert Device(f"http://{listener.host()}").get("/").text.endswith("SelectorEventLoop")
    finally:
        listener.stop()


@pytest.mark.parametrize(
    ("fault", "logged"), [(errno.ECONNRESET, 0), (errno.ENOTCONN, 0), (errno.EMFILE, 1)]
)
def test_a_phone_that_drops_prints_no_traceback(caplog, fault, logged):
    async def app(scope, receive, send):
        asyncio.get_running_loop().call_exception_handler({"exception": OSError(fault, "")})
        await PlainTextResponse("")(scope, receive, send)

    (listener := Listener(LOOPBACK, 0)).serve(app)
    try:
        Device(f"http://{listener.host()}").get("/")
    finally:
        listener.stop()
    assert [record.name for record in caplog.records] == ["asyncio"] * logged
