"""Which campaign phones get, who keeps a seat, and at which address."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ifaddr
import pytest

from cli.web.common import listening
from cli.web.common.seats import Seating
from ledger import Campaign
from tests.cli.web.clients import (
    ANA,
    CAST,
    GM,
    SPEND,
    Device,
    buttons,
    check_receipt,
    ok,
    routes_of,
    rule,
    watcher,
)


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST)
    return GM(serve())


def create_other(path):
    Campaign.create(path, "drama", "Elsewhere", lines=CAST).close()


def offered(page, to):
    """What the page's buttons of one kind send."""
    return [values for values in buttons(page.text, "values") if values.get("to") == [to]]


def test_opening_a_campaign_does_not_share_it(shell, serve):
    shell.campaign("drama", *CAST)
    create_other("other.greffier")
    gm = GM(serve())
    printed = gm.server.sharing.url
    [share] = offered(gm.get("play"), "share")
    assert rule(Device(printed).enter(printed)) == "web.closed"
    ok(gm.post("players", **share))
    assert "Ana" in ok(Device(printed).enter(printed)).text


def test_a_code_and_its_seats_open_one_campaign(gm):
    create_other("other.greffier")
    phone, link = gm.seat(), gm.server.sharing.url
    with phone.stream() as stream:
        ok(GM(gm.server, "other").post("players", to="share", instead="on"))
        while event := stream.next():
            assert "Elsewhere" not in event
    assert rule(phone.enter(link)) == rule(phone.get("/")) == "web.denied"
    assert rule(Device(link).enter(link)) == "web.denied"
    ok(gm.post("players", to="share", instead="on"))
    assert gm.server.sharing.url == link
    ok(phone.post("/do", **SPEND))


def test_another_campaign_in_the_files_place_does_not_inherit_the_phones(gm):
    create_other("other")
    phone, link = gm.seat(), gm.server.sharing.url
    with phone.stream() as stream:
        Path("other").replace("game.greffier")
        while event := stream.next():
            assert "Elsewhere" not in event
    for path in ("/", "/screen", "/archive", "/replay", "/why/1"):
        assert rule(phone.get(path)) == "web.closed", path
    page = ok(gm.get("players"))
    assert "Zoé" not in page.text
    ok(gm.post("players", **offered(page, "share")[0]))
    assert rule(phone.enter(link)) == "web.denied"
    assert "Elsewhere" in watcher(gm.server).get("/").text


def test_a_removed_device_is_shut_out_until_it_is_given_a_new_code(gm):
    phone, link = gm.seat(), gm.server.sharing.url
    with phone.stream() as stream:
        ok(gm.post("players", to="remove", seat=phone.seat))
        assert stream.next() == "stale"
    for method, pattern, path in routes_of(gm.server.sharing.phones.app, code=link[-6:]):
        if pattern not in ("/static/{name}", "/{other:path}"):
            assert rule(phone.send(method, path)) == "web.denied", pattern
    assert all("removed this device" in each.text for each in (phone.get("/"), phone.enter(link)))
    page = gm.get("players")
    assert "You removed Zoé" in page.text
    ok(gm.post("players", **offered(page, "change-code")[-1]))
    assert rule(phone.enter(link)) == rule(phone.get("/")) == "web.denied"
    ok(phone.enter(gm.server.sharing.url))


def test_a_restart_that_prints_a_new_link_lets_no_removed_device_back(gm, serve):
    phone = gm.seat()
    ok(gm.post("players", to="remove", seat=phone.seat))
    gm.server.close()
    create_other("other.greffier")
    ok((gm := GM(serve())).post("players", to="share"))
    assert rule(phone.enter(gm.server.sharing.url)) == "web.denied"


def test_a_seated_phone_survives_a_change_of_code_and_can_ask_for_another_seat(gm):
    phone, link = gm.seat(), gm.server.sharing.url
    ok(gm.post("players", to="change-code"))
    assert "Zoé" in ok(phone.enter(link)).text
    ok(phone.post("/leave"))
    ok(phone.post("/seat", character=ANA))


