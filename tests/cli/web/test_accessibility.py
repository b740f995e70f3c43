"""Every screen, in French, with long names and a cast of 15: axe-core's checks, and no overflow."""

from urllib.parse import urljoin

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.cli.web.screens import browser, screen, table  # noqa: F401

LONG = "Marie-Madeleine de La Rochefoucauld-Doudeauville"
LINES = (
    f'character add "{LONG}" drama=8 Force=2 Dextérité=3 life=30 weapon:Hache=14,blade,Force',
    f"character add {'W' * 40} drama=1",
    "character add Sbire --npc --count 11 life=20",
    "character add Ulric --npc --known-as Moine",
    "character add Traître --npc --secret",
    "pool add xp",
    f'session start "{LONG}"',
    f'scene start "{LONG}"',
    "initiative Marie Sbire --fixed",
    'attack Marie --with Hache --against "Sbire 1" --dice 9 --why charge',
    'die "Sbire 1"',
    "note caché --secret",
    "dispute open 21 injuste",
    "star 21",
    f"summary {LONG} {'W' * 300}",
)
PAGES = (
    "cast history history?q=sbire register?who=2 disputes audit files rolls players screen "
    "retell fair-play fair-play?tab=dice mend?entries=21&wrong=missed entry?entry=21"
)
PHONE_PAGES = (
    "sessions session?number=1 search?q=charge register entry?entry=21 fair-play previously"
)


def faults_on(each):
    found = Axe().run(each.page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    faults = [
        (each.page.url, v["id"], [node["html"][:120] for node in v["nodes"][:3]]) for v in serious
    ]
    overflows = each.page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return faults + [(each.page.url, "overflows")] * overflows


@pytest.mark.long
@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_no_screen_has_a_serious_fault(table, screen, width, scheme):
    settings = {"locale": "fr-FR", "color_scheme": scheme}
    gm = table("drama", *LINES, **settings)
    gm.page.set_viewport_size({"width": width, "height": 800})
    faults = faults_on(screen(gm.server.sharing.url, width, **settings))
    phone = gm.seat(LONG, "Camille")
    phone.open("Jet").tap("first=Force", 7).shows(".line", "7")
    faults += faults_on(phone)
    phone.send()("#story .open").first.click()
    faults += faults_on(phone.shows("#story .explanation", "Contester"))
    for address in PHONE_PAGES.split():
        assert phone.page.goto(urljoin(phone.page.url, f"/{address}")).ok
        faults += faults_on(phone)

    gm.shows("#inbox", "Camille").tap("Secret")(".commands summary").click()
    faults += faults_on(gm)
    gm.tap("Refuser").open(LONG, "Attaque").tap("weapon=Hache", "against=Sbire 2", 3)
    faults += faults_on(gm.shows("#panel-outlook", "Sbire 2"))
    base = gm.page.url.removesuffix("play")
    for address in ("../../home", "nowhere", *PAGES.split()):
        gm.page.goto(base + address)
        faults += faults_on(gm)
    gm(".remedies > details > summary").click()
    gm.tap("elle avait dit autre chose", 1).shows(".sides", "#21")
    assert faults + faults_on(gm) == []


@pytest.mark.long
@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_no_screen_of_retelling_has_a_serious_fault(table, screen, width, scheme):
    settings = {"locale": "fr-FR", "color_scheme": scheme}
    gm = table("drama", *LINES, **settings)
    gm.page.set_viewport_size({"width": width, "height": 800})
    phone, tv = gm.seat(LONG, "Camille"), screen(gm.server.sharing.url, width, **settings)
    tv.tap("Écran commun").follows()
    gm.tap("Fin").shows("#panel textarea", "")
    faults = faults_on(gm)
    faults += faults_on(gm.send().shows("#previously", "Précédemment…"))
    gm.tap("Montrer à la table")
    for text in ("WWW", "Sbire 1"):
        for each in (gm, phone, tv):
            faults += faults_on(each.shows(".sentence", text))
        gm.tap("Suivant")
    phone("#watching summary").click()
    faults += faults_on(phone.shows("#mine", LONG))
    assert faults + faults_on(gm.tap("Historique").shows("#replaying", "direct")) == []
