"""The table's pools, payments and the spending of experience, in the browser."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.cli.web.clients import ANA, CAST, GM, buttons, ok, rule, watcher
from tests.cli.web.screens import browser, screen, table  # noqa: F401

POOLS = (
    "pool add Tide --table --max 6 --start 4",
    "pool add Purse --table --start 30",
    "pool add euros --start 100",
    "pool add Doom --table --max 4 --secret",
)
TIDE, DOOM = 4, 7
RAISE = {"command": "table.spend", "actor": ANA, "pool": "euros", "amount": "10"}


@pytest.fixture
def gm(shell, serve):
    shell.campaign("drama", *CAST, *POOLS)
    return GM(serve())


def ana(shell):
    who = shell("status --json").json["characters"]["Ana"]
    return who["pools"]["euros"], who["sheet"]["Force"]


def test_a_secret_pool_has_no_card_and_no_register_for_players(gm):
    phone = gm.seat()
    assert 'data-name="Doom"' in gm.get("play").text
    for page in (phone.get("/").text, watcher(gm.server).get("/screen").text):
        assert page.count('data-name="Tide"') == 1 and "Doom" not in page
    assert "Tide" in ok(phone.get("/register", who=TIDE)).text
    assert phone.get("/register", who=DOOM).status_code == 404
    pay = {"command": "table.pay", "pool": "euros", "amount": 1}
    assert rule(phone.post("/do", to="Doom", **pay)) == "web.unknown-name"


def test_a_phone_proposes_a_payment(gm, shell):
    ok(gm.seat().post("/do", command="table.pay", to="Purse", pool="euros", amount=5))
    ok(gm.post("do", **gm.proposals()[0]))
    assert shell("status --json").json["table"]["pools"]["Purse"] == 35


def test_giving_money_is_refused_with_a_button_that_pays(gm):
    refused = gm.post("do", line="donner Ana Ben euros 50 --secret --why loyer")
    assert rule(refused) == "pool.give"
    [button] = buttons(refused.json()["said"], "do")
    ok(gm.post("do", **button))
    assert gm.last.command.line == "pay Ana Ben euros 50 --why loyer --secret"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Ana donne 10 euros à Ben", ("table.pay", "Ana", "Ben", "10")),
        ("Ana gives Ben 10 euros", ("table.pay", "Ana", "Ben", "10")),
        ("Ana reçoit 10 euros de Ben", ("table.pay", "Ben", "Ana", "10")),
        ("Ana met 10 euros dans Purse", ("table.pay", "Ana", "Purse", "10")),
        ("on ajoute 2 à Tide", ("table.gain", "Tide", "", "2")),
        ("Ana donne 2 drama à Ben", ("table.gain", "Ben", "", "2")),
        ("Ana paie 10 euros", ("table.spend", "Ana", "", "10")),
    ],
)
def test_a_free_line_opens_its_form_filled_in(gm, line, meant):
    form = parse_qs(gm.post("do", line=line).json()["next"])
    assert tuple(form.get(key, [""])[0] for key in ("command", "who", "to", "amount")) == meant
    ok(gm.post("do", **form))


def test_one_undo_takes_back_a_spend_and_the_score_that_it_raised(gm, shell):
    ok(gm.post("do", **RAISE, **{"raises": "score:Force", "raises-by": "2"}))
    assert ana(shell) == (90, 5)
    gm.play("undo")
    assert ana(shell) == (100, 3)


@pytest.mark.parametrize(
    ("more", "refusal"),
    [
        ({"amount": "101"}, "pool.short"),
        ({"raises-by": "two"}, "usage.number"),
        ({"raises-by": "0"}, "pool.amount"),
        ({"raises": "score:Luck"}, "usage.missing"),
    ],
)
def test_neither_is_recorded_if_one_is_refused(gm, shell, more, refusal):
    assert rule(gm.post("do", **RAISE | {"raises": "score:Force"} | more)) == refusal
    assert ana(shell) == (100, 3)


def test_a_secret_spend_raises_its_score_in_secret(gm, shell):
    ok(gm.post("do", **RAISE, raises="score:Force", secret="on"))
    assert shell("status --players --json").json["characters"]["Ana"]["sheet"]["Force"] == 3
    assert ana(shell) == (90, 4)


@pytest.mark.long
def test_a_clock_is_made_ticked_and_retired_with_taps(table):
    gm = table("drama", *CAST)
    phone = gm.seat("Ana", "Zoé")
    gm.tap("Cast").shows("h1", "Cast").page.wait_for_load_state()
    gm.open("New pool").type("name", "Tide").type("values:max", "6")
    gm('[name="values:table"]').select_option("on")
    gm.type("values:min", "-1").shows("#panel-outlook", "--min -1").send()
    gm.shows(".row", "for the table")  # Cast has loaded again
    gm.tap("Play").shows(".table-pool", "0/6").follows()
    gm.tap("Tide balance +1").shows(".table-pool", "1/6").tap("Tide balance +1")
    for device in (gm, phone):
        expect(device(".dial .filled")).to_have_count(2)
        expect(device(".dial path")).to_have_count(6)
    phone.tap("Register of Tide").shows("h1", "Tide")
    gm.tap("Tide").shows("#panel-title", "Tide").tap("amount=3").send().shows(".table-pool", "5/6")
    gm.tap("Cast").shows(".row", "Tide").page.wait_for_load_state()
    gm(".row").filter(has_text="Tide").get_by_role("button").click()
    gm.shows("#panel-title", "Change a pool").open("Retire the pool").send()
    gm.shows("main", "Give everyone a pool").tap("Play").shows("#story", "taken out of play")
    expect(gm(".table-pool")).to_have_count(0)


@pytest.mark.long
def test_a_card_pays_and_spends_on_a_score(table):
    gm = table("drama", *CAST, *POOLS)
    gm.tap("Ana").open("Pay").tap("to=Purse", "amount=5").send()
    gm.shows('[data-name="Purse"]', "35")
    gm.tap("Ana").open("Spend").tap("pool=euros", "amount=6", "raises=score:Force")
    gm.shows("#panel-outlook", "Force").send().shows('[data-name="Ana"]', "89")
    gm.shows("#story", "Force 4 (was 3)")


def test_a_clock_is_not_offered_a_payment(shell, serve):
    pools = "pool add gold", "pool add Tide --table --max 6", "pool add Purse --table"
    shell.campaign("drama", "character add Ana", *pools)
    form = GM(serve()).post("form", command="table.pay", actor=2).text
    assert "Purse" in form and "Tide" not in form


def test_a_replay_closes_on_the_tables_pools_too(shell, serve):
    shell.campaign(
        "drama", "character add Ana", "pool add Tide --table", "session start", "note Hi"
    )
    gm = GM(serve())
    for step in ("session", "next", "next"):
        ok(gm.post("retell", to=step, number=1))
    replay = (
        gm.get("screen").text.partition('id="replay"')[2].partition("</article></div></div>")[0]
    )
    assert "Where things stand" in replay and "Tide" in replay
