"""A file that is not read is named for what it is."""

import gzip
import io
import json
import random
import zipfile

import pytest

from ledger import Campaign, Refused
from ledger.vtt.logs import read_log
from projections.api import describe
from tests.chat_logs import drawn_dice, foundry, foundry_db, one_evening, shown
from tests.support import seeds

ACTOR = {"_id": "x", "name": "Kate", "type": "character", "system": {"roll": 3}, "items": []}
RULE = "=" * 62
TEXTS = [
    (" \n", "blank"),
    ("Buy dice\n" + "-" * 30 + "\n", ""),
    ("[14/03/2026, 20:00:05] Zoé: on joue ?\n[14/03/2026, 20:01:00] Noor: oui\n", ""),
    ("[3/14/2026, 8:00:00 PM] Zoé\n2d10 = 10 = 10\n" + "-" * 27 + "\n", "text"),
    ("[14/03/2026 20:00:00] Zoé\n2d10 = 10 = 10\n", "text"),
    (f"```json\n{json.dumps([foundry('a', 4)], indent=1)}\n```\n", "wrapped"),
    ("<html><p>A recipe</p></html>", "page"),
    ('<a name="2026-05-02" /><b>Chat log started at 2.5.2026 / 19:00</b><br />', "fantasy-grounds"),
    ('<font color="#000000">Kate: Spot</font> [1d20+1 = 8]<br />\n', "fantasy-grounds"),
    (f"{RULE}\nGuild: Quais\nChannel: jeu\n{RULE}\n\n[5/2/2026 7:00 PM] Kate\n!r d6\n", "discord"),
    (json.dumps({"guild": {"id": "7"}, "messages": [{"id": "8"}]}, indent=2), "discord"),
    (json.dumps([{"id": "8", "channel_id": "7", "author": {}, "timestamp": "2026"}]), "discord"),
    ('AuthorID,Author,Date,Content\n"1","Kate","2026","!r d6"\n', "discord"),
    ('<!DOCTYPE html><div class="chatlog"></div>', "discord"),
    (json.dumps(ACTOR, indent=2), "actor"),
    (json.dumps(ACTOR), "actor"),
    (foundry_db(ACTOR, ACTOR), "documents"),
    (json.dumps({"title": "Quais", "system": "free", "coreVersion": "12"}), "description"),
    (json.dumps([{"id": "1", "roll": 4}]), "json"),
    ('{"format":"greffier-archive","version":1}\n{"position":1}\n', "campaign"),
]


def zipped(name):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, "x")
    return data.getvalue()


BYTES = [
    (zipped("quais/world.json"), "packed"),
    (gzip.compress(b"chat"), "packed"),
    (zipped("[Content_Types].xml"), "document"),
    (b"%PDF-1.7\n", "document"),
    (b"\x89PNG\r\n\x1a\n\0\0", "image"),
    (b"SQLite format 3\0" + bytes(99), "database"),
    (b"bplist00\xd1\x01\x02_\x10\x0fWebMainResource", "bundle"),
    (b"From: <Saved>\r\nContent-Type: multipart/related;\r\n\r\n<div data-messageid=3D", "bundle"),
    (b"\x01\0\0data" * 3 + b"x" * 99, "store"),
    (b"x\n" + random.Random(1).randbytes(5000), "store"),
]


def case_of(data):
    with pytest.raises(Refused) as refused:
        read_log(io.BytesIO(data))
    assert refused.value.rule == "import.format"
    for lang in ("en", "fr"):
        said = describe(refused.value, lang=lang)
        assert "\n" in said
        assert not any(word in said for word in ("UTF-8", "damaged", "abîmé"))
    return refused.value.case


@pytest.mark.parametrize(("text", "case"), TEXTS, ids=[case for _, case in TEXTS])
def test_a_text_is_named_however_it_was_saved(text, case):
    assert case_of(text.encode()) == case
    assert case_of(text.replace("\n", "\r\n").encode("utf-16")) == case


@pytest.mark.parametrize(("data", "case"), BYTES, ids=[case for _, case in BYTES])
def test_a_binary_file_is_named(data, case):
    assert case_of(data) == case


def test_a_campaign_is_named(tmp_path):
    Campaign.create(path := tmp_path / "game.greffier", "drama").close()
    assert case_of(path.read_bytes()) == "campaign"


def test_a_log_that_quotes_another_kind_of_file_is_still_read():
    quoted = "".join(text for text, _ in TEXTS)
    message = foundry("a", 4, content=quoted)
    for log in (
        foundry_db(message),
        json.dumps(message, indent=1),
        quoted + shown("-a", drawn_dice(4)),
    ):
        assert read_log(io.BytesIO(log.encode())).rolls[0].dice == ((10, 4),)


@pytest.mark.parametrize("seed", seeds(10))
def test_any_spoilt_file_gives_rolls_or_a_refusal_in_words(seed):
    chance, outcomes = random.Random(seed), set()
    logs = [text.encode() for text in one_evening().values()]
    for _ in range(300):
        data = chance.choice(logs)
        at, other = chance.randrange(len(data)), chance.choice(logs)
        put = chance.choice([chance.randbytes(3), other[chance.randrange(len(other)) :][:40], b""])
        try:
            outcomes.add(bool(read_log(io.BytesIO(data[:at] + put + data[at + 5 :])).rolls))
        except Refused as refusal:
            assert "\n" in describe(refusal, lang="fr")
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
