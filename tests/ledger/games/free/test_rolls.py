import json

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

from ledger import Refused
from ledger.games.common.formulas import parse_formula
from ledger.model.events import Rolled
from projections import api
from projections.language.catalogue import LANGUAGES
from tests.support import ask

ANA = 'character add Ana Force=2 Peur=1 Spot=45 Sang-froid=3 "Arme à feu=4"'
pytestmark = pytest.mark.rule("free.roll")


@pytest.mark.parametrize(
    ("roll", "total"),
    [
        ("3d6 --dice 1,2,6", 9),
        ("D20+force-1 --dice 7", 8),
        ("d% --dice 00", 100),
        ("d10 --dice 0", 10),
        ("4dF --dice +,0,-,-", -1),
        ("4df+Force --dice ++0-", 3),
        ("4dF --dice + + 0 +", 3),
        ("4dF --dice 1,0,-1,1", 1),
        ("4dF --dice 0,0,0,0", 0),
        ("2d20kh1 --dice 4,13", 13),
        ("2d20kl --dice 4,13", 4),
        ("4d6kh3 --dice 2,2,5,6", 13),
        ("2d6kh5 --dice 2,3", 5),
        ("6d6t5 --dice 5,6,4,1,5,2", 3),
        ("(Force+1)d6 --dice 1,2,3", 6),
        ("(Peur-Force)d6+1", 1),
        ("d20-d4+2d6 --dice 15,3,1,2", 15),
        ("10−d6 --dice 4", 6),
        ("d6+Sang-froid --dice 1", 4),
        ("d6+Force-Peur --dice 1", 2),
        ("d6+Sang-froid-Peur --dice 1", 3),
        ("d6+Force-Sang-froid --dice 1", 0),
        ('"d6+Arme à feu" --dice 1', 5),
        ("d6 + Force - 1 --dice 1", 2),
        ("Force + d6 --dice 1", 3),
        ("d6 Force +1 --mod -2 --dice 1", 2),
        ("2d6 des 3 4", 7),
    ],
)
def test_a_formula_comes_to(given, roll, total):
    outcome = given("free", ANA).outcome(f"roll Ana {roll}")
    assert outcome == {"total": total, "success": None, "band": None}


@pytest.mark.parametrize(
    ("target", "succeeds", "fails"),
    [
        ("--vs 15", 15, 14),
        ("contre 15", 15, 14),
        ("--under Spot", 45, 46),
        ("--under Spot-10", 35, 36),
        ("--vs luck", 7, 6),
    ],
)
def test_a_target_is_met_at_its_own_number(given, target, succeeds, fails):
    table = given("free", "pool add luck --start 7", ANA)
    rolls = (f"roll Ana d% {target} --dice {face}" for face in (succeeds, fails))
    assert [table.outcome(roll, "success") for roll in rolls] == [True, False]


@pytest.mark.parametrize(
    ("roll", "rule"),
    [
        ("2d6 --dice 7,1", "dice.face"),
        ("d20+d4 --dice 3,15", "dice.face"),
        ("4dF --dice 2,0,0,0", "dice.face"),
        ("d6 --dice +", "dice.face"),
        ("2d6 --dice 3", "dice.count"),
        ("2d6 3 4", "usage.extra"),
        ("d20 15", "usage.extra"),
        ("3d6!", "usage.formula"),
        ("4d6r1", "usage.formula"),
        ("2d6*2", "usage.formula"),
        ("2d", "usage.formula"),
        ("2d6+", "usage.formula"),
        ("2d6++1", "usage.formula"),
        ("(d4)d6", "usage.formula"),
        ("(Force", "usage.formula"),
        ("d20 --vs d6", "usage.formula"),
        ("d20 --vs 1 --under 2", "usage.either"),
        ("d20+Forse", "name.unknown"),
        ("Force", "name.unknown"),
        ("d1", "limit.sides"),
        ("d0", "limit.sides"),
        ("d101", "limit.sides"),
        ("101d6", "limit.dice"),
        ("(Spot+Spot+Spot)d6", "limit.dice"),
        ("60d6+60d4", "limit.dice"),
        ("d6+9999999", "limit.amount"),
        (f"d6 --vs {'1+' * 100}1", "limit.formula"),
    ],
)
def test_a_slip_is_refused(given, roll, rule):
    assert given("free", ANA).refusal(f"roll Ana {roll}") == rule


