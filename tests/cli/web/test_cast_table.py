"""The table that the browser shows before it imports a spreadsheet of characters."""

import pytest

from tests.cli.web.screens import browser, screen, table  # noqa: F401


@pytest.mark.long
def test_the_gm_sees_the_table_first_and_can_change_what_it_becomes(table, shell):
    gm = table("drama").tap("Cast")

    def cast():
        return shell("character list --json").json["characters"]

    gm("[data-upload] textarea").fill("Hero\tAna\tBo\nLuck\t3\t2\nAge\t31\t40\nSeat\t1\t2")
    gm.tap("Import").shows(".cast-table tr:nth-child(2) th", "Luck")
    gm("[name=turned]").check()
    gm.shows(".cast-table tr:nth-child(2) th", "Ana")
    gm("[name=column]").nth(0).select_option("=drama")
    gm("[name=column]").nth(1).select_option("note")
    gm("[name=column]").nth(2).select_option("skip")
    gm.tap("Import").shows("[data-upload] .bad", "PCs or NPCs")
    assert cast() == {}
    gm("[name=rows][value=npc]").check()
    gm.tap("Import").shows("#notice", "Kept as notes: Age")
    assert (cast()["Ana"]["npc"], cast()["Ana"]["sheet"]) == (True, {"note:Age": "31"})
    assert cast()["Ana"]["pools"]["drama"] == 3
