import pytest

from projections import api
from tests.support import ask

CAST = (
    "character add Alex drama=1",
    "character add Noor drama=2",
    "character add Sbire --npc --count 3 life=20",
)


def column(table, pool):
    return [who["pools"][pool] for who in table.status["characters"].values()]


@pytest.mark.quick_cases(3)
@pytest.mark.parametrize(
    ("lines", "pool", "balances"),
    [
        (["hurt Sbire 4"], "damage", [0, 0, 4, 4, 4]),
        (["hurt sbires,Alex 4", "heal sbire2,Alex all"], "damage", [0, 0, 4, 0, 4]),
        (["gain all drama 1"], "drama", [2, 3, 0, 0, 0]),
        (["die Alex", "gain tous drama 1"], "drama", [1, 3, 0, 0, 0]),
        (["scene start --absent Alex", "gain all drama 1"], "drama", [1, 3, 0, 0, 0]),
        (
            ["session start --absent Noor", "scene start", "gain all drama 1"],
            "drama",
            [2, 2, 0, 0, 0],
        ),
        (
            ["session start --absent Noor", "session start", "gain all drama 1"],
            "drama",
            [2, 3, 0, 0, 0],
        ),
        (["hurt Sbire 4", "undo"], "damage", [0, 0, 0, 0, 0]),
        (["note a", "insert 7 hurt Sbire 4"], "damage", [0, 0, 4, 4, 4]),
        (["note a", "insert 7 hurt Sbire 4", "undo"], "damage", [0, 0, 0, 0, 0]),
        (["character retire Sbire"], "drama", [1, 2]),
        (["undo"], "drama", [1, 2]),
    ],
)
def test_a_group_stands_for_each_of_its_members(given, lines, pool, balances):
    table = given("drama", *CAST, *lines)
    assert column(table, pool) == balances
    assert ask(table.campaign).audit().ok


def test_a_line_makes_all_its_entries_or_none(given):
    assert given("drama", *CAST).refusal("spend Noor,Alex drama 2") == "pool.short"


def test_reinforcements_are_numbered_after_those_in_play_and_join_them(given):
    table = given("drama", *CAST, "character add sbire --npc --count 2", "hurt Sbire 1")
    assert list(table.status["characters"])[-2:] == ["sbire 4", "sbire 5"]
    assert column(table, "damage") == [0, 0, 1, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("cast", "line", "rule"),
    [
        ("character add Allan", "gain all drama 1", "name.ambiguous"),
        ("character add Golem --npc", "gain all drama 1", "name.unknown"),
        ("character add Al", "character add Rat --count 0", "pool.amount"),
        ("character add Al", "character add Rat --count 101", "limit.count"),
        ("character add Al", "gain Al,Nobody drama 1", "name.unknown"),
    ],
)
def test_a_group_that_is_in_doubt_is_refused(given, cast, line, rule):
    assert given("drama", cast).refusal(line) == rule


def test_names_that_only_look_like_a_group_are_none(given):
    table = given(
        "drama", 'character add "Rat 1"', 'character add "Rat 2"', 'character add "Noor, la sage"'
    )
    assert table.refusal("hurt Rat 1") == "name.ambiguous"
    assert column(table.play('hurt "Noor, la sage" 1'), "damage") == [0, 0, 1]


def test_an_absent_player_earns_no_ardeur(given):
    table = given(
        "ardeur", "character add Zoé", "session start --absent Zoé", "scene start", "session end"
    )
    assert table.pools("Zoé", "ardeur") == 0


def test_json_gives_an_entry_a_line(shell):
    shell.campaign("drama", *CAST)
    assert [each["entry"] for each in shell("hurt Sbire 1 --json").json_lines] == [7, 8, 9]


@pytest.mark.parametrize(
    ("system", "lines", "order"),
    [
        ("drama", ["initiative Rat --dice 7"], [["Ana"], ["Rat"], ["Bo"]]),
        ("drama", ["initiative Ana --dice 1"], [["Bo"], ["Ana"]]),
        ("drama", ["initiative Rat --fixed"], [["Ana"], ["Bo"], ["Rat"]]),
        ("drama", ["combat end", "initiative Rat --dice 7"], [["Rat"]]),
        ("orpheus", ["initiative Rat --dice 3"], [["Ana"], ["Bo", "Rat"]]),
    ],
)
def test_those_named_join_the_order_and_the_others_keep_their_places(given, system, lines, order):
    cast = (f"character add {name}" for name in ("Ana", "Bo", "Rat"))
    table = given(system, *cast, "initiative Ana Bo --dice 8,3", "round", *lines)
    assert api.status(table.campaign)["order"] == order


def test_reinforcements_with_no_sheet_are_like_the_first(given):
    table = given(
        "drama", "character add Rat --npc --count 2 Force=3 drama=1", "spend Rats drama 1"
    )
    table.play("character add Rat --count 1", "character set Rats Force+=1")
    third = table.status["characters"]["Rat 3"]
    assert (third["npc"], third["sheet"], third["pools"]["drama"]) == (True, {"Force": 4}, 1)


def test_an_amount_that_is_also_a_members_number_is_for_all_and_the_answer_says_so(shell):
    shell.campaign("drama", *CAST)
    assert "If you meant Sbire 2 alone" in shell("hurt Sbire 2").out
    assert "If you meant" not in shell("hurt Sbire 9").out


def test_a_groups_name_of_two_words_needs_no_quotes(given):
    table = given("drama", "character add Garde noir --npc --count 2", "hurt Garde noir 5")
    assert column(table, "damage") == [5, 5]
