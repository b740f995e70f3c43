"""Drama's rolls, initiative, attacks and damage."""

import pytest


@pytest.mark.rule("drama.roll")
@pytest.mark.parametrize(
    ("roll", "total", "success"),
    [
        ("Dextérité Tir --dice 3", 10, True),
        ("Dextérité Tir --dice 2", 9, False),
        ("Force Force --dice 0", 14, True),
        ("Tir --dice 7", 10, True),
        ("6 -1 --mod 4 --dice 1", 10, True),
        ("Force 0 --mod -5 --dice 1", -2, False),
    ],
)
def test_a_d10_and_the_terms_succeed_above_9(table, roll, total, success):
    assert table.outcome(f"roll Iris {roll}", "total", "success") == (total, success)


@pytest.mark.rule("drama.roll")
@pytest.mark.parametrize(("threshold", "levels"), [(10, 0), (9, 1)])
def test_a_9_hangs_on_the_house_rule(table, threshold, levels):
    table.play(f"rule success-from {threshold}")
    assert table.outcome("roll Iris 4 4 --dice 1", "levels") == levels
    assert table.facts("hinged", "point") == ["drama.success-from"]
    assert table.outcome("roll Iris 4 3 --dice 1", "success") is False


@pytest.mark.rule("drama.roll")
def test_a_reported_total_is_final_and_still_pays_for_its_heroics(table):
    assert table.outcome("roll Iris Force Tir --heroic --total 17", "total", "levels") == (17, 5)
    assert (table.facts("rolled", "faces"), table.pools("Iris", "drama")) == ([], 3)


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("roll Iris Nage --difficulty facile --mod 1 --heroic --dice 11", "name.unknown"),
        ("roll Iris Tir --difficulty facile --mod 1 --heroic --dice 11", "drama.difficulty"),
        ("roll Iris Tir --heroic --dice 11", "pool.short"),
        ("roll Iris Tir --dice 11", "dice.face"),
        ("roll Iris Tir --dice 3,4", "dice.count"),
        ("roll Iris Tir --dice 3 --total 9", "dice.count"),
        ("roll Iris", "usage.term"),
        ("roll Iris 1 2 3", "usage.extra"),
    ],
)
def test_checks_run_on_names_then_rules_then_balances_then_dice(table, line, refusal):
    assert table.play("spend Iris drama 4").refusal(line) == refusal


@pytest.mark.rule("drama.levels")
def test_success_levels_follow_the_published_table(table):
    levels = {9: 0, 10: 1, 11: 2, 12: 2, 13: 3, 14: 3, 15: 4, 16: 4, 17: 5, 20: 5, 21: 6, 23: 6}
    levels |= {24: 7, 26: 7, 27: 8, 36: 11}
    assert {n: table.outcome(f"roll Iris --total {n}", "levels") for n in levels} == levels


@pytest.mark.rule("drama.difficulty")
@pytest.mark.parametrize(
    ("band", "nearest", "farthest"),
    [
        ("facile", 5, 5),
        ("Modéré", 3, 4),
        ("moyen", 1, 2),
        ("exigeant", 0, 0),
        ("difficile", -1, -2),
        ("très-difficile", -3, -5),
        ("héroïque", -6, -9),
    ],
)
def test_a_band_gives_its_value_nearest_0_or_any_within_it(table, band, nearest, farthest):
    roll = f"roll Iris 0 --dice 1 --difficulty {band}"
    assert table.outcome(roll, "total") == 1 + nearest
    assert table.outcome(f"{roll} --mod {farthest}", "total") == 1 + farthest
    outside = (min(nearest, farthest) - 1, max(nearest, farthest) + 1)
    assert {table.refusal(f"{roll} --mod {mod}") for mod in outside} == {"drama.difficulty"}


@pytest.mark.rule("drama.difficulty")
def test_the_last_band_has_no_floor(table):
    roll = "roll Iris 0 --dice 1 --difficulty superheroique"
    assert [table.outcome(f"{roll} {mod}", "total") for mod in ("", "--mod -40")] == [-9, -39]
    assert table.refusal(f"{roll} --mod -9") == "drama.difficulty"


@pytest.mark.rule("drama.initiative")
@pytest.mark.parametrize(
    ("how", "order"),
    [
        ("--dice 1,9,3", "Milo Iris Momie"),
        ("--dice 5,5,3", "Iris Momie Milo"),
        ("--dice 9,2,1", "Momie Iris Milo"),
        ("--fixed", "Momie Milo Iris"),
    ],
)
def test_initiative_goes_by_total_then_dexterity_then_as_named(table, how, order):
    ranks = table.outcome(f"initiative Momie Milo Iris {how}", "order")
    assert ranks == [[name] for name in order.split()]


