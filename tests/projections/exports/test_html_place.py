"""The reader keeps their place, and each control leads to the entry that it should."""

import re

import pytest
from playwright.sync_api import expect

from tests.projections.exports.browsing import is_at, shown

pytestmark = pytest.mark.long

CAST = "character add Zoé ardeur=5", "character add Marc ardeur=5"
FILLER = ["note Rain"] * 20


def top_of(page, number):
    return page.locator(f'[id="{number}"]').bounding_box()["y"]


def test_back_and_forward_bring_the_cards_the_search_and_the_charts(visit, shell):
    shell.campaign("ardeur", *CAST, *FILLER, 'note "See #2"', *FILLER)
    page = visit()
    page.fill("#query", "see")
    page.click(".told a")
    is_at(page, 2)
    page.go_back()
    is_at(page, 24)
    assert (page.input_value("#query"), shown(page)) == ("see", [24])
    page.go_forward()
    is_at(page, 2)
    page.click("#show-charts")
    page.locator(".plot").first.click()  # its only point is the entry already in the address
    is_at(page, 2)
    page.go_back()
    expect(page.locator("#charts")).to_be_visible()
    page.go_back()
    is_at(page, 2)
    page.fill("#scrubber", "29")
    top = top_of(page, 30)
    page.evaluate("location.hash = '#3'")
    is_at(page, 3)
    page.go_back()
    is_at(page, 30)
    assert top_of(page, 30) == pytest.approx(top, abs=2)


def test_a_reload_keeps_the_place_the_filter_the_view_and_the_theme(visit, shell):
    shell.campaign("ardeur", *CAST, *["gain Zoé ardeur 1", "spend Zoé ardeur 1"] * 15)
    page = visit(at="#4", alone=True)
    page.select_option("#who", label="Zoé")
    page.fill("#scrubber", "19")
    page.keyboard.press("Enter")
    page.click("#theme")
    top = top_of(page, 20)
    page.reload()
    is_at(page, 20)
    assert top_of(page, 20) == pytest.approx(top, abs=2) and 3 not in shown(page)
    expect(page.locator('[id="20"] .explanation')).to_be_visible()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.click("#show-charts")
    page.reload()
    expect(page.locator(".lane:visible")).to_have_count(1)


def test_search_and_filter_stay_near_the_place_and_give_it_back(visit, shell):
    gain = "gain Marc ardeur 1"
    shell.campaign("ardeur", *CAST, gain, *FILLER, gain)
    page = visit(at="#20")
    for query, number in [("marc", 25), ("zoe", 2), ("", 20)]:
        page.fill("#query", query)
        is_at(page, number)
    for name, number in [("Marc", 25), ("Everyone", 20), ("Marc", 25)]:
        page.select_option("#who", label=name)
        is_at(page, number)
    page.click("#previous")  # a match that the reader chose is their new place
    page.select_option("#who", label="Everyone")
    is_at(page, 4)


def test_the_scrubber_keeps_to_what_the_filter_shows(visit, shell):
    shell.campaign("ardeur", *CAST, *FILLER, "gain Marc ardeur 1", *FILLER)
    page = visit()
    page.select_option("#who", label="Marc")
    page.click("#scrubber", position={"x": 200, "y": 15})
    is_at(page, 3)
    page.keyboard.press("ArrowUp")
    is_at(page, 24)
    page.keyboard.press("End")
    is_at(page, 24)


def test_enter_explains_after_a_click_and_presses_a_button_reached_by_tab(visit, shell):
    shell.campaign("ardeur", *CAST, *FILLER)
    page = visit(alone=True)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.click("#play")
    page.click("#play")
    page.keyboard.press("Enter")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    expect(page.locator('[id="2"] .explanation')).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#moment")).to_have_text("#3")


def test_a_link_to_a_withheld_entry_says_so(visit, shell):
    shell.campaign("ardeur", *CAST, "note Plot --secret", "note Rain")
    page = visit(None, "--players", at="#4")
    notice = page.get_by_text("Entry #4 is not on this page")
    expect(notice).to_be_in_viewport()
    page.keyboard.press("ArrowRight")
    expect(notice).to_be_hidden()


def test_a_deaths_mark_opens_the_death(visit):
    page = visit("drama", "--players")
    page.click("#show-charts")
    page.locator(".plot .band.dead").first.click(position={"x": 7, "y": 8})
    is_at(page, 41)


def test_numbers_need_not_increase(visit, shell):
    def shuffled(html):
        swaps = {"3": "12", "5": "3"}
        return re.sub(r'(id="|href="#|>#)([35])\b', lambda m: m[1] + swaps[m[2]], html)

    shell.campaign("ardeur", *CAST, "spend Zoé ardeur 1", "spend Zoé ardeur 2", "note Rain")
    page = visit(at="#12", edit=shuffled)
    assert shown(page) == [1, 2, 12, 4, 3, 6]
    is_at(page, 12)
    page.click('[id="3"] .told')
    is_at(page, 3)
    expect(page.locator(".card .balance b").first).to_have_text("2")
    page.keyboard.press("ArrowLeft")
    is_at(page, 4)


def test_a_renamed_character_has_one_name_and_is_found_by_any_that_the_reader_knows(visit, shell):
    shell.campaign(
        "ardeur",
        *CAST,
        "session start One",
        "spend Zoé ardeur 1",  # 5
        'note "Zoé waits, far from Zoéville"',
        'note "Zoéville sleeps"',
        "session start Two",
        "character rename Zoé Xylophage --secret",
        "character rename Xylophage Agnès",
        "character rename Marc Quetzal --secret",
    )
    page = visit(None, "--players", "--session", 1, at="#5")
    expect(page.locator(".card .name")).to_have_text(["Agnès", "Marc"])
    expect(page.locator(".card .former:visible")).to_have_text(["then called Zoé"])
    expect(page.locator(".closing td:first-child")).to_have_text(["Agnès", "Marc"])
    for query, found in [("zoe", [5, 6, 7]), ("agnes", [5, 6])]:
        page.fill("#query", query)
        assert shown(page) == found
    assert not re.search("Xylophage|Quetzal", page.content())


def test_voided_entries_are_folded_until_asked_for_or_linked_to(visit, shell):
    shell.campaign("ardeur", *CAST, "note Oops", "note Again", "note Rain", "void 4", "void 5")
    page = visit(at="#3")
    assert shown(page) == [1, 2, 3, 6, 7, 8]
    page.keyboard.press("ArrowRight")
    is_at(page, 6)
    fold = page.get_by_role("button", name="2 voided entries")
    fold.click()
    page.click('[id="5"] .told')
    fold.click()
    is_at(page, 6)
    page.fill("#query", "oops")
    expect(page.locator(".fold")).to_have_text("1 voided entry")
    page.evaluate("location.hash = '#5'")
    is_at(page, 5)
