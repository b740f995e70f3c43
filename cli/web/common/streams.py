"""Sends live updates to pages, as server-sent events.

A page has named regions, each a list of keyed parts. A part is sent again only once it has changed.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from typing import Literal, NamedTuple

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from cli.web.common.pages import digest
from ledger.model.refusals import Refused

MOST_STREAMS = 60
"""The limit for each group of readers, so that those who only watch cannot crowd out the seats."""
MOST_PER_DEVICE = 6
"""A browser opens no more connections than this to one server."""
BEAT_SECONDS = 10


class Part(NamedTuple):
    """An HTML fragment of a live-updating page, with a key and a hash to detect that it changed."""

    key: str
    html: Markup
    digest: str

    @classmethod
    def of(cls, key: object, html: Markup, shape: str | None = None) -> "Part":
        """Build a fragment, hashing its HTML. With a `shape`, only a new shape redraws it."""
        return cls(str(key), html, digest(html if shape is None else shape))


Regions = Mapping[str, Sequence[Part]]


def as_data(regions: Regions, sent: Regions) -> dict[str, list[list[str | None]]]:
    """Return the JSON update for a live page: the sections that differ from those already `sent`.

    The HTML of a fragment that has not changed is left out.
    """
    data = {}
    for name, parts in regions.items():
        had = [(part.key, part.digest) for part in sent.get(name, ())]
        if name not in sent or had != [(part.key, part.digest) for part in parts]:
            data[name] = [
                [p.key, p.digest, None if (p.key, p.digest) in had else p.html] for p in parts
            ]
    return data


Group = Literal["gm", "seats", "watchers"]


@dataclass(eq=False)
class _Subscriber:
    """One open stream."""

    group: Group
    device: str
    wake: Callable[[], object] = lambda: None


class _EventStream(StreamingResponse):
    """An event stream that calls `on_end` however it ends, even before its first event."""

    def __init__(self, events: AsyncIterator[str], on_end: Callable[[], None]) -> None:
        super().__init__(events, media_type="text/event-stream")
        self._on_end = on_end

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._on_end()


class Notifier:
    """Holds the open event streams, and wakes them when there may be something new."""

    def __init__(self, on_subscribe: Callable[[], None] = lambda: None) -> None:
        self._subscribers: list[_Subscriber] = []
        self._on_subscribe, self._lock = on_subscribe, Lock()
        self._closed = False

    @property
    def has_streams(self) -> bool:
        """Whether any browser page has an event stream open."""
        return bool(self._subscribers)

    def notify(self) -> None:
        """Wake every stream, so that it sends what has changed. Any thread may call this."""
        for subscriber in list(self._subscribers):
            with suppress(RuntimeError):  # the server has stopped
                subscriber.wake()

    def close(self) -> None:
        """End every stream, since an open one would stall the server's shutdown."""
        self._closed = True
        self.notify()

    def stream(
        self, regions: Callable[[], Regions | None], group: Group = "gm", device: str = ""
    ) -> StreamingResponse:
        """Open a server-sent event stream, which calls `regions` and sends the page what changed.

        `regions` returns `None` once the page must be reloaded.

        A device that has too many loses its oldest, which a dropped connection often leaves behind.
        """
        with self._lock:
            own = [each for each in self._subscribers if device and each.device == device]
            if len(own) >= MOST_PER_DEVICE:
                self._subscribers.remove(own[0])
                with suppress(RuntimeError):  # its server has stopped
                    own[0].wake()
            if sum(each.group == group for each in self._subscribers) >= MOST_STREAMS:
                raise Refused("web.full", "streams", most=MOST_STREAMS)
            self._subscribers.append(subscriber := _Subscriber(group, device))
        self._on_subscribe()
        return _EventStream(self._events(regions, subscriber), lambda: self._drop(subscriber))

    def _drop(self, subscriber: _Subscriber) -> None:
        with self._lock, suppress(ValueError):
            self._subscribers.remove(subscriber)

    def _is_open(self, subscriber: _Subscriber) -> bool:
        return not self._closed and subscriber in self._subscribers

    async def _events(
        self, regions: Callable[[], Regions | None], subscriber: _Subscriber
    ) -> AsyncIterator[str]:
        loop, woken, sent = asyncio.get_running_loop(), asyncio.Event(), dict[str, Sequence[Part]]()
        subscriber.wake = lambda: loop.call_soon_threadsafe(woken.set)
        woken.set()
        beat = loop.time() + BEAT_SECONDS
        try:
            yield "retry: 1000\n\n"
            while self._is_open(subscriber):
                # Waking must not delay the heartbeat, or its timing would reveal a secret entry.
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), beat - loop.time())
                if loop.time() >= beat:
                    beat = loop.time() + BEAT_SECONDS
                    yield "event: beat\ndata:\n\n"
                if woken.is_set() and self._is_open(subscriber):
                    woken.clear()
                    if (now := await run_in_threadpool(regions)) is None:
                        yield "event: stale\ndata:\n\n"
                        return
                    if changed := as_data(now, sent):
                        yield f"data: {json.dumps(changed)}\n\n"
                    sent = dict(now)
        except Refused:
            return  # the page says that it is out of date, and tries again
