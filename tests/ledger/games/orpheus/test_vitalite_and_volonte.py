"""Every use and source of Vitalité and Volonté."""

import pytest


@pytest.mark.rule("orpheus.spectres")
@pytest.mark.parametrize(
    ("line", "drawn"),
    [
        ("horror Lise Cri 3", False),
        ("horror Lise Cri 4", True),
        ("horror Lise Cri 5 --tap 2", False),
        ("spend Lise vitalite 4", True),
        ("give Lise Noyé 2", True),
        ("lose Lise vitalite 5", False),
    ],
)
def test_spending_more_than_3_vitalite_draws_spectres(table, line, drawn):
    assert table.outcome(line).get("spectres", False) is drawn
    assert ("spectres" in table.last["text"]) is drawn


@pytest.mark.rule("orpheus.horror")
@pytest.mark.parametrize("cost", [0, 5])
def test_a_horreur_is_paid_at_once_and_lasts_the_scene(table, cost):
    table.play(f"horror Lise Cri {cost}", "combat start", "combat end")
    assert (table.pools("Lise", "vitalite"), table.statuses("Lise")) == (6 - cost, ["horror:Cri"])
    assert table.play("scene end").statuses("Lise") == []


@pytest.mark.rule("orpheus.horror")
@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("horror Lise Cri -1", "orpheus.horror"),
        ("horror Lise Cri 6", "orpheus.horror"),
        ("horror Lise Cri 2 --tap 3", "orpheus.horror"),
        ("horror Lise Cri 5 --tap 5", "orpheus.tap"),
        ("horror Hugo Cri 5", "pool.short"),
    ],
)
def test_a_horreur_costs_0_to_5_from_what_one_has(table, line, refusal):
    assert table.refusal(line) == refusal


@pytest.mark.rule("orpheus.horror")
def test_rancoeur_pays_part_of_a_horreur_and_is_tested(table):
    table.play("horror Lise Cri 3 --tap 2 --tap-dice 4,8")
    assert table.pools("Lise", "vitalite", "rancoeur") == (5, 4)


@pytest.mark.rule("orpheus.benefit")
def test_a_benefice_costs_1(table):
    assert table.play("benefit Lise Flair").pools("Lise", "vitalite") == 5
    assert table.refusal("benefit Garde") == "pool.short"


@pytest.mark.rule("orpheus.give")
@pytest.mark.parametrize(
    ("giver", "target", "left", "has"),
    [
        ("Lise", "Hugo", 4, 6),
        ("Lise", "Noyé", 2, 7),
        ("Noyé", "Yann", 1, 10),
        ("Lise", "Cendre", 2, 10),
    ],
)
def test_a_gift_costs_double_outside_one_named_athanor(table, giver, target, left, has):
    table.play(f"give {giver} {target} 2")
    assert (table.pools(giver, "vitalite"), table.pools(target, "vitalite")) == (left, has)


@pytest.mark.rule("orpheus.give")
def test_a_gift_is_of_something_that_one_has_to_someone_else(table):
    assert table.refusal("give Lise Noyé 0") == "orpheus.give"
    assert table.refusal("give Lise Noyé 4") == "pool.short"
    assert table.refusal("give Lise Lise 1") == "name.same"


@pytest.mark.rule("orpheus.convert")
@pytest.mark.parametrize(("line", "pools"), [("convert Lise", (9, 1)), ("convert Lise 2", (10, 0))])
def test_each_volonte_gives_3_vitalite(table, line, pools):
    assert table.play(line).pools("Lise", "vitalite", "volonte") == pools


@pytest.mark.rule("orpheus.convert")
def test_a_conversion_is_of_points_that_one_has(table):
    assert table.refusal("convert Lise 0") == "orpheus.convert"
    assert table.refusal("convert Lise 3") == "pool.short"


@pytest.mark.quick_cases(1)
@pytest.mark.rule("orpheus.prolong")
@pytest.mark.parametrize("points", [1, 2])
@pytest.mark.parametrize("change", [["scene start"], ["scene end", "scene start"]])
def test_each_volonte_carries_one_effect_through_one_more_scene(table, change, points):
    table.play(
        "scene start", "manifest Lise 2", "horror Lise Cri 1", *["prolong Lise cri"] * points
    )
    assert table.play(*change * points).statuses("Lise") == ["horror:Cri"]
    assert table.play("scene end").statuses("Lise") == []
    assert table.pools("Lise", "volonte") == 2 - points


