"""Damage, and a replaced file, as the GM and the phones meet them."""

import shutil
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.history import soundness
from tests.cli.web.clients import GM, ok, rule, watcher
from tests.faults import EVENING, damage_early, kill_in_mid_write, rows_in, sql

RECEIPT = 'class="hash"'


def long_game(shell):
    return shell.campaign("ardeur", *EVENING, *["gain Zoé ardeur 1"] * 560)


def test_damage_is_told_withholds_receipts_and_is_salvaged_from_home(shell, serve):
    rows = rows_in(game := long_game(shell))
    damage_early(game)
    gm = GM(serve("game.greffier"))
    assert "damaged at entry #4" in ok(gm.get("play")).text
    for page in (gm.get("files"), watcher(gm.server).get("/")):
        assert RECEIPT not in ok(page).text and "There is no receipt" in page.text
    assert 'name="campaign" value="game"' in gm.get("/home").text
    go = [ok(gm.post("/salvage", campaign="game", submission="a")).json()["go"] for _ in "ab"]
    assert go[0] == go[1] and "#4 was repaired" in gm.get(go[0]).text
    assert rows_in("game-salvaged.greffier") == rows
    assert RECEIPT in ok(gm.get("/c/game-salvaged/files")).text
    assert rule(gm.post("/salvage", campaign="../game")) == "web.missing"


def test_a_campaign_that_does_not_open_points_to_home(shell, serve):
    game = shell.campaign("ardeur", *EVENING)
    game.write_bytes(bytes(100) + game.read_bytes()[100:])
    gm = GM(serve(share=False))
    assert "salvage it from Home" in gm.get("play").json()["said"]
    assert "Nothing was lost" in gm.get(gm.post("/salvage", campaign="game").json()["go"]).text


def test_a_long_check_holds_up_nothing_and_the_receipt_follows(shell, serve, monkeypatch):
    shell.campaign("ardeur", *EVENING)
    monkeypatch.setattr(soundness, "SOON", 10)
    held = soundness.Soundness()
    monkeypatch.setattr("cli.web.gm.served.Soundness", lambda: held)
    held._lock.acquire()
    gm = GM(serve("game.greffier"))
    with watcher(gm.server).stream() as stream:
        try:
            gm.play("note meanwhile")
            assert "Checking the record: 0%" in gm.get("play").text
            assert RECEIPT not in stream.regions["receipt"]["receipt"]
        finally:
            held._lock.release()
        stream.until(rows_in("game.greffier")[-1].link.hex())


@pytest.mark.long
def test_a_replaced_file_is_opened_again_for_everyone(shell, serve):
    shutil.copy(shell.campaign("ardeur", *EVENING), "other")
    gm = GM(serve("game.greffier"))
    gm.play("note mine")
    with Campaign.open("other") as other:
        other.execute("note theirs")
    with watcher(gm.server).stream() as stream:
        Path("other").replace("game.greffier")
        stream.until("theirs")
        assert "mine" not in "".join(stream.regions["story"].values())
    assert "does not continue the same history" in gm.get("play").text
    ok(gm.post("replaced"))
    gm.play("note on")
    assert "same history" not in gm.get("play").text
    assert rows_in("game.greffier")[-1].entry == 9


def test_home_says_that_a_campaigns_end_is_damaged(shell, serve):
    game = shell.campaign("ardeur", *EVENING, "note the very end")
    game.write_bytes(game.read_bytes().replace(b"very end", b"vary end"))
    card = GM(serve(share=False)).get("/home").text.partition('class="campaigns"')[2]
    assert "is damaged" in card.partition("</ul>")[0]


def test_a_files_name_keeps_its_case_in_a_refusal(shell, serve):
    shell.campaign("ardeur")
    said = GM(serve()).put("/restore", b"nothing", name="notes.txt").json()["said"]
    assert "<b>notes.txt is not" in said


def test_a_write_that_was_rolled_back_is_told_until_it_is_acknowledged(shell, serve):
    kill_in_mid_write(shell.campaign("ardeur", *EVENING))
    gm = GM(serve("game.greffier"))
    assert "game-interrupted" in ok(gm.get("play")).text
    ok(gm.post("replaced"))
    assert "game-interrupted" not in ok(gm.get("play")).text


def test_home_salvages_an_uploaded_backup_that_it_cannot_restore(shell, serve):
    rows = rows_in(game := shell.campaign("ardeur", *EVENING))
    damaged = bytes(100) + game.read_bytes()[100:]
    gm = GM(serve(share=False))
    refusal = gm.put("/restore", damaged, name="old.bak")
    assert "salvage it from Home" in refusal.json()["said"]
    go = ok(gm.put("/salvage", damaged, name="old.bak")).json()["go"]
    assert "Nothing was lost" in gm.get(go).text and rows_in("old-salvaged.greffier") == rows


def test_play_offers_to_show_again_what_a_salvage_hid(shell, serve):
    game = shell.campaign("ardeur", "note Rain", "note Wind", "note Fog")
    sql(game, "DELETE FROM stored_events WHERE originator_version=?", rows_in(game)[-6].position)
    hidden = shell("salvage game.greffier sound.greffier --json").json["hidden"]
    gm = GM(serve("sound.greffier", share=False))
    assert hidden and "Show it all again" in ok(gm.get("/c/sound/play")).text
    shell("void 6 --accept -f sound.greffier")
    assert "Show it all again" not in ok(gm.get("/c/sound/play")).text
