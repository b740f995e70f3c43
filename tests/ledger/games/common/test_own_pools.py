"""The GM's own pools and statuses, in any game."""

import pytest

from ledger.engine.registry import GAMES
from projections import api

HP = "pool add hp --max Vigour --start max --empty fallen --full fresh"
ANA = "character add Ana Vigour=9"


@pytest.mark.parametrize("game", GAMES)
def test_a_pool_is_everyones_whenever_they_came(given, game):
    table = given(game, "character add Ana", "pool add gold --start 10", "character add Bo gold=3")
    table.play("character add Cy --like Bo", "gain Ana gold 2", "spend Bo gold 1", "lose Cy gold 9")
    assert [table.pools(name, "gold") for name in ("Ana", "Bo", "Cy")] == [12, 2, 0]
    assert table.refusal("spend Bo gold 3") == "pool.short"
    table.play("expect Ana gold 12", "reconcile Ana gold 5", "correct 6 Ana gold +1 --why x")
    assert [move["after"] for move in api.register(table.campaign, "Ana", "gold")] == [10, 12, 5, 6]
    assert "gold" not in table.status["characters"]["Bo"]["sheet"]


@pytest.mark.parametrize(
    ("lines", "hp", "statuses"),
    [
        ([], 9, ["fresh"]),
        (["lose Ana hp 3"], 6, []),
        (["lose Ana hp 30"], 0, ["fallen"]),
        (["lose Ana hp 30", "gain Ana hp 30"], 9, ["fresh"]),
        (["reconcile Ana hp 0"], 0, ["fallen"]),
        (["correct 3 Ana hp -9 --why x"], 0, ["fallen"]),
        (["character set Ana Vigour=12"], 9, []),
        (["character set Ana Vigour=5", "gain Ana hp 1"], 5, ["fresh"]),
        (["lose Ana hp 9", "character set Ana Vigour="], 0, []),
        (["lose Ana hp 9", "pool set hp --empty dying"], 0, ["dying"]),
        (["pool set hp --full none"], 9, []),
        (["lose Ana hp 1", "mark Ana fallen", "lose Ana hp 1"], 7, ["fallen"]),
        (["lose Ana hp 2d6+1 --dice 3,4"], 1, []),
        (["lose Ana hp d4-Vigour --dice 3"], 9, ["fresh"]),
        (["perdre Ana 1d6 hp des 4"], 5, []),
        (["lose Ana 2"], 7, []),
    ],
)
def test_its_statuses_follow_its_balance(given, lines, hp, statuses):
    table = given("free", HP, ANA, *lines)
    assert (table.pools("Ana", "hp"), table.statuses("Ana")) == (hp, statuses)


def test_one_who_lacks_the_score_has_no_maximum_and_no_status_until_it_comes(given):
    table = given("drama", HP, "character add Rumour", "character add Echo", "gain Echo hp 50")
    assert (table.pools("Echo", "hp"), table.statuses("Rumour")) == (50, [])
    table.play("character set Rumour Vigour=4")
    assert (table.pools("Rumour", "hp"), table.statuses("Rumour")) == (4, ["fresh"])


def test_a_status_of_two_pools_lasts_while_either_holds_it(given):
    pools = (f"pool add {name} --empty out" for name in ("body", "mind"))
    table = given("free", *pools, "character add Ana", "gain Ana body 1")
    assert table.statuses("Ana") == ["out"]
    assert table.play("gain Ana mind 1").statuses("Ana") == []


@pytest.mark.parametrize(("sheet", "hp", "most"), [("hp=7", 7, 7), ("hp=3/7", 3, 7)])
def test_a_pool_may_be_named_as_its_maximum(given, sheet, hp, most):
    table = given("free", "pool add hp --max hp", f"character add Ana {sheet}")
    assert (table.pools("Ana", "hp"), table.play("gain Ana hp 99").pools("Ana", "hp")) == (hp, most)
    assert table.play("character set Ana hp+=1", "gain Ana hp 9").pools("Ana", "hp") == most + 1


@pytest.mark.parametrize(("span", "other"), [("scene", "session"), ("session", "scene")])
def test_it_goes_back_to_its_start_as_its_span_begins(given, span, other):
    table = given("ardeur", f"pool add luck --start 2 --reset {span}", ANA, "character add Bo")
    table.play("spend Ana luck 2", "gain Bo luck 3", f"{other} start", f"{span} end")
    assert (table.pools("Ana", "luck"), table.pools("Bo", "luck")) == (0, 5)
    table.play(f"{span} start")
    assert (table.pools("Ana", "luck"), table.pools("Bo", "luck")) == (2, 2)


@pytest.mark.parametrize(
    ("until", "survives", "ends"),
    [
        ("round", "note x", "round"),
        ("combat", "round", "combat end"),
        ("scene", "combat end", "scene end"),
        ("session", "scene end", "session end"),
        ("session", "scene end", "session start"),
    ],
)
def test_a_status_lasts_as_long_as_it_was_given_for(given, until, survives, ends):
    table = given("orpheus", "character add Ana vitalite=3", "combat start")
    assert table.play(f"mark Ana wanted --until {until}", survives).statuses("Ana") == ["wanted"]
    assert table.play(ends).statuses("Ana") == []
    assert "no longer has the status “wanted”" in table.last["text"]


