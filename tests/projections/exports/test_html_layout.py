"""The page on a phone and on paper, in French and with long names."""

import pytest
from playwright.sync_api import expect

from tests.projections.exports.browsing import LANDSCAPE, PHONE

pytestmark = pytest.mark.long

SPACED, SOLID = (
    "Marie-Éléonore de la Tour du Guet-Perdue",
    "Wolfeschlegelsteinhausenbergerdorffwasem",
)

CUT_OFF = """(selector) => [...document.querySelectorAll(selector)]
  .filter((part) => part.getBoundingClientRect().right > 360
    || part.scrollWidth > part.clientWidth + 1)
  .map((part) => part.textContent)"""
IS_UNCOVERED = """(part) => {
  const { left, top, bottom } = part.getBoundingClientRect();
  return [top + 1, bottom - 1].every((y) => part.contains(document.elementFromPoint(left + 5, y)));
}"""
STORY_HEIGHT = """() => Array
  .from({ length: innerHeight }, (_, y) => document.elementFromPoint(200, y))
  .filter((part) => part?.closest("main")).length"""


@pytest.fixture(autouse=True)
def campaign(shell, monkeypatch):
    shell.campaign(
        "drama",
        f'character add "{SPACED}" drama=6 life=30',
        f"character add {SOLID} drama=2 life=30",
        "session start Un",
        *[f"gain {SOLID} drama 1", f'gain "{SPACED}" drama 1'] * 8,
    )
    monkeypatch.setenv("GREFFIER_LANG", "fr")


def test_long_names_push_nothing_off_a_phone(visit):
    page = visit(at="#5", **PHONE)
    assert not page.evaluate(CUT_OFF, ".closing, .explanation, .explanation table, .card")
    page.tap("#show-charts")
    expect(page.locator(".lane .course").first).to_be_visible()
    assert not page.evaluate(CUT_OFF, "html, figure, .lane > p, .now")


def test_the_search_field_stays_wide_on_a_phone(visit):
    page = visit(**PHONE)
    page.fill("#query", "gagne")
    page.keyboard.press("Enter")
    assert page.locator("#query").bounding_box()["width"] > 150
    expect(page.locator("#who")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("device", [PHONE, LANDSCAPE], ids=["upright", "landscape"])
def test_an_explanation_opens_in_sight(visit, device):
    page = visit(at="#12", **device)
    page.keyboard.press("Escape")
    entry = page.locator('[id="12"]')
    entry.evaluate("entry => entry.scrollIntoView({ block: 'end' })")
    entry.locator(".open").tap()
    assert entry.locator(".explanation h4").first.evaluate(IS_UNCOVERED)


def test_landscape_leaves_most_of_the_height_to_the_story(visit):
    page = visit(at="#12", **LANDSCAPE)
    assert page.evaluate(STORY_HEIGHT) > 260
    expect(page.locator(".card").first).to_be_in_viewport()


def test_a_print_says_how_it_is_filtered(visit):
    page = visit()
    page.fill("#query", "<b>gagne")
    page.select_option("#who", label=SOLID)
    page.emulate_media(media="print")
    for words in ("EXTRAIT", "<b>gagne", SOLID):
        expect(page.locator("main")).to_contain_text(words, use_inner_text=True)


def test_printed_charts_say_which_entry_the_balances_are_from(visit):
    page = visit(at="#12")
    page.click("#show-charts")
    page.emulate_media(media="print")
    expect(page.locator("#charts")).to_contain_text("après l’entrée #12", use_inner_text=True)
    expect(page.get_by_text("Extrait")).to_be_hidden()
