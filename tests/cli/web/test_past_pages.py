"""A phone's pages about the past: sessions, search, one entry and a register."""

import html
import re

import pytest

from cli.terminal.examples import record_example
from cli.web.phones import past
from projections.reports import find, session_page
from tests.cli.web.clients import ANA, CAST, GM, buttons, ok, rule, watcher


def numbers(page):
    return [int(number) for number in re.findall(r'data-entry="(\d+)"', ok(page).text)]


def link(page, label):
    """The address of the first link that has this text, less its anchor, or None."""
    links = re.findall(r'<a [^>]*?href="([^"#]*)[^>]*>(.*?)</a>', ok(page).text)
    return next((html.unescape(address) for address, text in links if label in text), None)


def pages(phone, address, label):
    """Each page, for as long as it has a link with that label."""
    while address:
        yield (page := phone.get(address))
        address = link(page, label)


@pytest.fixture
def demo(serve, tmp_path):
    record_example("ardeur", tmp_path / "game.greffier", "La Cloche noyée")
    return GM(serve(str(tmp_path / "game.greffier")))


def test_entry_40_of_the_demo_is_read_contested_and_shows_its_verdict(demo):
    phone = demo.seat(2)
    assert 40 not in numbers(phone.get("/"))
    assert 40 in numbers(phone.get(link(phone.get("/sessions"), "Session 2")))
    assert 40 in numbers(register := phone.get(link(phone.get("/"), "My register")))
    assert 'href="entry?entry=40"' in register.text
    entry = ok(phone.get("/entry", entry=40)).text
    assert "drains 4 ardeur" in entry
    assert 'class="admitted"' in entry
    assert 'class="admitted"' not in watcher(demo.server).get("/entry", entry=40).text
    [form] = buttons(entry, "form")
    ok(phone.post("/do", **form, text="I still had a point"))
    ok(demo.post("do", **demo.proposals()[0]))
    assert "was right" not in phone.get("/entry", entry=40).text
    demo.play('insert 35 "trouble Zoé Vertige" --accept', "dispute settle 40 overturned")
    for page in (phone.get("/entry", entry=40).text, phone.get("/why/40").json()["said"]):
        assert "Zoé was right" in page


def test_the_pages_of_the_sessions_have_every_public_entry_once(shell, serve, monkeypatch):
    monkeypatch.setattr(session_page, "PAGE_LENGTH", 3)
    monkeypatch.setattr(past, "SESSIONS_SHOWN", 2)
    session = "session start", "note One", "note Plot --secret", *["note More"] * 5
    shell.campaign("drama", *CAST, *session * 3)
    phone, read = watcher(GM(serve()).server), []
    listed = "".join(page.text for page in pages(phone, "/sessions", "Earlier"))
    addresses = re.findall(r'href="(session\?number=\d+)"', listed)
    for address in reversed(addresses):
        forwards = list(pages(phone, address, "Read on"))
        backwards = pages(phone, forwards[-1].url.raw_path.decode(), "Earlier")
        assert list(map(numbers, backwards)) == list(map(numbers, forwards))[::-1]
        read += [number for page in forwards for number in numbers(page)]
    assert read == [number for number in range(1, 28) if number not in (6, 14, 22)]
    assert [rule(phone.get("/entry", entry=n)) for n in (0, 6, 99)] == ["web.missing"] * 3


def test_a_search_is_paged_and_each_result_leads_to_its_scene(shell, serve, monkeypatch):
    monkeypatch.setattr(session_page, "PAGE_LENGTH", 8)
    monkeypatch.setattr(find, "PAGE_LENGTH", 2)
    lines = "session start", 'scene start "The bridge"', "note Rope", *["note Rain"] * 9
    shell.campaign("drama", *CAST, *lines, "note Rope", "note Rope --secret", "note <b>Rope</b>")
    phone = watcher(GM(serve()).server)
    found = list(pages(phone, "/search?q=rope", "Search earlier"))
    assert list(map(numbers, found)) == [[18, 16], [6]]
    assert "<b>Rope" not in found[0].text
    late, early = (numbers(phone.get(link(page, "The bridge"))) for page in found)
    assert (early[:2], late) == ([5, 6], [11, 12, 13, 14, 15, 16, 18])
    assert numbers(phone.get("/search", q="rope on the bridge")) == [18, 16]
    assert [numbers(phone.get("/search", q=q)) for q in ("#7", "17", "99", " ")] == [
        [7],
        [],
        [],
        [],
    ]


def test_a_search_that_stops_early_says_so_and_goes_on(shell, serve, monkeypatch):
    monkeypatch.setattr(find, "MOST_READ", 4)
    shell.campaign("drama", *CAST, "note Rope", *["note Rain"] * 4)
    first, second = pages(watcher(GM(serve()).server), "/search?q=rope", "Search earlier")
    assert (numbers(first), numbers(second)) == ([], [4])
    assert "have not been searched yet" in first.text


def test_a_line_of_a_session_that_was_entered_late_is_in_that_session(shell, serve):
    shell.campaign("drama", *CAST, "session start", "note Later")
    gm = GM(serve())
    gm.play('insert 4 "session start" --accept', 'insert 4 "note Forgotten" --accept')
    phone = watcher(gm.server)
    assert numbers(phone.get("/session", entry=7)) == [6, 7]
    assert numbers(phone.get("/session", number=2)) == [4, 5]


def test_a_register_is_a_pcs_and_gives_no_secret_reason(shell, serve):
    lines = "character add Orc --npc drama=3", "gain Ana drama 2 --secret --why Plot"
    shell.campaign("drama", *CAST, *lines)
    phone = GM(serve()).seat(ANA)
    assert numbers(page := phone.get("/register")) == [5, ANA]
    assert "Plot" not in page.text + ok(phone.get("/entry", entry=5)).text
    assert rule(phone.get("/register", who=4)) == "web.missing"
