"""What a form keeps, and what it drops, when another move or pool is tapped in it."""

import pytest
from playwright.sync_api import expect

from cli.terminal.examples import preset_lines
from tests.cli.web.clients import GM
from tests.cli.web.screens import browser, screen, table  # noqa: F401

pytestmark = pytest.mark.long
ANA = "character add Ana nerve=60 Search=55"


def start(table, preset, *lines):
    return table("free", *preset_lines("free", preset, "en"), ANA, *lines)


def would_record(device, line):
    expect(device("#panel-outlook .line")).to_have_text(line)
    return device


def test_a_skill_and_a_target_do_not_follow_to_another_kind_of_move(table):
    gm = start(table, "d100-levels")
    phone = gm.seat("Ana", "Lou").tap("Roll")
    for device in (gm.tap("Ana"), phone):
        would_record(device.tap("terms=Search", "mod=+10"), "roll Ana Check Search --mod +10")
        would_record(device.tap("what=Fright"), "roll Ana Fright")
        would_record(device.tap("what=Check", "terms=Search"), "roll Ana Check Search")
        would_record(device.type("what", "d20"), "roll Ana d20")
        would_record(device.tap("vs=Search").type("what", "d12"), "roll Ana d12 --vs Search")
        device.tap("what=Check").shows("#panel-fields", "Skill")
        would_record(device.tap("terms=Search"), "roll Ana Check Search")


def test_a_move_stays_selected_and_a_like_move_keeps_the_rating(table):
    gm = start(table, "d6-best").tap("Ana", "what=Act", "terms=Search")
    would_record(gm, "roll Ana Act Search")
    would_record(gm.tap("what=Push", "what=Push", "mod=+1"), "roll Ana Push Search --mod +1")


@pytest.mark.parametrize(
    ("first", "other", "box"), [("Check", "Fright", "target"), ("hp", "nerve", "empty")]
)
def test_tapping_another_name_opens_that_definition_and_edits_nothing(table, first, other, box):
    gm = start(table, "d100-levels").tap("Cast")
    edit = gm(f'main [data-form*="set"][data-form$="name={first}"]')
    field = gm(f'[name="values:{box}"]')
    edit.click()
    stored = field.input_value()
    gm.tap(f"name={other}")
    expect(field).not_to_have_value(stored)
    gm.tap("Close")
    expect(gm("#panel")).to_be_hidden()
    gm.page.wait_for_function("() => !history.state?.form")
    edit.click()
    expect(field).to_have_value(stored)
    field.fill("lost")
    gm.shows("#panel-outlook", "lost").tap(f"name={other}")
    gm.shows("#panel-outlook", "Nothing has been changed").tap(f"name={first}")
    expect(field).to_have_value("lost")


def test_a_skill_that_no_move_rolls_gets_its_move_in_two_taps(table):
    gm = start(table, "d6-wild", "character set Ana Shooting=10").tap("Ana")
    gm.tap("New move for Shooting").shows("#panel-outlook", "move add Shooting").send()
    gm.page.wait_for_function("() => !history.state?.form")
    gm.tap("Ana", "what=Shooting").shows(".dice legend", "1 d10 + 1 d6")


def test_a_verdicts_form_drops_the_skill_of_the_former_move_too(table):
    gm = start(table, "d100-levels", "roll Ana Check Search --dice 20")
    entry = GM(gm.server).last.number
    gm.page.goto(gm.page.url.rpartition("/")[0] + f"/mend?entries={entry}&wrong=otherwise")
    gm.tap(f"{entry}/what=Fright").shows("#mend-outcome", "20, for nerve 60 or less")
