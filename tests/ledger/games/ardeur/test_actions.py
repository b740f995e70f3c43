"""An Ardeur action: its score, what it costs, and its dice."""

import pytest


@pytest.mark.rule("ardeur.score")
@pytest.mark.parametrize(
    ("elements", "score", "left"),
    [
        ("", 0, 4),
        ("Duel", 4, 4),
        ("Prière Duel", 5, 3),
        ("Dague", 1, 3),
        ("Cape Duel", 6, 3),
        ("Duel Souple", 6, 3),
        ("Duel Intrigue Cape Fière", 9, 1),
        ("7", 7, 4),
        ("7 Duel", 11, 3),
        ("Duel --mod -6", -2, 4),
    ],
)
def test_the_first_theme_is_free_and_each_other_element_costs_one(table, elements, score, left):
    assert table.outcome(f"act Ana {elements} --vs 5", "score") == score
    assert table.pools("Ana", "ardeur") == left


@pytest.mark.rule("ardeur.score")
@pytest.mark.parametrize(
    "elements", ["Duel Intrigue Prière", "Dague Cape", "Souple Fière", "Duel duel", "Duel 3", "2 3"]
)
def test_an_element_too_many_or_named_twice_is_refused(table, elements):
    assert table.refusal(f"act Ana {elements} --vs 5") == "ardeur.score"


@pytest.mark.rule("ardeur.score")
def test_each_cost_is_its_own_event_and_is_paid_on_a_failure(table):
    assert table.outcome("act Ana Prière Dague Fière --vs 11", "success") is False
    assert table.facts("spent", "after") == [3, 2]


@pytest.mark.rule("ardeur.score")
def test_the_last_point_can_be_spent_and_no_more(table):
    table.play("spend Ana ardeur 2")
    assert table.refusal("act Ana Duel Intrigue Cape Souple --vs 1") == "pool.short"
    assert table.play("act Ana Duel Cape Souple --vs 1").pools("Ana", "ardeur") == 0
    assert table.statuses("Ana") == []


def test_an_overspend_as_played_counts_every_element_and_records_the_shortfall(table):
    table.play("spend Ana ardeur 3")
    assert table.outcome("act Ana Duel Cape Souple --vs 8 --as-played", "success") is True
    assert table.facts("fell-short", "missing") == [1]


def test_an_override_lifts_the_limit_and_not_the_cost(table):
    table.play("act Ana Duel Dague Cape --vs 7 --override ambidextrous")
    assert table.facts("overridden", "rule") == ["ardeur.score"]
    assert table.pools("Ana", "ardeur") == 2


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("act Basile Duel Canne Hache --vs 12 --supernatural --dice 9", "name.unknown"),
        ("act Basile Duel Canne --vs 12 --supernatural --dice 9", "ardeur.difficulty"),
        ("act Basile Duel Canne --vs 11 --supernatural --dice 9", "pool.short"),
        ("act Basile Duel --vs 11 --supernatural --dice 9", "dice.count"),
        ("act Basile Duel --vs 11 --supernatural --dice 9,1", "dice.face"),
    ],
)
def test_checks_run_on_names_then_rules_then_balances_then_dice(table, line, refusal):
    assert table.play("spend Basile ardeur 2").refusal(line) == refusal


@pytest.mark.rule("ardeur.difficulty")
@pytest.mark.parametrize(
    ("score", "difficulty", "success"),
    [(0, 0, True), (-1, 0, False), (11, 11, True), (10, 11, False)],
)
def test_a_score_succeeds_if_it_reaches_the_difficulty(table, score, difficulty, success):
    assert table.outcome(f"act Ana {score} --vs {difficulty}", "success") is success


@pytest.mark.rule("ardeur.difficulty")
def test_a_difficulty_runs_from_0_to_11(table):
    assert {table.refusal(f"act Ana Duel --vs {vs}") for vs in (-1, 12)} == {"ardeur.difficulty"}


def test_an_action_has_a_difficulty_or_an_opponent_and_not_both(table):
    lines = ("act Ana Duel", "act Ana Duel --vs 3 --against Ogre")
    assert {table.refusal(line) for line in lines} == {"usage.either"}


@pytest.mark.rule("ardeur.dice")
@pytest.mark.parametrize(
    ("action", "score"),
    [
        ("Duel Souple --roll --dice 6,1", 11),
        ("Duel Souple --dice 1,6", 1),
        ("Duel --supernatural --dice 3,3", 4),
        ("Duel Souple --supernatural --roll --dice 5,2", 9),
    ],
)
def test_one_pair_adds_its_first_die_and_takes_away_its_second(table, action, score):
    assert table.outcome(f"act Ana {action} --vs 5", "score") == score


