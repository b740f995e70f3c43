"""The central roll of each preset, by taps alone, on the GM's screen and on a phone."""

import pytest

from cli.terminal.examples import preset_lines
from tests.cli.web.screens import browser, screen, table  # noqa: F401

pytestmark = pytest.mark.long
ANA = "character add Ana nerve=60 Search=55 Sneak=2 Fight=0 Aim=8"


def percentile(device, tens, units):
    for row, digit in (("Tens", tens), ("Units", units)):
        device(f'[aria-label="{row}"] [data-face="{digit}"]').click()
    return device


def start(table, preset):
    return table("free", *preset_lines("free", preset, "en"), ANA)


def test_a_d100_is_tapped_as_tens_and_units_and_a_consequence_asks_for_its_die(table):
    gm = start(table, "d100-levels").tap("Ana", "terms=Search", "mod=+10")
    percentile(gm, 3, 2).shows("#panel-outlook", "Result: strong")
    percentile(gm, 0, 0).shows("#panel-outlook", "Result: fumble").send()
    gm.tap("Ana", "what=Fright").shows("#panel-outlook", "60%")
    percentile(gm, 8, 0).shows(".next-die :not([hidden])", "for the consequence").tap(4)
    gm.send().shows("main", "Ana loses 4 nerve")


def test_half_of_a_d100_is_not_left_to_chance(table):
    gm = start(table, "d100-levels").tap("Ana", "terms=Search").shows(".dice legend", "d100")
    gm('[aria-label="Tens"] [data-face="7"]').click()
    gm.send(closes=False).shows("#panel-said", "one tap in each row")
    gm('[aria-label="Units"] [data-face="0"]').click()
    gm.send().shows("#story", "[70]")


def test_a_rating_of_zero_asks_a_phone_for_two_dice(table):
    gm = start(table, "d6-best")
    phone = gm.seat("Ana", "Lou").tap("Roll", "terms=Fight").shows(".dice legend", "2 d6")
    phone.tap(6, 4).send()
    gm.shows("#inbox", "Fight")("#inbox .main").click()
    gm.shows("main", "Result: at a price")


def test_faces_that_are_tapped_before_the_preview_answers_are_all_kept(table):
    gm = start(table, "d6-wild").tap("Ana", "what=Aim").shows(".dice legend", "1 d8 + 1 d6")
    gm.page.evaluate(
        """[8, 8, 1, 3].forEach((n) => document.querySelector(`[data-face="${n}"]`).click())"""
    )
    gm.send().shows("main", "max(17, 3) = 17")
