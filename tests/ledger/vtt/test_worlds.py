import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import Refused
from ledger.vtt.logs import read_log
from projections.api import describe
from tests.chat_logs import STORES, copy_world, foundry, save_foundry
from tests.support import ROOT

FACES = [*range(6, 11), *range(13, 21), *range(22, 51)]


@pytest.fixture
def world(tmp_path):
    return copy_world(tmp_path / "Data" / "worlds" / "quais")


def faces(log):
    return [face for roll in log.rolls for _, face in roll.dice]


def refusal_of(path):
    with pytest.raises(Refused) as refused:
        read_log(path)
    assert all("\n" in describe(refused.value, lang=lang) for lang in ("en", "fr"))
    return refused.value


@pytest.mark.parametrize(
    "part",
    ["", "world.json", "data", "data/messages", "data/messages.db"]
    + [f"data/messages/{path.name}" for path in sorted((STORES / "quais/data/messages").iterdir())],
)
def test_any_part_of_a_world_gives_its_rolls_by_time_with_their_names(world, part):
    log = read_log(world / part)
    assert faces(log) == FACES
    assert [roll.speaker for roll in log.rolls[:3]] == ["Inès", "Zoé", "Golem d’os"]
    assert [roll.dice for roll in log.rolls if roll.secret] == [((100, 31),)]
    assert not (log.skipped or log.caveats)
    assert "HASH" not in repr(log)


def test_the_names_are_found_from_inside_the_store(world, monkeypatch):
    monkeypatch.chdir(world / "data/messages")
    assert read_log(Path()).rolls[0].speaker == "Inès"


def test_lost_is_not_read(world):
    lost = shutil.copytree(STORES / "leftover", world / "data/messages/lost")
    assert faces(read_log(world)) == FACES
    assert refusal_of(next(lost.iterdir())).case == "piece"


@pytest.mark.parametrize("spoil", [shutil.rmtree, lambda at: max(at.glob("*.ldb")).write_text("x")])
def test_names_that_cannot_be_read_cost_no_roll_and_are_mentioned(world, spoil):
    spoil(world / "data/actors")
    log = read_log(world)
    assert (faces(log), log.caveats) == (FACES, [("names", "data/actors")])
    assert {roll.speaker for roll in log.rolls} == {"Zoé", "Inès"}


@pytest.mark.parametrize("chat", ["messages.db", "chat.db"])
def test_a_world_from_before_version_11_has_its_names_too(tmp_path, chat):
    (data := tmp_path / "data").mkdir()
    save_foundry(foundry("a", 4, speaker={}, user="u"), path=data / chat)
    save_foundry({"_id": "u", "name": "Old"}, {"_id": "u", "name": "Noor"}, path=data / "users.db")
    for path in (tmp_path, data, data / chat):
        assert [roll.speaker for roll in read_log(path).rolls] == ["Noor"]


def test_the_file_that_a_store_replaced_is_read_only_if_named_and_then_with_a_warning(world):
    old = save_foundry(foundry("a", 4), path=world / "data/messages.db")
    assert faces(read_log(world)) == FACES
    assert (faces(read_log(old)), read_log(old).caveats) == ([4], [("superseded", "messages.db")])


def test_a_chat_that_was_cleared_holds_no_roll():
    assert refusal_of(STORES / "cleared").rule == "import.empty"


@pytest.mark.parametrize(
    ("part", "case"),
    [("data/users", "collection"), ("data/actors/CURRENT", "collection")]
    + [(above, "worlds") for above in ("..", "../..", "../../..")]
    + [("../../../..", "folder")],
)
def test_another_folder_is_named_for_what_it_is(world, part, case):
    refusal = refusal_of(world / part)
    assert (refusal.case, refusal.facts.get("worlds", "quais")) == (case, "quais")


def test_a_world_without_its_chat_says_so(world):
    shutil.rmtree(world / "data/messages")
    assert refusal_of(world).case == "migrated"
    (world / "data/messages.db").unlink()
    assert refusal_of(world).case == "chatless"


@pytest.mark.parametrize("name", ["*.ldb", "*.log", "MANIFEST*", "CURRENT", "LOCK"])
def test_a_file_taken_out_of_its_store_is_named_for_what_it_is(world, tmp_path, name):
    (tmp_path / "alone").mkdir()
    lone = tmp_path / "alone" / (source := max((world / "data/messages").glob(name))).name
    shutil.copy(source, lone)
    assert refusal_of(lone).case == "piece"
    if name != "LOCK":  # which is empty
        assert refusal_of(lone.rename(lone.with_name("chat"))).case == "piece"


@pytest.mark.long
def test_snappy_is_loaded_only_for_a_store():
    code = "import sys, cli.commands.importing, cli.web.gm.files; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "ledger.vtt.worlds" in loaded
    assert not {"cramjam", "google_crc32c"} & set(loaded)
