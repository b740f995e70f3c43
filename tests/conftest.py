import os
import secrets
import shutil
import signal
import sys
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from ledger import Campaign
from ledger.engine.registry import GAMES
from tests.loaded_dice.sitecustomize import loaded
from tests.support import ROOT, Shell, Table, record_example

pytest_plugins = ["tests.quick"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--dice", default="seeded", help="lowest, highest, or a seed for drawn dice")


def only_on_loopback(event, arguments):
    if event == "socket.bind" and isinstance(address := arguments[1], tuple):
        assert address[0] in ("127.0.0.1", "::1", "localhost"), f"a test listens on {address}"


def pytest_configure(config):
    """For subprocesses, and for fixtures that outlive a test."""
    os.environ["TEST_DICE"] = config.getoption("dice")
    paths = str(ROOT / "tests" / "loaded_dice"), os.environ.get("PYTHONPATH")
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    os.environ["GREFFIER_CACHE"] = folder = tempfile.mkdtemp(prefix="greffier-cache-")
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    # A shell's background job ignores Ctrl-C, and its children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.addaudithook(only_on_loopback)
    secrets.randbelow = loaded(os.environ["TEST_DICE"])


@pytest.fixture(autouse=True)
def same_dice_whatever_ran_before(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", loaded(os.environ["TEST_DICE"]))


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in ("GREFFIER_FILE", "NO_COLOR", "LC_ALL", "LC_MESSAGES", "GREFFIER_LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("GREFFIER_DEBUG", "1")  # a crash must fail a test, not print an apology


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Return an empty folder. pytest's own fixture first lists those of all the earlier tests."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture
def given(tmp_path):
    """`given("ardeur", *lines)` is a table at which those lines have been played."""
    tables = []

    def table(system, *lines):
        tables.append(Table(tmp_path / f"table-{len(tables)}.greffier", system))
        tables[-1].play(*lines)
        return tables[-1]

    yield table
    for each in tables:
        each.campaign.close()


@pytest.fixture(scope="session")
def file_of_cast(tmp_path_factory):
    """Return a function that records some lines in a new campaign, once for all the tests."""

    @cache
    def recorded(system, *lines):
        path = tmp_path_factory.mktemp("cast") / "cast.greffier"
        with Campaign.create(path, system) as campaign:
            campaign.record(lines)
        return path

    return recorded


@pytest.fixture
def given_cast(file_of_cast, tmp_path):
    """`given_cast("ardeur", *lines)` is a table with a copy of a campaign that has those lines."""
    with ExitStack() as campaigns:

        def table(system, *lines):
            made = Table(shutil.copy(file_of_cast(system, *lines), tmp_path / "cast.greffier"))
            campaigns.enter_context(made.campaign)
            return made

        yield table


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs `greffier` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Shell()


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    """Each game's example campaign, by name. Copy one before writing to it."""
    folder = tmp_path_factory.mktemp("examples")
    return {game: record_example(game, folder) for game in GAMES}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("GREFFIER_NO_SKIP"):
        report.outcome, report.longrepr = "failed", f"no test may be skipped: {report.longrepr}"
    return report
