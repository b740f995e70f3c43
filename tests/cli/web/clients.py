"""A browser without the browser: the requests that the pages' scripts make."""

import html
import json
import re
from contextlib import contextmanager
from urllib.parse import parse_qs

import httpx
import pytest

from ledger.engine.registry import GAMES
from tests.support import seeds

NAME = "game"
"""That of the campaign that `shell.campaign` creates."""
CAST = (
    "character add Ana drama=5 Force=3 Dextérité=2 Constitution=2",
    "character add Ben drama=5 Force=2 Dextérité=2 Constitution=2",
)
ANA, BEN = 2, 3
SPEND = {"command": "table.spend", "pool": "drama", "amount": "1"}


class Device:
    """An address with no leading slash is relative to `base`, as on a page."""

    def __init__(self, url, base="/"):
        self.origin, self.base = "/".join(url.split("/")[:3]), base
        self.cookies = {}

    def enter(self, url):
        """Open a link, on whichever port of this host it names."""
        self.origin = Device(url).origin
        return self.get(url.removeprefix(self.origin))

    def open(self, method, path, headers=None, **more):
        """A header that is given as `None` is left out."""
        cookie = "; ".join(map("=".join, self.cookies.items()))
        sent = {"origin": self.origin, "cookie": cookie or None, **(headers or {})}
        url = self.origin + (path if path.startswith("/") else self.base + path)
        headers = {name: value for name, value in sent.items() if value is not None}
        timeout = {"timeout": httpx.Timeout(30).as_dict()}
        request = httpx.Request(method, url, headers=headers, extensions=timeout, **more)
        response = _TRANSPORT.handle_request(request)
        response.request = request
        self.cookies |= dict(response.cookies)
        return response

    def send(self, method, path, headers=None, **more):
        """Of a stream, only the headers are read."""
        response = self.open(method, path, headers, **more)
        if "event-stream" not in response.headers.get("content-type", ""):
            response.read()
        response.close()
        return response

    def get(self, path, /, **values):
        return self.send("GET", path, params=values or None)

    def post(self, path, /, **values):
        return self.send("POST", path, data=values)

    def put(self, path, body, /, **values):
        return self.send("PUT", path, params=values, content=body)

    def speaking(self, lang):
        self.cookies["greffier-lang"] = lang
        return self

    @contextmanager
    def stream(self, path=None):
        """By default, that of the phone's page."""
        path = path or html.unescape(re.search('data-stream="(.*?)"', self.get("/").text)[1])
        response = ok(self.open("GET", path))
        try:
            stream = Stream(response)  # held, as dropping it would close the connection
            yield stream
        finally:
            response.close()


# One for all, as making one is slow. It knows no proxy, and keeps no connection to a dead server.
_TRANSPORT = httpx.HTTPTransport(limits=httpx.Limits(max_keepalive_connections=0))


class Stream:
    def __init__(self, response):
        self._lines = response.iter_lines()
        self.regions = {}
        """What a page would now hold: each region's HTML, by key."""
        self.first = self.next()

    def next(self):
        """The next event's text, but for heartbeats: `stale`, or `None` at the end."""
        beats = 0
        for line in self._lines:
            beats += line == "event: beat"
            assert beats < 3, "nothing came but heartbeats"
            if line == "event: stale":
                return "stale"
            if line.startswith("data: "):
                for name, parts in json.loads(line[6:]).items():
                    had = self.regions.get(name, {})
                    self.regions[name] = {k: had[k] if new is None else new for k, _, new in parts}
                return line[6:]
        return None

    def until(self, text):
        """The events up to the one that holds `text`."""
        events = [self.next()]
        while text not in events[-1]:
            assert len(events) < 200
            events.append(self.next())
        return events


class GM(Device):
    def __init__(self, server, name=NAME):
        super().__init__(server.url, f"/c/{name}/")
        self.server, self.name = server, name
        assert self.get(server.url.removeprefix(self.origin)).status_code == 303

    @property
    def table(self):
        return self.server.folder.open(self.name)

    @property
    def last(self):
        with self.table.gm.writing() as campaign:
            return campaign.history().entry(campaign.history().last)

    def play(self, *lines):
        for line in lines:
            ok(self.post("do", line=line))

    def seat(self, character=ANA, name="Zoé", admitted=True):
        """A phone that has scanned the code and picked a character."""
        phone = watcher(self.server)
        ok(phone.post("/seat", character=character, name=name))
        phone.seat = self.table.seating.seats[-1].id
        if admitted:
            ok(self.post("players", to="admit", seat=phone.seat))
        return phone

    def proposals(self):
        """What each Accept button of the inbox sends."""
        return [values for values in buttons(self.get("play").text, "do") if "proposal" in values]


def watcher(server):
    """A phone that has scanned the code."""
    phone = Device(server.sharing.url)
    phone.get(server.sharing.url.removeprefix(phone.origin))
    assert phone.cookies
    return phone


def check_receipt(gm, phone, kept):
    """The answer to a phone whose cookie holds this receipt."""
    phone.cookies[gm.table.seating.cookie("receipt")] = kept
    return phone.post("/receipt")


def buttons(page, kind):
    return [parse_qs(html.unescape(found)) for found in re.findall(f'data-{kind}="(.*?)"', page)]


def ok(response):
    assert response.status_code == 200, (response.url, response.read().decode()[:600])
    return response


def rule(response):
    """The id of the rule that refused the request."""
    assert 400 <= response.status_code < 500, (response.url, response.status_code)
    return response.json()["refused"]


def routes_of(app, **filled):
    """Each route's method, its pattern, and an address that it answers."""
    filled = {"name": NAME, "entry": 2, "token": "x", "code": "x", "other": "x/y", **filled}
    for route in app.routes:
        path = route.path_format.format(**filled)
        path = "/static/main.js" if path == f"/static/{NAME}" else path
        for method in sorted(route.methods - {"HEAD"}):
            yield method, route.path, path


def games_and_seeds(usual):
    """`usual` is the one game that every run tries."""
    return [
        pytest.param(game, *seed.values, marks=seed.marks, id=f"{game}-{seed.values[0]}")
        for game in GAMES
        for seed in seeds(3, usual=game == usual)
    ]
