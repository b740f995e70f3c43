"""A path as it is typed."""

from pathlib import Path

import pytest

from cli.terminal.directory import LISTED
from projections.assist.completion import offers
from projections.assist.vocabulary import Vocabulary
from projections.language.catalogue import Words


@pytest.fixture
def home(shell, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path_factory.mktemp("home")))
    shell.campaign("ardeur", "note Rain")
    return home


def test_every_path_at_the_prompt_may_start_from_home(shell, home):
    (home / "my notes.txt").write_text("note Wind")
    (home / "cast.csv").write_text("name,ardeur\nZoé,4\n")
    lines = (
        'record "~/my notes.txt"',
        "character import ~/cast.csv",
        "export jsonl --output=~/a.jsonl",
        "verify ~/a.jsonl",
        "restore ~/a.jsonl ~/b.greffier",
        "backup ~/c.greffier",
        "init ~/d.greffier --system drama",
    )
    shell("play", stdin="\n".join(lines))
    assert sorted(path.stem for path in home.glob("*.greffier")) == ["b", "c", "d"]


def test_the_campaign_may_be_named_from_home(shell, home, monkeypatch):
    Path("game.greffier").rename(home / "a.greffier")
    assert "Rain" in shell("log --file=~/a.greffier").out
    monkeypatch.setenv("GREFFIER_FILE", "~/a.greffier")
    assert "Rain" in shell("log").out


@pytest.mark.parametrize(("typed", "offered"), [("~/n", ["~/notes.txt"]), ("~no-such-user/", [])])
def test_completion_looks_in_home(home, typed, offered):
    (home / "notes.txt").touch()
    found = offers(["record"], typed, Vocabulary(Words("en"), queries=LISTED))
    assert [offer.text for offer in found] == offered


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("export md -o", ": -o needs a value"),
        ("export md -o --lang fr", ": -o demande une valeur"),
        ("export md --output", ": --output needs a value"),
        ("export md -o --players", ": --output needs a value"),
    ],
)
def test_an_option_with_no_path_is_named_as_it_can_be_typed(shell, home, line, said):
    assert said in shell(line, code=2).err
    assert [path.name for path in Path().iterdir()] == ["game.greffier"]


def test_a_name_that_is_too_long_is_not_blamed_on_the_disk(shell, home):
    assert "Shorten it" in shell("export md -o", "a" * 300, code=1).err
