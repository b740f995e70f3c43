"""What a phone is told of its proposals and its seat, and how they reach the GM's forms."""

import html
import re
from urllib.parse import parse_qs

import pytest

from ledger.games.ardeur.exchange import EXCHANGE
from tests.cli.web.clients import ANA, BEN, CAST, GM, SPEND, buttons, ok, rule, watcher
from tests.cli.web.screens import browser, screen, table  # noqa: F401

ROLL = {"command": "drama.roll", "first": "Force", "dice": "9"}
REACT = {"command": "ardeur.react", "actor": ANA}
FIGHTERS = (
    "character add Ana ardeur=4 theme:Combat=3 tool:Sword=2 trait:Quick=1",
    "character add Ben ardeur=4 theme:Ruse=2 weakness:Proud=2",
    "character add Orc --npc ardeur=3 theme:Force=2 weakness:Slow=1 weakness:Vain=2",
)


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST)
    return GM(serve())


@pytest.fixture
def fight(shell, serve):
    shell.campaign("ardeur", *FIGHTERS)
    return GM(serve())


def fates(phone):
    """Each proposal's text, the newest first."""
    found = re.findall('<p class="proposal .*?">(.*?)</p>', ok(phone.get("/")).text)
    return [html.unescape(re.sub("<.*?>", " ", each)).strip() for each in found]


def accept(gm, **edits):
    ok(gm.post("do", **gm.proposals()[0] | edits))
    return gm.last.number


def contest(gm, phone):
    entry = gm.last.number
    ok(phone.post("/do", command="table.dispute open", entry=entry, text="Not me"))
    accept(gm)
    assert fates(phone)[0].startswith("Open")
    return entry


def offered(phone):
    return "Your turn.</b>" in phone.get("/").text


def test_each_proposal_keeps_its_own_fate(gm):
    phone = gm.seat()
    for _ in range(5):
        ok(phone.post("/do", **ROLL))
    accept(gm)
    accept(gm, dice="2")
    accept(gm)
    gm.play("undo")
    ok(gm.post("decline", proposal=gm.proposals()[0]["proposal"]))
    told = fates(phone)[::-1]
    heads = ["Accepted", "Accepted with changes", "Undone since", "Declined", "Waiting for the GM"]
    assert [each.split("  ·")[0] for each in told] == heads
    assert "9 → 2" in told[1]
    gm.play('amend 4 "roll Ana Force --dice 1" --accept')
    assert fates(phone)[-1].startswith("Accepted, and changed since")


def test_only_the_waiting_proposals_and_the_latest_other_are_unfolded(gm):
    phone = gm.seat()
    for why in ("one", "two", "three", "four"):
        ok(phone.post("/do", **ROLL, why=why))
    for _ in range(3):
        accept(gm)
    unfolded, folded = phone.get("/").text.split("Earlier proposals")
    said = [re.findall('class="proposal .*?· “(.*?)”', half) for half in (unfolded, folded)]
    assert said == [["four", "three"], ["two", "one"]]


def test_a_proposal_recorded_in_secret_tells_nothing_of_its_changes(gm):
    phone = gm.seat()
    ok(phone.post("/do", **ROLL))
    accept(gm, dice="2", secret="on")
    [told] = fates(phone)
    assert told.startswith("Handled behind") and "2" not in told
    gm.play("undo")
    assert fates(phone) == [told]


def test_a_contest_is_open_until_its_verdict_however_much_is_played(gm):
    phone = gm.seat()
    gm.play("spend Ana drama 2")
    entry = contest(gm, phone)
    for _ in range(12):
        ok(phone.post("/do", **SPEND))
        ok(gm.post("decline", proposal=gm.proposals()[0]["proposal"]))
    gm.play(f"void {entry} --accept", f"dispute settle {entry} overturned --why Misheard")
    [told] = [each for each in fates(phone) if "Not me" in each]
    assert told.startswith("You were right") and "Ana +2" in told and "Misheard" in told


@pytest.mark.parametrize("verdict", ["stands", "overturned"])
def test_of_a_withheld_entry_a_player_learns_that_it_stands_or_what_moved(gm, verdict):
    phone = gm.seat()
    gm.play("character add Spy --npc drama=3", "lose Ana drama 2 --secret --why Curse")
    entry = contest(gm, phone)
    if verdict == "overturned":
        gm.play(f"void {entry} --accept", f"correct {entry - 1} Spy drama 1 --why Curse --secret")
    gm.play(f"dispute settle {entry} {verdict} --why Curse")
    [told] = fates(phone)
    assert told.startswith("The entry stands") == (verdict == "stands")
    assert told.startswith("You were right") == (verdict == "overturned")
    for page in (phone.get("/entry", entry=entry).text, phone.get(f"/why/{entry}").json()["said"]):
        assert "Not me" in page and told.partition("  ·")[0] in page
        assert "Contest this" not in page and "Curse" not in page and "secret.with" not in page
    assert ("Ana +2" in told) == (verdict == "overturned")
    assert "Spy" not in told and "Curse" not in phone.get("/").text


