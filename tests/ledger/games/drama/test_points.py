"""The five uses of Points Drama, death and debt."""

import pytest

ROLL = "roll Iris 1 1 --dice 1"
ATTACK = "attack Iris 5 4 --dice 1 --against Milo --damage 2"
"""It totals 10, for 3 damage."""


@pytest.mark.rule("drama.heroic")
@pytest.mark.parametrize("lines", [[f"{ROLL} --heroic"], ["heroic Iris", ROLL]])
def test_a_heroic_action_adds_10_to_one_roll_for_one_point(table, lines):
    assert table.play(*lines).last["outcome"]["total"] == 13
    assert (table.outcome(ROLL, "total"), table.pools("Iris", "drama")) == (3, 3)


@pytest.mark.rule("drama.heroic")
@pytest.mark.parametrize(
    ("lines", "total", "damage"),
    [
        ([f"{ATTACK} --heroic"], 20, 7),
        ([f"{ATTACK} --heroic-damage"], 10, 13),
        (["heroic Iris --damage", ROLL, ATTACK], 10, 13),
    ],
)
def test_in_an_attack_it_goes_to_the_roll_or_to_the_damage(table, lines, total, damage):
    outcome = table.play(*lines).last["outcome"]
    assert (outcome["total"], outcome["damage"], table.statuses("Iris")) == (total, damage, [])


@pytest.mark.rule("drama.heroic")
def test_announced_ahead_it_serves_a_defence_and_not_initiative(table):
    table.play("heroic Milo", "initiative Milo Iris", f"{ATTACK} --defence 0 --defence-dice 1")
    assert (table.facts("drama.defended", "total"), table.statuses("Milo")) == ([11], [])


@pytest.mark.rule("drama.heroic")
@pytest.mark.parametrize(
    ("before", "line"),
    [
        ([], f"{ATTACK} --heroic --heroic-damage"),
        (["heroic Iris"], "heroic Iris --damage"),
        (["heroic Iris"], f"{ROLL} --heroic"),
        (["heroic Iris"], f"{ATTACK} --heroic-damage"),
        (["heroic Iris --damage"], f"{ATTACK} --heroic"),
    ],
)
def test_an_action_is_heroic_once(table, before, line):
    assert table.play(*before).refusal(line) == "drama.heroic"


@pytest.mark.rule("drama.heroic")
@pytest.mark.parametrize("end", ["round", "combat end", "scene end"])
def test_an_unused_one_lapses_with_no_refund(table, end):
    table.play("combat start", "heroic Iris", end)
    assert "lapses unused" in table.last["text"]
    assert (table.outcome(ROLL, "total"), table.pools("Iris", "drama")) == (3, 3)


@pytest.mark.rule("drama.heroic")
def test_a_miss_uses_up_heroic_damage(table):
    table.play("heroic Iris --damage", f"{ATTACK} --mod -1")
    assert (table.outcome(ATTACK, "damage"), table.pools("Iris", "drama")) == (3, 3)


@pytest.mark.rule("drama.heroic")
def test_in_a_combat_one_that_comes_with_the_roll_hangs_on_our_ruling(table):
    assert table.play(f"{ROLL} --heroic").facts("hinged", "point") == []
    table.play("combat start", f"{ROLL} --heroic")
    assert table.facts("hinged", "point") == ["drama.heroic-late"]


@pytest.mark.rule("drama.heroic", "drama.okay")
@pytest.mark.parametrize(
    ("use", "rule"), [(f"{ROLL} --heroic", "drama.heroic"), ("okay Iris", "drama.okay")]
)
def test_the_house_rule_allows_one_use_a_round_in_a_combat(table, use, rule):
    table.play("gain Iris drama 9", "hurt Iris 999", "combat start", use, use, "combat end")
    table.play("rule once-per-round on", use, use, "combat start", use)
    assert table.refusal(use) == rule
    assert table.play("round", use).pools("Iris", "drama") == 7


@pytest.mark.rule("drama.okay")
@pytest.mark.parametrize(("damage", "left"), [(1, 0), (8, 4), (27, 13)])
def test_okay_halves_the_damage_and_rounds_down_for_npcs_too(table, damage, left):
    table.play(f"hurt Momie {damage}", "okay Momie")
    assert (table.pools("Momie", "damage", "drama"), table.statuses("Momie")) == ((left, 2), [])


@pytest.mark.rule("drama.okay")
def test_okay_needs_damage_and_then_a_point(table):
    assert table.play("spend Iris drama 4").refusal("okay Iris") == "drama.okay"
    assert table.play("hurt Iris 2").refusal("okay Iris") == "pool.short"


@pytest.mark.rule("drama.twist")
def test_each_character_has_one_twist_a_session(table):
    table.play("twist Iris", "twist Milo", "scene end", "episode end")
    assert table.refusal("twist Iris") == "drama.twist"
    assert table.play("session start", "twist Iris").pools("Iris", "drama") == 2


@pytest.mark.rule("drama.twist", "drama.fury")
@pytest.mark.parametrize("use", ["twist", "fury"])
def test_a_denial_is_recorded_whatever_the_limit_or_the_balance(table, use):
    table.play("twist Iris", "spend Iris drama 3", f"{use} Iris --denied")
    assert (table.facts("drama.point-used", "denied"), table.statuses("Iris")) == ([True], [])


@pytest.mark.rule("drama.twist")
def test_a_denial_uses_neither_the_point_nor_the_limit(table):
    assert table.play("twist Iris --denied", "twist Iris").pools("Iris", "drama") == 3


