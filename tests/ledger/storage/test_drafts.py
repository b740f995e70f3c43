"""What a killed command leaves behind, and who clears it."""

import errno
import os
import signal
from pathlib import Path

import pytest

from cli.terminal import saving
from cli.web.common.keys import Keys
from cli.web.common.private import PrivateFile
from ledger.storage.drafts import clear_stale, draft_beside
from ledger.storage.places import create_store
from tests.faults import Child


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def hidden(folder="."):
    return sorted(path.name for path in Path(folder).glob(".*"))


def killed_copy():
    """Inside a transaction, so that SQLite's journal is left too."""
    with (
        create_store("copy.greffier", "id") as store,
        store._database.transaction(commit=True) as c,
    ):
        c.execute("CREATE TABLE half (done)")
        die()


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("killed", "folder", "line"),
    [
        (killed_copy, ".", "status"),
        (killed_copy, ".", "init other.greffier --system drama"),
        (lambda: saving.save(Path("a.md"), False, die), ".", "status"),
        (lambda: saving.save(Path("out/a.md"), False, die), "out", "export md -o out/b.md"),
        (
            lambda: saving.save_messages(Path("out"), False, (m or die() for m in ("one", ""))),
            "out",
            "export discord -o out",
        ),
    ],
)
def test_the_next_run_clears_what_a_killed_one_left(shell, killed, folder, line):
    shell.campaign("ardeur", "note Rain")
    Path("out").mkdir()
    Child(killed).result()
    assert any(name.endswith(".tmp") for name in hidden(folder))
    shell(line)
    assert hidden(folder) == []


def test_a_killed_server_leaves_no_copy_of_its_keys(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    keys = PrivateFile(Keys, "folder")

    def save():
        with keys.edit() as saved:
            saved.gm = "another"

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", die)
        Child(save).result()
    assert list(keys.path.parent.glob("*.tmp"))
    save()
    assert {path.suffix for path in keys.path.parent.iterdir()} <= {keys.path.suffix, ".lock"}


@pytest.mark.parametrize("in_another_process", [False, True])
def test_a_draft_that_is_being_filled_stays_however_old(tmp_path, in_another_process):
    with draft_beside(tmp_path / "goal") as draft:
        draft.write_text("half")
        for path in tmp_path.iterdir():
            os.utime(path, (0, 0))
        if in_another_process:
            Child(lambda: clear_stale(tmp_path)).result()
        else:
            clear_stale(tmp_path)
        assert draft.read_text() == "half"
    assert hidden(tmp_path) == []


def test_on_a_disk_with_no_locks_a_draft_is_written_and_left_alone(tmp_path, monkeypatch):
    def no_lock(*_):
        raise OSError(errno.ENOLCK, "no locks")

    monkeypatch.setattr("fcntl.flock", no_lock)
    with draft_beside(tmp_path / "goal") as draft:
        draft.touch()
        clear_stale(tmp_path)
        assert draft.exists()


@pytest.mark.parametrize(
    "names",
    [
        [".greffier-0123456789ab.tmp"],
        [".greffier-00000000-0123456789ab.lock", ".greffier-00000000-0123456789ab.tmp"],
    ],
    ids=["an older release's", "another machine's"],
)
def test_a_draft_whose_process_is_unknown_goes_after_a_day(tmp_path, monkeypatch, names):
    for name in names:
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    for hours, left in ((23, names), (25, [])):
        monkeypatch.setattr("time.time", lambda hours=hours: hours * 3600)
        clear_stale(tmp_path)
        assert hidden(tmp_path) == left


def test_nothing_else_is_cleared(tmp_path):
    (tmp_path / "mine").mkdir()
    kept = [tmp_path / name for name in (".greffier-my-notes.tmp", "a.tmp", "mine/file")]
    for path in kept:
        path.touch()
    (link := tmp_path / ".greffier-0123456789ab.tmp").symlink_to("mine")
    for path in (*kept, link):
        os.utime(path, (0, 0), follow_symlinks=False)
    clear_stale(tmp_path)
    assert all(path.exists() for path in kept) and not link.is_symlink()
