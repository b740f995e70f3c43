"""Whispers and cuts, on the GM's screen and on the phones."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.cli.web.clients import ANA, BEN, CAST, GM, SPEND, buttons, ok, watcher
from tests.cli.web.screens import browser, screen, table  # noqa: F401

PAGES = "/", "/session?number=0", "/search?q=crest", "/entry?entry=4", "/why/4", "/replay"
SHARED = "/screen", "/archive", "/previously"


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST, "note That crest is a seal --whisper Ana")
    return GM(serve())


def showing(phone):
    return [path for path in (*PAGES, *SHARED) if "seal" in phone.get(path).text]


def test_a_whisper_reaches_its_own_seat_alone(gm):
    gm.play("star 4", "note Rain")
    ana = gm.seat(ANA)
    assert showing(ana) == [path for path in PAGES if path != "/why/4"]
    assert ana.get("/why/4").is_success and "whispered to Ana" in ana.get("/").text
    for other in (gm.seat(BEN), gm.seat(ANA, "Eve", admitted=False), watcher(gm.server)):
        assert showing(other) == [] and not other.get("/why/4").is_success


def test_moving_a_seat_takes_its_whispers_off_the_phone(gm):
    phone = gm.seat(ANA)
    with phone.stream() as play, phone.stream(f"/stream?past=1&seat={phone.seat}&entry=4") as past:
        assert "seal" in play.first and "seal" in past.first
        ok(phone.post("/leave"))
        assert play.until("stale") and past.until("stale")
    ok(phone.post("/seat", character=BEN))
    ok(gm.post("players", to="admit", seat=gm.table.seating.seats[-1].id))
    assert showing(phone) == []


def test_a_proposal_for_the_gms_eyes_is_whispered_back_to_its_author(gm):
    ana, ben = gm.seat(ANA), gm.seat(BEN)
    ok(ana.post("/do", **SPEND, why="a bribe", private="on", whisper="Ben"))
    assert "for the GM’s eyes only" in gm.get("play").text
    ok(gm.post("do", **gm.proposals()[0]))
    assert gm.last.command.whisper == (ANA,)
    assert "Accepted" in ana.get("/").text and "a bribe" in ana.get("/session?number=0").text
    assert "bribe" not in ben.get("/").text


def test_the_switch_makes_a_new_heading_an_aside_and_going_back_is_one_tap(gm):
    switch = {"secret": "on", "confide": ANA}
    gm.play("scene start Bridge")
    ok(gm.post("do", command="table.cut", title="Crypt", **switch))
    assert (gm.last.command.aside, gm.last.command.whisper) == (True, (ANA,))
    page = gm.get("play").text
    assert "aside, whispered to Ana" in page and "Back to Bridge" in page
    [back] = [each for each in buttons(page, "do") if each["command"] == ["table.cut"]]
    ok(gm.post("do", **back, **switch))
    gm.play("note Back in the fight")
    assert not gm.last.secret


@pytest.mark.parametrize(
    ("author", "then", "switch", "expected"),
    [
        (ANA, "note Lid", {}, {ANA}),
        (ANA, "cut", {}, {ANA}),
        (ANA, "cut Roof --aside --whisper Ben", {}, {ANA}),
        (ANA, "cut", {"secret": "on"}, set()),
        (BEN, "note Lid", {}, {ANA, BEN}),
        (BEN, "cut", {"secret": "on", "confide": ANA}, {ANA, BEN}),
        (BEN, "cut", {}, None),
    ],
)
def test_who_reads_a_proposal_that_was_sent_during_an_aside(gm, author, then, switch, expected):
    gm.play("cut Crypt --aside --whisper Ana")
    phone = gm.seat(author)
    assert ("an aside, whispered to you" in phone.get("/").text) == (author == ANA)
    ok(phone.post("/do", **SPEND))
    gm.play(then)
    ok(gm.post("do", **gm.proposals()[0], **switch))
    with gm.table.gm.writing() as campaign:
        assert campaign.history().readers(campaign.history().last) == expected


@pytest.mark.parametrize(
    ("line", "text", "whisper"),
    [
        ("confier à ana : la porte est piégée", "la porte est piégée", ["Ana"]),
        ("whisper Ben he is dead", "he is dead", ["Ben"]),
        ("secret Ben est mort", "secret Ben est mort", None),
    ],
)
def test_a_line_that_opens_like_a_secret_opens_a_note(gm, line, text, whisper):
    form = parse_qs(gm.post("do", line=line).json()["next"])
    assert (form["command"], form["text"], form.get("whisper")) == (["table.note"], [text], whisper)


def test_a_prepared_npc_is_brought_on_for_one_player(gm):
    gm.play("character add Ghoul --npc --secret vie=9", "cut Crypt --aside --whisper Ana")
    hurt = {"command": "drama.hurt", "actor": 5, "amount": 2}
    assert "bring-on" in gm.post("form", **hurt).text
    ok(gm.post("do", **hurt, **{"bring-on": "on"}))
    assert "bring-on" not in gm.post("form", **hurt).text
    assert "Ghoul" in gm.seat(ANA).get("/").text
    assert "Ghoul" not in gm.seat(BEN).get("/").text


def test_an_entrance_is_whispered_with_the_line_that_asks_for_it(gm):
    gm.play("character add Ghoul --npc --secret vie=9")
    ok(gm.post("do", command="drama.hurt", actor=5, amount=2, whisper="Ana", **{"bring-on": "on"}))
    assert "Ghoul" in gm.seat(ANA).get("/").text
    assert "Ghoul" not in gm.seat(BEN).get("/").text


def test_a_note_for_one_player_can_be_whispered_when_the_gm_is_asked(gm):
    asked = gm.post("do", line="note Ben seul voit une ombre").json()["said"]
    assert "Whisper to Ben" in asked and "Whisper to Ana" not in asked
    ok(gm.post("do", **buttons(asked, "do")[-1]))
    assert gm.last.command.whisper == (BEN,)


def test_an_earlier_secret_heads_the_phone_that_it_is_shown_to(gm):
    gm.play("note Rain", "reveal 4 --to Ben")
    with gm.seat(BEN).stream() as stream:
        assert "That crest is a seal" in str(stream.regions["whisper"])


@pytest.mark.long
def test_the_gm_chooses_the_readers_by_tapping(table):
    gm = table("drama", *CAST, "scene start Bridge")
    ana, ben = gm.seat("Ana", "Zoé"), gm.seat("Ben", "Marc")
    gm.open("Note").tap("Secret", "Whisper to Ana").type("text", "That seal")
    gm.shows("#panel-outlook", "Whispered to Ana").send()
    expect(ana.shows("#whisper", "That seal")("#whisper")).to_be_in_viewport()
    ana.shows("#story", "whispered to Ana")
    gm.page.reload()
    gm.follows().shows("#secrecy", "Whispering").tap("Cut").shows("#span-scene", "whispered to Ana")
    expect(gm("#secrecy")).to_be_hidden()
    gm.tap("Back to Bridge")
    ben.shows("#story", "moves back to “Bridge”").lacks("#story", "seal")
    ben.tap("Spend").tap("pool=drama", "amount=1", "private=").send()
    gm.shows("#inbox", "for the GM’s eyes only").tap("Accept")
    ben.shows("#story", "whispered to Ben")
    ben.tap("Sessions").follows()
    expect(ben("#offline")).to_be_hidden()
