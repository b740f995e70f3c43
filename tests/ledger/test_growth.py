"""A short answer costs the same at any size, and a long one grows in step with the entries.

Work is counted, never timed: SQLite's steps in the campaign's file, rows decoded, and decisions.
"""
# ruff: noqa: B023 (each lambda is called at once)

import shutil
import sqlite3
from collections import Counter

import pytest

from ledger import Campaign
from ledger.engine.draft import Draft
from ledger.history import decoding
from ledger.model.records import topics_of
from ledger.model.remarks import Remark
from ledger.model.state import Subject
from projections import caching
from projections.runtime import runner
from tests.benchmarks import lived
from tests.support import ask

SIZES = 600, 6000
SHORT = """status
status --players
status --at {middle}
explain {middle}
find needle
find needle --players
log --grep needle
log --last 5 --players
log --who Foe00011
register Foe00011
replay {session}
replay {session} --players
dispute show {middle}
sessions
gain HeroA drama 1
undo"""


@pytest.fixture(scope="module")
def work():
    done, connect = Counter(), sqlite3.connect

    def counting(name, function):
        def counted(*arguments, **settings):
            done[name] += 1
            return function(*arguments, **settings)

        return counted

    def stepping(database, **settings):
        connection = connect(database, **settings)
        if database != ":memory:":
            connection.set_progress_handler(lambda: done.update(steps=10), 10)
        return connection

    def decoder(topic, real=decoding.decoder):
        """Every command reads the remarks, as docs/speed.md says. They are counted apart."""
        done.update(["remarks" if topic in topics_of(Remark) else "rows"])
        return real(topic)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(caching, "SHORTEST", 1)
        patch.setattr(runner, "SAVED_EVERY", 1)
        patch.setattr("ledger.writing.batch._MOST_HELD", 400)
        patch.setattr("ledger.writing.batch._LEFT_AT_HAND", 200)
        patch.setattr("projections.reports.case_file._MOVEMENTS_SHOWN", 4)
        patch.setattr(sqlite3, "connect", stepping)
        patch.setattr(decoding, "decoder", decoder)
        patch.setattr(Draft, "__init__", counting("decisions", Draft.__init__))
        patch.setattr(Subject, "copy", counting("copies", Subject.copy))

        def of(task, about=""):
            done.clear()
            task()
            cost = done.copy()
            cost.about = about
            return cost

        yield of


def assert_at_most(
    times, small, large, kinds=("steps", "rows", "remarks", "decisions", "copies"), slack=0
):
    assert small["steps"]
    over = {k: (small[k], large[k]) for k in kinds if large[k] > times * small[k] + slack}
    assert over == {}, small.about


@pytest.mark.long
def test_short_answers_stay_and_long_ones_grow_in_step(work, shell, tmp_path):
    costs = []
    for size in SIZES:
        path = tmp_path / f"{size}.greffier"
        with Campaign.create(path, "drama") as campaign:
            cost = {"record": work(lambda: campaign.record(lived.lines("drama", size)))}
        places = {"middle": size // 2 - size // 2 % 267 + 20, "session": size // 534}
        questions = [line.format(**places) for line in SHORT.split("\n")]
        cost["index"] = work(lambda: [shell(line, "-f", path) for line in questions])
        for line in ("audit", "verify", *SHORT.split("\n")):
            cost[line] = work(lambda: shell(line.format(**places), "-f", path), line)
        costs.append(cost)
    for line in ("record", "index", "audit", "verify"):
        assert_at_most(13, *(cost[line] for cost in costs))
    for line in SHORT.split("\n"):
        # What is read after the nearest page varies, by up to its 200 rows.
        assert_at_most(1.5, *(cost[line] for cost in costs), ("rows", "decisions"), slack=300)
        slack = 10_000 + 40 * costs[1][line]["remarks"]
        assert_at_most(1.5, *(cost[line] for cost in costs), ("steps",), slack=slack)


def overlapping(size):
    """Each amendment reaches behind the one before it."""
    yield "character add Ana drama=1"
    for number in range(3, size):
        is_due = number > 20 and not number % 10
        yield f"amend {number - 15} gain Ana drama 2" if is_due else "gain Ana drama 1"


@pytest.mark.long
def test_amendments_that_overlap_do_not_chain_back_to_the_start(work, shell):
    costs = []
    for size in (100, 1000):
        with Campaign.create(path := f"{size}.greffier", "drama") as campaign:
            recording = work(lambda: campaign.record(overlapping(size)))
            amending = work(lambda: campaign.execute(f"amend {size - 14} gain Ana drama 3"))
        costs.append((recording, work(lambda: shell("audit -f", path)), amending))
    for times, small, large in zip((14, 14, 1.5), *costs, strict=True):
        assert_at_most(times, small, large, ("decisions",))


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    "line",
    [
        "void 3",
        "amend 3 gain Ana drama 5",
        "insert 3 gain Ana drama 5",
        "insert 3 character add Zed",
    ],
)
def test_after_losing_a_race_an_amendment_decides_only_the_new_entries(work, tmp_path, line):
    path, meanwhile = tmp_path / "raced.greffier", ["gain Ana drama 7", "undo", "lose Ana drama 2"]
    with Campaign.create(path, "drama") as campaign:
        campaign.record(["character add Ana drama=1", *["gain Ana drama 1"] * 300])
    shutil.copy(path, calm := tmp_path / "calm.greffier")
    with Campaign.open(calm) as campaign:
        alone = work(lambda: [*map(campaign.execute, [*meanwhile, line])])
        expected = campaign.entry(campaign.history().last).events
    with Campaign.open(path) as campaign, Campaign.open(path) as rival:
        append, waiting = campaign.store.append, iter(meanwhile)

        def late(rows):
            if first := next(waiting, None):
                rival.execute(first)
            append(rows)

        campaign.store.append = late
        raced = work(lambda: campaign.execute(line))
        assert campaign.entry(campaign.history().last).events == expected
        assert ask(campaign).audit().ok
    # A new character takes the amendment's number, and so all that follows is decided again.
    assert (raced["decisions"] < 1.3 * alone["decisions"]) == ("Zed" not in line)
