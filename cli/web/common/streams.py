"""A page is regions of keyed parts. Its stream sends a part again only once it has changed."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from cli.web.common.pages import digest
from ledger.model.refusals import Refused

MOST_STREAMS = 60
BEAT_SECONDS = 10


class Part(NamedTuple):
    key: str
    html: Markup
    digest: str

    @classmethod
    def of(cls, key: object, html: Markup, shape: str | None = None) -> "Part":
        """With a `shape`, the page keeps the part that it has until that changes."""
        return cls(str(key), html, digest(html if shape is None else shape))


Regions = Mapping[str, Sequence[Part]]


def as_data(regions: Regions, sent: Regions) -> dict[str, list[list[str | None]]]:
    """The regions that differ from those `sent`, without the HTML that the page has."""
    data = {}
    for name, parts in regions.items():
        had = [(part.key, part.digest) for part in sent.get(name, ())]
        if name not in sent or had != [(part.key, part.digest) for part in parts]:
            data[name] = [
                [p.key, p.digest, None if (p.key, p.digest) in had else p.html] for p in parts
            ]
    return data


class Bell:
    """Wakes the streams that wait on it. Any thread may ring it."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
        self._closed = False

    def ring(self) -> None:
        for event, loop in list(self._waiting.items()):
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(event.set)

    def close(self) -> None:
        """One open stream would stall the server's shutdown."""
        self._closed = True
        self.ring()

    def stream(self, regions: Callable[[], Regions | None]) -> StreamingResponse:
        """`regions` gives `None` once the page is no longer the right one for its reader."""
        if len(self._waiting) >= MOST_STREAMS:
            raise Refused("web.full", "streams", most=MOST_STREAMS)
        return StreamingResponse(self._events(regions), media_type="text/event-stream")

    async def _events(self, regions: Callable[[], Regions | None]) -> AsyncIterator[str]:
        loop, rung, sent = asyncio.get_running_loop(), asyncio.Event(), dict[str, Sequence[Part]]()
        self._waiting[rung] = loop
        rung.set()
        beat = loop.time() + BEAT_SECONDS
        try:
            yield "retry: 1000\n\n"
            while not self._closed:
                # The beat keeps its own time, or it would tell of a ring that changed nothing.
                with suppress(TimeoutError):
                    await asyncio.wait_for(rung.wait(), beat - loop.time())
                if loop.time() >= beat:
                    beat = loop.time() + BEAT_SECONDS
                    yield "event: beat\ndata:\n\n"
                if rung.is_set() and not self._closed:
                    rung.clear()
                    if (now := await run_in_threadpool(regions)) is None:
                        yield "event: stale\ndata:\n\n"
                        return
                    if changed := as_data(now, sent):
                        yield f"data: {json.dumps(changed)}\n\n"
                    sent = dict(now)
        except Refused:
            return  # the page says that it is out of date, and tries again
        finally:
            del self._waiting[rung]
