"""Orpheus's pools of d10, and what a sheet starts with."""

import pytest


@pytest.mark.rule("orpheus.roll")
@pytest.mark.parametrize(
    ("roll", "successes"),
    [
        ("--dice 5,6,0", 2),
        ("--dice 5,5,5", 0),
        ("--dice 9,9,1", 1),
        ("--dice 9,1,1", 0),
        ("--vs 2 --dice 2,2,1", 1),
        ("--vs 10 --dice 9,9,10", 1),
    ],
)
def test_each_die_at_the_difficulty_is_a_success_and_each_1_cancels_one(table, roll, successes):
    outcome = table.outcome(f"roll Lise Force {roll}", "successes", "success")
    assert outcome == (successes, successes > 0)


@pytest.mark.rule("orpheus.roll")
def test_a_difficulty_runs_from_2_to_10(table):
    assert {table.refusal(f"roll Lise 3 --vs {vs}") for vs in (1, 11)} == {"orpheus.roll"}


@pytest.mark.rule("orpheus.roll")
@pytest.mark.parametrize(
    ("faces", "revised", "classic"),
    [
        ("1,4,5", True, True),
        ("1,1,6", False, True),
        ("1,5,6", False, False),
        ("2,3,4", False, False),
    ],
)
def test_a_botch_follows_the_house_rule(table, faces, revised, classic):
    assert table.outcome(f"roll Lise 3 --dice {faces}", "botch") is revised
    assert (
        table.play("rule botch classic").outcome(f"roll Lise 3 --dice {faces}", "botch") is classic
    )
    assert bool(table.facts("hinged", "point")) == (revised != classic)


@pytest.mark.rule("orpheus.roll")
@pytest.mark.parametrize(
    ("theirs", "left"), [("8,7,2", 1), ("8,8,2", 0), ("8,8,8", 0), ("1,1,2", 2)]
)
def test_an_opponent_at_the_same_difficulty_takes_successes_away(table, theirs, left):
    roll = "roll Lise 2 --vs 8 --dice 8,9 --against Noyé --defence Force+2 --defence-dice"
    assert table.outcome(f"{roll} {theirs}", "successes", "success") == (left, left > 0)


@pytest.mark.rule("orpheus.roll")
def test_reported_successes_are_final_unless_the_opponent_has_dice(table):
    roll = "roll Lise --successes 3 --against Noyé --defence 2"
    assert table.outcome(roll, "successes") == 3
    assert table.outcome(f"{roll} --defence-dice 6,6", "successes") == 1
    assert table.refusal("roll Lise --successes -1") == "orpheus.roll"


@pytest.mark.rule("orpheus.pool")
@pytest.mark.parametrize(
    ("terms", "dice"), [("Dextérité Bagarre 2 --mod -1", 4), ("volonte", 3), ("Rancoeur", 4)]
)
def test_a_pool_has_a_die_a_point_with_volonte_as_its_rating(table, terms, dice):
    assert len(table.play(f"roll Lise {terms}").facts("rolled", "faces")[0]) == dice


@pytest.mark.rule("orpheus.pool")
def test_an_actor_needs_a_die_and_an_opponent_does_not(table):
    assert table.refusal("roll Lise Force --mod -3 --willpower") == "orpheus.pool"
    assert table.outcome("roll Lise 1 --dice 6 --against Noyé --defence 0", "successes") == 1


@pytest.mark.rule("orpheus.willpower")
@pytest.mark.parametrize(("faces", "successes"), [("1,1", 1), ("7,1", 1), ("7,7", 3)])
def test_volonte_buys_a_success_that_no_1_cancels(table, faces, successes):
    roll = f"roll Lise 2 --willpower --dice {faces}"
    assert table.outcome(roll, "successes", "botch") == (successes, False)
    assert table.pools("Lise", "volonte") == 1


