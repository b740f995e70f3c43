"""Tapping Rancœur, its levels, and Souillures."""

import pytest


@pytest.mark.rule("orpheus.tap")
@pytest.mark.parametrize(
    ("faces", "gained"), [("7,10", 0), ("6,7", 1), ("2,6", 2), ("1,9", 2), ("1,1", 4)]
)
def test_each_point_tapped_is_tested_and_none_is_taken_away(table, faces, gained):
    assert table.outcome(f"tap Lise 2 --for vitalite --tap-dice {faces}", "success") is True
    assert table.pools("Lise", "vitalite", "rancoeur") == (8, 3 + gained)


@pytest.mark.rule("orpheus.tap")
def test_one_action_taps_the_level_at_most_whatever_the_points(table):
    assert table.refusal("tap Lise 5 --for other") == "orpheus.tap"
    assert table.play("tap Lise 4 --for other --tap-dice 7,7,7,7").pools("Lise", "rancoeur") == 3


@pytest.mark.rule("orpheus.tap")
@pytest.mark.parametrize(
    "line",
    [
        "tap Yann 1 --for other",
        "tap Lise 0 --for other",
        "tap Lise 2 --for souillures",
        "spend Lise rancoeur 1",
    ],
)
def test_rancoeur_is_tapped_by_the_rules_and_never_spent(table, line):
    assert table.refusal(line) == "orpheus.tap"


@pytest.mark.rule("orpheus.gate")
@pytest.mark.parametrize(
    ("level", "face", "passes"), [(1, 9, True), (1, 8, False), (3, 7, True), (3, 6, False)]
)
def test_below_level_4_it_takes_a_volonte_roll_at_10_less_the_level(table, level, face, passes):
    table.play(f"character add Eva volonte=1 rancoeur-level={level}")
    tap = f"tap Eva 1 --for vitalite --will-dice {face} --tap-dice 2"
    assert table.outcome(tap, "success") is passes
    assert table.pools("Eva", "vitalite", "rancoeur") == (passes, passes)


@pytest.mark.rule("orpheus.gate")
@pytest.mark.parametrize(
    ("sheet", "use", "difficulties"),
    [
        ("rancoeur-level=4", "souillures", []),
        ("rancoeur-level=4 souillures=3", "other", []),
        ("rancoeur-level=4 souillures=3", "souillures", [6]),
        ("rancoeur-level=9 souillures=3", "souillure --name Suie", [2]),
        ("rancoeur-level=3", "souillures", [7]),
    ],
)
def test_showing_fewer_than_4_souillures_takes_that_same_one_roll(table, sheet, use, difficulties):
    table.play(f"character add Eva volonte=2 {sheet}", f"tap Eva 1 --for {use}")
    assert table.facts("orpheus.counted", "difficulty") == difficulties


@pytest.mark.rule("orpheus.gate")
@pytest.mark.parametrize(
    "line",
    ["horror Hugo Cri 3 --tap 1", "siphon Hugo Noyé --contact kiss --for volonte --willpower"],
)
def test_a_failed_gate_records_its_roll_and_nothing_else(table, line):
    before = table.play("project Hugo").status | {"entry": 0}
    assert table.outcome(f"{line} --will-dice 7,7", "success", "successes") == (False, 0)
    assert table.status | {"entry": 0} == before


@pytest.mark.rule("orpheus.gate")
def test_the_gate_is_rolled_only_once_every_check_has_passed(table):
    table.play("spend Hugo vitalite 3")
    assert table.refusal("horror Hugo Cri 3 --tap 1 --will-dice 2,2") == "pool.short"


@pytest.mark.rule("orpheus.gate")
@pytest.mark.parametrize(
    ("gate", "passes"),
    [
        ("--willpower --will-dice 1,2", True),
        ("--mod 1 --will-dice 2,2,8", True),
        ("--successes 1", True),
        ("--successes 0", False),
    ],
)
def test_the_gate_takes_volonte_a_modifier_or_a_reported_result(table, gate, passes):
    assert table.outcome(f"tap Hugo 1 --for other {gate}", "success") is passes


