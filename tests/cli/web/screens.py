"""Drives the screens as people do: by what is written on them."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support import QUIET_CHROMIUM

PATIENCE = 20_000
HOST = "table.test"
"""Unlike loopback, it is not a secure context: phones lack there what they lack on a real Wi-Fi."""


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    flags = [*QUIET_CHROMIUM, f"--host-resolver-rules=MAP {HOST} 127.0.0.1"]
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@dataclass
class Screen:
    page: object
    taps: int = 0
    faults: list = field(default_factory=list)

    def __call__(self, selector):
        return self.page.locator(selector)

    def tap(self, *labels):
        """A button or a link; or, as `field=value`, a chip; or, as a number, a die's face."""
        for label in labels:
            within = self.page.locator("#panel[open], body:not(:has(#panel[open]))")
            name, is_chip, value = str(label).partition("=")
            if isinstance(label, int):
                within.locator(f'[data-face="{label}"]').first.click()
            elif is_chip:
                within.locator(
                    f'[name="{name}"]' + f'[value="{value}"]' * bool(value)
                ).first.click()
            else:
                roles = (
                    within.get_by_role(role, name=label, exact=True) for role in ("button", "link")
                )
                next(roles).or_(next(roles)).first.click()
            self.taps += not isinstance(label, int)
        return self

    def open(self, *labels):
        """Taps each, and waits for the form that it opens."""
        for label in labels:
            self.tap(label)
            self.shows("#panel-title", label.removeprefix("+ ") if label[0] != "+" else "")
        return self

    def type(self, name, text):
        self(f'input[name="{name}"]:not([type="radio"], [type="checkbox"]):visible').fill(text)
        return self

    def send(self, closes=True):
        self("#panel-send").click()
        self.taps += 1
        if closes:
            expect(self("#panel")).to_be_hidden()
        return self

    def shows(self, selector, text):
        expect(self(selector).first).to_be_visible()
        expect(self(selector).first).to_contain_text(text)
        return self

    def lacks(self, selector, text):
        expect(self(selector).first).not_to_contain_text(text)
        return self

    def follows(self):
        expect(self("body.following")).to_be_attached()
        return self

    def counted(self):
        taps, self.taps = self.taps, 0
        return taps


@pytest.fixture
def screen(browser):
    """`screen(url)` is a device of its own. An error or a breach of policy fails the test."""
    screens = []

    def open_at(url, width=1280, **settings):
        page = browser.new_context(viewport={"width": width, "height": 800}, **settings).new_page()
        page.set_default_timeout(PATIENCE)
        screens.append(made := Screen(page))
        page.on("pageerror", lambda error: made.faults.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and made.faults.append(said))
        page.goto(url)
        return made

    yield open_at
    for each in screens:
        # Closing a page that is reloading can wait for ever, and that reload can cut this short.
        with suppress(Error):
            each.page.goto("about:blank")
        each.page.context.close()
    assert [fault for each in screens for fault in each.faults] == []


@pytest.fixture
def table(shell, serve, screen):
    """`table(game, *lines)` is the GM's screen of that campaign, with `.seat(...)` for a phone."""

    def start(game, *lines, **settings):
        shell.campaign(game, *lines)
        server = serve(share_name=HOST)
        gm = screen(server.url, **settings).follows()

        def seat(character, player):
            phone = screen(server.sharing.url, 360, **settings).follows()
            assert not phone.page.evaluate("isSecureContext")
            phone(".chip").filter(has_text=character).click()
            phone.type("name", player)("form.box .main").click()
            gm.shows("#inbox", player)("#inbox .main").click()
            return phone.shows("#mine", character)

        gm.server, gm.seat = server, seat
        return gm

    return start
