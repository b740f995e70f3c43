"""One scene in Debian's Firefox, with a GM and a phone. Other screen tests run in Chromium.

Playwright drives only its own build of Firefox, so this uses Mozilla's Marionette client.
"""

import shutil
import socket

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.cli.web.clients import CAST
from tests.cli.web.screens import HOST, PATIENCE

PAGE_IS_CHANGING = (
    errors.NoSuchElementException,
    errors.StaleElementException,
    errors.ElementNotInteractableException,
    errors.ElementClickInterceptedException,
)


@pytest.fixture
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("needs Firefox")
    folder = tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    client = Marionette(
        bin=program,
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
        prefs={"network.dns.localDomains": HOST, "network.proxy.type": 0},
    )
    try:
        client.start_session()
        yield client
    finally:
        client.cleanup()


class Window:
    """A window at an address. Each step waits until the page is ready for it."""

    def __init__(self, client, url):
        self._client = client
        self._handle = client.open(type="window")["handle"]
        client.switch_to_window(self._handle)
        client.navigate(url)
        self.shows("body.following", "")

    def _use(self, selector, text, action):
        """Apply `action` to the first element that matches `selector` and shows `text`."""

        def attempt(client):
            for element in client.find_elements(By.CSS_SELECTOR, selector):
                if text in element.text:
                    action(element)
                    return True
            return False

        self._client.switch_to_window(self._handle)
        wait = Wait(self._client, PATIENCE / 1000, ignored_exceptions=PAGE_IS_CHANGING)
        wait.until(attempt, message=f"no {selector} with {text!r}")
        return self

    def shows(self, selector, text):
        return self._use(selector, text, lambda _: None)

    def tap(self, selector, text=""):
        return self._use(selector, text, lambda element: element.click())

    def type(self, selector, keys):
        return self._use(selector, "", lambda element: element.send_keys(keys))

    def roll(self, score, face):
        self.tap("#panel[open] .chip", score).tap(f'#panel [data-face="{face}"]')
        return self.tap("#panel-send")


@pytest.mark.long
def test_a_scene_is_played_and_replayed(shell, serve, firefox):
    shell.campaign("drama", *CAST, "session start")
    server = serve(share_name=HOST)
    gm = Window(firefox, server.url)
    ana = Window(firefox, server.sharing.url)
    assert not firefox.execute_script("return window.isSecureContext")
    ana.tap(".chip", "Ana").type("input[name=name]", "Camille").tap("form.box .main")
    gm.shows("#inbox", "Camille").tap("#inbox .main")
    gm.tap("button", "New scene").shows("#story", "A scene begins")

    gm.tap("[data-name=Ben] button.name").roll("Force", 7).shows("#story", "7 (d10)")
    ana.shows("#story", "7 (d10)").tap("main button", "Roll").roll("Force", 4)
    gm.tap("#inbox button", "Accept")
    ana.shows("#proposals", "Accepted")
    gm.tap('[aria-label="Ana drama −1"]').shows("[data-name=Ana] .balance", "4")
    ana.shows("#mine .balance", "4")

    gm.tap("#bottom .switch").type("#line", f"note The butler lies{Keys.ENTER}")
    gm.shows("#story", "butler").tap("a", "History").tap("a", "Read this session")
    gm.shows(".cover", "game").type("#query", "Force").shows("#story", "4 (d10)")
    assert "butler" not in firefox.page_source
    assert shell("status --json").json["entry"] == 9