@pytest.mark.parametrize("dice", ["11", "abc"])
@pytest.mark.parametrize("aim", [{}, {"command": "drama.attack", "against": "Orc"}])
def test_a_phone_refuses_a_face_that_the_die_lacks(gm, dice, aim):
    gm.play("character add Orc --npc", "character set Ana weapon:Axe=9,blade,Force+2")
    phone, values = gm.seat(), ROLL | aim | {"dice": dice, "weapon": "Axe"}
    refused = phone.post("/do", **values)
    assert rule(refused) in ("dice.face", "usage.faces") and dice in refused.json()["said"]
    assert dice in ok(phone.post("/form", **values)).json()["regions"]["panel-outlook"][0][2]
    assert gm.proposals() == []


def test_a_phone_offers_the_step_that_waits_for_it(fight):
    ana, ben = fight.seat(), fight.seat(BEN, "Sam")
    fight.play("act Orc Force --against Ana --secret")
    assert not offered(ana)
    fight.play("undo", "act Orc Force --against Ana")
    assert offered(ana) and not offered(ben)
    assert buttons(ana.get("/").text, "form")[0]["command"] == ["ardeur.react"]
    fight.play("react Ana Combat")
    assert buttons(ana.get("/").text, "form")[0]["command"] == ["ardeur.take"]
    fight.play("take nothing")
    assert not offered(ana)
    fight.play("scene start", "act Orc Force --against Ana", "scene end")
    assert not offered(ana)


def test_a_phones_react_form_has_the_cost_the_pad_and_the_known_weaknesses(fight):
    phone = fight.seat()
    fight.play("act Ben Ruse --against Ana")
    form = ok(phone.post("/form", **REACT, elements=["Combat", "Quick"], roll="on")).text
    assert "Proud" in form and "4 → 3" in form and 'data-face=\\"6' in form
    fight.play("undo", "act Ben Ruse Slow --against Orc", "react Orc Force", "take nothing")
    fight.play("act Orc Force --against Ana")
    form = ok(phone.post("/form", **REACT)).text
    assert "Slow" in form and "Vain" not in form
    assert rule(phone.post("/do", **REACT, elements="Vain")) == "web.unknown-name"


def test_one_seats_exchange_is_not_left_in_the_state_that_others_read(fight):
    ana, ben = fight.seat(), fight.seat(BEN, "Sam")
    fight.play("act Orc Force --against Ana")
    assert offered(ana) and not offered(ben)
    assert not fight.table.players.scope().state.table.has(EXCHANGE)


def test_the_gms_empty_react_form_gives_way_to_the_proposal(fight):
    phone = fight.seat()
    fight.play("act Orc Force --against Ana")
    ok(phone.post("/do", **REACT, elements="Combat"))
    assert rule(fight.post("do", **REACT)) == "web.proposed"
    begun = ok(fight.post("form", **REACT, elements="Sword"))
    assert "Zoé proposes" in begun.text and not begun.json()["replacement"]
    values = parse_qs(ok(fight.post("form", **REACT)).json()["replacement"])
    ok(fight.post("do", **values))
    assert fight.last.command.line == "react Ana Combat --by Zoé"


def test_a_phone_is_told_of_a_taken_character_and_of_a_declined_request(gm):
    seated, second = gm.seat(), gm.seat(name="Sam", admitted=False)
    for phone in (second, watcher(gm.server)):
        assert "Ana is already played by Zoé" in phone.get("/").text
    assert "already has a player" in gm.get("play").text
    ok(gm.post("players", to="decline", seat=second.seat))
    assert "Sam, the GM has declined" in second.get("/").text
    ok(second.post("/seat", character=BEN))
    ok(second.post("/leave"))
    assert "has declined" not in second.get("/").text
    assert "Leave my seat" in seated.get("/").text


@pytest.mark.long
def test_a_proposal_fills_the_react_form_that_is_already_open(table):
    gm = table("ardeur", *FIGHTERS)
    phone = gm.seat("Ana", "Zoé")
    gm.open("Orc").tap("elements=Force", "against=Ana").send(closes=False)
    gm.shows("#panel-outlook", "If Zoé proposes")
    phone.shows("#awaited", "Your turn").open("React").tap("elements=Sword").send()
    gm.shows("#panel-outlook", "Zoé proposes").tap("Decline")
    gm.shows("#panel-outlook", "If Zoé proposes")
    phone.shows("#awaited", "Your turn").open("React").tap("elements=Combat").send()
    gm.shows("#panel-outlook", "Zoé proposes: React · Combat").send()
    phone.shows("#proposals", "Accepted ·").shows("#awaited", "Your turn")