@pytest.mark.rule("orpheus.prolong")
def test_a_prolonged_manifestation_keeps_its_degree_over_a_break(table):
    table.play("manifest Lise 1", "prolong Lise manifested", "session end", "session start")
    assert table.play("scene start", "roll Lise Force").facts("summed", "total") == [1]


@pytest.mark.rule("orpheus.prolong")
@pytest.mark.parametrize("effect", ["manifested", "Cri", "incorporeal"])
def test_only_a_manifestation_or_a_horreur_under_way_is_prolonged(table, effect):
    table.play("power Lise incorporeal")
    assert table.refusal(f"prolong Lise {effect}") == "orpheus.prolong"


@pytest.mark.rule("orpheus.endure")
@pytest.mark.parametrize(
    ("start", "end"), [("combat start", "round"), ("scene start", "scene end")]
)
def test_one_volonte_sets_wounds_aside_until_the_round_or_the_scene_ends(table, start, end):
    table.play(start, "hurt Hugo 4", "endure Hugo")
    assert table.play("roll Hugo 5 --mod -1").facts("summed", "total") == [4]
    assert table.play(end, "roll Hugo 5").facts("summed", "total") == [3]
    assert table.pools("Hugo", "volonte") == 1


@pytest.mark.rule("orpheus.rest")
@pytest.mark.parametrize(("hours", "pools"), [(7, (0, 1)), (8, (1, 2)), (15, (1, 2)), (16, (2, 3))])
def test_an_apparition_regains_a_point_of_each_for_8_whole_hours(table, hours, pools):
    table.play("project Yann", "lose Yann vitalite 8", f"rest Yann {hours}")
    assert table.pools("Yann", "vitalite", "volonte") == pools


@pytest.mark.rule("orpheus.rest")
@pytest.mark.parametrize(("hours", "pools"), [(1, (1, 1)), (8, (8, 2)), (40, (10, 4))])
def test_in_a_body_vitalite_returns_by_the_hour(table, hours, pools):
    table.play("lose Yann vitalite 8", f"rest Yann {hours}")
    assert table.pools("Yann", "vitalite", "volonte") == pools


@pytest.mark.rule("orpheus.rest")
def test_the_incapacitated_rest_and_the_dead_do_not(table):
    assert table.refusal("rest Hugo 0") == "orpheus.rest"
    assert table.play("hurt Hugo 7", "rest Hugo 2").pools("Hugo", "vitalite") == 6
    assert table.play("hurt Hugo 8").refusal("rest Hugo 2") == "orpheus.unable"


@pytest.mark.rule("orpheus.meditate")
@pytest.mark.parametrize(
    ("faces", "volonte"), [("7,7", 1), ("8,7", 2), ("8,9", 3), ("8,1", 1), ("7,1", 0)]
)
def test_meditation_at_8_gives_a_volonte_a_success_and_a_botch_costs_one(table, faces, volonte):
    table.play("character set Yann Méditation=2", f"meditate Yann --dice {faces}")
    assert table.pools("Yann", "volonte") == volonte


@pytest.mark.rule("orpheus.meditate")
def test_without_the_score_one_meditates_on_other_terms(table):
    assert table.refusal("meditate Lise") == "orpheus.pool"
    assert table.play("meditate Lise Astuce --dice 8").pools("Lise", "volonte") == 3


@pytest.mark.rule("orpheus.gain")
@pytest.mark.parametrize(
    ("pool", "amount", "purpose"),
    [
        ("volonte", 1, "nature"),
        ("volonte", 2, "triumph"),
        ("volonte", 3, "triomphe"),
        ("vitalite", 2, "memorial"),
        ("rancoeur", 9, "evil"),
    ],
)
def test_each_source_gives_its_own_pool(table, pool, amount, purpose):
    before = table.pools("Yann", pool)
    table.play(f"gain Yann {pool} {amount} --for {purpose}")
    assert table.pools("Yann", pool) == before + amount


@pytest.mark.rule("orpheus.gain")
def test_a_source_gives_no_other_pool_or_amount(table):
    gains = ["volonte 2 --for nature", "volonte 1 --for triumph", "volonte 4 --for triumph"]
    gains += ["vitalite 1 --for nature", "volonte 1 --for memorial", "vitalite 1 --for evil"]
    assert {table.refusal(f"gain Yann {gain}") for gain in gains} == {"orpheus.gain"}
