"""Writers that die or fail halfway, on both stores."""

import os
import random
import signal
import sqlite3
import sys
import time
from functools import partial
from itertools import count

import pytest

from ledger import Campaign, Refused
from tests.faults import FORK, Child, receipts_in, verified

pytestmark = pytest.mark.long

PAIR = ["gain Zoé ardeur 1", "spend Zoé ardeur 1"]
_SQLITE_STEPS = ("execute", "executemany", "commit")


def kill(frame):
    os.kill(os.getpid(), signal.SIGKILL)


def fail(frame):
    """The disk reports an error, or the connection to the server drops."""
    if not hasattr(connection := frame.f_locals.get("self"), "pgconn"):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorname = "SQLITE_IOERR_WRITE"
        raise error
    connection.pgconn.finish()


def with_fault(fault, step, work):
    """Strikes at the `step`th exchange with the database. Says how `work` ended."""
    steps = count()

    def watch(frame, event, function):
        owner = getattr(function, "__self__", None) if event == "c_call" else None
        if isinstance(owner, sqlite3.Cursor | sqlite3.Connection):
            is_step = function.__name__ in _SQLITE_STEPS
        else:
            is_step = event == "call" and frame.f_code.co_qualname == "Connection.wait"
        if is_step and next(steps) == step:
            fault(frame)

    sys.setprofile(watch)
    try:
        work()
    except Refused as refusal:
        assert refusal.rule.startswith("file.")
        return "refused"
    finally:
        sys.setprofile(None)
    return "done" if next(steps) > step else "untouched"


@pytest.mark.parametrize("fault", [kill, fail])
def test_a_fault_at_any_step_of_a_write_keeps_all_of_it_or_none(place, monkeypatch, fault):
    monkeypatch.setattr("ledger.storage.snapshots.is_due", lambda *_: True)
    monkeypatch.setattr("eventsourcing.utils.sleep", lambda _: None)

    def write(step):
        with Campaign.open(place) as campaign:
            return with_fault(fault, step, lambda: campaign.record(PAIR))

    entries, seen = 7, set()
    for step in count():
        ending = Child(partial(write, step)).result()
        found = verified(place)
        assert found.ok
        allowed = {None: (0, 2), "refused": (0,)}.get(ending, (2,))
        assert found.entries - entries in allowed, f"step {step} ended as {ending}"
        seen.add((ending, found.entries - entries))
        entries = found.entries
        if ending == "untouched":
            break
    assert seen >= ({(None, 0), (None, 2)} if fault is kill else {("done", 2)})


@pytest.mark.parametrize("fault", [kill, fail])
def test_a_fault_at_any_step_of_a_backup_leaves_a_whole_copy_or_none(
    place, new_place, monkeypatch, fault
):
    monkeypatch.setattr("eventsourcing.utils.sleep", lambda _: None)
    receipt = receipts_in(place)[7]

    def back_up(step, copy):
        with Campaign.open(place) as campaign:
            return with_fault(fault, step, lambda: campaign.backup(copy))

    for step in count():
        ending = Child(partial(back_up, step, copy := new_place())).result()
        try:
            assert verified(copy, receipt).ok
        except Refused as refusal:
            assert (refusal.rule, ending in (None, "refused")) == ("file.missing", True)
        if ending == "untouched":
            break
    assert step > 10


def test_writers_killed_at_random_moments_lose_no_acknowledged_entry(place):
    def write(sender):
        with Campaign.open(place) as campaign:
            while True:
                last = campaign.record(PAIR)[-1]
                sender.send(str(campaign.history().until(last).receipt()))

    chance, acknowledged = random.Random(7), []
    for _ in range(15):
        receiver, sender = FORK.Pipe(duplex=False)
        writer = Child(partial(write, sender))
        try:
            assert receiver.poll(60)
            time.sleep(chance.uniform(0, 0.03))
        finally:
            writer.process.kill()
        assert writer.result() is None
        while receiver.poll():
            acknowledged.append(receiver.recv())
        found = verified(place, acknowledged[-1])
        assert found.ok and found.entries % 2
    assert verified(place, *acknowledged).ok
