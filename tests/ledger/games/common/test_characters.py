"""Characters, their sheets and their pools, in any game and in a ledger that mixes games."""

import pytest


@pytest.fixture
def table(given):
    return given(
        "ardeur",
        "character add Éloïse ardeur=3 theme:Duel=2",
        "character add Iris --system drama drama=2 Force=3",
        "character add Noyé --system orpheus --npc vitalite=5 rancoeur-level=2 Force=1",
    )


def sheet(table, name):
    return table.status["characters"][name]["sheet"]


@pytest.mark.parametrize("typed", ["eloise", "ÉLOÏSE", "él"])
def test_a_name_matches_whatever_its_case_or_accents_and_by_a_prefix(table, typed):
    assert table.play(f"gain {typed} ARD 1").pools("Éloïse", "ardeur") == 4


def test_an_exact_name_wins_and_a_prefix_must_fit_one_only(table):
    table.play("character add Élo", "gain elo ardeur 1")
    assert (table.pools("Élo", "ardeur"), table.refusal("gain él ardeur 1")) == (
        1,
        "name.ambiguous",
    )


@pytest.mark.parametrize(
    "line",
    [
        "character add ELOISE",
        "character add gm",
        "character rename Iris noye",
        "character rename Iris MJ",
    ],
)
def test_a_name_in_use_is_refused_whatever_the_gm_says(table, line):
    assert table.refusal(f"{line} --override please") == "name.taken"


def test_a_renamed_character_keeps_everything_and_may_only_change_case(table):
    table.play("character rename Iris Rose", "character rename Rose ROSE")
    assert (table.pools("ROSE", "drama"), table.refusal("drama twist Iris")) == (2, "name.unknown")


def test_retiring_frees_the_name_and_the_place_in_the_order(table):
    table.play(
        "character add Bo --like Iris", "drama initiative Iris Bo --fixed", "character retire Iris"
    )
    assert table.status["order"] == [["Bo"]]
    assert table.play("character add Iris").pools("Iris", "ardeur") == 0


def test_keys_have_french_aliases_and_any_other_key_is_a_score(table):
    table.play("character add Bo --system drama armure=2 VIE=20 Nage=3 score:life=1")
    assert table.play("drama hurt Bo 1").statuses("Bo") == []
    assert (sheet(table, "Bo")["armour"], sheet(table, "Bo")["Nage"]) == (2, 3)


def test_a_near_miss_of_a_key_is_a_score_with_a_warning(table):
    assert "did you mean the key ardeur" in table.play("character add Bo ardur=5").last["text"]
    assert (table.pools("Bo", "ardeur"), sheet(table, "Bo")) == (0, {"ardur": 5})


