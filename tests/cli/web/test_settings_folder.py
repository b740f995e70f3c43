"""Seats and keys stay in the folders where earlier releases kept them."""

from pathlib import Path

import pytest
from platformdirs import macos, unix, windows

from cli.web.common import private
from cli.web.common.keys import Keys


@pytest.mark.parametrize(
    ("system", "folder"),
    [
        (unix.Unix, ".config/greffier"),
        (macos.MacOS, "Library/Application Support/greffier"),
        (windows.Windows, "CSIDL_APPDATA/greffier"),
    ],
)
def test_each_system_keeps_its_folder(monkeypatch, tmp_path, system, folder):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.setattr(windows, "get_win_folder", lambda name: str(tmp_path / name))
    monkeypatch.setattr("platformdirs.PlatformDirs", system)
    assert private.PrivateFile(Keys, "any").path.parent == Path(tmp_path, folder)
