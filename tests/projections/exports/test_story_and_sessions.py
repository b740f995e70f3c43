"""Exports of the story as a spreadsheet, and of several sessions in a row."""

import pytest
from openpyxl import load_workbook

LINES = (
    "character add Iris drama=3",
    *("session start", "gain Iris drama 1 --why first"),
    *("session start", "gain Iris drama 1 --why second"),
    *("session start", "gain Iris drama 1 --why third"),
    'amend 4 "gain Iris drama 4 --why first" --accept',
)


def test_a_spreadsheet_of_the_story_agrees_with_the_chronicle(shell):
    shell.campaign("drama", *LINES)
    assert "drama,1,4,5" in shell("export csv --session 2").out
    assert "drama,1,7,8" in shell("export csv --session 2 --story").out
    assert "| Iris | 8 |" in shell("export md --session 2").out
    shell("export xlsx --session 1..2 --story -o story.xlsx")
    rows = list(load_workbook("story.xlsx").worksheets[0].values)
    assert ("Iris", "drama", 3, 5, 0, 8) in rows and rows[1][0].startswith("Sessions 1 to 2")


@pytest.mark.parametrize("form", ["md", "md --brief", "csv", "csv --story", "journal", "html"])
def test_a_run_of_sessions_has_those_and_no_other(shell, form):
    shell.campaign("drama", *LINES[:-1], "star 4 6 8")
    text = shell(f"export {form} --session 2..3").out
    assert "second" in text and "third" in text
    assert "first" not in text or form == "html"  # its scripts have that word


@pytest.mark.parametrize(("sessions", "code"), [("3..2", 2), ("2..", 2), ("a..b", 2), ("2..9", 1)])
def test_a_run_that_is_not_one_is_refused(shell, sessions, code):
    shell.campaign("drama", *LINES)
    assert sessions.rpartition(".")[2] in shell(f"export md --session {sessions}", code=code).err
