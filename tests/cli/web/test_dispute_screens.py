"""Disputes and secrecy in Chromium: what stays in reach, what is kept, and what is asked first."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.clients import CAST, GM, ok
from tests.cli.web.screens import browser, screen, table  # noqa: F401

pytestmark = pytest.mark.long

PLAY = (*CAST, "session start", *["spend Ana drama 1"] * 3)
COVERED = """() => {
  const boxes = (all) => [...document.querySelectorAll(all)].map((e) => e.getBoundingClientRect());
  const all = boxes(".action-bar, #inbox, #notice");
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return all.some((a, n) => a.bottom > innerHeight + 1 || all.slice(n + 1).some((b) => meet(a, b)));
}"""


def go(device, address):
    device.page.goto(device.page.url.rpartition("/")[0] + "/" + address)
    return device


def contest(phone, entry):
    go(phone, f"entry?entry={entry}").tap("Contest this").type("text", "Three more!").send()
    return phone.shows(".proposal", "Waiting")


def test_neither_the_inbox_nor_the_notice_covers_the_buttons_that_record(table):
    gm = table("drama", *PLAY)
    contest(gm.seat("Ana", "Tom"), 2)
    for address in ("mend?entries=5&wrong=never", "register?who=2"):
        go(gm, address).shows("#inbox", "Tom")
        gm.page.evaluate("import('/static/notice.js').then((m) => m.notify('<p>No.</p>', true))")
        for width, height in ((1366, 650), (360, 640), (844, 340)):
            gm.page.set_viewport_size({"width": width, "height": height})
            gm.page.evaluate("new Promise((f) => requestAnimationFrame(() => setTimeout(f)))")
            assert not gm.page.evaluate(COVERED), (address, width)


def test_declining_a_contest_leads_to_a_verdict_that_it_stands(table):
    gm = table("drama", *PLAY)
    phone = contest(gm.seat("Ana", "Tom"), 6)
    gm.shows("#inbox", "Three more!").tap("Decline").shows("#mend-claim", "The claim of Tom")
    assert gm("#inbox").is_hidden()
    gm.type("reason", "You did leap").shows("#mend-outcome", "You did leap")
    gm.tap("Record the verdict").shows(".verdict-page .verdict", "The entry stands")
    phone.page.reload()
    phone.shows(".verdict", "You did leap").lacks("main", "Contest this")


def test_a_reload_keeps_what_was_typed_in_the_verdicts_form(table):
    gm = go(table("drama", *PLAY), "mend?entries=5&wrong=never")
    gm("select").select_option("someone")
    gm.tap("actor=3").type("claim", "Not me").type("reason", "Wrong card").page.reload()
    gm.shows("#mend-outcome", "Wrong card").shows("#mend-outcome", "Ben spends")
    expect(gm("[name=claim]")).to_have_value("Not me")
    gm.tap("Record the verdict").shows(".verdict-page .verdict", "Not me")


def test_a_session_that_ends_in_secret_can_be_shown_to_have_ended(table):
    gm = table("drama", *PLAY)
    phone = gm.seat("Ana", "Tom")
    gm.tap("Secret").shows("#secrecy", "balances move").tap("End")
    gm.shows("#panel[open] .line", "session end").send()
    gm.shows("#said", "players do not see that the session has ended")
    phone.lacks("#story", "session ends")
    gm("#said button").click()
    phone.shows("#story", "session ends")


def test_sharing_another_campaign_asks_first_and_tells_the_phones(table):
    gm = table("drama", *PLAY)
    phone, first = gm.seat("Ana", "Tom"), GM(gm.server)
    address = ok(first.post("/create", title="Other", game="free")).json()["go"]
    gm.page.goto(first.origin + address)
    go(gm, "players").tap("Share the table").shows("#said", "cuts off")
    assert gm.server.sharing.shows(first.table)
    gm.tap("Share this one instead").shows("#link", "Scan this")
    phone.shows("main", "sharing another campaign").lacks("main", "greffier")