@pytest.mark.rule("ardeur.dice")
@pytest.mark.parametrize(("action", "thrown"), [("Souple", []), ("--supernatural", ["drawn"])])
def test_the_pair_is_a_choice_with_a_trait_and_a_duty_in_the_supernatural(table, action, thrown):
    assert table.play(f"act Ana Duel {action} --vs 5").facts("rolled", "origin") == thrown


@pytest.mark.rule("ardeur.dice")
@pytest.mark.parametrize("asked", ["--roll", "--dice 4,2", "--patron --dice 4,2,6"])
def test_the_pair_is_refused_with_neither_a_trait_nor_the_supernatural(table, asked):
    assert table.refusal(f"act Ana Duel Dague {asked} --vs 5") == "ardeur.dice"


@pytest.mark.rule("ardeur.dice")
def test_the_house_rule_sets_the_die_from_then_on(table):
    assert table.refusal("act Ana --supernatural --dice 8,1 --vs 5") == "dice.face"
    table.play("rule die 8")
    assert table.outcome("act Ana --supernatural --dice 8,1 --vs 5", "score") == 7


@pytest.mark.rule("ardeur.patron")
def test_the_patron_adds_a_die_for_nothing(table):
    assert table.outcome("act Ana Duel --patron --dice 5 --vs 5", "score") == 9
    assert table.pools("Ana", "ardeur") == 4


@pytest.mark.rule("ardeur.patron")
def test_the_patron_helps_as_many_times_a_session_as_its_score(table):
    plea = "act Ana Duel --patron --vs 5"
    assert table.play(plea, "scene end", plea, "session end").refusal(plea) == "ardeur.patron"
    assert table.play("session start", plea).facts("rolled", "rule") == ["ardeur.patron"]


@pytest.mark.rule("ardeur.patron")
def test_a_character_with_no_patron_has_no_help(table):
    assert table.refusal("act Basile Duel --patron --vs 5") == "ardeur.patron"


@pytest.mark.rule("ardeur.zone")
@pytest.mark.parametrize(("zone", "score"), [("plus", 7), ("minus", 1)])
def test_the_zone_adds_a_die_or_takes_one_away(table, zone, score):
    assert table.outcome(f"act Ana Duel --zone {zone} --dice 3 --vs 5", "score") == score


@pytest.mark.rule("ardeur.dice", "ardeur.patron", "ardeur.zone")
def test_faces_come_in_the_order_pair_patron_zone(table):
    table.play("act Ana Souple --zone minus --patron --dice 6,1,2,4 --vs 5")
    assert table.facts("rolled", "faces") == [[6, 1], [2], [4]]
    assert table.last["outcome"]["score"] == 2 + 6 - 1 + 2 - 4


@pytest.mark.rule("ardeur.weakness")
def test_a_weakness_adds_its_score_and_passes_one_point_to_its_owner(table):
    assert table.outcome("act Ana Duel Peur --against Basile", "score") == 6
    assert (table.pools("Ana", "ardeur"), table.pools("Basile", "ardeur")) == (3, 3)


@pytest.mark.rule("ardeur.weakness")
def test_an_npc_reacts_with_a_weakness_of_the_initiator(table):
    assert table.play("act Ana Duel --against Ogre").outcome("react Ogre Massue Jeu", "score") == 7
    assert (table.pools("Ana", "ardeur"), table.pools("Ogre", "ardeur")) == (5, 2)


@pytest.mark.rule("ardeur.weakness")
def test_only_one_weakness_counts_and_only_the_adversary_s(table):
    assert table.refusal("act Ana Peur Or --against Basile") == "ardeur.weakness"
    assert table.refusal("act Ana Peur --against Ogre") == "name.unknown"
    assert table.refusal("act Ana Jeu --vs 3") == "name.unknown"


@pytest.mark.rule("ardeur.weakness")
def test_a_name_that_fits_two_elements_needs_its_family(table):
    table.play("character set Ogre weakness:Fière=3")
    assert table.refusal("act Ana Fière --against Ogre") == "name.ambiguous"
    assert table.outcome("act Ana faiblesse:Fière trait:Fière --against Ogre", "score") == 4


@pytest.mark.rule("ardeur.weakness")
def test_a_point_that_was_not_paid_is_not_passed_on(table):
    table.play("spend Basile ardeur 2", "act Basile Duel Sot --against Ogre --as-played")
    assert table.pools("Ogre", "ardeur") == 3
