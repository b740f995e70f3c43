"""A sync client puts another file in the campaign's place while the prompt is open."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from cli.commands.dispatch import run
from cli.prompt.loop import PromptApp
from ledger import Campaign
from tests.faults import rows_in


@pytest.fixture
def enter(shell, capsys):
    """At a prompt on two entries, of which `other` is a copy."""
    shutil.copy(shell.campaign("ardeur", "character add Zoé ardeur=5"), "other")
    with closing(PromptApp("game.greffier", "en", run)) as prompt:

        def typed(line):
            prompt.enter(line)
            return "".join(capsys.readouterr())

        yield typed


def sync(*lines, in_place=False):
    with Campaign.open("other") as other:
        other.record(lines)
    if in_place:
        Path("game.greffier").write_bytes(Path("other").read_bytes())
    else:
        Path("other").replace("game.greffier")


def test_a_longer_copy_is_followed_and_written_to(enter):
    sync("spend Zoé ardeur 2")
    said = enter("spend Zoé ardeur 1")
    assert "It continues the same history" in said and "5 → 3" in said and "3 → 2" in said
    assert rows_in("game.greffier")[-1].entry == 4
    assert "replaced" not in enter("status")


def test_another_writer_is_no_replacement(enter, shell):
    shell("note elsewhere")
    said = enter("note here")
    assert "elsewhere" in said and "replaced" not in said


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("in_place", [False, True], ids=["renamed", "rewritten"])
@pytest.mark.parametrize("theirs", [(), ("note theirs",)], ids=["older", "forked"])
def test_a_line_is_not_written_into_another_history(enter, theirs, in_place):
    enter("note mine")
    mine = rows_in("game.greffier")
    sync(*theirs, in_place=in_place)
    said = enter("undo")
    assert "does not continue" in said and "file.replaced" in said
    assert ("it stops at entry #2" in said) == (not theirs)
    assert [rows_in(kept) for kept in Path().glob("*.bak")] == [mine] * (not in_place)
    assert "mine" not in enter("log")
    assert f"#{3 + len(theirs)} on" in enter("note on")


def test_another_campaign_is_named_as_one(enter):
    Path("other").unlink()
    Campaign.create("other", "drama").close()
    sync()
    said = enter("status")
    assert "It is another campaign" in said and "Zoé" not in said


def test_a_file_that_is_away_is_waited_for(enter):
    Path("game.greffier").unlink()
    assert "file.missing" in enter("note lost") and "file.missing" in enter("status")
    sync()
    assert "#3 back" in enter("note back")
