"""examples/verify.html. The edited archives are in test_verification_of_archives.py."""

import re
from hashlib import sha256
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.faults import EVENING, receipts_in
from tests.ledger.history.verify_page import open_page, submit
from tests.projections.exports.browsing import tabs  # noqa: F401


@pytest.fixture
def page(tabs):  # noqa: F811
    yield open_page(tabs)
    assert not tabs.troubles


@pytest.fixture
def game(shell):
    return shell.campaign("ardeur", *EVENING)


def exported(shell):
    shell("export jsonl --players --force -o players.jsonl")
    return Path("players.jsonl").read_bytes()


def test_a_player_checks_the_receipt_in_a_verdict(shell, game, page):
    shell("dispute open 4", "<img src=x> I never paid")
    shell("dispute settle 4 overturned --why mistaken")
    Path("edited.jsonl").write_bytes(exported(shell).replace(b"bribe", b"<img src=x>"))
    page.fill("#receipt", shell("verdict 4").out)
    page.set_input_files("#archive", "players.jsonl")
    expect(page.locator("#result .good")).to_have_text(
        [
            "The archive is sound through its last entry, #9.",
            "The receipt matches: no entry up to #9 was rewritten or removed since it was issued.",
        ]
    )
    page.set_input_files("#archive", "edited.jsonl")
    expect(page.locator("#result .bad")).to_contain_text(["at entry #4.", "could not be checked"])
    expect(page.locator(".good, img")).to_have_count(0)
    assert page.evaluate("[crypto.subtle, document.documentElement.scrollWidth]") == [None, 390]


@pytest.mark.long
def test_each_kind_of_receipt_gets_its_own_answer(shell, game, page):
    archive, receipts = exported(shell), receipts_in(game)
    last = receipts[7]
    for message, answer in {
        "": "Now paste a receipt",
        "hello": "no receipt in this text",
        f"> Reçu\u00a0: `{last.upper()}`.": "receipt matches",
        receipts[3]: "No receipt covers what comes after entry #3.",
        last[:-1]: "incomplete",
        last + "0": "incomplete",
        f"{receipts[3]} {last[:60]}\n{last[61:]}": "incomplete",
        f"{last[:20]} {last[20:33]}\n{last[33:60]}\r\n {last[60:]}": "no entry up to #7 was",
        last: "may still have been amended",
        last.replace("-7-", "-6-"): "up to entry #6 was rewritten",
        last.replace("-7-", "-8-"): "the archive stops at #7",
        "0" * 32 + last[32:]: "another campaign",
    }.items():
        assert answer in " ".join(submit(page, archive, message)), message
    expect(page.locator(".good")).to_have_count(0)


@pytest.mark.long
def test_a_file_that_is_no_archive_is_refused(shell, game, page):
    archive = exported(shell)
    newer, utf16 = (
        archive.replace(b'"version":1', b'"version":2'),
        archive.decode().encode("utf-16"),
    )
    for file in (b"", b"null", b"<h1>", game.read_bytes(), newer, utf16):
        [said] = submit(page, file, receipts_in(game)[7])
        assert "cannot be read" in said


@pytest.mark.long
def test_characters_and_lines_may_straddle_the_chunks_of_a_large_file(shell, page):
    game = shell.campaign("ardeur", *["note " + "🎲" * 400] * 300)
    archive = exported(shell)
    assert len(archive) > 4 * page.evaluate("CHUNK_BYTES")
    assert "receipt matches" in submit(page, archive, receipts_in(game)[301])[1]


@pytest.mark.long
def test_its_hash_is_sha256_at_every_length_of_padding(page):
    messages = [list(range(255, 255 - size, -1)) for size in range(200)]
    hashes = page.evaluate("all => all.map((bytes) => toHex(sha256(bytes)))", messages)
    assert hashes == [sha256(bytes(message)).hexdigest() for message in messages]


@pytest.mark.long
def test_it_speaks_the_browsers_language_and_switches(shell, game, tabs):  # noqa: F811
    page = open_page(tabs, "fr-CA")
    assert "L’archive est saine" in submit(page, exported(shell))[0]
    page.get_by_role("button", name="English").click()
    expect(page.locator("#result")).to_contain_text("The archive is sound")
    english, french = (
        {key: re.findall(r"\{\w+\}", text) for key, text in texts.items()}
        for texts in page.evaluate("[TEXTS.en, TEXTS.fr]")
    )
    assert english == french