@pytest.mark.parametrize(
    ("values", "refusal"),
    [
        ("ardeur=-1", "pool.amount"),
        ("ardeur=many", "usage.number"),
        ("ardeur", "usage.pair"),
        ("theme=3", "usage.key"),
        ("spell:Feu=3", "usage.key"),
        ("tool:Arc=1 outil:arc=2", "usage.twice"),
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused(table, values, refusal):
    assert table.refusal(f"character add Bo {values}") == refusal


def test_a_sheet_changes_under_its_first_spelling_and_loses_an_empty_value(table):
    assert sheet(table.play("character set Iris force=5 Nage=1"), "Iris") == {"Force": 5, "Nage": 1}
    assert sheet(table.play("character set Iris nage="), "Iris") == {"Force": 5}


def test_a_change_that_changes_nothing_says_so(table):
    assert (
        table.play("character set Iris Force=3").last["text"]
        == "The sheet of Iris already says so."
    )


def test_a_sheet_sets_no_balance(table):
    assert table.refusal("character set Iris drama=9") == "sheet.pool"


def test_a_copy_starts_as_its_model_started_and_works_out_its_own_defaults(table):
    table.play("lose Noyé vitalite 4", "character add Bo --like Noyé rancoeur-level=5")
    assert table.pools("Bo", "vitalite", "souillures") == (5, 5)
    assert (table.status["characters"]["Bo"]["npc"], sheet(table, "Bo")) == (
        True,
        sheet(table, "Noyé"),
    )


@pytest.mark.parametrize(
    ("name", "pool"), [("Éloïse", "ardeur"), ("Iris", "drama"), ("Noyé", "vitalite")]
)
def test_a_spend_stops_short_and_a_loss_stops_at_0(table, name, pool):
    assert table.refusal(f"spend {name} {pool} 9 --override please") == "pool.short"
    assert table.play(f"lose {name} {pool} 9").pools(name, pool) == 0


def test_an_overspend_as_played_pays_what_there_is(table):
    table.play("spend Éloïse ardeur 5 --as-played")
    assert (table.facts("spent", "after"), table.facts("fell-short", "missing")) == ([0], [2])
    assert table.statuses("Éloïse") == []


@pytest.mark.parametrize("verb", ["spend", "gain", "lose"])
def test_an_amount_is_1_or_more_of_a_pool_of_that_game(table, verb):
    assert {table.refusal(f"{verb} Iris drama {n}") for n in (0, -1)} == {"pool.amount"}
    assert table.refusal(f"{verb} Iris ardeur 0") == "name.unknown"


def test_expect_checks_a_balance_and_writes_nothing(table):
    assert table.refusal("expect Iris drama 3") == "pool.expect"
    assert table.play("expect Iris drama 2", "expect Iris debt 0").status["entry"] == 4


def test_each_character_plays_its_own_game(table):
    assert table.outcome("act Éloïse Duel --vs 2", "success") is True
    assert table.outcome("drama roll Iris Force --dice 7", "total") == 10
    assert table.outcome("orpheus roll Noyé Force --dice 7", "successes") == 1


@pytest.mark.parametrize(
    "line",
    [
        "roll Iris Force",
        "orpheus roll Iris Force",
        "act Iris 1 --vs 1",
        "act Éloïse 1 --against Noyé",
        "context add Neige Iris",
        "drama initiative Iris Noyé",
        "drama attack Iris 1 --against Éloïse --damage 1",
        "orpheus give Noyé Iris 1",
        "character add Bo --like Iris --system ardeur",
    ],
)
def test_a_command_of_the_wrong_game_is_refused_whatever_the_gm_says(table, line):
    assert table.refusal(f"{line} --override please") == "game.wrong"


def test_awards_and_purposes_belong_to_the_games_that_have_them(table):
    assert table.refusal("episode end --award Iris=1 --award Éloïse=1") == "game.award"
    assert table.refusal("gain Iris drama 1 --for nature") == "game.purpose"


def test_one_clock_serves_all_three_games(table):
    table.play("lose Éloïse ardeur 4", "combat start", "drama fury Iris", "orpheus manifest Noyé 2")
    assert table.play("scene end").facts("status-lifted", "status") == [
        "furie",
        "hors-jeu",
        "manifested",
    ]


@pytest.mark.parametrize(
    ("game", "sheet", "typed", "meant"),
    [
        ("drama", "", "pv=40", "life"),
        ("drama", "", '"Points Drama=10"', "drama"),
        ("drama", "Dextérité=4", "Dex=5", "Dextérité"),
        ("ardeur", "theme:Duel=2", "Duel=3", "theme:Duel"),
    ],
)
def test_a_new_score_that_looks_like_another_key_is_warned_of(given, game, sheet, typed, meant):
    table = given(game, f"character add Bo {sheet}", f"character set Bo {typed}")
    assert table.facts("key-doubted", "near") == [meant]


def test_a_step_finds_its_score_by_the_first_letters(given):
    table = given("drama", "character add Bo Dextérité=4", "character set Bo Dex+=1")
    assert table.status["characters"]["Bo"]["sheet"] == {"Dextérité": 5}


def test_a_sheet_is_asked_for_without_quotes_and_shows_a_weapon_in_the_readers_words(shell):
    shell.campaign("orpheus", 'character add "Sœur Agnès" weapon:Fusil=5,lethal,firearm')
    assert "5,letal,feu" in shell("--lang fr fiche Sœur Agnès").out
