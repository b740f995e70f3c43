"""Retelling in real browsers: the GM drives, and a phone and the shared screen follow."""

import pytest
from playwright.sync_api import expect

from tests.cli.web.clients import CAST
from tests.cli.web.screens import browser, screen, table  # noqa: F401
from tests.cli.web.test_retelling import EVENING

pytestmark = pytest.mark.long

CLIPPED = """() => [...document.querySelectorAll("[data-fit]"), document.documentElement]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.className)"""


def pasted(each, box):
    each(box).focus()
    each.page.keyboard.press("Control+V")
    return each(box).input_value()


def test_the_gm_drives_and_a_phone_and_the_shared_screen_follow(table, screen, shell):
    gm = table("drama", *CAST, *EVENING)
    phone, tv = gm.seat("Ana", "Zoé"), screen(gm.server.sharing.url).tap("Shared screen")

    def all_show(text):
        for each in (gm, phone, tv):
            each.shows(".moment", text).shows(".on-air", "Replay")

    gm.tap("History", "Replay this session")
    all_show("Flood")
    expect(tv("#story")).to_be_hidden()
    gm.tap("Next", "Next", "Next")
    all_show("climbs")
    tv.shows(".die", "7").shows("#replay h1", "Tower")
    gm.page.keyboard.press("ArrowLeft")
    phone.page.reload()
    all_show("bribe")
    shell("hide 7")
    all_show("Rain")

    phone("#watching summary").click()
    phone.shows("#mine", "Ana").open("Roll")("#panel-close").click()
    gm.tap("Auto-play").shows("#pace", "Pause").tap("Cast", "Back to live play")
    tv.shows("#story", "Bell")
    expect(phone("#watching")).to_be_hidden()
    gm.tap("History", "Replay “Tower” on the shared screen")
    all_show("climbs")
    assert shell("log --last 1").out.lstrip().startswith("#13")


def test_an_evening_is_starred_summed_up_and_recapped(table):
    gm = table("drama", *CAST, *EVENING)
    phone = gm.seat("Ana", "Zoé")
    gm.tap("Worth retelling: #11")
    phone.shows('#story [data-entry="11"]', "★ worth retelling")
    gm.tap("End")("#panel textarea").fill("The river\nrose. " + "It rained. " * 150)
    gm.page.set_viewport_size({"width": 360, "height": 640})
    expect(gm("#panel-send")).to_be_in_viewport(ratio=1)
    gm.send().tap("Copy for the chat").shows("#said", "Copied")
    assert "The river rose." in pasted(gm, "#line")
    gm.tap("Show to the table")
    phone.shows(".moment", "The river rose.").tap("Sessions", "Previously…")
    phone.shows(".highlights", "Bell").tap("Copy for the chat").shows("#said", "Copied")
    assert "• Bell" in pasted(phone.tap("Sessions"), "[type=search]")


def test_eight_pcs_a_crowd_and_long_texts_fit_a_tv(table):
    heroes = [f'character add "Marie-Madeleine {n}" drama=9 Force=2 life=30' for n in range(8)]
    gm = table(
        "drama",
        *heroes,
        "session start",
        "character add Sbire --npc --count 12 life=20",
        f"note {'WWWWWW MMMMMM ' * 59}",
        f"summary {'The river rose all night. ' * 30}",
    )
    gm.tap("History", "Replay this session").shows(".place", "1 /")
    gm.page.goto(gm.page.url.replace("retell", "screen"))
    gm.page.set_viewport_size({"width": 1920, "height": 1080})
    for place in range(1, int(gm.follows()(".place").inner_text().split()[-1]) + 1):
        gm.shows(".place", f"{place} /")
        assert gm.page.evaluate(CLIPPED) == [], place
        sizes = gm(".sentence").evaluate_all("all => all.map((p) => getComputedStyle(p).fontSize)")
        assert all(float(size[:-2]) >= 28 for size in sizes), place
        gm.page.keyboard.press("ArrowRight")
    assert place > 5
