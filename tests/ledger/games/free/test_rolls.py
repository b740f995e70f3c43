import json

import pytest

from ledger.model.dice import Drawn
from ledger.model.events import Rolled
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
        ("2 d6 --dice 3", 5),
        ('"2 d6" --dice 3,4', 7),
        ("4d6 d2 --dice 1,2,3,4,2", 12),
        ("d66 --dice 17", 17),
        ("d6 + -1 --dice 4", 3),
        ("d6 - -1 + +3 + --dice 4", 8),
        ("1d8[cold iron] + 2[a-b, c] + Force[str] --dice 4", 8),
        ("(1d8[cold] + 3) * 2 --dice 4", 14),
        ("10-(d4+1) --dice 2", 7),
        ("1+d6*2-1 --dice 3", 6),
        ("d6+Force-Peur*2 --dice 3", 3),
        ("d6+2*Force-Peur --dice 3", 6),
        ("d6+Sang-froid*2 --dice 1", 7),
        ("Force*d6 --dice 3", 6),
        ("d6*3/2 --dice 3", 4),
        ("d6-7/2 --dice 5", 2),
        ("(d6-8)/2 --dice 1", -4),
        ("max(d6, Force) --dice 1", 2),
        ("min(d6,d8,4)+1 --dice 6,3", 4),
        ("(Spot/20)d6 --dice 1,2", 3),
        ("d(Force*4) --dice 8", 8),
        ("4d6 kh3 --dice 2,2,5,6", 13),
        ('"4d6 kh3" --dice 2,2,5,6', 13),
        ("2d20k1 --dice 18,9", 18),
        ("4d6dl1 --dice 3,1,2,4", 9),
        ("4d6dh1 --dice 3,1,2,4", 6),
        ("2d6dl3 --dice 3,1", 0),
        ("3d10cs>=7 --dice 7,2,9", 2),
        ("2d6! --dice 6,6,2,3", 17),
        ("2d6!kl1 --dice 6,2,6,1", 7),
        ("2d10!cs>=8 --dice 10,9,3", 2),
        ("2d6r1 --dice 1,1,5", 6),
        ("d6r1! --dice 1,6,1", 7),
        ("4d6r1kh3 --dice 1,6,2,3,4", 13),
        ("{d8!, d6!}kh1 --dice 8,1,6,2", 9),
        ("{d8,d6+1,3}dh1 --dice 8,1", 5),
        ("{d8,d6} --dice 8,1", 9),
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
        ("--under Spot/2", 22, 23),
        ("--vs 10+ Force", 12, 11),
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
        ("d6! --dice 6", "dice.count"),
        ("d6! --dice 5,2", "dice.count"),
        ("2d6r1 --dice 1,3", "dice.count"),
        ("{d6!,d8} --dice 6,8,1", "dice.face"),
        ("d6/(Force-2)", "dice.zero"),
        ("d6/(d4-1) --dice 3,1", "dice.zero"),
        ("3d6!!", "usage.formula"),
        ("3d6x", "usage.formula"),
        ("4d6kh3r1", "usage.formula"),
        ("4d6r7", "usage.formula"),
        ("4dF!", "usage.formula"),
        ("4d6d1", "usage.formula"),
        ("{4d6}kh3", "usage.formula"),
        ("(d6,d8)", "usage.formula"),
        ("d6[cold", "usage.formula"),
        ("d6*1.5", "usage.formula"),
        ("d(d6)", "usage.formula"),
        ("d(Peur)", "limit.sides"),
        ("d6*1000*1001", "limit.amount"),
        (f"{'(' * 11}d6{')' * 11}", "limit.brackets"),
        ("2d", "usage.formula"),
        ("2d6-", "usage.formula"),
        ("2d6**2", "usage.formula"),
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


def drawing(*faces):
    left = iter(faces)
    return Drawn(lambda _: next(left))


def faces_now(table, number):
    view = ask(table.campaign).narrator.view
    return [rolled.faces for rolled in view.as_amended(view.entry(number)).all(Rolled)]


def test_a_word_that_begins_a_score_is_still_that_score(given):
    table = given("free", "character add Ana Karma=3")
    assert table.outcome("roll Ana 2d6 k --dice 1,2", "total") == 6


def test_a_die_stops_exploding_at_the_hundredth_face(given):
    table = given("free", ANA)
    table.campaign.submit("roll Ana d6!+d4", dice=Drawn(lambda sides: sides))
    assert table.last["outcome"]["total"] == 99 * 6 + 4 and ask(table.campaign).audit().ok


