"""Several writers at once, on both stores."""

from functools import partial
from itertools import count

import pytest

from ledger import Campaign, Refused
from ledger.model.events import Rolled
from projections import api
from tests.faults import FORK, Child, rows_in, verified


def overtaken(campaign, place, line):
    """Has another writer enter `line` just ahead of the next append. Returns each attempt."""
    attempts, append = [], campaign.store.append

    def late(rows):
        if not attempts:
            with Campaign.open(place) as other:
                other.execute(line)
        attempts.append(rows)
        append(rows)

    campaign.store.append = late
    return attempts


@pytest.mark.quick_cases(1)
def test_eight_writers_racing_for_one_pool_neither_overspend_nor_lose_an_entry(place):
    with Campaign.open(place) as campaign:
        campaign.execute("character add Marc ardeur=50")
    start = FORK.Barrier(8)

    def spend(writer):
        answers = []
        with Campaign.open(place) as campaign:
            start.wait()
            for turn in range(10):
                try:
                    entry = campaign.execute(f"spend Marc ardeur 1 --why {writer}.{turn}")
                    answers.append((entry.number, entry.header.why))
                except Refused as refusal:
                    answers.append(refusal.rule)
        return answers

    children = [Child(partial(spend, writer)) for writer in range(8)]
    answers = [answer for child in children for answer in child.result()]
    assert answers.count("pool.short") == 30
    with Campaign.open(place) as campaign:
        recorded = [(entry.number, entry.header.why) for entry in campaign.history().entries(9)]
        assert recorded == sorted(answer for answer in answers if answer != "pool.short")
        assert api.status(campaign)["characters"]["Marc"]["pools"] == {"ardeur": 0}
        assert campaign.verify().ok


@pytest.mark.long
def test_of_several_who_create_one_campaign_exactly_one_succeeds(new_place):
    place, start = new_place(), FORK.Barrier(6)

    def create():
        start.wait()
        try:
            with Campaign.create(place, "ardeur") as campaign:
                return campaign.receipt()
        except Refused as refusal:
            return refusal.rule

    answers = [child.result() for child in [Child(create) for _ in range(6)]]
    (receipt,) = [answer for answer in answers if answer != "file.exists"]
    assert verified(place, receipt).ok


def test_a_line_that_loses_a_race_is_decided_again_on_the_new_balance(place):
    with Campaign.open(place) as campaign:
        overtaken(campaign, place, "spend Zoé ardeur 4")
        with pytest.raises(Refused, match=r"pool\.short"):
            campaign.execute("spend Zoé ardeur 4")
        assert campaign.history().last == 8


def test_two_writers_who_type_the_same_line_make_two_entries(place):
    with Campaign.open(place) as campaign:
        overtaken(campaign, place, "spend Zoé ardeur 1")
        assert campaign.execute("spend Zoé ardeur 1").number == 9


def test_a_retried_undo_never_hits_another_writers_entry(place):
    with Campaign.open(place) as campaign:
        attempts = overtaken(campaign, place, "note theirs")
        campaign.execute("undo")
        assert len(attempts) == 2
        assert [entry["entry"] for entry in api.log(campaign) if entry["voided"]] == [7]


def test_two_undos_of_one_entry_void_it_once_and_nothing_else(place):
    with Campaign.open(place) as campaign:
        overtaken(campaign, place, "undo")
        with pytest.raises(Refused, match=r"void\.target"):
            campaign.execute("undo")
        assert [entry["entry"] for entry in api.log(campaign) if entry["voided"]] == [7]


@pytest.mark.parametrize("way", ["execute", "record"])
def test_a_retry_keeps_its_drawn_dice(new_place, monkeypatch, way):
    draws = count(3)
    monkeypatch.setattr("secrets.randbelow", lambda sides: next(draws) % sides)
    with Campaign.create(place := new_place(), "orpheus") as campaign:
        campaign.execute("character add Kate Force=3")
        attempts = overtaken(campaign, place, "note theirs")
        if way == "execute":
            campaign.execute("roll Kate Force")
        else:
            campaign.record(["roll Kate Force"], draw=True)
        assert len(attempts) == 2
        assert [rolled.faces for rolled in campaign.entry(4).all(Rolled)] == [(4, 5, 6)]


@pytest.mark.quick_cases(1)
def test_a_backup_taken_during_writes_verifies(place, new_place):
    stop, written = FORK.Event(), FORK.Semaphore(0)

    def write():
        with Campaign.open(place) as campaign:
            while not stop.is_set():
                campaign.record(["gain Zoé ardeur 1", "spend Zoé ardeur 1"])
                written.release()
                stop.wait(0.002)

    writer, copies = Child(write), [new_place() for _ in range(5)]
    try:
        for copy in copies:
            assert written.acquire(timeout=60)
            with Campaign.open(place) as campaign:
                campaign.backup(copy)
    finally:
        stop.set()
        writer.result()
    final = rows_in(place)
    for copy in copies:
        found, rows = verified(copy), rows_in(copy)
        assert found.ok and found.entries > 7 and found.entries % 2  # no pair is cut in two
        assert rows == final[: len(rows)]
