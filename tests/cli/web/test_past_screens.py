"""A player looks into the past from a phone, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.clients import CAST
from tests.cli.web.screens import browser, screen, table  # noqa: F401

pytestmark = pytest.mark.long


def test_a_player_finds_an_old_entry_contests_it_and_checks_a_receipt(table):
    lines = "session start", "scene start Bridge", "spend Ana drama 2 --why Rope"
    gm = table("drama", *CAST, *lines, "session start", *["note Rain"] * 31)
    phone = gm.seat("Ana", "Zoé")
    receipt = phone("[data-receipt]").inner_text()
    phone.tap("Sessions").type("q", "rope").tap("Search")(".found-in a").click()
    expect(phone(":target")).to_be_in_viewport()
    phone(":target .open").click()
    phone.tap("Contest this").type("text", "It was 1").send()
    gm.shows("#inbox", "contests #6")
    phone.tap("My register")(".movement").first.click()
    phone.shows("h1", "Entry #6").tap("Fair play", "Receipt")("[name=message]").fill(
        f"Kept: {receipt}."
    )
    phone.tap("Check it").shows(".answer", "The receipt matches")
