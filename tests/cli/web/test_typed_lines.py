"""A line that is not understood, typed at the foot of the Play screen."""

import pytest

from tests.cli.web.screens import browser, screen, table  # noqa: F401


@pytest.mark.long
def test_it_opens_its_form_and_nothing_is_recorded_until_the_gm_says(table, shell):
    gm = table("drama", "character add Yann life=20 Force=2", locale="fr-FR")
    gm("#line").fill("jet Yann Force 7")
    gm.shows("#offers", "tirera le dé")
    gm("#line").fill("Yann prend 8 dégâts")
    gm("#line").press("Enter")
    gm.shows("#panel[open] .line", "blesser Yann 8")
    assert shell("status --json").json["entry"] == 2
    gm.send().shows("#story", "8 points de dégâts")
