import errno
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from ledger import Campaign, Refused
from ledger.storage.paths import uri_of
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


@pytest.mark.parametrize(
    "text", [r"\\nas\jdr\é 1.greffier", r"\\?\C:\jdr\a.greffier", r"\\?\UNC\nas\jdr\a", r"C:\a#%41"]
)
def test_sqlite_is_handed_a_windows_path_as_it_is(tmp_path, monkeypatch, text):
    """Here, the whole of it is one file's name."""
    monkeypatch.chdir(tmp_path)
    path = SimpleNamespace(absolute=lambda: PureWindowsPath(text))
    with closing(sqlite3.connect(uri_of(path), uri=True)) as file:
        file.execute("CREATE TABLE t (c)")
    assert [path.name for path in tmp_path.iterdir()] == [text]


def test_a_path_that_starts_as_a_shares_does_names_no_host(given):
    assert verified(f"/{given('ardeur').path}").ok


def failing_with(name, message):
    def connect(**_):
        error = sqlite3.OperationalError(message)
        error.sqlite_errorname = name
        raise error

    return connect


@pytest.mark.parametrize("name", ["SQLITE_ERROR", None])
def test_an_error_that_says_nothing_of_the_file_is_not_damage(given, monkeypatch, name):
    path = given("ardeur").path
    monkeypatch.setattr("sqlite3.connect", failing_with(name, "invalid uri authority: nas"))
    with pytest.raises(Refused, match=r"file\.unusable .*authority"):
        Campaign.open(path)


@pytest.mark.parametrize(
    "change",
    [
        "DROP INDEX stored_topics",
        "ALTER TABLE stored_events RENAME state TO other",
        "ALTER TABLE stored_events RENAME TO other",
    ],
)
def test_tables_that_are_not_as_we_made_them_are_damage(given, change):
    sql(path := given("ardeur").path, change)
    with pytest.raises(Refused, match=r"file\.damaged"), Campaign.open(path) as campaign:
        campaign.store.find("topic", 0, 9, 1, b"")


@pytest.mark.parametrize(("held", "rule"), [(True, "file.busy held"), (False, "file.denied")])
def test_a_campaign_that_another_program_holds_is_not_read_only(given, monkeypatch, held, rule):
    path = given("ardeur").path
    monkeypatch.setattr("sqlite3.connect", failing_with("SQLITE_CANTOPEN", "unable to open"))
    monkeypatch.setattr("ledger.model.windows.is_held", lambda asked: held and asked == str(path))
    with pytest.raises(Refused, match=rule):
        Campaign.open(path)


def test_an_entry_is_written_with_the_full_sync_that_macos_needs(given):
    with Campaign.open(given("ardeur").path) as campaign:
        campaign.execute("note kept")
        assert campaign.store._run("PRAGMA fullfsync")[0][0] == 1


def test_a_new_files_name_gets_the_full_sync_on_macos(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr("ledger.storage.paths.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(
        "fcntl.fcntl", lambda file, what: asked.append((os.fstat(file).st_ino, what))
    )
    Campaign.create(tmp_path / "new.greffier", "ardeur").close()
    assert asked == [(tmp_path.stat().st_ino, 51)]
