"""The everyday commands do about as much work in a long campaign as in a short one."""

import sqlite3

import pytest

from ledger import Campaign
from tests.benchmarks.campaign import lines


@pytest.fixture(scope="module")
def campaigns(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("growth") / "game.greffier" for _ in range(2)]
    for path, entries in zip(paths, (1000, 10_000), strict=True):
        with Campaign.create(path, "drama") as campaign:
            campaign.record(lines(entries))
    return paths


@pytest.mark.parametrize(
    "line", ["status", "status --at 700", "explain 700", "gain Hero07 drama 1", "undo", "replay 2"]
)
def test_sqlite_takes_no_more_steps_than_a_snapshots_worth(shell, campaigns, monkeypatch, line):
    steps, connect = [], sqlite3.connect

    def counting(*arguments, **settings):
        connection = connect(*arguments, **settings)
        connection.set_progress_handler(lambda: steps.append(1), 100)
        return connection

    monkeypatch.setattr(sqlite3, "connect", counting)
    counts = []
    for path in campaigns:
        steps.clear()
        shell(f"{line} -f", path)
        counts.append(100 * len(steps))
    # The rows since the last snapshot vary by up to 1,000, at some 20 steps each, read twice.
    assert 0 < counts[1] < counts[0] + 40_000
