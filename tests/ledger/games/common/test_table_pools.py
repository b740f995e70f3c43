"""Pools of the table, payments, floors, and retiring a pool."""

import io
import json

import pytest
from python_calamine import CalamineWorkbook

from ledger import Refused
from ledger.games.common.amendments import Void
from ledger.games.common.pools import Gain
from projections import api
from projections.exports.pdf.book import book_of
from tests.projections.exports.samples import exported, request_for
from tests.support import ask

SETUP = (
    "character add Ana",
    "character add Ben",
    "pool add Tide --table --max 6 --full flood",  # 4
    "pool add Purse --table --start 10",
    "pool add euros --start 100 --max 160",  # 6
)


@pytest.fixture
def table(given):
    return given("drama", *SETUP)


def shared(table, players=False):
    return api.status(table.campaign, players=players)["table"]["pools"]


def told(table, players=False, lang="en"):
    narrator = ask(table.campaign, players, lang).narrator
    return narrator.story(narrator.view.entry(table.campaign.history().last))


@pytest.mark.parametrize(
    ("line", "pools"),
    [
        ("gain Tide 4", (4, 10)),
        ("gain tide 9", (6, 10)),
        ("gain --why storm Tide d4 --dice 3", (3, 10)),
        ("Tide +2", (2, 10)),
        ("Purse -2", (0, 8)),
        ("Purse perd 30", (0, 0)),
        ("spend Purse 3", (0, 7)),
        ("reconcile Purse 4", (0, 4)),
        ("correct 5 Purse -1 --why miscount", (0, 9)),
        ("pool set Purse --max 7 --start 0", (0, 7)),
        ("pay Purse Tide Purse 2", (2, 8)),
    ],
)
def test_a_pool_of_the_table_is_named_alone(table, line, pools):
    table.play(line)
    assert shared(table) == shared(table, True) == dict(zip(("Tide", "Purse"), pools, strict=True))
    assert not {"Tide", "Purse"} & table.status["characters"]["Ana"]["pools"].keys()


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("gain Tid 4", "usage.missing"),
        ("gain Ana Tide 1", "pool.table"),
        ("gain Purse euros", "usage.number"),
        ("spend Purse 11", "pool.short"),
        ("expect Purse 9", "pool.expect"),
        ("mark Tide wet", "name.unknown"),
        ("pool add Doom --table --max Force", "usage.maximum"),
        ("pool add ana --table", "name.taken"),
        ("pool add all --table", "name.taken"),
        ("pool add euros --table", "name.taken"),
        ("pool add tide", "name.taken"),
        ("character add tide", "name.taken"),
        ("character add Tide --count 2", "name.taken"),
        ("character add Spy --known-as Purse", "name.taken"),
        ("character rename Ana Purse", "name.taken"),
        ("pool add luck --min 3 --max 3", "pool.floor"),
        ("pool add luck --min -2 --start -3", "pool.start"),
        ("pay Ana Ben euros 101", "pool.short"),
        ("pay Purse Ben euros 11", "pool.short"),
        ("pay Ana Ben euros 61", "pool.room"),
        ("pay Ana Tide euros 7", "pool.room"),
        ("pay Ana Ben euros 0", "pool.amount"),
        ("pay Ana Ana euros 1", "name.same"),
        ("pay Ana Ben drama 1", "pool.ruled"),
        ("pay Ana Purse Purse 1", "pool.table"),
        ("pay Purse Tide nonsense 1", "name.unknown"),
        ("pool retire drama", "name.unknown"),
    ],
)
def test_a_slip_is_refused(table, line, rule):
    assert table.refusal(line) == rule


@pytest.mark.parametrize("name", ["Mask", "Guard"])
def test_a_pool_of_the_table_takes_no_alias_and_no_name_of_a_group(table, name):
    table.play("character add Spy --npc --known-as Mask", "character add Guard --count 2")
    assert table.refusal(f"pool add {name} --table") == "name.taken"


def test_a_clock_holds_its_status_and_resets(table):
    table.play("pool set Tide --reset scene", "gain Tide 7")
    said = "Tide goes up by 6, and reaches its maximum of 6. Tide now has the status “flood”."
    assert told(table) == said
    table.play("scene start Quay")
    assert shared(table)["Tide"] == 0
    assert table.campaign.scope().state.table_pool("Tide").statuses == {}


def test_a_command_that_is_built_in_code_is_spelt_without_a_character(table):
    entry = table.campaign.submit(Gain(who=4, pool="Tide", amount=2))
    assert (entry.command.line, shared(table)["Tide"]) == ("gain Tide 2", 2)


