"""What the browser tests share. Any console error or network request fails a test."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import QUIET_CHROMIUM

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
LANDSCAPE = PHONE | {"viewport": {"width": 740, "height": 360}}


class Tabs:
    """Opening a tab is most of a test's time, so there is one for each device."""

    def __init__(self, browser):
        self.browser, self.kept, self.troubles, self.address = browser, {}, [], ""

    def new(self, device):
        page = self.browser.new_page(reduced_motion="reduce", **device)
        page.on("console", lambda message: self.troubles.append(message.text))
        page.on("pageerror", lambda error: self.troubles.append(error.message))
        page.on("request", lambda sent: sent.url == self.address or self.troubles.append(sent.url))
        return page

    def shared(self, device):
        if (key := str(device)) not in self.kept:
            self.kept[key] = self.new(device)
        self.kept[key].emulate_media(media="screen")
        return self.kept[key]


@pytest.fixture(scope="module")
def tabs():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield Tabs(playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM))


@pytest.fixture
def visit(tabs, shell, examples):
    """Exports an example, or else the folder's campaign, and opens the page.

    A test that leaves its mark on a tab, by its clock or its theme, asks to be `alone`.
    """
    tabs.troubles.clear()

    def opened(game=None, *options, at="", edit=None, alone=False, **device):
        if game:
            shutil.copy(examples[game], "game.greffier")
        shell("export html -o page.html --force", *options)
        file = Path("page.html").absolute()
        if edit:
            file.write_text(edit(file.read_text("utf-8")), "utf-8")
        page = tabs.new(device) if alone else tabs.shared(device)
        tabs.address = file.as_uri()
        page.goto(tabs.address + at)
        return page

    yield opened
    assert not tabs.troubles


def is_at(page, number):
    expect(page.locator("[aria-current]")).to_have_id(str(number))
    expect(page.locator("[aria-current] .told")).to_be_in_viewport()
    expect(page.locator("#moment")).to_have_text(f"#{number}")
    expect(page.locator("#whereabouts b")).to_have_text(f"#{number}")


def shown(page):
    return page.locator(".entry:visible").evaluate_all("all => all.map(entry => Number(entry.id))")
