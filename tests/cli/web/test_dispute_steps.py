"""A dispute in Chromium, from the Play screen to a verdict in the group's chat."""

from urllib.parse import urljoin

import pytest

from tests.cli.web.screens import HOST, browser, screen, table  # noqa: F401

pytestmark = pytest.mark.long

LINES = (
    "character add Alex drama=5 Force=2",
    "character add Noor drama=5 Force=2",
    "session start One",
    "scene start Bridge",
    *["spend Alex drama 1"] * 3,
    "roll Alex Force --dice 7",
    *("session start Two", "note Wind", "session start Three", "note Rain"),
)


def pasted(device):
    """What the clipboard holds, read as a person would: by pasting it."""
    device.page.evaluate("document.body.append(document.createElement('textarea'))")
    box = device("body > textarea")
    box.press("ControlOrMeta+v")
    return box.input_value()


def test_three_taps_on_the_wrong_card_are_settled_in_ten_steps(table, screen):
    gm = table("drama", *LINES)
    phone = gm.seat("Alex", "Camille")
    shared = screen(gm.server.sharing.url).tap("Shared screen").follows()
    gm.page.set_viewport_size({"width": 1366, "height": 650})
    steps = [
        lambda: gm.tap("Register of Alex"),
        *(lambda n=n: gm(f".movement[data-entry='{n}'] .what").click() for n in (6, 7, 8)),
        lambda: gm.tap("It was someone else"),
        lambda: gm.tap("actor=3").shows("#mend-summary", "2 → 5"),
        lambda: gm.type("claim", "I should have 3 more"),
        lambda: gm.type("reason", "I tapped the wrong card"),
        lambda: gm.tap("Record the verdict"),
        lambda: gm.tap("Copy").shows("#said", "Copied"),
    ]
    assert len(steps) <= 10
    for step in steps:
        step()
    copied = pasted(gm)
    for said in ("Camille was right", "I should have 3 more", "wrong card", "Alex, drama: 2 → 5"):
        assert said in copied
    assert "Alex, drama: 2 → 5" in copied.splitlines()
    for device in (phone, shared):
        device.shows(".verdict", "Camille was right").shows(".verdict .moved", "2 → 5")
    phone.shows("#mine .balance", "5")

    assert HOST in phone.page.url  # plain HTTP, where `navigator.clipboard` is missing
    gm("body > textarea").fill("something else")
    for keys in ("ControlOrMeta+a", "ControlOrMeta+c"):
        gm("body > textarea").press(keys)
    assert pasted(phone.tap("Copy").shows("#said", "Copied")) == copied

    gm.page.goto(gm.page.url.replace("verdict?", "entry?"))
    assert gm.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_run_is_ticked_and_previewed_as_played_while_the_phone_follows(table):
    gm = table("drama", *LINES, 'amend 3 "character add Noor drama=2"')
    phone = gm.seat("Alex", "Camille")
    phone.page.goto(urljoin(phone.page.url, "entry?entry=8"))
    phone.tap("Contest this").type("text", "Three more!").send()
    phone.shows(".proposal", "Three more!")
    gm.page.goto(urljoin(gm.page.url, "entry?entry=8"))
    gm.tap("It was someone else", "entries=6", "entries=7", "actor=3")
    gm.shows("#mend-summary", "At #8")
    gm("[data-key=as-played] label").click()
    gm.shows("#mend-summary", "2 → 0").type("reason", "Wrong card")
    gm.tap("Record the verdict")
    phone.shows(".verdict", "3 times").shows(".proposal", "You were right")


def test_ending_a_replay_from_its_controls_leads_to_play(table):
    gm = table("drama", *LINES)
    gm.tap("History", "Replay this session").page.wait_for_url("**/retell")
    gm.tap("Back to live play").page.wait_for_url("**/play")
    gm.shows("#story", "Rain")


def test_a_page_offers_nothing_to_tap_until_its_scripts_have_started(table):
    gm, held = table("drama", *LINES), []
    gm.page.route("**/static/copy.js", lambda request: held.append(request))
    with gm.page.expect_request("**/static/copy.js"):
        gm.page.goto(urljoin(gm.page.url, "register?who=2"), wait_until="commit")
    row = gm(".movement[data-entry='6'] .what")
    assert row.evaluate("row => getComputedStyle(row).pointerEvents") == "none"
    gm.page.unroute("**/static/copy.js")  # which lets the held request go on
    row.click()
    assert held and gm(".movement[data-entry='6'] input").is_checked()
