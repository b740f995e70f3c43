"""The Fair play page, on a phone and on the GM's screen."""

import html
import re
from pathlib import Path

import pytest

from cli.web.common import fair_play
from tests.cli.web.clients import ANA, BEN, GM, ok, rule, watcher
from tests.support import ask

REROLL = "roll Ana 1d10 --dice 10", "undo", "roll Ana 1d10 --dice 2"


def text(page):
    return html.unescape(re.sub("<[^>]*>", "", ok(page).text))


def listed(page):
    return [int(n) for n in re.findall(r'class="mark"><a href="entry\?entry=(\d+)', ok(page).text)]


@pytest.fixture
def gm(shell, serve):
    shell.campaign("free", "character add Ana", "character add Ben")
    return GM(serve())


def test_a_10_that_was_undone_and_rolled_again_as_a_2_shows_on_a_phone(gm):
    phone = watcher(gm.server)
    assert "No reroll is recorded." in text(phone.get("/fair-play", tab="rerolls"))
    gm.play(*REROLL, "note Slip", "undo", "roll Ben 1d10 --dice 1")
    gm.play('amend 9 "roll Ben 1d10 --dice 9" --accept')
    for tab, numbers in (("changes", [10, 8, 5]), ("rerolls", [10, 5])):
        assert listed(page := phone.get("/fair-play", tab=tab)) == numbers
        assert "Thrown again for Ana: 10 in #4, then 2 in #6." in text(page)
    assert listed(phone.get("/fair-play", who=ANA)) == [5]


def test_changes_are_paged_and_secret_ones_are_for_the_gm_who_asks(gm, monkeypatch):
    monkeypatch.setattr(fair_play, "CHANGES_SHOWN", 2)
    gm.play(*["note Slip", "undo"] * 3, "note Plot --secret", "undo")
    phone, secrets = watcher(gm.server), {"for": "gm"}
    for page in (gm.get("fair-play"), phone.get("/fair-play", **secrets)):
        assert listed(page) == [9, 7]
        assert "until=5" in page.text
    assert listed(phone.get("/fair-play", until=5)) == [5]
    assert listed(page := gm.get("fair-play", **secrets)) == [11, 9]
    assert "for=gm&amp;until=7" in page.text


def test_each_characters_dice_have_their_own_verdict(gm, monkeypatch):
    fair, loaded = ",".join("123456" * 5), ",".join("6" * 30)
    gm.play(f"roll Ana 30d6 --dice {fair}", f"roll Ben 30d6 --dice {loaded}")
    gm.play(f"roll Ana 30d6 --dice {loaded}", "undo", "roll Ana 1d20 --dice 20 --secret")
    phone = watcher(gm.server)
    ana, ben = (text(phone.get("/fair-play", tab="dice", who=who)) for who in (ANA, BEN))
    assert ("Nothing unusual" in ana, "Very unusual" in ana, "d20" in ana) == (True, False, False)
    assert "Very unusual" in ben
    assert "d20" in text(gm.get("fair-play", tab="dice", **{"for": "gm"}))
    monkeypatch.setattr(fair_play, "CHARTS_SHOWN", 2)
    first, second = (phone.get("/fair-play", tab="dice", skip=skip).text for skip in (0, 2))
    assert re.findall("<h3>(.*?) <", first + second) == ["The whole table", "Ana", "Ben"]
    assert ("skip=2" in first, "skip=" in second) == (True, False)


def test_a_receipt_is_checked_inside_a_pasted_verdict(gm):
    gm.play("dispute open 2 Wrong", "dispute settle 2 stands")
    with gm.table.gm.writing() as campaign:
        verdict = ask(campaign).verdict(2)
        receipt, whole = verdict.receipt, "\n".join(line.text for line in verdict.blocks())
    campaign_id, _, link = receipt.split("-")
    outcomes = {
        f"</textarea>{whole}": ["matches"],
        f"{receipt.upper()}, {campaign_id}-4-{link}": ["differs", "matches"],
        f"{campaign_id}-0-{link} {campaign_id}-99-{link}": ["differs", "differs"],
        f"{'0' * 32}-5-{link}": ["foreign"],
        f"{receipt[:9]} {receipt[9:33]}\n{receipt[33:70]}\r\n {receipt[70:]} a": ["matches"],
        receipt[:-1]: ["incomplete"],
        "No receipt here": ["incomplete"],
    }
    for device in (gm, watcher(gm.server)):
        for message, wanted in outcomes.items():
            page = ok(device.post("fair-play", tab="receipt", message=message)).text
            assert re.findall(r'class="answer (\w+)"', page) == wanted
            assert page.count("</textarea>") == page.count("<textarea")