@pytest.mark.long
@settings(max_examples=600)
@for_any(st.text("dDfFkhlt%()+-−?! 0129Force'é²٣", max_size=14) | st.text(max_size=300))
def test_any_text_is_a_formula_or_is_refused_in_words(text):
    try:
        assert parse_formula(text)
    except Refused as refusal:
        assert all(api.describe(refusal, lang=lang) for lang in LANGUAGES)


def test_drawn_dice_are_of_the_formulas_kinds(given):
    table = given("free", ANA, "roll Ana 40dF+d4+2d20+d4")
    fate, *_ = faces = table.facts("rolled", "faces")
    assert table.facts("rolled", "sides") == [-3, 4, 20, 4]
    assert set(fate) <= {-1, 0, 1} and table.last["outcome"]["total"] == sum(map(sum, faces))


@pytest.mark.parametrize("dice", ["--dice 1,2,17", ""])
def test_a_die_fewer_hands_its_face_to_no_other_kind(given, dice):
    table = given("free", ANA, f"roll Ana (Force)d6+d20 {dice}")
    (first, _), (last,) = table.facts("rolled", "faces")
    table.play("amend 2 character add Ana Force=1 --accept")
    view = ask(table.campaign).narrator.view
    assert [r.faces for r in view.as_amended(view.entry(3)).all(Rolled)] == [(first,), (last,)]


def test_an_imported_roll_may_mix_its_dice(shell, tmp_path):
    terms = [{"faces": sides, "results": [{"result": face}]} for sides, face in ((20, 17), (4, 2))]
    message = {"_id": "m1", "timestamp": 1_700_000_000_000, "rolls": [{"terms": terms}]}
    (tmp_path / "chat.json").write_text(json.dumps([message]))
    shell.campaign("free", ANA)
    shell("import chat.json")
    assert shell("roll Ana 2d20 --dice @1 --json", code=1).json["refused"] == "dice.face"
    assert shell("roll Ana d4-d20 --dice @1 --json").json["outcome"]["total"] == -15


def test_fate_dice_are_counted_apart(shell):
    shell.campaign("free", ANA, "roll Ana 4dF --dice ++0-", "roll Ana d3 --dice 3")
    counted = shell("dice --json").json
    assert counted["dF"]["faces"] == {"-1": 1, "0": 1, "1": 2} and counted["d3"]["count"] == 1
    assert "dF: 4 thrown, for an average of 0.2 (a fair die’s is 0.0)" in shell("dice --die dF").out


def test_explain_gives_each_term_and_the_dice_that_were_kept(shell):
    shell.campaign("free", ANA, "roll Ana (Force+1)d6kh2+3d6t5+Peur --vs Spot --dice 2,6,3,5,1,6")
    said = " ".join(shell("explain").out.split())
    for part in (
        "Ana has 3 dice to throw: +2 Force",
        "3d6kh2 keeps the highest: 6, 3. Dropped: 2.",
        "3d6t5 counts the faces of 5 or more, and has 2: 5, 6.",
        "+9 3d6kh2 the faces thrown +2 3d6t5 the faces thrown +1 Peur",
        "succeeds at 45 or more. +45 Spot",
    ):
        assert part in said


def test_players_see_an_npcs_dice_and_not_its_scores(shell):
    shell.campaign("free", "character add Orc --npc Spot=47", "roll Orc d% --under Spot --dice 3")
    seen = shell("explain --players --json")
    assert seen.json["outcome"]["success"] and seen.json["odds"] is None
    assert "Spot" not in seen.out and "47" not in seen.json["text"]