@pytest.mark.rule("orpheus.level")
@pytest.mark.parametrize(("gain", "pools"), [(6, (9, 4, 4)), (7, (0, 5, 5)), (19, (2, 6, 6))])
def test_ten_points_become_a_level_and_a_souillure(table, gain, pools):
    table.play(f"gain Lise rancoeur {gain}")
    assert table.pools("Lise", "rancoeur", "rancoeur-level", "souillures") == pools


@pytest.mark.rule("orpheus.level")
def test_the_house_rule_sets_the_points_of_a_level(table):
    table.play("rule points-per-level 4", "gain Lise rancoeur 2")
    assert table.pools("Lise", "rancoeur", "rancoeur-level") == (1, 5)


@pytest.mark.rule("orpheus.level")
@pytest.mark.parametrize("gain", ["rancoeur 99", "rancoeur-level 9"])
def test_level_10_is_the_top_and_makes_a_spectre(table, gain):
    assert table.play(f"gain Lise {gain}").pools("Lise", "rancoeur-level", "souillures") == (10, 10)
    assert table.statuses("Lise") == ["spectre"]


@pytest.mark.rule("orpheus.level")
def test_only_the_gm_lowers_a_level_and_the_souillures_stay(table):
    assert table.refusal("spend Lise rancoeur-level 1") == "orpheus.level"
    table.play("gain Lise rancoeur-level 6", "lose Lise rancoeur-level 1")
    assert (table.pools("Lise", "rancoeur-level", "souillures"), table.statuses("Lise")) == (
        (9, 10),
        [],
    )


@pytest.mark.rule("orpheus.level")
@pytest.mark.parametrize(
    ("breaking", "loss", "pools"),
    [
        ("off", 4, (0, 4)),
        ("on", 3, (0, 4)),
        ("on", 4, (9, 3)),
        ("on", 14, (9, 2)),
        ("on", 99, (0, 0)),
    ],
)
def test_a_loss_stops_at_0_unless_the_house_rule_breaks_levels(table, breaking, loss, pools):
    table.play(f"rule break-levels {breaking}", f"lose Lise rancoeur {loss}")
    assert table.pools("Lise", "rancoeur", "rancoeur-level", "souillures") == (*pools, 4)


def pool(table, terms):
    return table.play(f"roll Lise {terms}").facts("summed", "total")[0]


@pytest.mark.rule("orpheus.souillure")
def test_one_point_shows_every_souillure_for_the_scene(table):
    table.play("character set Lise souillure:Suie=Furtivité+3", "tap Lise 1 --for souillures")
    assert [pool(table, terms) for terms in ("Bagarre", "Astuce 1", "Furtivité")] == [3, 1, 3]
    assert pool(table.play("scene end"), "Bagarre") == 1


@pytest.mark.rule("orpheus.souillure")
def test_one_souillure_shows_for_a_round_a_point_this_one_included(table):
    table.play("character set Lise souillure:Suie=Bagarre+5", "combat start")
    table.play("tap Lise 2 --for souillure --name crocs")
    assert [pool(table, "Bagarre"), *(pool(table.play("round"), "Bagarre") for _ in "ab")] == [
        3,
        3,
        1,
    ]
    assert table.statuses("Lise") == []


@pytest.mark.rule("orpheus.souillure")
def test_manifesting_shows_no_souillure(table):
    assert pool(table.play("manifest Lise 2"), "Bagarre") == 1


@pytest.mark.rule("orpheus.souillure")
def test_a_souillure_changes_volonte_wherever_it_is_rolled(table):
    table.play("character set Lise souillure:Vide=Volonté-1", "tap Lise 1 --for souillures")
    assert pool(table, "Volonté") == table.play("rapine Lise Noyé").facts("summed", "total")[0] == 2


@pytest.mark.rule("orpheus.souillure")
def test_a_souillure_is_a_list_of_modifiers_and_is_shown_by_its_name(table):
    assert table.refusal("character set Lise souillure:Suie=noire") == "orpheus.souillure"
    assert table.refusal("tap Lise 1 --for souillure --name Suie") == "name.unknown"
