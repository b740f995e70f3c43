"""What becomes of the journal that a killed writer leaves beside a campaign."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Campaign, Refused
from tests.faults import Child, kill_in_mid_write, rows_in, sql, state_of, verified


@pytest.fixture
def game(shell):
    return shell.campaign("ardeur", "character add Zoé ardeur=5")


@pytest.fixture
def newer(game):
    """The same campaign, played on elsewhere up to entry 42."""
    shutil.copy(game, path := Path("newer.copy"))
    with Campaign.open(path) as campaign:
        campaign.record(["gain Zoé ardeur 1"] * 40)
    return path


@pytest.mark.parametrize("put", [shutil.copyfile, Path.replace], ids=["in place", "renamed"])
def test_a_newer_copy_keeps_its_entries(shell, game, newer, put):
    journal, data = kill_in_mid_write(game), newer.read_bytes()
    put(newer, game)
    assert shell("status").err == ""
    assert game.read_bytes() == data and not journal.exists()
    assert shell("note more").out.startswith("#43") and verified(game).ok


def test_a_newer_copy_keeps_its_entries_under_a_campaign_that_is_open(game, newer):
    with Campaign.open(game) as campaign:
        assert campaign.history().last == 2
        kill_in_mid_write(game)
        shutil.copyfile(newer, game)
        assert campaign.history().last == 42
    assert rows_in(game) == rows_in(newer)


@pytest.mark.long
@pytest.mark.parametrize("line", ["restore", "salvage"])
def test_a_newer_copy_is_restored_and_salvaged_whole(shell, game, newer, line):
    kill_in_mid_write(game)
    shutil.copyfile(newer, game)
    shell(f"{line} game.greffier new.copy")
    assert rows_in("new.copy") == rows_in(newer)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("pages", [1, 2, 9])
def test_a_real_crash_is_rolled_back_copied_and_told_once(shell, game, pages):
    before = game.read_bytes()
    journal = kill_in_mid_write(game, pages)
    found = game.read_bytes(), journal.read_bytes()
    assert found[0] != before
    said = shell("status").err
    [copy] = Path("game-interrupted").glob("*.greffier")
    assert "has been undone" in said and copy.name in said
    assert (copy.read_bytes(), Path(f"{copy}.journal").read_bytes()) == found
    assert game.read_bytes() == before and not journal.exists()
    assert shell("status").err == ""


def test_a_newer_copy_that_is_damaged_can_be_salvaged_from_what_was_kept(shell, game, newer):
    kill_in_mid_write(game)
    damaged = shutil.copy(newer, "damaged.copy")  # in a row: the file's free space may hold "Zoé"
    row = next(row for row in rows_in(damaged) if "Zoé".encode() in row.data)
    update = "UPDATE stored_events SET state=? WHERE originator_version=?"
    sql(damaged, update, state_of(row).replace("é".encode(), "è".encode(), 1), row.position)
    shutil.copy(damaged, game)
    assert "salvage" in shell("status", code=None).err
    [copy] = Path("game-interrupted").glob("*.greffier")
    shell("salvage", copy, "sound.copy")
    assert rows_in("sound.copy") == rows_in(newer)


@pytest.mark.parametrize("spilled", [False, True])
def test_a_live_writers_journal_is_left_alone(game, monkeypatch, spilled):
    monkeypatch.setattr("ledger.storage.sqlite.LOCK_WAIT_SECONDS", 0.01)

    def read():
        try:
            with Campaign.open(game) as campaign:
                return campaign.history().last
        except Refused as refusal:
            return refusal.rule

    with closing(sqlite3.connect(game, isolation_level=None)) as writer:
        writer.executescript("PRAGMA cache_size=1; BEGIN; CREATE TABLE more (data)")
        writer.execute("INSERT INTO more VALUES (zeroblob(?))", [500_000 if spilled else 1])
        data = (journal := Path(f"{game}-journal")).read_bytes()
        assert read() == Child(read).result() == ("file.busy" if spilled else 2)
        assert journal.read_bytes() == data and not Path("game-interrupted").exists()
        writer.execute("COMMIT")
    assert verified(game).ok
