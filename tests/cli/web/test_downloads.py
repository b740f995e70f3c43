"""The downloads of the Files page."""

from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.cli.web.clients import GM, ok
from tests.cli.web.screens import browser, screen, table  # noqa: F401

LINES = (
    "character add Iris drama=3",
    *("session start Ford", "gain Iris drama 1 --why first"),
    *("session start Mill", "gain Iris drama 1 --why second"),
    *("session start Town", 'amend 4 "gain Iris drama 4 --why first" --accept'),
)


@pytest.mark.parametrize(
    ("telling", "row"), [("story", "drama,1,7,8"), ("record", "drama,1,4,5"), ("", "drama,1,4,5")]
)
def test_a_spreadsheet_tells_what_was_asked_for(shell, serve, telling, row):
    shell.campaign("drama", *LINES)
    gm = GM(serve("game.greffier", share=False))
    answer = ok(gm.get("export", kind="csv", telling=telling, session=2, through=1))
    assert row in answer.text and "game-1-2-players.csv" in answer.headers["content-disposition"]


@pytest.mark.long
def test_files_follows_an_upload_and_says_what_it_saved(table):
    gm = table("drama", *LINES, "session end").tap("Files")
    Path("next.txt").write_text("session start Harbour\nnote Gulls")
    gm('[data-upload="upload?kind=session"] [type=file]').set_input_files("next.txt")
    gm('[data-upload="upload?kind=session"] button').click()
    gm.shows("#covered", "Harbour").shows("#places", "Harbour")
    gm("[name=session]").select_option("4")
    with gm.page.expect_download() as saved:
        gm("[value=md]").click()
    assert "Gulls" in Path(saved.value.path()).read_text("utf-8")
    gm.shows("[data-making] .report", saved.value.suggested_filename)
    gm("[name=telling][value=brief]").check()
    assert gm("[value=md]").is_visible() and not gm("[value=html]").is_visible()


def test_a_book_that_is_too_long_is_offered_in_volumes(shell, serve, monkeypatch):
    monkeypatch.setattr("projections.exports.volumes.MOST_ENTRIES", 5)
    shell.campaign("drama", *LINES)
    gm = GM(serve("game.greffier", share=False))
    said = LexborHTMLParser(gm.get("export", kind="pdf").json()["said"])
    books = [ok(gm.get(f"export?{button.attributes['value']}")) for button in said.css("button")]
    assert len(books) == 2 and all(book.content.startswith(b"%PDF") for book in books)
    assert "--session" not in said.text()