def test_a_status_has_one_spelling_and_stays_until_it_is_taken_away(given):
    table = given("free", ANA, "mark Ana à terre", 'mark Ana "A Terre"', "session start")
    assert table.statuses("Ana") == ["à terre"]
    assert table.play("demarquer Ana a terre").statuses("Ana") == []


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("pool add HP", "name.taken"),
        ("pool add dégâts", "name.taken"),
        ("pool add life", "name.taken"),
        ("pool add mana --empty mort", "name.taken"),
        ("pool add 2d6", "usage.name"),
        ("pool add a=b", "usage.name"),
        ("pool add mana --start max", "usage.needs"),
        ("pool add mana --full brimming", "usage.needs"),
        ("pool add mana --max 3 --start 4", "pool.start"),
        ("pool add mana --max 0", "pool.amount"),
        ("pool add mana --start -1", "pool.amount"),
        ("pool add mana --start Vigour", "usage.start"),
        ("pool add mana --max 10+Vigour", "usage.maximum"),
        ("pool set hp", "usage.unchanged"),
        ("pool set hp --max none", "usage.needs"),
        ("pool set drama --max 3", "name.unknown"),
        ("character add Bo Vigour=3 hp=4", "sheet.maximum"),
        ("character add Bo hp=-1", "pool.amount"),
        ("character add Bo hp=1 HP=2", "usage.twice"),
        ("character set Ana hp=3", "sheet.pool"),
        ("character set Ana hp+=3", "sheet.pool"),
        ("gain Ana drama d6", "usage.number"),
        ("gain Ana hp 1 --dice 3", "dice.count"),
        ("gain Ana hp 1 --for nature", "game.purpose"),
        ("gain Ana hp d6+Luck", "name.unknown"),
        ("mark Ana dead", "status.ruled"),
        ("mark Ana à-terre", "status.ruled"),
        ("unmark Ana fresh", "status.ruled"),
        ("unmark Ana wanted", "name.unknown"),
        ("mark Ana hot --until combat", "combat.none"),
    ],
)
def test_a_slip_is_refused(given, line, rule):
    assert given("drama", HP, ANA).refusal(line) == rule


def test_a_character_of_a_game_that_has_the_name_is_refused(given):
    table = given("free", "pool add Volonté")
    assert table.refusal("character add Kate --system orpheus") == "name.taken"


def test_a_campaign_has_only_so_many(given):
    table = given("free")
    table.campaign.record(f"pool add p{number}" for number in range(30))
    assert table.refusal("pool add more") == "limit.pools"


def test_amending_a_definition_is_a_what_if(given):
    table = given("free", "pool add luck --max 3", ANA, "gain Ana luck 5", "spend Ana luck 3")
    assert table.refusal("amend 2 pool add luck --max 2") == "void.depends"
    assert table.play("amend 2 pool add luck --max 9 --accept").pools("Ana", "luck") == 2
    assert table.play("void 2 --accept").status["characters"]["Ana"]["pools"] == {}


@pytest.mark.parametrize(
    ("lang", "line", "said"),
    [
        ("en", "gain Ana xp 3", "pool add xp"),
        ("fr", "gagner Ana expérience 3", "reserve ajouter expérience"),
        ("en", "pool add mana --max Wits", "Ana has no Wits on the sheet"),
        ("en", "pool add Vigour", "reconcile Ana Vigour 9"),
        ("en", "pool add doom --secret", "until: reveal 4"),
        ("fr", "depenser Ana damage 1", "registre Ana damage"),
    ],
)
def test_the_answer_gives_the_next_line(shell, lang, line, said):
    shell.campaign("ardeur", ANA, "pool add damage")
    run = shell(f"--lang {lang} {line}", code=None)
    assert said in " ".join((run.out + run.err).split())


def test_a_secret_pool_shows_nowhere_until_it_is_revealed(shell):
    secret = "pool add doom --start 1 --max 3 --full lost --reset scene --secret"
    shell.campaign("ardeur", ANA, secret, "character add Bo", "scene start", "gain Ana doom 2")
    views = ("status", "log", "rules", "register Ana", *(f"export {f}" for f in ("md", "jsonl")))
    for view in views:
        assert not {"doom", "lost"} & set(shell(f"{view} --players").out.replace('"', " ").split())
    shell("reveal 3")
    shell("reveal 6")
    seen = shell("status --players --json").json["characters"]
    assert (seen["Ana"]["statuses"], seen["Bo"]["pools"]["doom"]) == (["lost"], 1)
    assert len(shell("register Bo doom --players --json").json_lines) == 1


def test_a_spreadsheet_gives_opening_balances_and_never_changes_them(shell, tmp_path):
    shell.campaign("drama", "pool add xp", "pool add pv")
    for xp in (4, 9):
        (tmp_path / "cast.csv").write_text(f"name,xp,pv,Force\nAna,{xp},7,{xp}\n")
        shell("character import cast.csv")
    ana = shell("status --json").json["characters"]["Ana"]
    assert (ana["pools"]["xp"], ana["pools"]["pv"], ana["sheet"]) == (4, 7, {"Force": 9})


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    "lines",
    [
        ["pool add doom --secret", "move add Resist d20+1 --under doom"],
        ["pool add doom --secret", "move add Resist (doom)d6"],
        ["pool add doom --max doom --secret", "character add Bo doom=7", "character set Bo doom=8"],
        [
            "pool add doom --max doom --secret",
            "character add Bo doom=7",
            "roll Bo d6 --vs doo --dice 1",
        ],
        ["pool add doom", "gain Ana doom 2 --why doom", "hide 3"],
    ],
)
def test_nothing_else_gives_a_secret_pool_away(shell, lines):
    shell.campaign("free", ANA, *lines, "note a", "amend 2 character add Ana Vigour=1 --accept")
    for view in ("status --json", "log", "export md", "export html", "export jsonl"):
        assert "doom" in shell(view).out and "doom" not in shell(f"{view} --players").out, view