@pytest.mark.rule("orpheus.willpower")
def test_an_opponent_buys_one_too_if_it_can_pay(table):
    roll = "roll Lise 1 --dice 6 --against Cendre --defence 0 --defence-willpower"
    assert table.outcome(roll, "success") is False
    assert table.refusal(roll) == "pool.short"


@pytest.mark.rule("orpheus.willpower")
@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("roll Lise 1 --defence-willpower", "usage.needs"),
        ("attack Lise unarmed --against Noyé --damage 1 --defence-willpower", "usage.needs"),
        ("power Lise lifeline --willpower", "orpheus.roll"),
        ("horror Lise Cri 1 --willpower", "orpheus.roll"),
        ("power Lise dead-eyes Noyé --defence-willpower", "orpheus.roll"),
    ],
)
def test_volonte_is_not_offered_for_a_roll_that_nobody_makes(table, line, refusal):
    assert table.refusal(line) == refusal


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("roll Garde Nage --vs 11 --willpower --dice 11", "name.unknown"),
        ("roll Garde 2 --vs 11 --willpower --dice 11", "orpheus.roll"),
        ("roll Garde 2 --willpower --dice 11", "pool.short"),
        ("roll Garde 2 --dice 11", "dice.count"),
        ("roll Garde 2 --dice 11,2", "dice.face"),
        ("roll Garde 101", "limit.dice"),
    ],
)
def test_checks_run_on_names_then_rules_then_balances_then_dice(table, line, refusal):
    assert table.refusal(line) == refusal


@pytest.mark.rule("orpheus.unable")
@pytest.mark.parametrize("cause", ["hurt Hugo 7", "hurt Hugo 20", "gain Hugo rancoeur-level 8"])
def test_the_dead_the_incapacitated_and_a_spectre_s_player_cannot_act(table, cause):
    lines = ["roll Hugo Volonté", "project Hugo", "convert Hugo", "endure Hugo", "initiative Hugo"]
    lines.append("attack Garde unarmed --against Hugo --damage 1 --defence dodge")
    table.play(cause)
    assert {table.refusal(line) for line in lines} == {"orpheus.unable"}


@pytest.mark.rule("orpheus.unable")
def test_an_npc_spectre_and_a_helpless_apparition_act(table):
    table.play("gain Noyé rancoeur-level 9", "lose Noyé vitalite 5")
    assert table.statuses("Noyé") == ["helpless", "spectre"]
    assert table.outcome("roll Noyé 1 --dice 6", "success") is True


def test_a_sheet_starts_with_a_souillure_a_level_and_rank_1(table):
    pools = table.play("character add Eva rancoeur-level=3").status["characters"]["Eva"]["pools"]
    assert {pool: n for pool, n in pools.items() if n} == {
        "rancoeur-level": 3,
        "souillures": 3,
        "rank": 1,
    }
    assert len(pools) == 8


@pytest.mark.parametrize(
    ("given_as", "pool", "most"),
    [
        ("vitalite=7", "vitalite", 10),
        ("vitalite=7/15", "vitalite", 15),
        ("volonte=4/6", "volonte", 6),
        ("volonte=4", "volonte", 4),
    ],
)
def test_a_gain_stops_at_the_maximum_and_says_what_was_lost(table, given_as, pool, most):
    before = table.play(f"character add Eva {given_as}").pools("Eva", pool)
    assert table.play(f"gain Eva {pool} 20").pools("Eva", pool) == most
    assert table.facts("gained", "excess") == [before + 20 - most]


@pytest.mark.parametrize("values", ["volonte=5/4", "rank=6", "rancoeur-level=11"])
def test_no_sheet_starts_over_a_maximum(table, values):
    assert table.refusal(f"character add Eva {values}") == "sheet.maximum"


def test_a_rating_is_raised_on_the_sheet_and_moves_no_balance(table):
    assert table.refusal("character set Lise volonte=2/5") == "sheet.pool"
    assert table.play("character set Lise volonte-max=5").pools("Lise", "volonte") == 2
    assert table.play("gain Lise volonte 9").pools("Lise", "volonte") == 5
