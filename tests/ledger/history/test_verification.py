"""`verify` on a campaign file, and the short verifier of examples/ beside it."""

import shutil
import sqlite3
from contextlib import closing
from itertools import groupby

import pytest

from examples import verify_archive as reference
from ledger import Campaign, Refused
from ledger.model.refusals import Damaged
from ledger.storage import snapshots
from ledger.storage.chain import Tip
from projections import api
from tests.faults import EVENING, flipped, receipts_in, rewrite, rows_in, sql, verified


@pytest.fixture
def path(given):
    return given("ardeur", *EVENING).path


@pytest.fixture
def long_path(given):
    """Long enough for two snapshots, and many of SQLite's pages."""
    table = given("ardeur", *EVENING)
    table.campaign.record(["gain Zoé ardeur 1", "spend Zoé ardeur 1"] * 400)
    return table.path


def alterations(topic, state, entry):
    """Each stored field of a row, changed in each way that matters: a column and its new value."""
    for campaign in ("0" * 32, "f" * 32):
        yield "originator_id", campaign
    for position in (0, 10**6, "last"):
        yield "originator_version", position
    for other in ("hinged.v1", "unheard-of.v9", topic.encode(), None):
        yield "topic", other
    for number in {0, 1, entry - 1, entry + 1, 2**64 - 1} - {entry}:
        yield "state", number.to_bytes(8) + state[8:]
    for audience in {b"a", b"s", b"g", b"?"} - {state[8:9]}:
        yield "state", state[:8] + audience + state[9:]
    for at in (9, 25, 57, len(state) - 2):  # the salt, the link, and each end of the record
        yield "state", flipped(state, at)
    for other in (state + b" ", state[:30], None, 7):
        yield "state", other


def altered_copies(path, positions):
    """Yields the entry that each copy has damaged."""
    copy = path.with_name("altered.greffier")
    stored = "SELECT topic, state FROM stored_events WHERE originator_version=?"
    for row in rows_in(path):
        if row.position in positions:
            for column, value in alterations(*sql(path, stored, row.position)[0], row.entry):
                shutil.copy(path, copy)
                update = f"UPDATE stored_events SET {column}=? WHERE originator_version=?"
                sql(copy, update, value, row.position)
                yield copy, row.entry


def test_a_sound_campaign_verifies_against_each_of_its_receipts(path):
    receipts = receipts_in(path)
    found = verified(path, *receipts.values())
    assert (found.ok, found.entries, found.covered) == (True, 7, 7)
    assert (verified(path).covered, verified(path, receipts[3]).covered) == (0, 3)
    assert reference.main(path, *receipts.values()) == 0


@pytest.mark.long
def test_changing_any_stored_field_of_any_event_fails_and_names_the_entry(path, capsys):
    for copy, entry in altered_copies(path, range(2, 1000)):
        found = verified(copy)
        assert (found.ok, found.damaged, found.entries) == (False, entry, entry - 1)
        assert reference.main(copy) == 1
        assert capsys.readouterr().out == f"Entry #{entry} is damaged.\n"


def test_changing_the_very_first_row_fails_too(path):
    for copy, _ in altered_copies(path, [1]):
        try:
            assert verified(copy).damaged == 1
        except Refused as refusal:
            assert refusal.rule == "file.damaged"
        assert reference.main(copy) == 1


def test_a_missing_row_names_its_entry(path):
    for row in rows_in(path)[1:]:
        copy = shutil.copy(path, path.with_name("copy.greffier"))
        sql(copy, "DELETE FROM stored_events WHERE originator_version=?", row.position)
        assert verified(copy).damaged == row.entry


def statuses_at(campaign, entry):
    return [api.status(campaign, at=entry, players=players) for players in (False, True)]


@pytest.mark.long
def test_what_comes_before_a_damaged_entry_can_still_be_read(path):
    receipts, rows = receipts_in(path), rows_in(path)
    with Campaign.open(path) as campaign:
        statuses = {entry: statuses_at(campaign, entry) for entry in receipts}
    ends = [list(group) for entry, group in groupby(rows, lambda row: row.entry) if entry in (3, 7)]
    positions = [group[index].position for group in ends for index in (0, 2, -1)]
    for copy, entry in altered_copies(path, positions):
        with Campaign.open(copy) as campaign:
            sound = campaign.history().until(entry - 1)
            assert str(sound.receipt()) == receipts[entry - 1]
            assert list(sound.rows()) == [row for row in rows if row.entry < entry]
            assert statuses_at(campaign, entry - 1) == statuses[entry - 1]
            for attempt, argument in ((campaign.entry, entry), (campaign.execute, "note on")):
                with pytest.raises(Damaged) as damage:
                    attempt(argument)
                assert damage.value.entry == entry


