"""What Windows does otherwise, with its answers as Wine gives them."""

import errno
import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from cli.main import start
from cli.terminal.progress import progress
from cli.terminal.screen import Screen
from ledger.model.refusals import unusable
from projections import api


@pytest.fixture(autouse=True)
def on_windows(monkeypatch):
    monkeypatch.setattr("ledger.model.windows.IS_WINDOWS", True)
    monkeypatch.setattr("ledger.model.windows.is_held", lambda path: path.endswith(".xlsx"))
    monkeypatch.delenv("TERM", raising=False)


class Console(io.StringIO):
    def __init__(self, monkeypatch, is_recent):
        super().__init__()
        self.mode, self._is_recent = 0x0002, is_recent
        kernel = SimpleNamespace(GetConsoleMode=self._get, SetConsoleMode=self._set)
        monkeypatch.setattr("cli.terminal.console._console_of", lambda _: (kernel, 7))

    def isatty(self):
        return True

    def _get(self, _, mode):
        mode.contents.value = self.mode
        return 1

    def _set(self, _, mode):
        self.mode = mode if self._is_recent else self.mode
        return self._is_recent


@pytest.mark.parametrize(
    ("is_recent", "mode", "shown"), [(True, 7, "\x1b[32mDone\x1b[0m\n"), (False, 2, "Done\n")]
)
def test_a_console_has_its_colours_turned_on_or_gets_none(monkeypatch, is_recent, mode, shown):
    Screen(console := Console(monkeypatch, is_recent)).say("Done", "good")
    assert (console.mode, console.getvalue()) == (mode, shown)


def test_an_old_consoles_progress_bar_is_wiped_with_spaces(monkeypatch):
    monkeypatch.setattr("cli.terminal.progress._DELAY_SECONDS", -1)
    monkeypatch.setattr(sys, "stderr", console := Console(monkeypatch, is_recent=False))
    with progress("Copying", 2) as watch:
        watch(1)
    *_, bar, wiping, end = console.getvalue().split("\r")
    assert "Copying" in bar and wiping.isspace() and not end


def error_of(number, path=None, native=None, target=None):
    error = OSError(number, "as Windows words it", path, None, target)
    error.winerror = native
    return error


@pytest.mark.parametrize(
    ("error", "rule", "advice"),
    [
        (error_of(errno.EACCES, "."), "file.folder", "Name a file"),
        (error_of(errno.EACCES, ".", 5), "file.denied", "permissions"),
        (error_of(errno.EACCES, "cast.xlsx"), "file.busy", "Close it"),
        (error_of(errno.EACCES, "draft", 5, "cast.xlsx"), "file.busy", "Close it"),
        (error_of(errno.EACCES, "cast.csv", 32), "file.busy", "Close it"),
        (error_of(errno.EACCES, "cast.csv"), "file.denied", "permissions"),
        (error_of(errno.EINVAL, "a?b.md"), "file.unusable", "leave out these signs"),
        (error_of(errno.EINVAL), "file.unusable", "Check that the disk"),
    ],
)
def test_each_meaning_of_one_error_has_its_own_advice(error, rule, advice):
    refusal = unusable("there", error)
    assert refusal.rule == rule and advice in api.describe(refusal)
    assert "there" in api.describe(refusal, lang="fr")


def test_elsewhere_a_folder_that_is_denied_is_only_that(monkeypatch):
    monkeypatch.setattr("ledger.model.windows.IS_WINDOWS", False)
    assert unusable(".", error_of(errno.EACCES, ".")).rule == "file.denied"


def test_a_workbook_that_excel_holds_is_kept_and_named(shell, monkeypatch):
    def replace(draft, target):
        raise error_of(errno.EACCES, str(draft), 5, str(target))

    shell.campaign("ardeur", "note Rain")
    Path("a.xlsx").write_text("mine")
    monkeypatch.setattr(Path, "replace", replace)
    assert "a.xlsx is open in another" in shell("export xlsx -o a.xlsx --force", code=1).err
    assert Path("a.xlsx").read_text() == "mine"


class ClosedPipe(io.BytesIO):
    def write(self, _):
        raise error_of(errno.EINVAL)


@pytest.mark.parametrize(
    ("line", "said"),
    [("log", ""), ("log --json", ""), ("explain 99 --json", ""), ("export md", "(export.pipe).")],
)
def test_a_closed_pipe_is_not_blamed_on_the_disk(shell, monkeypatch, line, said):
    shell.campaign("ardeur", "note Rain")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(ClosedPipe(), "utf-8"))
    monkeypatch.setattr(sys, "stderr", errors := io.StringIO())
    assert start(line.split()) == 1
    assert errors.getvalue().partition("\n")[0].rpartition(" ")[2] == said


def test_a_name_that_starts_with_a_tilde_is_no_users_home(shell, monkeypatch):
    monkeypatch.setattr("os.path.expanduser", lambda path: f"home{path[1:]}")
    shell.campaign("ardeur", "note Rain")
    shell("export md -o ~notes.md")
    shell(r"export md -o ~\notes.md")
    assert {path.name for path in Path().glob("*.md")} == {"~notes.md", r"home\notes.md"}
