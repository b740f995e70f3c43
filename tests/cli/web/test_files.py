"""The Files screen: a Foundry world's folder, and a session file that is given twice."""

import json
from pathlib import Path

import pytest

from cli.web.gm import files
from tests.chat_logs import copy_world
from tests.cli.web.clients import GM, ok, rule
from tests.cli.web.screens import browser, screen, table  # noqa: F401

WORLD, SESSION = "[data-world]", '[data-upload$="session"]'


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama")
    return GM(serve())


def send(gm, listing, data=b""):
    return gm.put("upload", json.dumps(listing).encode() + b"\n" + data, kind="world", name="quais")


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    "listing",
    [
        [["../CURRENT", 1]],
        [["data/messages/../../../CURRENT", 1]],
        [["maps/quais.webp", 1]],
        [["CURRENT", 2]],
        [["CURRENT", 2], ["000001.log", -1]],
        [["CURRENT", "1"]],
        [["CURRENT", 1]] + [["world.json", 0]] * 2000,
        [[7, 1]],
        7,
    ],
    ids=lambda listing: str(listing)[:30],
)
def test_only_a_worlds_own_files_are_taken(gm, listing):
    assert rule(send(gm, listing, b"x")) == "import.damaged"


def test_a_refusal_names_a_file_as_the_gm_knows_it(gm):
    said = send(gm, [["data/messages/000005.ldb", 1]], b"x").json()["said"]
    assert "<b>quais/data/messages/000005.ldb is damaged" in said


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(("lang", "box"), [("en", "tick"), ("fr", "cochez")])
@pytest.mark.parametrize("second", [b"note One\nnote Two", b"note One\nnote 2"])
def test_a_session_file_given_twice_points_to_the_box_and_not_to_an_option(gm, lang, box, second):
    ok(gm.put("upload", b"note One\nnote Two", kind="session", name="s.txt"))
    refused = gm.speaking(lang).put("upload", second, kind="session", name="s.txt")
    assert rule(refused) == "record.again"
    assert box in refused.text and "--" not in refused.text


@pytest.fixture
def page(table):
    gm = table("drama")
    gm.page.goto(gm.page.url.removesuffix("play") + "files")
    return gm


def give(page, form, path):
    page(f"{form} [type=file]").set_input_files(Path(path).resolve())
    page(f"{form} button").click()


@pytest.mark.long
def test_a_gm_picks_a_world_and_records_a_file_again(page, shell, monkeypatch):
    world = copy_world("worlds/quais")
    (world / "map.webp").write_bytes(b"PICTURE")
    (world / "data/journal.db").write_bytes(b"PICTURE")
    bodies, unpack = [], files.worlds.unpack
    monkeypatch.setattr(files.worlds, "unpack", lambda b, to: (bodies.append(b), unpack(b, to)))
    give(page, WORLD, "worlds")
    page.shows(f"{WORLD} .report", "has: quais")
    give(page, WORLD, world)
    page.shows(f"{WORLD} .report", "with 42 dice")
    assert len(bodies) == 2 and not any(b"PICTURE" in body for body in bodies)
    assert shell("rolls --json --speaker Golem").json_lines
    give(page, WORLD, world / "data/messages")
    page.shows(f"{WORLD} .report", "42 rolls are already known")

    Path("s.txt").write_text("note One")
    give(page, SESSION, "s.txt")
    page.shows(f"{SESSION} .report", "#3")
    give(page, SESSION, "s.txt")
    page.shows(f"{SESSION} .report", "already recorded")(f"{SESSION} summary").click()
    page.tap("again=", "Record").shows(f"{SESSION} .report", "#4")


@pytest.mark.long
def test_a_world_that_is_too_large_or_has_changed_is_explained(page):
    world = copy_world()
    with (world / "data/actors/000999.ldb").open("wb") as file:
        file.truncate(100_000_001)
    give(page, WORLD, world)
    page.shows(f"{WORLD} .report", "No name could be read from data/actors")
    page(f"{WORLD} [type=file]").set_input_files((world / "data").resolve())
    next((world / "data/messages").glob("*.log")).unlink()
    page.tap("Import the world").shows(f"{WORLD} .report", "has changed since")
    (world / "data/actors/000999.ldb").rename(world / "data/messages/000999.ldb")
    give(page, WORLD, world)
    page.shows(f"{WORLD} .report", "is over 100 MB")


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("name", ["..", "../up", "a\0b", "x" * 300, "nul.txt", ""])
def test_an_upload_is_read_whatever_its_name(gm, name):
    assert gm.put("upload", b"note Rain", kind="session", name=name).status_code == 200
    assert gm.last.command.text == "Rain"


def test_a_restored_copy_says_what_it_is_and_which_campaign_phones_follow(shell, serve):
    shell.campaign("drama")
    gm = GM(serve())
    go = ok(gm.put("/restore", gm.get("backup").content, name="old.bak")).json()["go"]
    page = ok(gm.get(go)).text
    assert "restored copy, in the file old.greffier" in page and "Phones still follow" in page
    assert "restored copy" not in gm.get("/c/old/play").text


def test_the_spreadsheet_is_offered_outside_the_fold(shell, serve):
    shell.campaign("drama")
    assert 'value="xlsx"' in GM(serve()).get("files").text.partition("<details")[0]