def test_two_servers_keep_each_others_changes_of_seats(gm, serve):
    phone, second = gm.seat(), GM(serve())
    with second.stream("stream?page=players") as stream:
        ok(gm.post("players", to="remove", seat=phone.seat))
        stream.until("You removed")
    second.seat(name="Sam")
    for each in (gm, second):
        assert [seat.name for seat in each.table.seating.seats] == ["Sam"]
        assert rule(phone.enter(each.server.sharing.url)) == "web.denied"


def test_seats_that_are_asked_for_at_the_same_time_are_all_kept(serve):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: Seating("id").ask(f"device {n}", "Sam", ANA), range(16)))
    assert len(Seating("id").seats) == 16


def test_the_receipt_is_in_a_lasting_cookie_and_a_broken_one_stays_until_forgotten(gm, shell):
    shutil.copy("game.greffier", "earlier")
    gm.play("note Later")
    phone, receipt = watcher(gm.server), shell("receipt").out.strip()
    assert f"={receipt}; HttpOnly; Max-Age=" in phone.post("/receipt").headers["set-cookie"]
    Path("earlier").replace("game.greffier")
    gm.play("note Otherwise")
    for _ in range(2):
        answer = phone.post("/receipt").json()
        assert not answer["holds"] and receipt in answer["said"]
    ok(phone.post("/receipt", forget="on"))
    assert shell("receipt").out.strip() in phone.cookies.values()
    assert check_receipt(gm, phone, "garbled").json()["holds"]


# Addresses


@pytest.fixture
def adapters(monkeypatch):
    """Made-up addresses, by adapter. Whichever is chosen, the socket is bound to loopback."""
    made_up, bind = {}, listening._bound

    def get_adapters():
        return [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in made_up.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    monkeypatch.setattr(listening, "_bound", lambda _, ports: bind(listening.LOOPBACK, ports))
    return made_up


def test_the_wifi_comes_before_a_vpn_unless_the_gm_chose_otherwise(adapters):
    adapters |= {"lo": "127.0.0.1", "idle": "169.254.3.4", "six": ("fe80::2", 0, 0)}
    with pytest.raises(listening.Refused):
        listening.usual_address("")
    adapters |= {"vm": "192.168.56.1", "vpn": "10.8.0.6", "wifi": "192.168.100.20"}
    assert list(listening.local_addresses().values()) == ["wifi", "vpn", "vm"]
    assert listening.usual_address("10.8.0.6") == "10.8.0.6"
    assert listening.usual_address("10.9.9.9") == "192.168.100.20"


def test_the_gm_chooses_an_address_and_a_returning_player_replaces_their_seat(adapters, gm):
    adapters |= {"vpn": "10.8.0.6", "wifi": "192.168.1.20"}
    ok(gm.seat().post("/do", **SPEND))
    wifi, vpn = offered(gm.get("players"), "share")
    del adapters["vpn"]
    assert "no longer has" in gm.post("players", **vpn).json()["said"]
    ok(gm.post("players", **wifi))
    _, _, host, code = gm.server.sharing.url.split("/")
    assert host.startswith("192.168.1.20:") and host in gm.get("players").text

    # A new address means no cookies. Only the headers name it: requests go to loopback.
    phone = Device(f"http://127.0.0.1:{host.partition(':')[2]}")
    headers = {"host": host, "origin": f"http://{host}"}
    [returning] = buttons(ok(phone.send("GET", f"/{code}", headers)).text, "values")
    ok(phone.send("POST", "/seat", headers, data=returning))
    assert rule(phone.send("POST", "/do", headers, data=SPEND)) == "web.denied"
    ok(gm.post("players", **offered(gm.get("play"), "admit")[0]))
    [seat] = gm.table.seating.seats
    assert (seat.name, len(seat.waiting())) == ("Zoé", 1)
    ok(phone.send("POST", "/do", headers, data=SPEND))
