"""How amendments read afterwards: in headings, in the log, in a what-if and in the audit."""

import pytest

ZOE = "character add Zoé ardeur=3"


@pytest.mark.parametrize("reading", ["replay 1", "export md"])
def test_headings_follow_amendments_and_skip_an_undone_start(shell, reading):
    starts = "session start Oops", "undo", "session start Frist", "scene start Dokcs"
    mends = 'amend 4 "session start First"', 'amend 5 "scene start Docks"'
    shell.campaign("ardeur", *starts, *mends)
    lines = [line.lstrip("# ") for line in shell(reading).out.splitlines()]
    assert "Session 1 · First" in lines
    assert "Docks" in lines


def test_a_voided_start_takes_its_amended_title_with_it(shell):
    lines = "session start Frist", "note hi", 'amend 2 "session start First"', "void 2"
    shell.campaign("ardeur", *lines)
    assert shell("sessions --json").json == {"sessions": []}


@pytest.mark.parametrize(("option", "session"), [("", 12), ("--number 1", 1), ("--numero=2", 2)])
def test_an_amended_session_keeps_its_number_unless_the_line_gives_one(shell, option, session):
    shell.campaign("ardeur", "session start Frist --number 12")
    shell("amend 2", f"session start First {option}")
    assert shell("status --json").json["session"] == session
    shell("audit")


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (['amend 2 "character add Zora ardeur=3"'], "Zoé is now called Zora."),
        (['amend 2 "character add Zoé --npc ardeur=3"'], "Zoé is now an NPC."),
        (['amend 2 "character add Zoé --system drama"'], "Zoé is now under the rules of Drama."),
        (["character retire Zoé", "undo"], "Zoé is back in the campaign."),
        (["note hi", 'amend 3 "character retire Zoé"'], "Zoé has left the campaign."),
        (["note hi", "dispute open 3 no", "hide 3"], "#3, #4 are hidden from the players."),
    ],
)
def test_an_entry_says_what_it_changed(given, lines, told):
    assert told in given("ardeur", ZOE, *lines).last["text"]


def test_an_impossible_entry_is_quoted_as_amended(shell):
    shell.campaign("ardeur", ZOE, "spend Zoé ardeur 1", 'amend 3 "spend Zoé ardeur 2"')
    assert "#3 spend Zoé ardeur 2" in shell("whatif 2 --without").out


def test_the_audit_gives_each_amendment_of_an_entry_its_own_line(shell):
    shell.campaign("ardeur", "note a", 'amend 2 "note b"', 'amend 2 "note c"')
    assert "  #3 amends #2\n  #4 amends #2\n" in shell("audit").out


def test_an_amendment_that_only_moves_a_pool_quotes_its_line_to_the_gm_alone(shell):
    shell.campaign("ardeur", ZOE, "spend Zoé ardeur 1")
    assert "amended to “spend Zoé ardeur 2”" in shell('amend 3 "spend Zoé ardeur 2"').out
    assert "“gain Zoé ardeur 1” is inserted" in shell('insert 3 "gain Zoé ardeur 1"').out
    assert "“" not in shell("log --players --last 2").out
