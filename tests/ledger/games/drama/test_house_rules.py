"""The house rules on the Action Héroïque and on defences."""

import pytest

from projections import api

ACTS = "attack Momie 2 --against Iris --damage 1 --dice 1"
SHOT = "attack Iris 4 3 --against Momie --damage 6"


def hinges(table):
    return [point.removeprefix("drama.") for point in table.facts("hinged", "point")]


@pytest.mark.rule("drama.heroic")
@pytest.mark.parametrize("action", [ACTS, "roll Milo 2 --dice 1"])
def test_intention_holds_an_action_heroique_to_the_start_of_the_round(table, action):
    table.play("regle heroique-annonce intention", action, "combat start", "heroic Milo", action)
    for late in ("heroic Iris", f"{SHOT} --heroic --dice 1", f"{SHOT} --heroic-damage --dice 1"):
        assert table.refusal(late) == "drama.heroic"
    assert hinges(table.play("heroic Iris --override agreed")) == ["heroic-after"]
    assert hinges(table.play("round", "heroic Iris")) == []
    table.play(action, "combat end", "roll Iris 1 --heroic --dice 1")


@pytest.mark.rule("drama.heroic")
def test_a_late_announcement_is_allowed_by_default_and_listed(table, shell):
    assert hinges(table.play("combat start", ACTS, "heroic Iris")) == ["heroic-after"]
    assert [found["kind"] for found in shell("audit --json -f", table.path).json["findings"]] == [
        "hinge"
    ]


@pytest.mark.rule("drama.hit")
@pytest.mark.parametrize(
    ("floor", "die", "hit", "hinge"),
    [
        ("non", 7, True, ["defence-replaces"]),
        ("oui", 7, False, ["defence-floor"]),
        ("oui", 8, True, []),
        ("oui", 1, False, []),
    ],
)
def test_a_defence_may_be_held_up_by_the_combat_score(table, floor, die, hit, hinge):
    table.play(f"regle defense-plancher {floor}")
    assert table.outcome(f"{SHOT} --dice {die} --defence 2 --defence-dice 1", "hit") is hit
    assert hinges(table) == hinge


def test_the_floor_is_in_the_odds_which_players_do_not_get(table):
    table.play("rule defence-floor on", f"{SHOT} --dice 8 --defence 2 --defence-dice 1")
    assert table.last["odds"] == 0.3
    assert api.explain(table.campaign, table.last["entry"], players=True)["odds"] is None


@pytest.mark.rule("drama.heroic")
@pytest.mark.parametrize(
    ("setting", "die", "hit", "hinge"),
    [
        ("oui", 1, False, ["heroic-defended"]),
        ("non", 1, True, ["heroic-kept"]),
        ("oui", 10, False, []),
        ("non", 10, False, []),
    ],
)
def test_a_defence_may_leave_an_action_heroique_waiting(table, setting, die, hit, hinge):
    table.play(f"regle defense-heroique {setting}", "heroic Iris")
    line = f"attack Momie 5 --against Iris --damage 1 --dice 7 --defence 3 --defence-dice {die}"
    assert (table.outcome(line, "hit"), hinges(table)) == (hit, hinge)
    assert ("heroic" in table.statuses("Iris")) == (setting == "non")


@pytest.mark.rule("drama.damage")
@pytest.mark.parametrize(
    ("setting", "blow", "armour", "damage", "hinge"),
    [
        ("oui", "blade", 4, 32, ["heroic-doubled"]),
        ("non", "blade", 4, 22, ["heroic-single"]),
        ("non", "blade", 13, 7, ["heroic-single"]),
        ("non", "blade", 30, 0, []),
        ("non", "bash", 4, 16, []),
    ],
)
def test_heroic_damage_may_escape_the_multiplier(table, setting, blow, armour, damage, hinge):
    table.play(f"regle heroique-double {setting}", f"character set Momie armour={armour}")
    assert table.outcome(f"{SHOT} --type {blow} --heroic-damage --dice 8", "damage") == damage
    assert hinges(table) == hinge
