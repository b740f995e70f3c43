"""The odds of a formula, against icepool's, against every throw, and against a published table."""

import operator
import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from ledger.engine.deciding import decide
from ledger.games.common.formulas import dice_in, parse_formula
from ledger.games.free.rolls import Judged
from ledger.model.dice import Drawn
from ledger.notation.parser import parse
from projections.games.free import like_dice
from projections.games.free.spreads import MOST_STEPS
from projections.reports.explain import odds_of
from tests.support import ask, seeds

DEPTH = 40
"""How far icepool lets a die explode. That is past every target that the seeds give."""
FORMS = (
    r"\[x\]",
    r"\+ -",
    r"k\d",
    "kh",
    "kl",
    "dl",
    "dh",
    r"t\d",
    "cs>=",
    r"\*",
    "/",
    "max",
    "min",
)
FORMS += ("!", r"r\d", r"\}k", r"\}d", "dF", r"\)d", r"d\(")


def exact_odds(table, line):
    table.campaign.submit(line, dice=Drawn(lambda sides: sides // 2))
    narrator = ask(table.campaign).narrator
    return odds_of(narrator.view.entry(table.campaign.history().last), narrator)


def any_handful(chance, may_explode):
    """As a formula's term, and as icepool has it."""
    count, sides = chance.randint(1, 4), chance.choice((4, 6, 8, 10, "F"))
    way, number = (
        chance.choice(("", "", "k", "kh", "kl", "dl", "dh", "t", "cs>=")),
        chance.randint(1, 3),
    )
    worth = (lambda face: int(face >= number)) if way in ("t", "cs>=") else (lambda face: face)
    first = face = icepool.Die([-1, 0, 1]) if sides == "F" else icepool.d(sides)
    again, die = "", face.map(worth)
    if sides != "F" and chance.random() < 0.3:
        again = f"r{(rerolled := chance.randint(1, sides))}"
        first = face.reroll([rerolled], depth=1)
        die = first.map(worth)
    if may_explode and sides != "F" and count < 3 and chance.random() < 0.6:
        again += "!"
        die = face.map(worth)
        for thrown in (*[face] * DEPTH, first):
            die = thrown.map(
                lambda f, later=die: worth(f) + (later if f == sides else 0), star=False
            )
    kept = {"dl": count - number, "dh": count - number}.get(way, min(count, number))
    if way in ("", "t", "cs>="):
        thrown = count @ die
    elif kept > 0:
        thrown = (die.lowest if way in ("kl", "dh") else die.highest)(count, kept)
    else:
        thrown = icepool.Die([0])
    size = chance.choice((count, count, f"(Force+{count}-2)"))
    kind = f"(Force*{sides // 2})" if sides != "F" and chance.random() < 0.2 else sides
    label = chance.choice(("", "", "[x]"))
    return f"{size}d{kind}{again}{way}{number if way else ''}{label}", thrown


def any_formula(chance, depth, may_explode=True):
    """Nothing that explodes is subtracted, so that icepool's cut changes no verdict."""
    shape = chance.choice(("+", "-", "+ -", "*", "/", "max", "min", "{", "{")) if depth else ""
    if not shape:
        return any_handful(chance, may_explode)
    text, die = any_formula(chance, depth - 1, may_explode)
    if shape in "*/":
        by, times = (("Force", icepool.Die([2])), ("d2", icepool.d(2)))[chance.random() < 0.3]
        return f"({text}){shape}{by}", die * times if shape == "*" else die // times
    other, its_die = any_formula(chance, chance.randrange(depth), may_explode and "-" not in shape)
    if shape in ("max", "min"):
        pick = icepool.highest if shape == "max" else icepool.lowest
        return f"{shape}({text}, {other})", pick(die, its_die)
    if shape == "{":
        way, pick, keep = chance.choice(
            (("kh1", icepool.highest, 1), ("kl1", icepool.lowest, 1), ("dl1", icepool.highest, 2))
        )
        return f"{{{text},{other},3}}{way}", pick(die, its_die, icepool.Die([3]), keep=keep)
    return f"{text} {shape}({other})", (operator.add if shape == "+" else operator.sub)(
        die, its_die
    )


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_the_odds_of_random_formulas_are_icepools(given, seed):
    chance, table, tried = Random(seed), given("free", "character add Ana Force=2"), []
    while len(tried) < 80:
        text, total = any_formula(chance, chance.randint(0, 2))
        target, under = total.quantile_low(chance.randint(5, 90)), chance.random() < 0.5
        line = ["roll", "Ana", text, "--under" if under else "--vs", str(target)]
        expected = total.probability("<=" if under else ">=", target)
        assert exact_odds(table, line).chance == expected, line
        tried.append(text)
    assert [form for form in FORMS if not re.search(form, " ".join(tried))] == []


@pytest.mark.parametrize("seed", seeds(8))
def test_the_odds_of_bands_and_naturals_are_those_of_every_throw(given, seed):
    formula = ("{d4,d3+1}kh1", "3d3kh1", "2d3r1kl1", "{d4,d4,d3}dl1*2", "3d4t3", "min(2d3dl1,d4)")
    formula = (*formula, "{d3r2,d4}kl1-d2", "3d3dh1")[seed]
    options = "--band ..Force=low --band 2=two --natural 3=three --natural 1=one --natural 2,2=pair"
    table = given("free", "character add Ana Force=3", f"move add Try {formula} {options}")
    scope, counts = table.campaign.scope(), Counter()
    groups = dice_in(parse_formula(formula))
    dice = [
        g.reading.sides for g in groups for _ in range(g.size[0].value * (1 + g.reading.may_repeat))
    ]
    for faces in product(*(range(1, sides + 1) for sides in dice)):
        known = {("dice", k): [f for f, s in zip(faces, dice, strict=True) if s == k] for k in dice}
        events = decide(scope.state, parse("roll Ana Try", scope), Drawn(drawn=known), 9).events
        counts[next(event.band for event in events if isinstance(event, Judged))] += 1
    bands = exact_odds(table, "roll Ana Try").bands
    assert bands == {label: Fraction(counts[label], counts.total()) for label in bands}


@pytest.mark.parametrize(
    ("roll", "chance"),
    [
        ("d6! --vs 13", Fraction(1, 36)),
        ("d6! --vs 600", Fraction(1, 6**100)),
        ("d6! --vs 601", 0),
        ("7d10!kh3 --vs 30", icepool.d10.explode(depth=3).highest(7, 3).probability(">=", 30)),
        ("20-d6! --vs 8", Fraction(35, 36)),
        ("12/d6! --vs 1", Fraction(35, 36)),
        ("min(d6!,d6!) --under 6", Fraction(35, 36)),
    ],
)
def test_an_exploding_die_is_followed_as_far_as_the_target_needs(given, roll, chance):
    assert exact_odds(given("free", "character add Ana"), f"roll Ana {roll}").chance == chance


def test_a_natural_on_a_kept_die_waits_for_the_explosions_that_decide_which_is_kept(given):
    table = given("free", "character add Ana", "move add Try {d4!,d6+9}kh1 --natural 4=four")
    by_d6 = [Fraction(n, 256) for n in (12, 8, 4, 4, 3, 2)]  # that the d4 reaches 10, 11… 15
    expected = (sum(by_d6) + 1 - by_d6[3]) / 6
    assert exact_odds(table, "roll Ana Try").bands == {"four": expected}


def test_four_fate_dice_give_the_published_table():
    spread = like_dice.spread_of(4, dice_in(parse_formula("4dF"))[0].reading)
    assert [spread[total] for total in range(-4, 5)] == [1, 4, 10, 16, 19, 16, 10, 4, 1]


def test_each_band_has_its_odds_and_a_label_may_have_two_ranges(given):
    move = "move add Try 2d6 --band 2=odd --band 12=odd --band 7..9=fair"
    table = given("free", "character add Ana", move, "roll Ana Try --dice 1,2")
    assert table.last["odds"] is None
    assert table.last["bands"] == {"odd": float(Fraction(2, 36)), "fair": float(Fraction(15, 36))}


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("100d100kh50", "over a million steps"),
        ("d100*d100*d100", "over a million steps"),
        ("90d6!", "could reach the limit of a roll"),
        ("d6/(d2-1) --dice 3,2", "divide by zero"),
    ],
)
def test_explain_says_why_it_has_no_odds(shell, formula, why):
    shell.campaign("free", "character add Ana")
    shell(f"roll Ana {formula} --vs 3000")
    assert shell("explain --json").json["odds"] is None
    assert why in " ".join(shell("explain").out.split())


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("formula", ["100d6", "100d10t8", "14d100", "20d20kh10", "100d100kh1"])
def test_large_handfuls_are_within_the_bound(formula):
    [dice] = dice_in(parse_formula(formula))
    count, reading = dice.size[0].value, dice.reading
    assert like_dice.steps_of(count, reading) <= MOST_STEPS
    assert like_dice.spread_of(count, reading).total() == reading.sides**count
