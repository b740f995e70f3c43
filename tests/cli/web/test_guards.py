"""Who may see what. Routes are read from the applications, so that a new one is covered."""

import os
import stat
from contextlib import ExitStack
from pathlib import Path

import pytest

from cli.web.common import routing, seats, streams
from cli.web.common.keys import MOST_GUESSES, Guesses
from ledger import Campaign
from ledger.model import limits
from projections.exports import FORMATS
from tests.cli.web.clients import ANA, BEN, CAST, GM, SPEND, Device, ok, routes_of, rule, watcher

OPEN_TO_ALL = {"/static/{name}": 200, "/{other:path}": 404, "/{code}": 404}
FOR_SEATS = ("/form", "/do")


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST)
    return GM(serve())


def holding(url, *tokens, server):
    """A device for each token, which gives it under the name of every cookie."""
    seating = server.sharing.phones.seating
    names = server.gm._keys.cookie, seating.cookie("code"), seating.cookie("device")
    for token in tokens:
        device = Device(url)
        device.cookies = {name: token for name in names if token}
        yield device


def token_of(phone):
    return next(token for name, token in phone.cookies.items() if "device" in name)


def seats_of_each_kind(gm):
    waiting, admitted, removed = gm.seat(admitted=False), gm.seat(), gm.seat()
    ok(gm.post("players", to="remove", seat=removed.seat))
    return waiting, admitted, removed


def both_listeners(gm):
    return (gm, gm.server.gm.app), (gm.seat(), gm.server.sharing.phones.app)


def test_only_the_gms_cookie_opens_the_gms_routes(gm):
    server, keys = gm.server, gm.server.gm._keys
    kept = gm.table.seating.read()
    tokens = "", kept.code, kept.audience, keys.gm[:-1], *map(token_of, seats_of_each_kind(gm))
    for device in holding(server.url, *tokens, server=server):
        server.gm._guesses = Guesses()
        for method, pattern, path in routes_of(server.gm.app):
            answer = device.send(method, path)
            assert answer.status_code == OPEN_TO_ALL.get(pattern, 403), pattern
            assert "set-cookie" not in answer.headers


def test_only_the_code_or_a_seat_that_was_let_in_opens_the_players_routes(gm):
    server = gm.server
    waiting, admitted, removed = seats_of_each_kind(gm)
    routes = list(routes_of(server.sharing.phones.app))
    tokens = "", server.gm._keys.gm, waiting.seat, admitted.seat, *map(token_of, (waiting, removed))
    for device in holding(server.sharing.url, *tokens, server=server):
        for method, pattern, path in routes:
            assert device.send(method, path).status_code == OPEN_TO_ALL.get(pattern, 403), pattern
    for phone in (watcher(server), waiting):
        ok(phone.get("/"))
        assert [rule(phone.post(path, **SPEND)) for path in FOR_SEATS] == ["web.denied"] * 2
    for path in FOR_SEATS:
        ok(admitted.post(path, **SPEND))


def test_the_gms_routes_are_not_on_the_shared_listener(gm):
    phone = gm.seat()
    phone.cookies |= gm.cookies
    own = {pattern for _, pattern, _ in routes_of(gm.server.sharing.phones.app)}
    for method, pattern, path in routes_of(gm.server.gm.app):
        assert pattern in own or phone.send(method, path).status_code in (404, 405), pattern


def test_every_route_checks_the_host_and_every_write_its_origin(gm):
    for device, app in both_listeners(gm):
        host = device.origin.removeprefix("http://")
        hosts = "evil.test", host.replace("127.0.0.1", "evil.test"), "127.0.0.1", f"{host}0"
        origins = None, "null", "http://evil.test", f"https://{host}", f"http://{host}0"
        for method, pattern, path in routes_of(app):
            for foreign in hosts:
                headers = {"host": foreign, "origin": f"http://{foreign}"}
                assert device.send(method, path, headers).status_code == 421, pattern
            for foreign in origins if method != "GET" else ():
                answer = device.send(method, path, {"origin": foreign})
                assert (answer.status_code, answer.text) == (403, "Foreign origin."), pattern


@pytest.mark.long
def test_no_answer_can_be_framed_kept_or_run_anothers_script_and_reading_writes_nothing(gm):
    for device, app in both_listeners(gm):
        asked = [(method, path, {}) for method, _, path in routes_of(app) if method == "GET"]
        for method, path, headers in (*asked, ("DELETE", "/", {}), ("GET", "/", {"host": "x"})):
            answer = device.send(method, path, headers)
            policy = answer.headers["content-security-policy"]
            assert "frame-ancestors 'none'" in policy
            assert answer.headers["x-frame-options"] == "DENY"
            assert answer.headers["x-content-type-options"] == "nosniff"
            assert answer.headers["cache-control"] == "no-store"
            assert not any(name.startswith("access-control") for name in answer.headers)
            # The replay page has its own, which lists its scripts by their hashes.
            policy = answer.text if path.endswith("/replay") else policy
            assert "default-src 'none'" in policy.replace("&#39;", "'"), path
            assert "unsafe-" not in policy
    assert gm.last.number == BEN