def test_the_table_is_a_new_field_so_that_an_older_release_says_the_file_is_newer(table):
    ours, theirs = (
        json.loads(table.campaign.history().entry(n).events[0].encode()) for n in (4, 6)
    )
    assert (ours["kind"], ours["of_table"]) == ("pool", True)
    assert theirs == {"subject": 6, "kind": "pool", "name": "euros", "system": "drama"}


@pytest.mark.parametrize(
    ("line", "balances", "said"),
    [
        ("pay Ana Ben euros 60", (40, 160, 10), "Ana pays 60 euros to Ben."),
        ("payer Ana Ben 5", (95, 105, 10), "Ana pays 5 euros to Ben."),
        ("pay Ana Purse euros 30", (70, 100, 40), "Ana pays 30 euros into Purse."),
        ("pay Purse Ben 4 euros", (100, 104, 6), "Ben receives 4 euros from Purse."),
    ],
)
def test_a_payment_is_one_entry(table, line, balances, said):
    table.play(line)
    now = table.pools("Ana", "euros"), table.pools("Ben", "euros"), shared(table)["Purse"]
    assert (now, told(table), table.status["entry"]) == (balances, said, 7)


def test_a_payment_as_played_gives_the_whole_amount(table):
    table.play("pay Purse Ana euros 12 --as-played")
    assert (shared(table)["Purse"], table.pools("Ana", "euros")) == (0, 112)
    assert told(table).count("Ana receives 12 euros from Purse.") == 1


def test_players_see_a_payment_with_an_npc_but_not_its_balance(table):
    table.play("character add Orc --npc euros=77", "pay Orc Ana euros 7")
    assert told(table, players=True) == "Orc pays 7 euros to Ana."
    assert b"Orc,euros" not in exported("csv", table, players=True)


def test_a_payment_is_reassigned_and_a_what_if_shows_the_purse(table):
    table.play("pay Ana Purse euros 30", "reassign 7 --to Ben")
    assert (table.pools("Ana", "euros"), table.pools("Ben", "euros")) == (100, 70)
    supposed = ask(table.campaign).whatif(Void(entries=(7,))).data()["pools"]
    assert supposed["Purse"] == {"Purse": {"recorded": 40, "whatif": 10}}


@pytest.mark.parametrize("game", ["drama", "orpheus"])
def test_giving_money_is_refused_and_names_the_payment(given, game):
    with pytest.raises(Refused) as refused:
        given(game, *SETUP).campaign.execute("donner Ana Ben 50 euros --secret")
    advice = api.describe(refused.value, lang="fr")
    assert advice.endswith(": payer Ana Ben euros 50 --secret")


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("Pay", "Pay gains drama 2"),
        ("Payer", "Payer gagne 2"),
        ("Payer", "Payer +2 drama"),
        ("Payer Jones", "Payer Jones gagne 2"),
        ("Jean Payer", "Payer gagne 2"),
    ],
)
def test_a_character_may_bear_the_name_of_the_command(table, name, line):
    assert table.play(["character", "add", name], line).pools(name, "drama") == 2


@pytest.mark.parametrize("name", ["round table", "bourse commune"])
def test_the_new_options_need_their_dashes(table, name):
    assert table.play(f"pool add {name}").pools("Ana", name) == 0


def test_a_balance_stops_at_its_floor(table):
    table.play("pool add mood --min -6 --start -1 --empty broken", "character add Cyr mood=-4")
    assert (table.pools("Ana", "mood"), table.pools("Cyr", "mood")) == (-1, -4)
    assert table.play("spend Ana mood 3").pools("Ana", "mood") == -4
    assert table.refusal("spend Ana mood 3") == "pool.short"
    assert table.refusal("reconcile Ana mood -7") == "pool.amount"
    assert table.play("lose Ana mood 9").pools("Ana", "mood") == -6
    assert table.statuses("Ana") == ["broken"]
    assert table.play("undo").pools("Ana", "mood") == -4
    assert table.play("correct 9 Ben mood -2 --why slip").pools("Ben", "mood") == -3
    assert table.play("pool set mood --min 2").pools("Ana", "mood") == 2
    assert table.play("character add Dux").pools("Dux", "mood") == 2


def test_a_move_takes_a_balance_below_zero_and_keeps_its_pool_in_play(given):
    table = given("free", "pool add mood --min -3", "character add Ana")
    table.play(
        "move add Try d6 --vs 6 --cost mood=1 --then failure=mood-5", "roll Ana Try --dice 1"
    )
    assert table.pools("Ana", "mood") == -3
    assert table.refusal("pool retire mood") == "pool.used"


