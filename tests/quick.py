"""A pytest plugin that keeps `make test` short. `make test-all` still does all that it skips."""

import gc
from collections import defaultdict
from math import ceil
from pathlib import Path

import pytest
from eventsourcing.sqlite import SQLiteCursor

from ledger import Campaign
from tests.support import Shell, Table


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "quick_cases(n): keep at most n evenly spaced cases, and mark the others `long`"
    )
    gc.set_threshold(50_000)  # as in the command itself, frequent collections find little
    if config.getoption("markexpr") == "not long":
        patch = pytest.MonkeyPatch()
        config.add_cleanup(patch.undo)
        patch.setattr(Table, "tells_each_entry", False)
        patch.setattr(Shell, "campaign", campaign_made_directly)
        stop_waiting_for_the_disk(patch)


def campaign_made_directly(shell, system, *lines):
    """Do as `Shell.campaign` does, without wording the answers of `init` and `record`."""
    path = Path("game.greffier").absolute()
    with Campaign.create(path, system) as campaign:
        campaign.record("\n".join(lines).split("\n"))
    return path


def stop_waiting_for_the_disk(patch):
    """Make this process write without syncing, which only a power cut could tell apart."""
    execute = SQLiteCursor.execute

    def without_sync(cursor, statement, *values):
        return execute(cursor, statement.replace("synchronous=EXTRA", "synchronous=OFF"), *values)

    patch.setattr(SQLiteCursor, "execute", without_sync)
    patch.setattr("os.fsync", lambda descriptor: None)


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    """Mark as `long` the cases that a test's `quick_cases` leaves out."""
    cases_of = defaultdict(list)
    for item in items:
        marker = item.get_closest_marker("quick_cases")
        if marker and not item.get_closest_marker("long"):
            cases_of[item.function, marker.args[0]].append(item)
    for (_, most), cases in cases_of.items():
        step = ceil(len(cases) / most)
        for place, case in enumerate(cases):
            if place % step:
                case.add_marker(pytest.mark.long)


def pytest_collection_finish():
    """Exempt the imported modules and the collected tests from garbage collection."""
    gc.freeze()
