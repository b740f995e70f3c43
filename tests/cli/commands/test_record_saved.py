"""A session file as it is really saved gives the same campaign as a clean one."""

import os
import re
import subprocess
import unicodedata
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.engine.registry import GAMES
from ledger.notation.files import read_text
from tests.support import GREFFIER, ROOT, preset_of


def word_processed(text, opening, closing, dash, minus):
    text = re.sub(r'"([^"]*)"', rf"{opening}\1{closing}", text)
    return re.sub(r" -(?=\d)", f" {minus}", text).replace(" --", f" {dash}")


def shouted(text):
    """Commands and options only: names and reasons print as they were typed."""
    return re.sub(r"^[a-z]+|--[a-z-]+", lambda word: word[0].upper(), text, flags=re.MULTILINE)


SAVED = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: word_processed(text, "“", "”", "–", "–").encode("cp1252"),
    "DOS": lambda text: text.replace("\n", "\r\n").encode() + b"\x1a",
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "indented": lambda text: text.replace("\n", " \n\n\t  ").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "hard spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "French typography": lambda text: word_processed(text, "«\u202f", "\xa0»", "—", "−").encode(),
    "capitals": lambda text: shouted(text).encode(),
    "dates in words": lambda text: text.replace("2026-03-14", "14 mars 2026").encode(),
    "dates in figures": lambda text: text.replace("2026-02-28", "28/02/2026").encode(),
}


def facts_of(path):
    with Campaign.open(path) as campaign:
        return [(e.verb, e.header.why, e.events) for e in campaign.entries()][1:]


@pytest.mark.quick_cases(3)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_a_file_gives_the_same_events(shell, examples, game, way):
    files = sorted((ROOT / "examples" / game).glob("session-*.txt"))
    campaign = shell.campaign(game, *preset_of(game))
    shell("record -", stdin=SAVED[way]("".join(file.read_text("utf-8") for file in files)))
    assert facts_of(campaign) == facts_of(examples[game])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04 a word processor's own format", "plain text"),
        (b"{\\rtf1 note Rain}", "plain text"),
        ("note été\nnote ".encode() + b"\xe9t\xe9", "line 2"),
        ("note Rain\nnote Zoé".encode("cp850"), "line 2"),
        ("note Rain\nnote Zoé".encode("mac-roman"), "line 2"),
        (b"note Rain\nnote Wind\0", "line 2"),
        ("note Rain".encode("utf-16")[:-1], "UTF-8"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(shell, data, cause):
    shell.campaign("ardeur")
    Path("notes.txt").write_bytes(data)
    refusal = shell("record notes.txt", code=1).err
    assert "file.encoding" in refusal and cause in refusal


def test_an_ambiguous_date_is_refused_with_both_readings(shell):
    shell.campaign("ardeur")
    refusal = shell("record -", stdin="session start --date 03/04/2026", code=1).err
    assert "2026-04-03" in refusal and "2026-03-04" in refusal


@pytest.mark.long
@pytest.mark.parametrize("console", ["ascii", "cp850", "cp1252", "shift_jis", "utf-16"])
def test_any_console_shows_what_it_can_and_the_record_loses_nothing(shell, console):
    campaign = shell.campaign("ardeur")
    Path("é.txt").write_text(
        "character add Zoé雪 ardeur=5\nspend Zoé雪 ardeur 1\nnote «cœur 🎲»", "utf-8"
    )
    ran = subprocess.run(
        [*GREFFIER, "--lang", "fr", "-f", campaign, "record", "é.txt"],
        env=os.environ | {"PYTHONIOENCODING": console, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        check=True,
    )
    assert re.search("ardeur 5 [→?] 4", ran.stdout.decode(console))
    assert "cœur 🎲" in shell("log").out and "Zoé雪" in shell("status").out


@pytest.mark.long
def test_a_closed_standard_input_is_an_empty_file(shell):
    ran = subprocess.run(
        [*GREFFIER, "-f", shell.campaign("ardeur"), "record", "-"],
        cwd=ROOT,
        preexec_fn=lambda: os.close(0),
        capture_output=True,
    )
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["note Zoé", "note « œ » — … €", 'note <meta charset="windows-1252"> été']
)
def test_a_very_short_file_is_read_as_it_was_written(tmp_path, text, encoding):
    (path := tmp_path / "notes.txt").write_bytes(text.encode(encoding))
    assert read_text(path) == text
