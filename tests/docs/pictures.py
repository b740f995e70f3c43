"""Retakes the pictures of docs/images in each language, by following the manual's steps.

It plays the demo's campaigns in the system's Chromium. It needs `pdftoppm` for the book, and
`pngquant` to make the files small.
"""

import os
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from cli.terminal.examples import example_sessions, record_example
from cli.web.server import Server
from ledger import Campaign
from projections.language.catalogue import LANGUAGES, Words
from tests.cli.web.screens import PATIENCE, Screen
from tests.support import QUIET_CHROMIUM, ROOT

IMAGES = ROOT / "docs" / "images"
DISPUTE = {
    "en": ("I still had a point", "The ladder was agreed, and never entered"),
    "fr": ("Il me restait un point", "L’échelle était convenue, et n’a jamais été saisie"),
}


class Camera:
    """Opens screens in one language, and saves what they show as NAME-LANG.png."""

    def __init__(self, browser, lang):
        self.browser, self.lang, self.words = browser, lang, Words(lang)

    def open(self, url, width=1200, height=720):
        size = {"width": width, "height": height}
        page = self.browser.new_page(viewport=size, locale=self.lang, reduced_motion="reduce")
        page.goto(url)
        return Screen(page)

    def tap(self, screen, *keys):
        """Taps buttons by their keys in the catalogues."""
        return screen.tap(*map(self.words, keys))

    def take(self, name, screen):
        screen.page.mouse.move(0, 0)
        screen.page.wait_for_timeout(500)
        shot = screen.page.screenshot(animations="disabled")
        # A palette of 64 colours makes the file a third of the size.
        path = IMAGES / f"{name}-{self.lang}.png"
        shrink = ["pngquant", "--nofs", "--strip", "--force", "--output", path, "64", "-"]
        subprocess.run(shrink, input=shot, check=True)

    def serve(self, path):
        return Server(path, self.lang, port=0, share=True, share_host="127.0.0.1")


def at_the_table(camera):
    """Play and a phone, in the middle of the first fight of the Drama campaign."""
    lines = example_sessions(camera.lang)["drama"][0].read_text("utf-8").splitlines()
    second_round = next(n for n, line in enumerate(lines) if line in ("round", "tour"))
    title = camera.words("demo.title.drama")
    with Campaign.create("drama.greffier", "drama", title) as campaign:
        campaign.record(lines[: second_round + 1])
    with camera.serve("drama.greffier") as server:
        gm = camera.open(server.url).follows()
        phone = camera.open(server.sharing.url, 360, 640).follows()
        phone(".chip").filter(has_text="Alex").click()
        camera.tap(phone.type("name", "Camille"), "web.phone.ask")
        camera.tap(gm, "web.inbox.admit")
        camera.take("phone", phone.shows("#mine", "Alex"))
        phone.open({"en": "Roll", "fr": "Jet"}[camera.lang])
        phone("#panel .chip").filter(has_text="Perception").first.click()
        phone("#panel .chip").filter(has_text="Acrobatie").last.click()
        phone.tap(7).send()
        gm.page.reload()
        camera.take("play", gm.shows("#inbox", "Acrobatie"))


def dispute(camera, gm):
    """Zoé's weakness earned 2 ardeur just before entry 35, and nobody entered it."""
    claim, reason = DISPUTE[camera.lang]
    gm.tap(camera.words("register.of", name="Zoé"))
    gm('[name="entries"][value="35"]').check()
    camera.tap(gm, "mending.answer.missed")
    action = gm('select[name="action"]')
    action.select_option(action.locator('[value$="trouble"]').get_attribute("value"))
    gm(".chip").filter(has_text="Vertige").click()
    gm.type("by", "Camille").type("claim", claim).type("reason", reason)
    gm.shows("#mend-outcome", reason).page.evaluate("scrollTo(0, 0)")
    camera.take("dispute", gm)
    camera.tap(gm, "mending.record").shows(".verdict-page .verdict", reason)


def replay(camera, gm):
    camera.tap(gm, "web.nav.history").shows(".ways", "").follows()
    camera.tap(gm, "retell.history.session").shows(".moment", "").follows()
    for _ in range(12):
        if gm("#replay .die").count():
            break
        shown = gm(".moment").inner_text()
        camera.tap(gm, "retell.next")
        expect(gm(".moment")).not_to_have_text(shown, use_inner_text=True)
    camera.take("replay", gm)
    camera.tap(gm, "retell.live")
    expect(gm(".moment")).to_be_hidden()


def export(camera, gm):
    """The Files page, and two pages of the book that it gives."""
    camera.take("export", camera.tap(gm, "web.nav.files").shows("form", "Discord").follows())
    with gm.page.expect_download() as download:
        gm('[name="kind"][value="pdf"]').click()
    pages = ["-f", "5", "-l", "6", "-scale-to-x", "580", "-scale-to-y", "-1"]
    subprocess.run(["pdftoppm", "-png", *pages, download.value.path(), "page"], check=True)
    spread = "".join(f'<img src="{page}">' for page in sorted(Path().glob("page-*.png")))
    style = "margin: 14px 0; display: flex; justify-content: space-evenly; background: #d9d2c3"
    Path("book.html").write_text(f'<body style="{style}">{spread}', "utf-8")
    camera.take("book", camera.open(Path("book.html").resolve().as_uri(), height=852))


def take_all(camera):
    at_the_table(camera)
    title = camera.words("demo.title.ardeur")
    record_example("ardeur", Path("ardeur.greffier"), title, camera.lang)
    with camera.serve("ardeur.greffier") as server:
        gm = camera.open(server.url, height=830).follows()
        for use in (dispute, replay, export):
            use(camera, gm)


def main():
    if missing := [name for name in ("chromium", "pdftoppm", "pngquant") if not shutil.which(name)]:
        sys.exit(f"The pictures need: {', '.join(missing)}")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        # Grey edges on letters make smaller files than coloured ones.
        flags = [*QUIET_CHROMIUM, "--disable-lcd-text"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for lang in LANGUAGES:
            with TemporaryDirectory() as folder, chdir(folder):
                os.environ["XDG_CONFIG_HOME"] = folder  # where the server keeps its keys and seats
                take_all(Camera(browser, lang))


if __name__ == "__main__":
    main()