def test_the_players_archive_and_the_offline_page_can_be_saved(gm):
    gm.play("note Plot --secret", "note Public")
    verifier = Path(__file__).parents[3] / "examples" / "verify.html"
    for device in (gm, watcher(gm.server).speaking("fr")):
        page = ok(device.get("fair-play", tab="receipt")).text
        archive, checker = re.findall(r'"button" href="([^"]*)">(?:Save|Enregistrer)', page)
        assert ok(device.get(checker)).content == verifier.read_bytes()
        saved = ok(device.get(archive)).text
        assert ("Public" in saved, "Plot" in saved) == (True, False)


def test_a_character_whom_players_do_not_know_is_like_one_who_does_not_exist(gm):
    gm.play("character add Spy --npc --secret")
    phone = watcher(gm.server)
    for values in ({"who": 4}, {"who": 99}, {"tab": "other"}):
        assert rule(phone.get("/fair-play", **values)) == "web.missing"


def test_the_receipt_tab_gives_one_to_keep_and_says_what_it_does_not_prove(gm):
    phone = watcher(gm.server)
    gm.play("note Rain", "note Plot --secret")
    [kept] = re.findall('class="hash">(.*?)<', phone.get("/fair-play", tab="receipt").text)
    assert "-4-" in kept
    gm.play('amend 4 "note Snow"')
    page = phone.post("/fair-play", tab="receipt", message=kept).text
    assert "no entry up to #4 was rewritten or removed" in page
    assert re.search('may still have been amended.*href="fair-play.tab=changes"', page)


@pytest.mark.parametrize("secret", ["--secret", ""])
def test_an_entry_that_players_see_as_void_is_under_changes_with_no_more(gm, secret):
    gm.play("pool add gold --start 5", f"lose Ana gold 2 {secret}", "note Plot --secret")
    gm.play("void 6", "void 5 --secret --why Curse")
    phone = watcher(gm.server)
    assert 'struck" data-entry="5"' in phone.get("/register", who=ANA).text
    assert listed(page := phone.get("/fair-play", who=ANA)) == [5]
    assert "#5 is voided" in text(page) and "Curse" not in page.text and "#8" not in page.text
    assert listed(phone.get("/fair-play")) == [5]
    assert listed(gm.get("fair-play", **{"for": "gm"})) == [8, 7]


def test_reassigned_taps_are_one_change_that_says_who_now_spends(gm):
    gm.play("pool add gold --start 5", *["spend Ana gold 1"] * 3, "reassign 5 6 7 --to Ben")
    gm.play('amend 5 "spend Ben gold 1 --why x"', 'amend 6 "spend Ben gold 1 --why y"', "undo")
    gm.play("undo")
    phone = watcher(gm.server)
    assert listed(phone.get("/fair-play")) == [14, 13, 12, 11, 10]
    for device, live in ((phone, "/"), (gm, "play")):
        for page in (device.get("register", who=BEN), device.get(live)):
            assert "#5, #6, #7 now say: Ben spends 1" in text(page)
            assert "is amended" not in text(page) and "This changes" not in text(page)
    assert "#5, #6, #7 now say: Ben spends 1" in text(phone.get("/fair-play", who=ANA))


def test_removed_dice_are_a_reroll_and_the_live_story_marks_a_second_throw(gm):
    phone = watcher(gm.server)
    gm.play(*REROLL, "roll Ana 1d10 --dice 3", "roll Ben 1d10 --dice 1", 'amend 8 "note Rain"')
    assert text(phone.get("/screen")).count("Thrown again for Ana: 10 in #4, then 2 in #6.") == 1
    assert listed(page := phone.get("/fair-play", tab="rerolls")) == [9, 5]
    assert "Dice removed for Ben: 1 in #8" in text(page)
