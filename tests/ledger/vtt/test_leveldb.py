"""The reader of LevelDB, against folders that the real library wrote."""

import json
import random
import shutil
from collections import Counter
from hashlib import sha256
from pathlib import Path

import pytest

from ledger import Refused
from ledger.model import limits
from ledger.vtt.leveldb import encoding, journal, table
from ledger.vtt.leveldb.store import read_store, store_in
from projections.api import describe
from tests.chat_logs import STORES
from tests.support import seeds

EXPECTED = json.loads((STORES / "expected.json").read_text("utf-8"))
CHAT = "quais/data/messages"


def files_of(name):
    return {path.name: path.read_bytes() for path in sorted((STORES / name).iterdir())}


def named(files, part):
    return max(name for name in files if part in name)


def read(files):
    return store_in(files, b"", Path("store"))


def digests(store):
    return {key.decode(): sha256(value).hexdigest()[:16] for key, value in store.values.items()}


def refusal_of(reading, *given):
    with pytest.raises(Refused) as refused:
        reading(*given)
    assert all("\n" in describe(refused.value, lang=lang) for lang in ("en", "fr"))
    return refused.value.rule, refused.value.case


@pytest.mark.parametrize("name", EXPECTED)
def test_a_store_reads_as_the_library_reads_it_and_is_left_untouched(name):
    before = files_of(name)
    store = read_store(STORES / name, b"")
    assert (digests(store), store.missing, store.unfinished) == (EXPECTED[name], [], [])
    assert files_of(name) == before


def test_a_leftover_table_does_not_bring_deleted_keys_back():
    assert digests(read(files_of(CHAT) | files_of("leftover"))) == EXPECTED[CHAT]


def test_a_table_that_is_still_being_written_is_passed_over():
    files = files_of(CHAT)
    assert digests(read(files | {"000999.ldb": files[named(files, ".ldb")][:99]})) == EXPECTED[CHAT]


def test_a_table_that_the_manifest_does_not_yet_know_is_read():
    files = files_of(CHAT)
    only_a_journal = bytes([2, int(named(files, ".log")[:-4])])
    store = read(files | {named(files, "MANIFEST"): whole_record(only_a_journal)})
    assert (digests(store), store.missing) == (EXPECTED[CHAT], [])


def whole_record(data):
    return encoding.checksum(b"\1" + data) + len(data).to_bytes(2, "little") + b"\1" + data


@pytest.mark.parametrize("spare", range(9))
def test_a_record_may_end_anywhere_near_the_end_of_a_block(spare):
    first = b"x" * (32_768 - 7 - spare)
    padding = bytes(spare) if spare < 7 else whole_record(b"y" * (spare - 7))
    records = list(journal.records_in(whole_record(first) + padding + whole_record(b"last")))
    assert records == [first, *[b"y" * (spare - 7)] * (spare >= 7), b"last"]


@pytest.mark.parametrize("part", [".ldb", ".log", "MANIFEST", "CURRENT"])
def test_a_missing_file_is_named(part):
    files = files_of(CHAT)
    del files[name := named(files, part)]
    assert read(files).missing == [name if "." in part else "MANIFEST"]


@pytest.mark.parametrize("tail", [b"", bytes(500)], ids=["cut", "zeros"])
def test_a_cut_last_write_is_left_out_whole_and_named(tail):
    files = files_of("plain")
    files[name] = files[name := named(files, ".log")][:-5] + tail
    store = read(files)
    assert (len(store.values), store.unfinished) == (12, [name])


@pytest.mark.parametrize("part", [".ldb", ".log"])
def test_one_changed_byte_is_refused(part):
    files = files_of(CHAT if part == ".log" else "plain")
    name = named(files, part)
    files[name] = files[name].replace(b"CHATTER", b"CHATTED", 1)
    assert refusal_of(read, files) == ("import.damaged", "store")


def test_the_limits_are_held(monkeypatch):
    monkeypatch.setattr(encoding, "UNPACKED_BYTES", 150_000)
    assert refusal_of(read_store, STORES / CHAT, b"") == ("limit.file", "unpacked")
    monkeypatch.setattr(limits, "FILE_BYTES", 50_000)
    assert refusal_of(read_store, STORES / CHAT, b"") == ("limit.file", "store")


@pytest.mark.parametrize("times", [1, 99])
def test_a_store_that_changes_while_it_is_read_is_read_again(tmp_path, monkeypatch, times):
    folder, read_bytes = shutil.copytree(STORES / CHAT, tmp_path / "store"), Path.read_bytes
    changes = iter(range(900, 900 + times))

    def read_while_tidying(path):
        if path.name == "CURRENT" and (number := next(changes, None)):
            next(folder.glob("*.log")).rename(folder / f"{number:06}.log")
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", read_while_tidying)
    if times == 1:
        assert digests(read_store(folder, b"")) == EXPECTED[CHAT]
    else:
        assert refusal_of(read_store, folder, b"") == ("import.busy", "")


def spoilt(files, chance):
    name = chance.choice([name for name in files if files[name]])
    data = files[name]
    at, size = chance.randrange(len(data)), chance.choice([1, 4, 64, 4096])
    size = min(size, len(data) - at)
    changed = chance.choice(
        [
            data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :],
            data[:at] + bytes(size) + data[at + size :],
            data[:at] + chance.randbytes(size) + data[at + size :],
            data[:at] + chance.randbytes(size) + data[at:],
            data[:at] + data[at + size :],
            data[:at],
        ]
    )
    # A journal that is cut between two writes is only an earlier state of the store.
    return files | {name: changed}, name.endswith(".log") and data.startswith(changed)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("seed", seeds(20))
@pytest.mark.parametrize("name", [CHAT, "plain"])
def test_damage_is_refused_or_named_or_changes_nothing(name, seed):
    chance, sound, outcomes = random.Random(seed), files_of(name), Counter()
    for _ in range(300):
        files, is_earlier = spoilt(sound, chance)
        try:
            store = read(files)
        except Refused as refusal:
            outcomes[refusal.rule] += 1
            continue
        if store.missing or store.unfinished:
            outcomes["named"] += 1
        else:
            assert is_earlier or digests(store) == EXPECTED[name]
    assert outcomes.keys() == {"import.damaged", "named"}


class AnyChecksum:
    def __ne__(self, stored):
        return len(stored) < 4


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("seed", seeds(20))
@pytest.mark.parametrize("name", [CHAT, "plain"])
def test_damage_that_gets_past_the_checksums_gives_a_result_or_a_refusal(name, seed, monkeypatch):
    for module in (journal, table):
        monkeypatch.setattr(module, "checksum", lambda _: AnyChecksum())
    chance, sound, outcomes = random.Random(seed), files_of(name), set()
    for _ in range(300):
        try:
            read(spoilt(spoilt(sound, chance)[0], chance)[0])
            outcomes.add("read")
        except Refused as refusal:
            outcomes.add(refusal.rule)
    assert outcomes - {"limit.file"} == {"read", "import.damaged"}
