import errno
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Campaign, Refused
from tests.faults import EVENING, sql, verified


def test_the_file_is_marked_as_ours_and_keeps_the_rollback_journal(given):
    table = given("ardeur", *EVENING)
    marks = [sql(table.path, f"PRAGMA {name}") for name in ("application_id", "user_version")]
    assert marks == [[(0x47524546,)], [(1,)]]
    assert sql(table.path, "PRAGMA journal_mode") == [("delete",)]


def test_a_copy_of_the_one_file_is_whole_even_while_it_is_open(given, tmp_path):
    table = given("ardeur", *EVENING)
    assert list(tmp_path.iterdir()) == [table.path]
    copy = shutil.copy(table.path, tmp_path / "copy.greffier")
    assert verified(copy, table.campaign.receipt()).ok


@pytest.mark.parametrize("lock", ["BEGIN IMMEDIATE", "BEGIN EXCLUSIVE", "BEGIN"])
def test_a_lock_held_too_long_is_a_refusal_from_which_the_writer_recovers(given, monkeypatch, lock):
    monkeypatch.setattr("ledger.storage.sqlite.LOCK_WAIT_SECONDS", 0.05)
    table = given("ardeur", *EVENING)
    with closing(sqlite3.connect(table.path, isolation_level=None)) as other:
        other.execute(lock)
        other.execute("SELECT * FROM stored_events").fetchall()
        with pytest.raises(Refused, match=r"file\.busy"):
            table.campaign.execute("note lost")
    assert verified(table.path).entries == 7
    assert table.campaign.execute("note kept").number == 8


@pytest.mark.parametrize("name", ["a b#c?mode=ro", ":memory:", "50%25 é’", "file:x"])
def test_any_file_name_is_taken_as_it_is(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with Campaign.create(name, "ardeur") as campaign:
        campaign.execute("note kept")
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert verified(name).entries == 2


def test_a_campaign_can_be_created_where_there_are_no_hard_links(tmp_path, monkeypatch):
    def no_link(*_):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    monkeypatch.setattr(Path, "hardlink_to", no_link)
    Campaign.create(path := tmp_path / "stick.greffier", "ardeur").close()
    assert list(tmp_path.iterdir()) == [path]
    assert verified(path).ok
