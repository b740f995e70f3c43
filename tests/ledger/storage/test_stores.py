"""What holds of both stores."""

import pytest

from ledger import Campaign, Refused
from ledger.storage.chain import Tip, seal
from ledger.storage.places import create_store, open_store
from ledger.storage.store import Conflict
from ledger.writing.session_files import SessionFile
from projections import api
from tests.benchmarks import lived
from tests.faults import rows_in, verified
from tests.support import ask

NOTES = [("noted.v1", b'{"text":"%d"}' % number, "all") for number in range(3)]


@pytest.fixture
def store(place):
    yield (store := open_store(place))
    store.close()


def test_rows_come_back_as_they_were_appended(store):
    tip = store.tip()
    store.append(rows := seal(store.campaign, tip, NOTES))
    assert store.read(tip.position, tip.position + 9) == rows
    assert store.read(tip.position + 1, tip.position + 2) == rows[1:2]
    assert store.tip() == Tip.at(rows[-1])


def test_a_stale_append_writes_none_of_its_rows(store):
    tip = store.tip()
    store.append(first := seal(store.campaign, tip, NOTES[:2]))
    with pytest.raises(Conflict):
        store.append(seal(store.campaign, tip, NOTES)[::-1])
    assert store.read(tip.position, tip.position + 9) == first


def test_find_keeps_to_its_topic_its_range_its_bytes_and_its_limit(store):
    start = store.tip().position
    store.append(rows := seal(store.campaign, store.tip(), NOTES))
    assert store.find("noted.v1", start, start + 3, 9, b"") == rows
    assert store.find("noted.v1", start + 1, start + 2, 9, b"") == rows[1:2]
    assert store.find("noted.v1", start, start + 3, 2, b"") == rows[:2]
    assert store.find("noted.v1", 0, start + 3, 9, b'"text":"2"') == rows[2:]
    assert store.find("spent.v1", start, start + 3, 9, b"") == []


@pytest.mark.quick_cases(1)
def test_a_campaign_is_never_created_over_another(place):
    before = rows_in(place)
    with pytest.raises(Refused, match=r"file\.exists"):
        Campaign.create(place, "drama")
    assert rows_in(place) == before


def test_a_half_made_campaign_is_never_seen_and_leaves_its_name_free(new_place):
    place = new_place()
    with pytest.raises(KeyboardInterrupt), create_store(place, "0" * 32) as store:
        store.append(seal(store.campaign, Tip(), NOTES))
        with pytest.raises(Refused, match=r"file\.missing"):
            open_store(place)
        raise KeyboardInterrupt
    with Campaign.create(place, "ardeur") as campaign:
        assert campaign.verify().entries == 1


@pytest.mark.quick_cases(1)
def test_snapshots_are_kept_used_and_made_again(place, new_place, shell):
    with Campaign.open(place) as campaign:
        campaign.record(["gain Zoé ardeur 1", "spend Zoé ardeur 1"] * 400)
        status = api.status(campaign)
        assert campaign.history().load()[1] > 2000
        campaign.store.drop_snapshots()
        assert (campaign.verify().snapshots, api.status(campaign)) == (0, status)
        campaign.backup(copy := new_place())
    shell("rebuild -f", place)
    assert [(found.ok, found.snapshots) for found in map(verified, (place, copy))] == [
        (True, 2)
    ] * 2


def test_a_backup_has_the_same_rows_and_a_life_of_its_own(place, new_place):
    before = rows_in(place)
    with Campaign.open(place) as campaign:
        campaign.backup(copy := new_place())
    with Campaign.open(copy) as campaign:
        campaign.execute("note later")
    assert rows_in(copy)[:-3] == rows_in(place) == before


@pytest.mark.long
def test_an_archive_moves_a_campaign_either_way_with_the_same_receipt(shell, server, examples):
    url, file = server.url(server.empty_database()), examples["drama"]
    shell("export jsonl -o there.jsonl -f", file)
    shell("restore there.jsonl", url)
    shell("export jsonl -o back.jsonl -f", url)
    shell("restore back.jsonl back.greffier")
    for line in ("receipt", "status --json", "log --players", "debts", "audit", "export jsonl"):
        answers = {shell(line, "-f", place).out for place in (file, url, "back.greffier")}
        assert len(answers) == 1


def test_the_environment_of_eventsourcing_changes_nothing(new_place, monkeypatch, tmp_path):
    for name, value in {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "INFRASTRUCTURE_FACTORY": "eventsourcing.popo:POPOFactory",
        "SQLITE_DBNAME": str(tmp_path / "elsewhere.db"),
        "POSTGRES_DBNAME": "elsewhere",
        "POSTGRES_SCHEMA": "elsewhere",
        "CREATE_TABLE": "n",
        "ORIGINATOR_ID_TYPE": "uuid",
        "COMPRESSOR_TOPIC": "zlib",
        "CIPHER_TOPIC": "no.such:Cipher",
        "MAPPER_TOPIC": "no.such:Mapper",
    }.items():
        monkeypatch.setenv(name, value)
    with Campaign.create(place := new_place(), "ardeur") as campaign:
        campaign.execute("note kept")
    assert rows_in(place)[-1].data == b'{"text":"kept"}'
    assert not (tmp_path / "elsewhere.db").exists()


@pytest.mark.long
def test_a_batch_too_long_for_memory_is_still_all_or_nothing(new_place, monkeypatch):
    monkeypatch.setattr("ledger.writing.batch._MOST_HELD", 60)
    monkeypatch.setattr("ledger.writing.batch._LEFT_AT_HAND", 10)
    monkeypatch.setattr("ledger.storage.spool._AT_ONCE", 70)
    lines = [*lived.lines("drama", 290), "void 11 --accept", "hide 9"]
    with Campaign.create(place := new_place(), "drama") as campaign, Campaign.open(place) as rival:
        batch = campaign.begin()
        SessionFile(lines).fill(batch)
        rival.execute("note first")
        with pytest.raises(Conflict):
            batch.append_to(campaign.store)
        assert campaign.history().last == 2
    with Campaign.create(new_place(), "drama") as campaign:
        assert len(campaign.record(lines)) == len(lines) > len(batch.rows)
        assert campaign.verify().ok and ask(campaign).audit().ok


def test_a_campaign_is_salvaged_from_either_store_into_either(place, new_place):
    new = new_place()
    assert Campaign.salvage(place, new).is_whole
    with Campaign.open(place) as old, Campaign.open(new) as copy:
        assert copy.receipt() == old.receipt()
