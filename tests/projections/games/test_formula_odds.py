"""The odds of a formula, against icepool's and against a published table."""

from fractions import Fraction
from random import Random

import icepool
import pytest

from ledger.games.common.formulas import parse_formula
from projections.games.free import odds
from projections.games.free.odds import spread_of
from tests.support import ask


def spread(formula):
    return spread_of(tuple((term.size[0].value, term.reading) for term in parse_formula(formula)))


def any_handful(chance):
    """As a formula's term, and as icepool has it."""
    count, sides = chance.randint(1, 7), chance.choice((2, 4, 6, 10, 20, "F"))
    die = icepool.Die([-1, 0, 1]) if sides == "F" else icepool.d(sides)
    way, number = chance.choice(("", "kh", "kl", "t")), chance.randint(1, 6)
    if way == "t":
        thrown = count @ die.map(lambda face: int(face >= number))
    elif way:
        thrown = (die.highest if way == "kh" else die.lowest)(count, min(count, number))
    else:
        thrown = count @ die
    sign = chance.choice("++-")
    return f"{sign}{count}d{sides}{way}{number if way else ''}", -thrown if sign == "-" else thrown


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_the_odds_of_random_formulas_are_icepools(given, seed):
    chance, table = Random(seed), given("free", "character add Ana Force=2")
    for _ in range(30):
        terms, dice = zip(*(any_handful(chance) for _ in range(chance.randint(1, 3))), strict=True)
        total = sum(dice, start=icepool.Die([2]))
        target, under = chance.choice(total.outcomes()), chance.random() < 0.5
        table.campaign.execute(
            f"roll Ana Force{''.join(terms)} --{'under' if under else 'vs'} {target}"
        )
        explained = ask(table.campaign).explain().data()
        assert explained["odds"] == float(total.probability("<=" if under else ">=", target)), terms


def test_four_fate_dice_give_the_published_table():
    assert [spread("4dF")[total] for total in range(-4, 5)] == [1, 4, 10, 16, 19, 16, 10, 4, 1]


def test_each_band_has_its_odds_and_a_label_may_have_two_ranges(given):
    move = "move add Try 2d6 --band 2=odd --band 12=odd --band 7..9=fair"
    table = given("free", "character add Ana", move, "roll Ana Try --dice 1,2")
    assert table.last["odds"] is None
    assert table.last["bands"] == {"odd": float(Fraction(2, 36)), "fair": float(Fraction(15, 36))}


def test_past_the_bound_no_step_is_taken_and_explain_says_why(shell, monkeypatch):
    shell.campaign("free", "character add Ana")
    shell("roll Ana 100d100kh50 --vs 3000")
    monkeypatch.setattr(odds, "added", None)
    assert shell("explain --json").json["odds"] is None
    assert "over a million steps" in " ".join(shell("explain").out.split())


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("formula", ["100d6", "100d10t8", "14d100", "20d20kh10", "100d100kh1"])
def test_large_handfuls_are_within_the_bound(formula):
    count, sides = map(int, formula.partition("k")[0].partition("t")[0].split("d"))
    assert spread(formula).total() == sides**count
