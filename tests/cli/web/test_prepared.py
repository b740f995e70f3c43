"""Characters prepared in secret wait in a tray, and come on with one tap or one box."""

import re

import pytest

from tests.cli.web.clients import ANA, CAST, GM, buttons, ok, watcher

PREPARED = (
    "character add Ulric --npc Force=3 --secret",
    "character add Brigand --npc --count 2 --secret",
)
INITIATIVE = {"command": "drama.initiative", "who": ["Ana", "Ulric"], "fixed": "on"}


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST, *PREPARED)
    return GM(serve())


def cards(device, page="play"):
    return re.findall(r'<article class="card [^>]*data-name="([^"]*)"', device.get(page).text)


def entrances(html):
    return [each for each in buttons(html, "do") if each.get("command") == ["table.enter"]]


def test_they_wait_in_the_tray_by_group_and_not_among_the_cards(gm):
    page = gm.get("play").text
    assert cards(gm) == ["Ana", "Ben"] and "other NPC" not in page
    groups = [each["who"] for each in entrances(page) if "who" in each]
    assert groups == [["Ulric"], ["Brigand 1", "Brigand 2"]]
    assert {"command": ["drama.roll"], "actor": ["4"]} in buttons(page, "form")
    assert not re.search("Ulric|Brigand|tray", watcher(gm.server).get("/").text)


@pytest.mark.parametrize("switch", [{}, {"secret": "on"}])
def test_one_tap_brings_on_one_of_them_or_a_group_however_the_switch_stands(gm, switch):
    phone = watcher(gm.server)
    _, group, _, second = entrances(gm.get("play").text)
    ok(gm.post("do", **second, **switch))
    assert cards(phone, "/") == ["Ana", "Ben", "Brigand 2"]
    ok(gm.post("do", **group, **switch))
    assert cards(phone, "/") == cards(gm) == ["Ana", "Ben", "Brigand 1", "Brigand 2"]


def test_the_tray_does_not_grow_with_the_campaign_or_crowd_out_the_cards(shell, serve):
    many = (f"character add Spy{letter} --npc --secret" for letter in "abcdefghijklmnopqrst")
    shell.campaign("drama", "character add Orc --npc", *many)
    gm = GM(serve())
    assert cards(gm) == ["Orc"]
    assert len(entrances(page := gm.get("play").text)) == 12 and "8 other NPCs" in page


@pytest.mark.parametrize(
    "values",
    [
        INITIATIVE,
        {"command": "table.note", "text": "Ulric bursts in"},
        {"command": "drama.attack", "actor": ANA, "first": "2", "against": "Ulric", "damage": "1"},
    ],
)
def test_a_box_brings_on_those_whom_a_form_names_and_one_undo_takes_both_back(gm, shell, values):
    unticked = gm.post("form", **values).text
    assert "Bring on Ulric" in unticked and "do not know" in unticked
    assert "Bring on" not in gm.post("form", **values, secret="on").text
    ticked = values | {"bring-on": "on"}
    assert "do not know" not in gm.post("form", **ticked).text
    ok(gm.post("do", **ticked))
    assert cards(gm) == ["Ana", "Ben", "Ulric"]
    told = shell("log --players").out
    assert told.count("Ulric") >= 2 and "(hidden)" not in told
    ok(gm.post("do", command="table.undo"))
    assert cards(gm) == ["Ana", "Ben"]


def test_a_box_left_ticked_brings_nobody_on_in_a_secret_entry(gm):
    ok(gm.post("do", **INITIATIVE, **{"bring-on": "on"}, secret="on"))
    assert gm.last.number == 7 and cards(gm) == ["Ana", "Ben"]


def test_the_advice_after_an_initiative_brings_them_all_on(gm):
    said = gm.post("do", **INITIATIVE | {"who": ["Brigand", "Ana"]}).json()["said"]
    assert "do not see them in the order" in said and "(hidden)" not in said
    (entrance,) = entrances(said)
    ok(gm.post("do", **entrance))
    assert cards(gm) == ["Ana", "Ben", "Brigand 1", "Brigand 2"]


def test_cast_offers_to_bring_them_on(gm):
    forms = buttons(gm.get("cast").text, "form")
    assert {"command": ["table.enter"], "actor": ["4"]} in forms
    assert "do not know" not in gm.post("form", command="table.enter", actor="4").text


def test_editing_a_prepared_sheet_with_the_switch_off_does_not_name_it_to_players(gm, shell):
    ok(gm.post("do", command="table.character set", actor="4", values="Force=5"))
    assert "Ulric" not in shell("log --players").out
    assert cards(gm) == ["Ana", "Ben"]