@pytest.mark.rule("drama.initiative")
def test_initiative_starts_a_combat_or_keeps_the_one_under_way(table):
    assert table.play("initiative Iris Momie").status["round"] == 1
    assert table.play("round", "initiative Iris Momie Milo").status["round"] == 2
    assert table.refusal("initiative Iris Iris") == "name.same"


@pytest.mark.rule("drama.hit")
@pytest.mark.parametrize(
    ("total", "against", "hit"),
    [
        (9, "Milo", False),
        (10, "Milo", True),
        (14, "Momie", False),
        (15, "Momie", True),
        (16, "Momie --defence Dextérité+5 --defence-dice 9", False),
        (17, "Momie --defence Dextérité+5 --defence-dice 9", True),
        (17, "Momie --defence Dextérité+5 --defence-mod 1 --defence-dice 9", False),
        (9, "Momie --defence 1 --defence-dice 1", False),
        (12, "Milo --defence-total 12", False),
    ],
)
def test_an_attack_must_succeed_and_exceed_what_opposes_it(table, total, against, hit):
    table.play(f"attack Iris {total - 1} --dice 1 --damage 9 --against {against}")
    assert (table.last["outcome"]["hit"], table.last["outcome"]["damage"] > 0) == (hit, hit)
    assert table.status["round"] is None


@pytest.mark.rule("drama.hit")
def test_a_defence_roll_replaces_the_combat_score_and_says_when_that_decided(table):
    attack = "attack Iris --total 14 --against Momie --damage 9 --defence-total 13"
    assert table.play("rule defence-floor off").outcome(attack, "hit") is True
    assert table.facts("hinged", "point") == ["drama.defence-replaces"]


@pytest.mark.rule("drama.damage")
@pytest.mark.parametrize(
    ("blow", "damage"),
    [
        ("--damage 7", 7),
        ("--damage 7 --type bash", 7),
        ("--damage 7 --type blade", 14),
        ("--damage 7 --type bullet", 14),
        ("--damage 7 --times 3", 21),
        ("--damage 7 --type blade --heroic-damage", 34),
        ("--damage 0 --type blade", 0),
    ],
)
def test_damage_is_base_and_levels_less_armour_then_multiplied(table, blow, damage):
    assert table.outcome(f"attack Iris --total 15 --against Momie {blow}", "damage") == damage
    assert table.pools("Momie", "damage") == damage


@pytest.mark.rule("drama.damage")
def test_armour_never_heals(table):
    table.play("character set Momie armure=40", "hurt Momie 3")
    assert table.outcome("attack Iris --total 15 --against Momie --damage 1", "damage") == 0
    assert table.pools("Momie", "damage") == 3


@pytest.mark.rule("drama.damage")
@pytest.mark.parametrize(
    "line",
    [
        "attack Iris Tir --against Momie --damage -1",
        "attack Iris Tir --against Momie --damage 1 --times 0",
        "gain Iris damage 1",
        "spend Iris damage 1",
        "lose Iris damage 1",
    ],
)
def test_damage_moves_only_by_a_real_blow_or_its_own_commands(table, line):
    assert table.refusal(line) == "drama.damage"


@pytest.mark.rule("drama.hurt", "drama.heal")
def test_hurt_ignores_armour_and_healing_stops_at_0(table):
    assert table.play("hurt Momie 3").pools("Momie", "damage") == 3
    assert table.play("heal Momie 8").pools("Momie", "damage") == 0
    assert table.last["text"] == "Momie is healed of 3 damage."


@pytest.mark.rule("drama.life")
@pytest.mark.parametrize(("name", "life"), [("Iris", 30), ("Momie", 25)])
def test_a_character_is_down_while_its_damage_reaches_its_life(table, name, life):
    assert table.play(f"hurt {name} {life - 1}").statuses(name) == []
    assert table.play(f"hurt {name} 1").statuses(name) == ["down"]
    assert table.play(f"heal {name} 1").statuses(name) == []


@pytest.mark.rule("drama.life")
def test_nobody_goes_down_until_the_sheet_gives_a_life(table):
    assert table.play("hurt Milo 500", "character set Milo Force=9").statuses("Milo") == []
    assert table.play("character set Milo Constitution=1").statuses("Milo") == ["down"]
    assert table.refusal("character set Milo life=0") == "drama.life"


@pytest.mark.rule("drama.life")
def test_being_down_forbids_nothing_and_kills_nobody(table):
    table.play("hurt Iris 300")
    assert table.outcome("attack Iris 9 --dice 1 --against Milo --damage 1", "hit") is True
    assert table.statuses("Iris") == ["down"]
