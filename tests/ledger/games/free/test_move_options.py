"""Moves that take a skill, with bands that depend on it, naturals, and consequences with dice."""

import pytest

from cli.terminal.examples import preset_lines
from ledger.model.dice import Drawn
from projections import api
from tests.support import ask

CHECK = (
    "move add Check d% --takes skill --under skill --band ..skill/2=hard --band ..skill/5=extreme"
    " --band 96..=bad --natural 00=fumble"
)
ACT = (
    "move add Act (rating)d6kh1 --takes rating --band ..3=bad --band 4..5=partial --band 6..=full"
    " --natural 6,6=critical --no-dice 2d6kl1"
)
HORROR = "move add Horror d% --under sanity --then success=sanity-1 --then failure=sanity-1d6+1"
START = ("pool add sanity --start 50", "character add Ana Library=70 Prowl=2 Study=0 skill=5")


@pytest.mark.rule("free.band", "free.natural")
@pytest.mark.parametrize(
    ("roll", "outcome"),
    [
        ("Check Library --dice 14", (14, True, "extreme")),
        ("Check Library --dice 15", (15, True, "hard")),
        ("Check Library --dice 36", (36, True, None)),
        ("Check Library --dice 71", (71, False, None)),
        ("Check Library --mod 20 --dice 45", (45, True, "hard")),
        ("Check Library -20 --dice 51", (51, False, None)),
        ("Check 40 --under skill/2 --dice 21", (21, False, None)),
        ("Check Library --dice 99", (99, False, "bad")),
        ("Check Library +30 --dice 100", (100, True, "fumble")),
        ("Act Prowl +1 --dice 3,2,1", (3, None, "bad")),
        ("Act Prowl +1 --dice 6,1,6", (6, None, "critical")),
        ("Act Prowl --dice 6,5", (6, None, "full")),
        ("Act Study --dice 6,6", (6, None, "full")),
        ("Act Prowl -3 --dice 6,2", (2, None, "bad")),
    ],
)
def test_what_is_given_at_the_roll_stands_for_the_word(given, roll, outcome):
    table = given("free", *START, CHECK, ACT)
    assert table.outcome(f"roll Ana {roll}", "total", "success", "band") == outcome


@pytest.mark.parametrize(("roll", "rule"), [("", "usage.missing"), ("d4", "usage.formula")])
def test_a_move_that_takes_a_word_needs_it_without_dice(given, roll, rule):
    assert given("free", *START, CHECK).refusal(f"roll Ana Check {roll}") == rule


@pytest.mark.rule("free.natural")
@pytest.mark.parametrize(
    ("formula", "dice", "band"),
    [
        ("2d6kh1", "1,4", None),
        ("2d6kl1", "1,4", "one"),
        ("2d6kh1", "1,1", "two"),
        ("{d8,d6}kh1", "1,4", None),
        ("{d8!,d6!}kh1", "1,6,1", None),
        ("d6r1", "1,4", None),
        ("d6r1", "1,1", "one"),
    ],
)
def test_one_face_counts_on_a_kept_die_and_several_on_any(given, formula, dice, band):
    table = given("free", *START, f"move add Try {formula} --natural 1=one --natural 1,1=two")
    assert table.outcome(f"roll Ana Try --dice {dice}", "band") == band


@pytest.mark.rule("free.consequence")
def test_a_consequences_faces_follow_the_rolls(given):
    table = given("free", *START, HORROR)
    assert table.refusal("roll Ana Horror --dice 80") == "dice.count"
    assert table.refusal("roll Ana Horror --dice 20,4") == "dice.count"
    assert table.play("roll Ana Horror --dice 80,4").pools("Ana", "sanity") == 45
    assert table.last["odds"] == 0.5
    assert "d100 [80]: 80," in table.last["text"] and "1d6 [4]: 4 + 1 = 5" in table.last["text"]
    assert table.play("roll Ana Horror --dice 20").pools("Ana", "sanity") == 44


def test_a_consequence_draws_dice_of_its_own_and_a_rerun_draws_none(given):
    move = "move add Try d6 --vs Prowl+2 --then failure=sanity-d6"
    table, faces = given("free", *START, move), iter((3, 5))
    table.campaign.submit("roll Ana Try", dice=Drawn(lambda _: next(faces)))
    assert table.pools("Ana", "sanity") == 45
    assert table.play("amend 3 character add Ana Prowl=1 --accept").pools("Ana", "sanity") == 50
    assert table.play("undo").pools("Ana", "sanity") == 45 and ask(table.campaign).audit().ok


def test_move_set_keeps_the_new_parts_and_none_takes_each_away(given):
    table = given("free", *START, ACT, "move set Act --cost sanity=1")
    assert table.outcome("roll Ana Act Prowl --dice 6,6", "band") == "critical"
    table.play("move set Act 2d6kh1 --takes none --natural none --no-dice none")
    assert table.outcome("roll Ana Act Prowl --dice 6,6", "total", "band") == (8, "full")


def test_players_learn_nothing_of_an_npcs_skill_from_its_bands(given):
    table = given("free", CHECK, "character add Orc --npc Spot=74", "roll Orc Check Spot --dice 3")
    seen = ask(table.campaign, players=True).explain().data()
    assert (seen["outcome"]["band"], seen["odds"], seen["bands"]) == ("extreme", None, None)
    assert not [each for each in ("Spot", "74", "37", "14") if each in str(seen["events"])]
    assert api.explain(table.campaign, 4)["bands"]["hard"] == 0.23


@pytest.mark.parametrize(
    "part", ["--band ..doom*2=a", "--no-dice doom/2", "--then success=xp+doom"]
)
def test_a_move_that_reads_a_secret_pool_is_secret(given, part):
    table = given("free", "pool add xp", "pool add doom --secret")
    assert table.play(f"move add Try d6 --vs 3 {part}").last["secret"]


@pytest.mark.parametrize(
    ("preset", "sheet", "roll", "chance", "band", "of_band"),
    [
        ("d100-levels", "Search=55", "Check Search", 0.55, "superb", 0.1),
        ("d6-best", "Sneak=2", "Act Sneak", None, "critical", 1 / 36),
        ("d6-best", "Sneak=0", "Push Sneak", None, "setback", 0.5),
        ("d6-wild", "Aim=8", "Aim", 0.8125, "mishap", 1 / 48),
        ("d6-wild", "", "Aim", 0.625, "mishap", 1 / 24),
    ],
)
def test_the_odds_of_a_preset(given, preset, sheet, roll, chance, band, of_band):
    lines = [line for line in preset_lines("free", preset, "en") if line[:1].isalpha()]
    table = given("free", *lines, f"character add Ana {sheet}")
    odds = table.play(f"roll Ana {roll}").last
    assert (odds["odds"], odds["bands"][band]) == (chance, of_band)
