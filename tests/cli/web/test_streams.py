"""The limits on streams, and which campaigns are polled."""

from contextlib import ExitStack
from queue import SimpleQueue
from threading import Event

import pytest

from cli.web.common import streams
from ledger import Campaign, Refused
from tests.cli.web.clients import CAST, GM, ok, rule, watcher


def test_a_stream_counts_before_it_has_sent_anything():
    notifier = streams.Notifier()
    for _ in range(streams.MOST_STREAMS):
        notifier.stream(dict)
    with pytest.raises(Refused):
        notifier.stream(dict)


def test_watchers_cannot_take_the_streams_of_seats(shell, serve, monkeypatch):
    monkeypatch.setattr(streams, "MOST_STREAMS", 2)
    shell.campaign("drama", *CAST)
    gm = GM(serve())
    with ExitStack() as opened:
        for _ in range(2):
            opened.enter_context(watcher(gm.server).stream())
        assert rule(watcher(gm.server).get("/stream")) == "web.full"
        assert "Ana" in opened.enter_context(gm.seat().stream()).first


def test_a_device_with_too_many_streams_loses_its_oldest(shell, serve, monkeypatch):
    monkeypatch.setattr(streams, "MOST_PER_DEVICE", 1)
    shell.campaign("drama", *CAST)
    gm = GM(serve())
    phone = watcher(gm.server)
    with phone.stream() as oldest, phone.stream() as newest:
        gm.play("note Rain")
        newest.until("Rain")
        assert oldest.next() is None


def test_a_campaign_that_was_left_is_polled_only_while_a_page_follows_it(shell, serve, monkeypatch):
    shell.campaign("drama", *CAST)
    Campaign.create("other.greffier", "drama", "Other").close()
    gm, timeouts = GM(serve("game.greffier")), SimpleQueue()
    poked = gm.table._woken
    monkeypatch.setattr(poked, "wait", lambda t: timeouts.put(t) or Event.wait(poked, t))
    ok(gm.get("/c/other/play"))
    assert any(timeouts.get(timeout=30) is None for _ in range(50))
    with watcher(gm.server).stream() as stream:
        for word in ("Rain", "Snow"):
            shell(f"note {word} -f game.greffier")
            stream.until(word)
    assert any(timeouts.get(timeout=30) is None for _ in range(200))