@pytest.mark.long
def test_tokens_are_in_guarded_cookies_and_private_files_and_nowhere_else(gm, capfd, caplog):
    server, keys = gm.server, gm.server.gm._keys
    stranger, phone = Device(server.url), Device(server.sharing.url)
    entered = stranger.get(f"/enter/{server.gm.token}")
    assert entered.headers["location"] == "/c/game/play"
    kept = gm.table.seating.read()
    for answer in (entered, phone.get(f"/{kept.code}"), phone.post("/receipt")):
        assert (cookies := answer.headers.get_list("set-cookie"))
        assert all({"HttpOnly", "SameSite=lax"} <= set(each.split("; ")) for each in cookies)
    ok(phone.post("/seat", character=ANA))
    ok(gm.post("players", to="admit", seat=gm.table.seating.seats[0].id))
    ok(phone.post("/do", **SPEND))
    ok(gm.post("do", **gm.proposals()[0]))
    answers = [
        *(ok(gm.get("export", kind=kind, **{"for": "gm"})) for kind in FORMATS),
        *(gm.get(path) for _, _, path in routes_of(server.gm.app) if "stream" not in path),
        *(phone.get(path) for path in ("/", "/archive", "/replay", "/screen")),
        # A slash too many would be redirected, with all that comes before it.
        stranger.get(f"/enter/{server.gm.token}/"),
        phone.get(f"/{kept.code}/"),
    ]
    assert kept.code not in "".join(answer.headers.get("location", "") for answer in answers)
    server.close()
    public = [
        *(answer.content + answer.headers.get("location", "").encode() for answer in answers),
        *(path.read_bytes() for path in Path().rglob("*") if path.is_file()),
        "".join([*capfd.readouterr(), caplog.text]).encode(),
    ]
    for token in (server.gm.token, keys.gm, kept.audience, token_of(phone)):
        assert not any(token.encode() in text for text in public)
    folder = Path(os.environ["XDG_CONFIG_HOME"], "greffier")
    modes = sorted(stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir()))
    assert set(modes[:-1]) == {0o600} and modes[-1] == 0o700
    assert not any(token_of(phone) in path.read_text() for path in folder.iterdir())


def test_after_too_many_wrong_guesses_even_the_right_one_waits_a_minute(gm):
    server = gm.server
    for app, url, wrong in (
        (server.gm, server.url, "/enter/wrong"),
        (server.sharing.phones, server.sharing.url, "/000000"),
    ):
        now, device = [0], Device(url)
        app._guesses, right = Guesses(lambda now=now: now[0]), url.removeprefix(device.origin)
        for n in range(MOST_GUESSES):  # a header does not make it someone else
            assert rule(device.send("GET", wrong, {"x-forwarded-for": f"h{n}"})) == "web.denied"
        now[0] = 59
        assert (device.get(right).status_code, device.cookies) == (429, {})
        now[0] = 60
        assert device.get(right).status_code < 400
        assert device.cookies


def test_a_new_code_or_a_removed_seat_ends_a_stream_and_seats_stay(gm):
    onlooker, seated, old = watcher(gm.server), gm.seat(), gm.table.seating.read().code
    with onlooker.stream() as watching, seated.stream() as sitting:
        ok(gm.post("players", to="change-code"))
        assert watching.next() == "stale"
        assert rule(onlooker.get("/")) == rule(onlooker.get(f"/{old}")) == "web.denied"
        gm.play("note Still")
        sitting.until("Still")
        ok(gm.post("players", to="remove", seat=seated.seat))
        assert sitting.next() == "stale"
        assert rule(seated.get("/")) == "web.denied"


def test_the_browser_names_campaigns_and_never_paths(shell, serve, tmp_path, monkeypatch):
    outside = shell.campaign("drama", *CAST)
    (served := tmp_path / "served").mkdir()
    monkeypatch.chdir(served)
    gm, before = GM(serve(share=False)), set(tmp_path.iterdir())
    for name in ("../game", "..\\game", str(outside), str(outside.with_suffix("")), "..", "\0"):
        encoded = "".join(f"%{byte:02x}" for byte in name.encode())
        assert rule(gm.get(f"/c/{encoded}/play")) == "web.missing"
        assert rule(gm.get(f"/static/{encoded}")) == "web.missing"
        gm.post("/create", title=name, game="drama")
        gm.post("/create", title="Preset", game=f"free {name}")
        ok(gm.put("/restore", outside.read_bytes(), name=name))
    assert set(tmp_path.iterdir()) == before
    assert all(path.is_file() and path.name[0] != "." for path in served.iterdir())


