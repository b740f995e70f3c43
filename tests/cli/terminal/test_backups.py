"""The backups that closed sessions leave, through `play`. `serve` uses the same code."""

import os
from pathlib import Path

import pytest

from cli.terminal.backups import KEPT
from tests.faults import rows_in

FOLDER = Path("game-backups")
SESSION = "session start", "session end"


def play(shell, *lines):
    return shell("play", stdin="\n".join(lines))


def sessions(paths=None):
    return sorted(int(path.name.split("-")[1]) for path in paths or FOLDER.glob("session-*"))


def test_a_session_that_ends_leaves_one_backup(shell):
    game = shell.campaign("ardeur")
    play(shell, *SESSION)
    [backup] = FOLDER.iterdir()
    assert rows_in(backup) == rows_in(game)
    play(shell, "session start")
    assert sessions() == [1]


def test_a_session_that_the_next_one_closes_leaves_a_backup(shell):
    shell.campaign("ardeur", "session start")
    play(shell, "note rain", "session start", "session start")
    assert sessions() == [1, 2]


@pytest.mark.long
def test_a_new_campaign_of_the_same_name_keeps_its_backups_and_the_old_ones(shell):
    game = shell.campaign("ardeur")
    play(shell, *SESSION * KEPT)
    old = set(FOLDER.iterdir())
    game.unlink()
    shell.campaign("ardeur")
    play(shell, *SESSION * (KEPT + 1))
    assert len(old) == KEPT and old < set(FOLDER.iterdir())
    assert sessions(set(FOLDER.iterdir()) - old) == list(range(2, KEPT + 2))


@pytest.mark.long
def test_the_oldest_backup_goes_whatever_its_entry(shell):
    game = shell.campaign("ardeur")
    start = game.read_bytes()
    play(shell, *["note rain"] * 5, *SESSION * KEPT)
    for path in FOLDER.iterdir():
        os.utime(path, (1000 + sessions([path])[0],) * 2)
    game.write_bytes(start)  # as if restored: its next backups have the lowest entries
    play(shell, *SESSION * 2)
    entries = sorted(int(path.name.split("-")[3]) for path in FOLDER.iterdir())
    assert entries == [3, 5, *range(12, 27, 2)]


def test_a_backup_that_fails_is_told(shell):
    shell.campaign("ardeur")
    FOLDER.touch()
    said = play(shell, *SESSION).err
    assert said.count("backup failed") == 1 and "game-backups" in said