@pytest.mark.rule("drama.fury")
def test_fury_adds_5_to_attacks_alone_until_the_combat_ends(table):
    table.play("combat start", "fury Iris", "round")
    assert (table.outcome(ATTACK, "total"), table.outcome(ROLL, "total")) == (15, 3)
    table.play("attack Milo 9 --dice 9 --against Iris --damage 1 --defence 1 --defence-dice 1")
    assert table.facts("drama.defended", "total") == [2]
    assert table.play("combat end").outcome(ATTACK, "total") == 10
    assert table.pools("Iris", "drama") == 2


@pytest.mark.rule("drama.fury")
def test_fury_adds_to_a_heroic_action(table):
    assert table.play("combat start", "fury Iris").outcome(f"{ATTACK} --heroic", "total") == 25


@pytest.mark.rule("drama.fury")
def test_fury_needs_a_combat_two_points_and_no_fury_yet(table):
    assert table.refusal("fury Momie") == "drama.fury"
    assert table.play("combat start", "fury Momie").refusal("fury Momie") == "drama.fury"
    assert table.play("combat start").refusal("fury Momie") == "pool.short"


@pytest.mark.rule("drama.fury")
def test_a_fury_allowed_outside_a_combat_ends_with_the_scene(table):
    assert table.play("fury Iris --override ambush").statuses("Iris") == ["furie"]
    assert table.play("scene end").statuses("Iris") == []


@pytest.mark.rule("drama.dead")
def test_the_dead_do_nothing_but_gain_points(table):
    table.play("combat start", "hurt Iris 5", "die Iris")
    lines = [ROLL, ATTACK, "attack Milo 9 --against Iris --damage 1", "spend Iris drama 1"]
    lines += [f"{verb} Iris" for verb in ("heroic", "okay", "twist", "fury", "initiative", "die")]
    assert {table.refusal(line) for line in lines} == {"drama.dead"}
    assert table.play("episode end --award Iris=2").pools("Iris", "drama") == 6


@pytest.mark.rule("drama.return")
@pytest.mark.parametrize(
    ("when", "left", "waits"),
    [
        ("now", 2, []),
        ("episode", 7, ["session start", "episode end"]),
        ("episode", 7, ["season end"]),
        ("season", 11, ["episode end", "season end"]),
    ],
)
def test_a_return_is_paid_at_once_and_comes_in_its_time_with_no_damage(table, when, left, waits):
    table.play("hurt Milo 40", "die Milo", f"revive Milo {when}")
    assert table.pools("Milo", "drama") == left
    for line in waits:
        assert table.statuses("Milo") == ["dead"]
        table.play(line)
    assert (table.statuses("Milo"), table.pools("Milo", "damage")) == ([], 0)


@pytest.mark.rule("drama.return")
def test_a_return_is_for_the_dead_and_once_a_death(table):
    assert table.refusal("revive Milo season") == "drama.return"
    assert table.play("die Milo", "revive Milo season").refusal("revive Milo now") == "drama.return"


@pytest.mark.rule("drama.return")
def test_nobody_returns_without_paying(table):
    assert table.play("die Milo", "season end").statuses("Milo") == ["dead"]


@pytest.mark.rule("drama.debt")
@pytest.mark.parametrize(("gain", "pools"), [(5, (0, 1)), (6, (0, 0)), (7, (1, 0))])
def test_what_a_return_costs_beyond_the_balance_is_owed(table, gain, pools):
    table.play(f"gain Iris drama {gain}", "die Iris", "revive Iris now")
    assert table.pools("Iris", "drama", "debt") == pools


@pytest.mark.rule("drama.debt", "drama.award")
@pytest.mark.parametrize("gain", ["gain Iris drama {}", "season end --award Iris={}"])
@pytest.mark.parametrize(("amount", "pools"), [(5, (0, 1)), (6, (0, 0)), (7, (1, 0))])
def test_every_gain_repays_debt_first(table, gain, amount, pools):
    table.play("die Iris", "revive Iris now", gain.format(amount))
    assert table.pools("Iris", "drama", "debt") == pools


@pytest.mark.rule("drama.debt")
def test_debts_add_up_and_nothing_else_is_bought_on_credit(table):
    table.play("die Iris", "revive Iris now", "die Iris", "revive Iris now")
    assert table.refusal("heroic Iris") == "pool.short"
    assert table.play("heroic Iris --as-played").pools("Iris", "drama", "debt") == (0, 16)


@pytest.mark.rule("drama.debt")
@pytest.mark.parametrize(
    "line",
    [
        "gain Iris debt 1",
        "spend Iris debt 1",
        "lose Iris debt 1",
        "character add Bo drama=1 debt=1",
    ],
)
def test_debt_is_not_moved_by_hand_nor_held_beside_points(table, line):
    assert table.refusal(line) == "drama.debt"


@pytest.mark.rule("drama.award")
def test_only_an_award_or_a_gain_brings_points_back(table):
    table.play("spend Iris drama 3", "spend Momie drama 3", "session start", "season end")
    assert table.play("episode end --award Momie=2").pools("Momie", "drama") == 2
    assert table.pools("Iris", "drama") == 1


@pytest.mark.rule("drama.award")
def test_the_audit_lists_a_gain_and_not_an_award(shell):
    shell.campaign("drama", "character add Bo", "episode end --award Bo=2", "gain Bo drama 3")
    report = shell("audit").out
    assert "Bo gained 3 outside" in report
    assert "Bo gained 2" not in report