def test_a_retry_has_the_same_faces_in_the_same_order(given):
    table, dice = given("free", ANA), drawing(6, 8, 2, 3)
    for _ in range(2):
        table.campaign.submit("roll Ana {d6!,d8!}kh1", dice=dice)
        assert table.facts("rolled", "faces") == [[6, 2], [8, 3]]


def test_an_amendment_reuses_the_drawn_faces_in_order(given):
    table = given("free", ANA)
    table.campaign.submit("roll Ana (Force)d6!+d8!", dice=drawing(6, 2, 8, 5, 1))
    assert table.facts("rolled", "faces") == [[6, 2, 5], [8, 1]]
    assert faces_now(table.play("amend 2 character add Ana Force=1 --accept"), 3) == [
        (6, 2),
        (8, 1),
    ]
    assert table.refusal("amend 3 roll Ana 3d6!") == "dice.missing"
    assert ask(table.campaign).audit().ok


def test_other_faces_in_an_amendment_may_explode_elsewhere(given):
    table = given("free", ANA)
    table.campaign.submit("roll Ana {d8!,d6!}kh1", dice=drawing(8, 2, 3))
    table.play("amend 3 roll Ana {d8!,d6!}kh1 --dice 3,6,2 --accept")
    assert faces_now(table, 3) == [(3,), (6, 2)]


def test_an_inserted_roll_keeps_the_dice_that_exploded(given):
    table = given("free", ANA, "note later")
    table.campaign.submit("insert 3 roll Ana d6!+d4 --dice 6,1,4")
    assert faces_now(table, 4) == [(6, 1), (4,)] and ask(table.campaign).audit().ok


def test_an_imported_roll_may_explode_and_each_face_is_counted(shell, tmp_path):
    terms = [
        {"faces": s, "results": [{"result": f} for f in fs]}
        for s, fs in {6: (6, 2), 8: [3]}.items()
    ]
    message = {"_id": "m1", "timestamp": 1_700_000_000_000, "rolls": [{"terms": terms}]}
    (tmp_path / "chat.json").write_text(json.dumps([message]))
    shell.campaign("free", ANA, "roll Ana 2d6r1 --dice 1,6,6")
    shell("import chat.json")
    assert shell("roll Ana {d8,d6}kh1 --dice @1 --json", code=1).json["refused"] == "dice.count"
    assert shell("roll Ana {d8!,d6!}kh1 --dice @1 --json").json["outcome"]["total"] == 8
    assert {k: n for k, n in shell("dice --json").json["d6"]["faces"].items() if n} == {
        "1": 1,
        "2": 1,
        "6": 3,
    }


def test_the_new_forms_serve_an_amount_in_any_game(given):
    table = given("drama", "pool add gold", "character add Ana Force=2")
    assert table.play("gain Ana gold (d6!+Force)*10 --dice 6,1").pools("Ana", "gold") == 90


@pytest.mark.parametrize(
    ("roll", "said"),
    [
        ('"(1d8[<b>cold] + Force) * 2" --dice 4', "1d8[<b>cold] [4]: (4 + Force 2) × 2 = 12."),
        ("9-{d8!,d6r1}kh1 --dice 8,2,1,4", "1d8! [8+2] and 1d6r1 [1→4]: 9 − max(10, 4) = −1."),
        ("2 d6 --dice 3", "write 2d6 with no space"),
        ("4d6 d2 --dice 1,2,3,4,2", "write 4d6dl2"),
        ("d66", "write d6*10+d6"),
        ("d% --under Spot --mod 20", "--under Spot+20"),
        ("d% --under Spot --mod -10", "--under Spot-10"),
    ],
)
def test_the_answer_gives_the_working_and_any_other_reading(shell, roll, said):
    shell.campaign("free", ANA)
    run = shell(f"roll Ana {roll}")
    assert said in " ".join((run.out + run.err).split())


def test_players_get_no_odds_from_a_bracket_that_holds_an_npcs_score(shell):
    shell.campaign(
        "free", "character add Orc --npc Spot=47", "roll Orc max(d%,Spot) --vs 60 --dice 70"
    )
    seen = shell("explain --players --json")
    assert seen.json["odds"] is None and "Spot" not in seen.out and "47" not in seen.json["text"]
    assert shell("explain --json").json["odds"] == 0.41
