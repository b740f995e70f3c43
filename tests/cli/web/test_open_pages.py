"""A page that stays open, or is tapped quickly, records what the GM meant."""

from datetime import date
from types import SimpleNamespace

import pytest

from cli.web.gm import play
from tests.cli.web.clients import CAST, GM, buttons, ok
from tests.cli.web.screens import browser, screen, table  # noqa: F401


@pytest.mark.long
def test_every_tap_on_a_step_button_counts(table, shell):
    gm = table("drama", *CAST)
    box = gm('[aria-label="Ana drama −1"]').bounding_box()
    gm.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for _ in range(4):
        gm.page.mouse.down()
        gm.page.mouse.up()
    # The last tap is held while its card changes.
    gm.shows("[data-name=Ana] .balance", "1").page.mouse.down()
    shell("gain Ana drama 2 --why luck")
    gm.shows("#story", "luck").page.mouse.up()
    gm.shows("[data-name=Ana] .balance", "2")
    assert shell("status --json").json["entry"] == 9


def test_a_sheet_form_sends_only_what_was_edited(table, shell):
    gm = table("drama", *CAST)
    gm.open("Ana", "Sheet")
    shell("character set Ana Force=5")
    gm.type("values:score:Constitution", "4").shows("#panel-outlook", "Constitution=4").send()
    sheet = shell("sheet Ana --json").json["sheet"]
    assert (sheet["Force"], sheet["Constitution"]) == (5, 4)


@pytest.mark.long
def test_typing_leaves_the_browsers_history_alone_and_outlives_a_reload(table):
    """WebKit throws after 100 changes of the history in a few seconds."""
    gm = table("drama", *CAST).open("+ PC")
    gm.page.evaluate("() => { history.replaceState = () => { throw new Error('too often'); }; }")
    gm.type("name", "Soizic").shows("#panel-outlook", "Soizic").page.reload()
    gm.shows("#panel-outlook", "Soizic")


@pytest.mark.parametrize(("route", "day"), [("do", "2 January 2031"), ("form", "2031-01-02")])
def test_a_new_session_has_the_date_of_the_tap(shell, serve, monkeypatch, route, day):
    shell.campaign("drama")
    gm = GM(serve())
    drawn = buttons(gm.get("play").text, route)
    button = next(each for each in drawn if each["command"] == ["table.session start"])
    monkeypatch.setattr(play, "date", SimpleNamespace(today=lambda: date(2031, 1, 2)))
    assert day in ok(gm.post(route, **button)).text