@pytest.mark.long
def test_a_page_that_sqlite_cannot_read_names_an_entry_and_spares_those_before(long_path):
    receipts, data = receipts_in(long_path), bytearray(long_path.read_bytes())
    lost = next(row for row in rows_in(long_path) if row.entry == 500)
    for page in range(0, len(data), 4096):
        if lost.link in data[page : page + 4096]:
            data[page : page + 4096] = bytes(4096)
    long_path.write_bytes(data)
    found = verified(long_path)
    assert 300 < found.damaged <= 500
    with Campaign.open(long_path) as campaign:
        assert (
            list(campaign.history().until(found.entries).rows())[-1].link.hex()
            in (receipts[found.entries])
        )


def test_a_cut_tail_passes_without_a_receipt_and_fails_with_one(path):
    receipts = receipts_in(path)
    end = max(row.position for row in rows_in(path) if row.entry == 5)
    sql(path, "DELETE FROM stored_events WHERE originator_version>?", end)
    assert verified(path).ok and verified(path, receipts[5]).ok
    found = verified(path, receipts[6])
    assert (found.ok, *found.receipts.values()) == (False, "missing")
    assert [reference.main(path, receipts[entry]) for entry in (5, 6)] == [0, 1]


def test_a_rehashed_rewrite_passes_without_a_receipt_and_fails_with_one(path):
    receipts = receipts_in(path)
    rewrite(path, lambda row: row._replace(data=row.data.replace(b"bribe", b"gift")))
    assert verified(path).ok and verified(path, receipts[3]).ok
    for entry in (4, 7):
        found = verified(path, receipts[entry])
        assert (found.ok, found.covered, *found.receipts.values()) == (False, 0, "differs")
    assert [reference.main(path, receipts[entry]) for entry in (3, 4)] == [0, 1]


def test_a_receipt_of_another_campaign_or_beyond_the_damage_vouches_for_nothing(path, given):
    receipts = receipts_in(path)
    sql(path, "UPDATE stored_events SET topic='lost.v1' WHERE topic='spent.v1'")
    found = verified(path, receipts[3], receipts[7], given("ardeur").campaign.receipt())
    assert list(found.receipts.values()) == ["matches", "unchecked", "foreign"]
    assert found.covered == 3


def test_a_record_from_a_later_release_asks_for_that_release(path):
    rewrite(path, lambda row: row._replace(topic=row.topic.replace("spent.v1", "spent.v2")))
    with pytest.raises(Refused, match=r"file\.newer"):
        verified(path)


def status_of(path):
    with Campaign.open(path) as campaign:
        return api.status(campaign)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("at", "reported"), [(0, False), (40, True), (-9, True)], ids=["link", "checksum", "state"]
)
def test_a_damaged_snapshot_changes_no_answer(long_path, at, reported):
    before = status_of(long_path)
    for position, state in sql(long_path, "SELECT originator_version, state FROM stored_snapshots"):
        update = "UPDATE stored_snapshots SET state=? WHERE originator_version=?"
        sql(long_path, update, flipped(state, at), position)
    assert status_of(long_path) == before
    found = verified(long_path)
    assert (found.damaged, len(found.bad_snapshots)) == (None, 2 * reported)


@pytest.mark.long
def test_snapshots_on_a_page_that_sqlite_cannot_read_change_no_answer(long_path, tmp_path):
    before = status_of(long_path)
    with closing(sqlite3.connect(long_path)) as file, long_path.open("r+b") as raw:
        root = "SELECT rootpage FROM sqlite_master WHERE name='stored_snapshots'"
        raw.seek((file.execute(root).fetchone()[0] - 1) * 4096)
        raw.write(bytes(4096))
    assert status_of(long_path) == before
    assert verified(long_path).bad_file
    with Campaign.open(long_path) as campaign:
        campaign.backup(tmp_path / "mended.greffier")
    assert verified(tmp_path / "mended.greffier").snapshots == 2


def test_a_forged_snapshot_is_reported_or_unused_wherever_it_lies(path):
    true = status_of(path)
    for tip in (Tip(), *map(Tip.at, rows_in(path))):
        with Campaign.open(path) as campaign:
            campaign.store.drop_snapshots()
            state = campaign.history().state()
            state.find("Zoé").pools["ardeur"] = 99
            campaign.store.keep([snapshots.take(campaign.store.campaign, tip, state)])
        assert verified(path).bad_snapshots == ([tip.entry] if tip.entry else [])
        if not tip.entry:
            assert status_of(path) == true