def test_a_retired_pool_keeps_its_history_and_frees_its_name(table):
    table.play("pool set euros --empty broke", "spend Ana euros 100", "pool retire euros")
    assert "euros" not in table.status["characters"]["Ben"]["pools"]
    assert (table.statuses("Ana"), table.statuses("Ben")) == ([], [])
    assert [row["after"] for row in api.register(table.campaign, "Ben", "euros")] == [100, 0]
    assert table.play("undo").pools("Ben", "euros") == 100
    assert table.play("pool retire euros", "pool add euros --start 3").pools("Ben", "euros") == 3


def test_a_retired_pool_of_the_table_keeps_its_register(table):
    table.play("gain Tide 2", "pool retire Tide")
    assert shared(table) == shared(table, True) == {"Purse": 10}
    assert [row["after"] for row in api.register(table.campaign, "tide")] == [2, 0]
    assert shared(table.play("undo"), True) == {"Tide": 2, "Purse": 10}


@pytest.mark.parametrize("kind", ["md", "csv", "journal", "jsonl", "html"])
def test_players_learn_nothing_of_a_secret_pool_of_the_table(table, kind):
    table.play(
        "pool add Doomsday --table --max 3 --start 3 --reset scene --full cataclysm --secret",
        "lose Doomsday 1 --why betrayal",
        "scene start Quay",
    )
    shown = exported(kind, table, players=True).decode().lower()
    assert [word for word in ("doomsday", "cataclysm", "betrayal") if word in shown] == []
    assert "Doomsday" not in shared(table, True)
    assert shared(table.play("reveal 7"), True)["Doomsday"] == 3


def test_a_secret_pool_that_takes_a_retired_name_stays_secret(table):
    table.play("pool retire euros", "pool add euros --start 4321 --secret", "gain Ana euros 1")
    assert b"4321" not in exported("csv", table, players=True)


def test_the_journal_has_an_account_for_a_pool_of_the_table(table):
    journal = exported("journal", table.play("pay Ana Purse euros 30")).decode()
    postings = [line.split() for line in journal.splitlines()[-2:]]
    assert postings == [["pools:Ana:euros", "-30", "=", "70"], ["pools:Purse", "30", "=", "40"]]


def test_the_book_charts_the_tables_pools_a_negative_balance_and_a_retired_pool(table):
    table.play("pool add mood --min -6", "session start One", "gain Tide 4", "lose Ana mood 5")
    ana, _, of_table = book_of(request_for(table.play("pool retire mood"), "pdf"))["characters"]
    lines = [line for page in (ana, of_table) for line in page["charts"]["lines"]]
    scales = [(line["label"], line["low"], line["high"]) for line in lines]
    assert scales == [("mood", -5, 0), ("Tide", 0, 6)]
    assert (of_table["name"], of_table["charts"]["steady"]) == ("The table", [("Purse", "10")])


def test_the_workbooks_summary_has_the_tables_pools_and_a_retired_pool(table):
    table.play("pay Ana Purse euros 30", "pool retire euros")
    file = io.BytesIO(exported("xlsx", table))
    book = CalamineWorkbook.from_filelike(file)
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert ["Purse", "balance", 0, 40, 0, 40] in rows
    assert ["Ana", "euros", 0, 100, 100, 0] in rows


def test_the_story_keeps_a_balance_below_zero_behind_a_secret_amendment(table):
    table.play("pool add mood --min -6", "gain Ben mood 1", "lose Ana mood 2", "lose Ana mood 3")
    table.play('amend 8 "gain Ben mood 2" --secret')
    story = exported("md", table, players=True).decode()
    assert "Ana mood 0 → -2" in story and "Ana mood -2 → -5" in story


def test_a_secret_clock_hides_its_own_status_and_not_a_characters(table):
    table.play("pool add Hex --table --max 1 --start 1 --full cursed --reset scene --secret")
    table.play("lose Hex 1", "scene start")
    assert told(table, players=True) == "A scene begins."
    table.play("mark Ana cursed")
    assert api.status(table.campaign, players=True)["characters"]["Ana"]["statuses"] == ["cursed"]


@pytest.mark.parametrize(
    "line",
    [
        "pool retire euros",
        "pool set euros --min 120",
        "pool set euros --max 100",
        "pool add x --start 1",
    ],
)
def test_a_pools_definition_brings_no_advice_on_a_character_whom_players_do_not_know(table, line):
    table.play("character add Spy euros=110 --npc --secret", line)
    queries = ask(table.campaign)
    answer = queries.answer(queries.narrator.view.entry(queries.last))
    assert not [block for block in answer.blocks() if "enter Spy" in str(block)]
