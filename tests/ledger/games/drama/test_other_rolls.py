"""Opposed rolls, attacks without a die, and a difficulty as a number."""

import pytest


@pytest.mark.rule("drama.opposed")
@pytest.mark.parametrize(
    ("rest", "success", "levels"),
    [
        ("--dice 5 --defence Dextérité --defence-dice 9", True, 2),
        ("--dice 5 --defence Dextérité --defence-dice 10", False, 0),
        ("--dice 5 --defence Dextérité --defence-mod 1 --defence-dice 9", False, 0),
        ("--dice 5 --defence-total 11", True, 2),
        ("--dice 1 --defence-total 3", False, 0),
    ],
)
def test_an_opposed_roll_must_succeed_and_exceed_the_defence(table, rest, success, levels):
    line = f"roll Iris Dextérité Tir --against Momie {rest}"
    assert table.outcome(line, "success", "levels") == (success, levels)


@pytest.mark.rule("drama.opposed")
def test_an_opposed_roll_has_odds(table):
    table.play("roll Iris 9 --against Momie --defence 9 --dice 1 --defence-dice 1")
    assert (table.last["odds"], "drama.opposed" in table.last["rules"]) == (0.45, True)


@pytest.mark.parametrize(
    ("rest", "refusal"),
    [
        ("--against Momie", "usage.needs"),
        ("--defence 2", "usage.needs"),
        ("--against Iris --defence-total 2", "name.same"),
        ("--difficulty 3", "drama.difficulty"),
    ],
)
def test_a_roll_that_is_in_doubt_is_refused(table, rest, refusal):
    assert table.refusal(f"roll Iris 2 --dice 1 {rest}") == refusal


@pytest.mark.rule("drama.combat-score")
def test_an_attack_with_no_term_uses_the_combat_score(table):
    line = "attack Momie --against Iris --damage 5"
    assert table.outcome(f"{line} --mod -2", "total", "damage") == (12, 7)
    assert (table.facts("rolled", "faces"), table.last["odds"]) == ([], None)
    assert table.outcome(f"{line} --defence 7 --defence-dice 7", "hit") is False
    assert table.last["odds"] == 0.6
    assert table.refusal(f"{line} --dice 3") == "dice.count"
    assert table.refusal("attack Iris --against Momie --damage 5") == "usage.term"


@pytest.mark.rule("drama.difficulty")
@pytest.mark.parametrize(("typed", "total"), [("-3", 7), ("+2", 12), ("0", 10), ("−3 --mod 1", 8)])
def test_a_signed_difficulty_is_the_modifier(table, typed, total):
    assert table.outcome(f"roll Iris 5 --difficulte {typed} --dice 5", "total") == total
