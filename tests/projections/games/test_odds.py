"""The odds that `explain` gives, held against icepool, which shares no code with ours."""

import pytest
from icepool import Die, d

from projections import api


def odds(table, *lines):
    return table.play(*lines).last["odds"]


def chance(event):
    return pytest.approx(float(event.probability(True)), abs=1e-12)


@pytest.fixture
def ardeur(given):
    pcs = [f"character add {name} ardeur=9 patron:Orage=9" for name in ("Ana", "Basile")]
    return given("ardeur", *pcs, "character add Ogre --npc", "character add Loup --npc")


@pytest.mark.parametrize(
    ("dice", "thrown"),
    [
        ("--supernatural", d(6) - d(6)),
        ("--patron", d(6)),
        ("--zone minus --mod 6", 6 - d(6)),
        ("--supernatural --patron --zone plus", 3 @ d(6) - d(6)),
    ],
)
def test_an_ardeur_action_against_each_difficulty(ardeur, dice, thrown):
    for difficulty in (0, 5, 11):
        line = f"act Ana 3 {dice} --vs {difficulty}"
        assert odds(ardeur, line) == chance(3 + thrown >= difficulty)


@pytest.mark.parametrize(
    ("initiator", "target", "wins_ties"),
    [
        ("Ogre", "Ana", True),
        ("Ana", "Ogre", False),
        ("Ana", "Basile", False),
        ("Ogre", "Loup", False),
    ],
)
def test_an_ardeur_reaction_wins_a_tie_only_as_a_pc_against_an_npc(
    ardeur, initiator, target, wins_ties
):
    ardeur.play(f"act {initiator} 4 --supernatural --against {target}", "rule die 8")
    margin = (1 + d(8)) - (4 + d(6) - d(6))
    assert odds(ardeur, f"react {target} 1 --zone plus") == chance(
        margin >= (0 if wins_ties else 1)
    )


def test_an_ardeur_reaction_with_no_dice_faces_the_initiator_s(ardeur):
    lines = ("act Ana 2 --patron --against Ogre", "react Ogre 6")
    assert odds(ardeur, *lines) == chance(2 + d(6) < 6)


@pytest.fixture
def drama(given):
    return given("drama", "character add Iris drama=9", "character add Momie --npc combat-score=14")


@pytest.mark.parametrize("threshold", [9, 10])
def test_a_drama_roll_from_hopeless_to_certain(drama, threshold):
    drama.play(f"rule success-from {threshold}")
    for terms in (-2, 0, 4, 9):
        assert odds(drama, f"roll Iris {terms}") == chance(d(10) + terms >= threshold)


def test_a_drama_roll_counts_every_bonus(drama):
    line = "roll Iris 1 2 --heroic --difficulty heroique --mod -8"
    assert odds(drama, line) == chance(d(10) + 1 + 2 + 10 - 8 >= 10)


@pytest.mark.parametrize(
    ("defence", "bar"),
    [
        ("", Die([14])),
        ("--defence 2+3", d(10) + 5),
        ("--defence 0 --defence-mod -3", d(10) - 3),
        ("--defence-total 12", Die([12])),
    ],
)
def test_a_drama_attack_must_succeed_and_exceed_the_defence(drama, defence, bar):
    hits = (d(10) + 7).map(lambda total: (bar < total) if total >= 10 else False)
    drama.play("rule defence-floor off")
    assert odds(drama, f"attack Iris 3 4 --against Momie --damage 1 {defence}") == chance(hits)


def test_players_get_no_odds_that_would_give_away_a_combat_score(drama):
    number = drama.play("attack Iris 7 --against Momie --damage 1").last["entry"]
    assert api.explain(drama.campaign, number, players=True)["odds"] is None


def successes(dice, difficulty, bought=0):
    if not dice:
        return Die([bought])
    net = (
        d(10)
        .pool(dice)
        .expand()
        .map(lambda faces: sum(face >= difficulty for face in faces) - faces.count(1), star=False)
    )
    return net.map(lambda count: max(0, count) + bought)


@pytest.fixture
def orpheus(given):
    return given(
        "orpheus",
        "character add Lise volonte=4 rancoeur-level=2 nature=Juge Dextérité=3",
        "character add Noyé --npc volonte=3 nature=Juge Dextérité=2",
    )


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("difficulty", [2, 6, 10])
def test_an_orpheus_pool_of_each_size(orpheus, difficulty):
    for dice in (1, 2, 6):
        line = f"roll Lise {dice} --vs {difficulty}"
        assert odds(orpheus, line) == chance(successes(dice, difficulty) > 0)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("line", "mine", "theirs"),
    [
        ("roll Lise 4 --vs 7 --against Noyé --defence 3", (4, 7), (3, 7)),
        ("roll Lise 2 --against Noyé --defence 3 --willpower", (2, 6, 1), (3, 6)),
        ("roll Lise 3 --against Noyé --defence 0 --defence-willpower", (3, 6), (0, 6, 1)),
        ("attack Lise thrown --against Noyé --damage 1 --vs 8 --defence dodge", (3, 8), (2, 6)),
        ("rapine Lise Noyé", (4, 6), (3, 6)),
        ("tap Lise 1 --for other", (4, 8), (0, 8)),
    ],
)
def test_an_opposed_orpheus_roll_must_leave_one_success(orpheus, line, mine, theirs):
    assert odds(orpheus, line) == chance(successes(*mine) > successes(*theirs))


def test_a_theft_behind_a_gate_needs_both_rolls(orpheus):
    line = "siphon Lise Noyé --contact gaze --for volonte --will-dice 9,9,9,9"
    both = (successes(4, 8) > 0) & (successes(4, 8) > successes(3, 7))
    assert odds(orpheus, line) == chance(both)


def test_there_are_no_odds_without_dice(ardeur, drama, orpheus):
    assert odds(ardeur, "act Ana 3 --vs 2") is None
    assert odds(ardeur, "act Ana 3 --against Ogre", "react Ogre 1") is None
    assert odds(drama, "roll Iris --total 12") is None
    assert odds(orpheus, "roll Lise --successes 2") is None