def test_bodies_lines_and_names_have_limits(shell, serve, monkeypatch):
    monkeypatch.setattr("cli.web.gm.app.FILE_BYTES", routing.FORM_BYTES)
    shell.campaign("drama", *CAST)
    gm = GM(serve())
    for device, app in both_listeners(gm):
        for method, pattern, path in routes_of(app):
            if method != "GET":
                body = b"x" * (routing.FORM_BYTES + 1)
                for sent in (body, iter([body])):  # the second states no length
                    assert rule(device.send(method, path, content=sent)) == "web.large", pattern
    phone, long = gm.seat(), "x" * (limits.LINE_LENGTH + 1)
    assert rule(phone.send("POST", "/do", content=b"a=1&" * 501)) == "usage.line"
    assert rule(phone.post("/do", **SPEND, why=long)) == "limit.line"
    assert rule(watcher(gm.server).post("/seat", character=ANA, name=long[:101])) == "limit.name"
    # Nor is what its line leaves out kept, and written again at each change of seats.
    ok(phone.post("/do", **SPEND, why=[long, "Short"]))
    assert long not in gm.get("play").text


def test_seats_proposals_and_streams_have_limits(gm, monkeypatch):
    phone = gm.seat()
    for _ in range(seats.MOST_WAITING):
        ok(phone.post("/do", **SPEND))
    assert rule(phone.post("/do", **SPEND)) == "web.full"
    ok(gm.post("decline", proposal=gm.proposals()[0]["proposal"]))
    ok(phone.post("/do", **SPEND))
    monkeypatch.setattr(seats, "MOST_SEATS", 2)
    gm.seat(admitted=False)
    assert rule(watcher(gm.server).post("/seat", character=ANA)) == "web.full"
    monkeypatch.setattr(streams, "MOST_STREAMS", 2)
    with ExitStack() as opened:
        for _ in range(2):
            opened.enter_context(phone.stream())
        assert rule(phone.get("/stream")) == "web.full"
        opened.enter_context(gm.stream("stream"))  # phones cannot crowd the GM out


def test_a_seat_speaks_for_its_own_character_and_rules_on_nothing(gm):
    gm.play("character add Spy --npc --secret")
    assert rule(watcher(gm.server).post("/seat", character=gm.last.number)) == "usage.missing"
    phone = gm.seat()
    for command in ("table.gain", "table.note", "table.undo", "table.amend", "drama.heal", ""):
        for path in FOR_SEATS:
            assert rule(phone.post(path, **SPEND | {"command": command})) == "web.denied"
    slipped = {"actor": BEN, "who": "Ben", "by": "GM", "instead": 2, "before": 2, "proposal": "x"}
    slipped |= dict.fromkeys(("secret", "override", "as_played", "accept", "total", "seen"), "4")
    ok(phone.post("/do", **SPEND, **slipped, line="gain Ana drama 9"))
    assert gm.last.verb == "character add"
    ok(gm.post("do", **gm.proposals()[0]))
    assert gm.last.command.line == "spend Ana drama 1 --by Zoé"


@pytest.mark.long
def test_no_value_of_a_proposal_is_read_as_an_option(gm):
    phone = gm.seat()
    for text in ("--secret", "—secret", "\u200b--secret", "\u2010\u2010secret", 'a" --secret "'):
        for values in (
            {"command": "drama.roll", "first": "Force", "second": text},
            {"command": "drama.roll", "first": "Force", "why": text},
            {"command": "table.dispute open", "entry": ANA, "text": text},
        ):
            if not (answer := phone.post("/do", **values)).is_success:
                assert rule(answer) == "web.unknown-name" and "second" in values
                continue
            [proposal] = gm.proposals()
            gm.post("do", **proposal)
            assert not gm.last.command.secret, ascii(text)
            ok(gm.post("decline", proposal=proposal["proposal"]))


def test_a_proposals_dice_are_faces_and_never_a_roll_of_the_record(gm):
    phone = gm.seat()
    for dice in ("@2", "r2", "4,@2", "\u200b@2"):
        assert rule(phone.post("/do", command="drama.roll", first="Force", dice=dice))
    ok(phone.post("/do", command="drama.roll", first="Force", dice="4"))
    assert len(gm.proposals()) == 1


def test_a_seat_cannot_take_the_advantage_that_another_has_won(shell, serve):
    cast = (f"character add {name} ardeur=5 theme:Combat={n}" for name, n in (("A", 4), ("B", 1)))
    shell.campaign("ardeur", *cast, "act A Combat --against B", "react B Combat")
    gm, take = GM(serve()), {"command": "ardeur.take", "advantage": "drain"}
    for seat in (BEN, ANA):
        ok(gm.seat(seat).post("/do", **take))
    by_actor = {int(each["actor"][0]): each for each in gm.proposals()}
    assert rule(gm.post("do", **by_actor[BEN])) == "web.turn"
    ok(gm.post("do", **by_actor[ANA]))


def test_with_the_switch_on_a_typed_line_is_secret_whatever_it_says(gm):
    for line in ("note a", 'note "--secret"', 'note a --why "--"', "note -- --secret", "> Rain"):
        ok(gm.post("do", line=line, secret="on"))
        with Campaign.open("game.greffier") as campaign:
            assert campaign.entry(gm.last.number).command.secret, line
