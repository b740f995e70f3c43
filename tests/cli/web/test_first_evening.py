"""The screens stop a new GM before an upload does harm, and show the table as it stands."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.cli.web.clients import CAST, GM, buttons, ok, rule
from tests.cli.web.screens import browser, screen, table  # noqa: F401

SHEET = "name,npc,Force\nCount,,3\nIris,no,2\nRat,yes,1\nAna,,4"
HIDDEN = "character add Morgane --npc Force=2 --secret"
FORGOTTEN = "session start Lost\nnote Fog\nsession end"


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST)
    return GM(serve())


def upload(gm, kind, text, **values):
    return gm.put("upload", text.encode(), kind=kind, name="file.txt", **values)


def npcs(shell):
    cast = shell("status --json").json["characters"]
    return {name for name, who in cast.items() if who["npc"]}


@pytest.mark.parametrize("secret", ["", "on"])
def test_a_cast_is_stopped_until_the_gm_says_what_its_silent_rows_are(gm, shell, secret):
    refused = upload(gm, "cast", SHEET, secret=secret)
    assert rule(refused) == "upload" and gm.last.number == 3
    assert "Count" in refused.text and "Iris" not in refused.text and "Ana" not in refused.text
    ok(upload(gm, "cast", SHEET, secret=secret, rows="npc"))
    assert npcs(shell) == {"Count", "Rat"}


def test_a_cast_whose_new_rows_all_say_needs_no_answer(gm, shell):
    ok(upload(gm, "cast", SHEET.replace("Count,,", "Count,no,"), secret="on"))
    assert npcs(shell) == {"Rat"}


@pytest.mark.parametrize(
    ("option", "wanted"), [("--npc", {"Count", "Rat"}), ("--pj", {"Rat"}), ("", {"Rat"})]
)
def test_character_import_takes_the_kind_of_the_silent_rows(shell, option, wanted):
    shell.campaign("drama", *CAST)
    Path("cast.csv").write_text(SHEET)
    assert "--pc" in shell("character import cast.csv --npc --pc", code=2).err
    shell(f"character import cast.csv {option}")
    assert npcs(shell) == wanted


@pytest.mark.parametrize("place", [{}, {"before": 5}])
@pytest.mark.parametrize("line", ["note Morgane waits", "spend Ana drama 1 --why 'for Morgane'"])
@pytest.mark.parametrize("arrival", [HIDDEN, HIDDEN.replace("secret", "known-as Veil")])
def test_a_file_that_names_a_hidden_character_is_stopped(gm, shell, arrival, line, place):
    gm.play(arrival, "note Rain")
    refused = upload(gm, "session", line, **place)
    assert rule(refused) == "upload" and "Morgane" in refused.text and gm.last.number == 5
    ok(upload(gm, "session", f"{line} --secret", **place))
    assert "Morgane" not in shell("log --players").out
    ok(upload(gm, "session", line, readers="players", again="on", **place))
    assert "Morgane" in shell("log --players").out


@pytest.mark.parametrize("last", ["note Rain", "character retire Morgane --secret"])
def test_a_character_that_the_file_itself_hides_is_not_named_either(gm, last):
    assert rule(upload(gm, "session", f"{HIDDEN}\nnote Morgane waits\n{last}")) == "upload"
    ok(upload(gm, "session", f"{HIDDEN}\nnote Ana waits\n{last}"))


@pytest.mark.parametrize(("place", "tonight"), [("4", True), ("end", False)])
def test_a_file_that_starts_a_session_in_mid_evening_needs_a_place(gm, place, tonight):
    gm.play("session start Tonight", "scene start Bridge")
    refused = upload(gm, "session", FORGOTTEN)
    assert rule(refused) == "upload" and "under way" in refused.text and gm.last.number == 5
    ok(upload(gm, "session", FORGOTTEN, before=place, accept="on"))
    assert ('span-scene"><b>Bridge' in gm.get("play").text) == tonight


def test_no_place_is_asked_for_when_no_session_would_be_cut_short(gm):
    gm.play("session start")
    ok(upload(gm, "session", "note Rain\nsession end"))
    ok(upload(gm, "session", FORGOTTEN, again="on"))


def test_an_ended_session_says_so_and_has_no_end_button(gm):
    def can_end():
        page = gm.get("play").text
        found = {"command": ["table.session end"]} in buttons(page.split('id="cast"')[0], "form")
        assert found != ("Session 1 is over" in page or "Session 2 is over" in page)
        return found

    gm.play("session start")
    assert can_end()
    gm.play("session end", "note Later")
    assert not can_end()
    gm.play("void 5")
    assert can_end()
    gm.play("session end", "session start")
    assert can_end()
    gm.play("void 9")
    assert not can_end()


def test_a_refused_step_leaves_the_cards_tappable(table):
    gm = table("drama", "character add Ana drama=0 Force=3")
    less, more = (gm('[data-name="Ana"] .step-button').nth(n) for n in (0, 1))
    less.click()
    gm.shows("#notice.refused", "Ana has 0")
    expect(gm("#panel")).to_be_hidden()
    expect(gm("#notice")).to_have_css("pointer-events", "none")
    gm.tap("Open the form").shows("#panel-title", "Ana")("#panel-close").click()
    more.click()
    gm.shows('[data-name="Ana"] .balance', "1")


def test_files_shows_where_a_file_goes_and_the_receipt_after_it(table, shell):
    gm, form = table("drama", "session start"), '[data-upload$="session"]'
    gm.page.goto(gm.page.url.removesuffix("play") + "files")
    Path("s.txt").write_text(FORGOTTEN)
    expect(gm(f"{form} select")).to_be_visible()
    gm(f"{form} select").select_option(label="After everything else")
    gm(f"{form} [type=file]").set_input_files("s.txt")
    gm.tap("Record").shows(f"{form} .report", "#5")
    gm.shows("#receipt", shell("receipt").out.strip())


def test_a_tap_right_after_another_keeps_its_button(table, shell):
    gm = table("drama", *CAST)
    button = gm('[aria-label="Ana drama −1"]').element_handle()
    button.dispatch_event("pointerdown")
    shell("gain Ana drama 2 --why luck")
    gm.shows("#story", "luck")
    press_again = """(button) => {
      for (const type of ["pointerup", "pointerdown"])
        button.dispatchEvent(new PointerEvent(type, { bubbles: true }));
      return button.isConnected;
    }"""
    assert button.evaluate(press_again)
    button.dispatch_event("pointerup")
    gm.shows('[data-name="Ana"] .balance', "7")
