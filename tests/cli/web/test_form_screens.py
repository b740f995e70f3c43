"""The forms of play, as they are tapped in a browser."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.clients import CAST
from tests.cli.web.screens import browser, screen, table  # noqa: F401

pytestmark = pytest.mark.long

SIZES = [(360, 640), (390, 844), (844, 340), (1366, 650)]
THEFT = (
    "character add Kate vitalite=7 volonte=5 rancoeur-level=4 rancoeur=2",
    "character add Ombre vitalite=9 volonte=3 rancoeur-level=6 rancoeur=4",
)
IS_IN_SIGHT = """element => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const points = [[(left + right) / 2, top + 3], [(left + right) / 2, bottom - 3]];
  return points.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
}"""


def assert_in_reach(device):
    for width, height in SIZES:
        device.page.set_viewport_size({"width": width, "height": height})
        assert device("#panel-send").evaluate(IS_IN_SIGHT), (width, height)
        assert device("#panel-outlook p").first.evaluate(IS_IN_SIGHT), (width, height)
        for last in (device("#panel-dice .tool").last, device("#panel-fields .chip").last):
            last.scroll_into_view_if_needed()
            assert last.evaluate(IS_IN_SIGHT), (width, height)
            assert device("#panel-send").evaluate(IS_IN_SIGHT), (width, height)


def test_the_preview_and_the_button_are_in_reach_on_any_screen(table):
    gm = table("orpheus", *THEFT)
    phone = gm.seat("Kate", "Zoé")
    gm.tap("Kate")
    for device in (gm, phone):
        device.open("Vol de Rancœur").tap("target=Ombre", "contact=touch", "gains=vitalite")
        device.shows("#panel-outlook", "--for vitalite")
        assert device("#panel-dice .dice").count() >= 2
        assert_in_reach(device)


def test_initiative_keeps_the_order_tapped_and_everyone_adds_the_rest(table):
    gm = table("drama", *CAST, "character add Orc --npc", "character add Rat --npc")
    gm.open("Initiative").tap("who=Rat", "who=Ana", "who=Ben", "who=Ana", "Everyone", "fixed=")
    gm.shows("#panel-outlook", "initiative Rat Ben Ana Orc --fixed")
    gm.page.reload()
    gm.shows("#panel-outlook", "initiative Rat Ben Ana Orc --fixed").send()
    expect(gm(".order b")).to_have_text(["Rat", "Ben", "Ana", "Orc"])
    gm.shows(".is-turn", "Rat")


def test_a_pad_says_whose_die_is_next_and_refuses_one_tap_too_many(table):
    gm = table("drama", *CAST)
    gm.open("Initiative").tap("who=Ben", "who=Ana")
    line = gm(".next-die > :visible")
    expect(line).to_have_text("Die 1 of 2: Ben")
    gm.tap(7)
    expect(line).to_have_text("Die 2 of 2: Ana")
    gm.tap(3, 9)
    expect(gm(".overfull .next-die > :visible")).to_contain_text("All the dice are in")
    expect(gm('[name="dice"]')).to_have_value("7,3")


def test_the_second_click_of_a_double_click_does_not_land_in_the_form(table):
    gm = table("drama", *CAST)
    gm.tap("Ana").shows("#panel-title", "Ana")
    chip = gm('[name="first"]').first.bounding_box()
    spot = chip["x"] + chip["width"] / 2, chip["y"] + chip["height"] / 2
    gm.tap("Close")
    expect(gm(".shield")).to_have_count(0)
    # The card is put under that chip, and time is stopped so that the two clicks are a pair.
    place = (
        "(name, [x, y]) => Object.assign(name.style,"
        " {position: 'fixed', zIndex: 9, left: `${x - 5}px`, top: `${y - 5}px`})"
    )
    gm(".card .name").first.evaluate(place, spot)
    gm.page.evaluate("() => { window.setTimeout = () => 0; }")
    gm.page.mouse.click(*spot)
    gm.shows("#panel-title", "Ana")
    gm.page.mouse.click(*spot)
    assert gm("#panel :checked").count() == 0


def test_prepared_npcs_come_on_from_the_tray_and_from_a_form(table):
    prepared = "character add Ulric --npc --secret", "character add Orc --npc --count 2 --secret"
    gm = table("drama", *CAST, *prepared)
    phone = gm.seat("Ana", "Zoé")
    gm.tap("Bring on Orc × 2")
    phone.shows("#cast", "Orc 2").lacks("body", "Ulric")
    gm.open("Initiative").tap("who=Ulric", "bring-on=", "Everyone", "fixed=")
    gm.shows("#panel-outlook", "--fixed").send()
    phone.shows(".is-turn", "Ulric")
    expect(gm(".tray")).to_be_hidden()
