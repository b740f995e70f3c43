"""The base powers."""

import pytest

SIPHON = "siphon Lise Noyé --contact {} --for {} --tap-dice 7 --dice 9,9,9 --defence-dice 2,2"
"""Three successes."""
KISS = SIPHON.format("kiss", "vitalite")


@pytest.mark.rule("orpheus.projected")
@pytest.mark.parametrize("name", ["Hugo", "Garde"])
def test_every_power_but_the_dead_eyes_needs_an_apparition(table, name):
    lines = [f"power {name} {power}" for power in ("incorporeal", "pass", "lifeline")]
    lines += [f"power {name} {power} Noyé" for power in ("detect", "misery", "calm")]
    lines += [f"manifest {name} 0", f"sever {name} Noyé", f"rapine {name} Noyé"]
    lines.append(f"siphon {name} Noyé --contact kiss --for volonte")
    assert {table.refusal(line) for line in lines} == {"orpheus.projected"}
    assert table.play(f"power {name} dead-eyes").facts("spent", "pool") == []


@pytest.mark.rule("orpheus.projected")
def test_only_a_glisseur_or_a_dormeur_leaves_the_body_and_returns(table):
    table.play("project Yann")
    lines = ("project Lise", "project Garde", "project Yann", "project Hugo --end")
    assert {table.refusal(line) for line in lines} == {"orpheus.projected"}
    assert table.play("session start").statuses("Yann") == ["projected"]


@pytest.mark.rule("orpheus.projected")
def test_returning_to_the_body_ends_what_needs_an_apparition(table):
    table.play("gain Hugo vitalite 6", "project Hugo", "manifest Hugo 2", "power Hugo incorporeal")
    table.play("power Hugo misery Noyé", "prolong Hugo manifested", "horror Hugo Cri 0")
    table.play("siphon Hugo Noyé --contact kiss --for volonte --will-dice 9,9 --successes 2")
    assert table.play("project Hugo --end").statuses("Hugo") == ["horror:Cri"]
    assert table.play("roll Hugo 1 --social Noyé").facts("summed", "total") == [1]


@pytest.mark.rule("orpheus.nature")
@pytest.mark.parametrize(
    "verb", ["power Lise misery", "power Lise calm", "sever Lise", "rapine Lise"]
)
def test_four_powers_need_the_same_group(table, verb):
    assert table.refusal(f"{verb} Cendre") == "orpheus.nature"


@pytest.mark.rule("orpheus.nature")
def test_the_group_is_the_nature_unless_given_and_no_group_matches_nothing(table):
    table.play("character add Eva nature=tyran vitalite=3", "character add Bob vitalite=3")
    assert table.play("power Eva misery Cendre").pools("Eva", "vitalite") == 2
    assert table.refusal("power Bob misery Yann") == "orpheus.nature"


@pytest.mark.rule("orpheus.dead-eyes")
@pytest.mark.parametrize(("faces", "read"), [("6,2", 5), ("5,5", None)])
def test_perception_and_conscience_at_6_read_vitalite_for_nothing(table, faces, read):
    assert table.outcome(f"power Lise dead-eyes Noyé --dice {faces}").get("vitalite") == read
    assert table.pools("Lise", "vitalite") == 6


@pytest.mark.rule("orpheus.incorporeal")
def test_passing_through_costs_1_but_for_the_scene_that_2_have_bought(table):
    lines = ["power Lise pass", "power Lise incorporeal", "power Lise pass Garde", "scene end"]
    lines.append("power Lise pass")
    assert [table.play(line).pools("Lise", "vitalite") for line in lines] == [5, 3, 3, 3, 2]


@pytest.mark.rule("orpheus.manifest")
@pytest.mark.parametrize(
    ("degree", "statuses", "dice"), [(0, [], 7), (1, ["manifested"], 3), (2, ["manifested"], 7)]
)
def test_manifesting_costs_its_degree_and_at_1_halves_the_body(table, degree, statuses, dice):
    table.play(f"manifest Lise {degree}", "roll Lise Force Dextérité Vigueur Astuce")
    assert (table.statuses("Lise"), table.facts("summed", "total")) == (statuses, [dice])
    assert table.pools("Lise", "vitalite") == 6 - degree


@pytest.mark.rule("orpheus.manifest")
def test_halving_comes_before_souillures_and_ends_with_the_scene(table):
    table.play("character set Lise souillure:Os=Force+3", "tap Lise 1 --for souillures")
    assert table.play("manifest Lise 1", "roll Lise Force").facts("summed", "total") == [4]
    assert table.play("scene end", "roll Lise Force").facts("summed", "total") == [3]


@pytest.mark.rule("orpheus.manifest")
def test_there_are_three_degrees(table):
    assert {table.refusal(f"manifest Lise {n}") for n in (-1, 3)} == {"orpheus.manifest"}


@pytest.mark.rule("orpheus.detect")
@pytest.mark.parametrize(
    ("target", "found"),
    [
        ("Noyé", ("Follet", True)),
        ("Hugo", ("Follet", False)),
        ("Cendre", ("Tyran", False)),
        ("Yann", (None, False)),
    ],
)
def test_detection_gives_the_group_and_whether_the_nature_is_shared(table, target, found):
    assert table.outcome(f"power Lise detect {target}", "group", "same_nature") == found
    assert table.pools("Lise", "vitalite") == 5


@pytest.mark.rule("orpheus.lifeline")
def test_feeling_a_lifeline_costs_1_whatever_the_group(table):
    assert table.play("power Lise lifeline Cendre").pools("Lise", "vitalite") == 5


@pytest.mark.rule("orpheus.misery")
def test_shared_misery_adds_2_dice_to_social_rolls_on_that_ghost_for_the_scene(table):
    table.play("power Lise misery Noyé")
    rolls = ["roll Lise 1 --social Noyé", "roll Lise 1 --social Hugo", "roll Lise 1"]
    assert [table.play(roll).facts("summed", "total") for roll in rolls] == [[3], [1], [1]]
    assert table.play("scene end", rolls[0]).facts("summed", "total") == [1]


@pytest.mark.rule("orpheus.misery")
def test_calming_follows_misery_and_is_free_opposed_volonte_at_6(table):
    calm = "power Lise calm Noyé --dice 6,6,5 --defence-dice 6,5"
    assert table.refusal(calm) == "orpheus.misery"
    assert table.play("power Lise misery Noyé").outcome(calm, "successes") == 1
    assert table.pools("Lise", "vitalite") == 5


@pytest.mark.rule("orpheus.sever")
@pytest.mark.parametrize(("vitalite", "volonte"), [(10, 4), (9, 3), (7, 3), (6, 2), (0, 0)])
def test_severing_converts_just_enough_volonte_and_leaves_10(table, vitalite, volonte):
    table.play(f"character add Eva group=Follet vitalite={vitalite} volonte=4 rancoeur=7")
    assert table.outcome("sever Eva Noyé", "spectres") is True
    assert table.pools("Eva", "vitalite", "volonte", "rancoeur") == (10, volonte, 2)
    assert (table.pools("Noyé", "rank"), table.statuses("Eva")) == (2, [])


@pytest.mark.rule("orpheus.sever")
def test_severing_is_refused_with_too_little(table):
    assert table.play("spend Lise vitalite 3").refusal("sever Lise Noyé") == "pool.short"


@pytest.mark.rule("orpheus.sever")
def test_the_rank_stops_at_5_and_the_gm_may_set_the_relief(table):
    assert table.refusal("sever Lise Noyé --relief -1") == "orpheus.sever"
    table.play("gain Noyé rank 4", "sever Lise Noyé --relief 1")
    assert (table.pools("Noyé", "rank"), table.pools("Lise", "rancoeur")) == (5, 2)


@pytest.mark.rule("orpheus.rapine")
@pytest.mark.parametrize(("mine", "theirs", "moved"), [("6,6,6", "6,5", 2), ("6,5,5", "6,5", 0)])
def test_rapine_moves_a_vitalite_a_success_and_tests_rancoeur_win_or_lose(
    table, mine, theirs, moved
):
    table.play(f"rapine Lise Noyé --dice {mine} --defence-dice {theirs} --tap-dice 6,7,8,1")
    assert table.last["outcome"]["successes"] == moved
    assert table.pools("Lise", "vitalite", "rancoeur") == (6 + moved, 5)
    assert table.pools("Noyé", "vitalite") == 5 - moved


@pytest.mark.rule("orpheus.rapine")
def test_rapine_takes_no_more_than_there_is(table):
    table.play("lose Noyé vitalite 4", "rapine Lise Noyé --successes 3")
    assert (table.pools("Lise", "vitalite"), table.statuses("Noyé")) == (7, ["helpless"])


@pytest.mark.rule("orpheus.rapine")
@pytest.mark.parametrize(("loss", "slots"), [(3, ["tap-dice"]), (4, [])])
def test_its_rancoeur_roll_has_no_gate_and_is_not_made_at_level_0(table, loss, slots):
    table.play(f"lose Lise rancoeur-level {loss}", "rapine Lise Noyé --successes 1")
    assert table.facts("rolled", "slot") == slots


@pytest.mark.rule("orpheus.siphon")
@pytest.mark.parametrize(("contact", "successes"), [("gaze", 0), ("touch", 1), ("kiss", 2)])
def test_the_contact_sets_the_thief_s_difficulty_and_the_victim_s_is_7(table, contact, successes):
    theft = f"siphon Lise Noyé --contact {contact} --for volonte --dice 6,7,8 --defence-dice 6,7"
    assert table.outcome(theft, "successes") == successes
    assert table.facts("orpheus.tapped", "points") == [1]


@pytest.mark.rule("orpheus.siphon")
def test_one_point_passes_now_and_one_each_round_as_the_thief_chose(table):
    lines = [SIPHON.format("touch", "volonte,vitalite"), "round", "round", "round"]
    pools = [table.play(line).pools("Lise", "volonte", "vitalite") for line in lines]
    assert pools == [(3, 6), (3, 8), (3, 10), (3, 10)]
    assert (table.pools("Noyé", "rancoeur"), table.statuses("Lise")) == (2, [])


@pytest.mark.rule("orpheus.siphon")
@pytest.mark.parametrize(("successes", "rancoeur"), [(4, 3), (5, 5), (6, 7)])
def test_each_success_beyond_the_level_adds_2_rancoeur_at_once(table, successes, rancoeur):
    table.play(
        f"siphon Lise Noyé --contact kiss --for volonte --tap-dice 7 --successes {successes}"
    )
    assert table.pools("Lise", "rancoeur") == rancoeur


@pytest.mark.rule("orpheus.siphon")
def test_the_level_that_counts_is_the_one_that_the_thief_began_with(table):
    table.play("gain Lise rancoeur 6")
    table.play("siphon Lise Noyé --contact kiss --for volonte --tap-dice 2 --successes 5")
    assert table.pools("Lise", "rancoeur-level", "rancoeur") == (5, 2)


@pytest.mark.rule("orpheus.siphon")
@pytest.mark.parametrize(("breaking", "vitalite"), [("off", 8), ("on", 10)])
def test_it_stops_when_the_victim_has_none_left(table, breaking, vitalite):
    table.play("lose Noyé rancoeur 4", f"rule break-levels {breaking}", KISS, "round")
    assert table.pools("Lise", "vitalite") == vitalite


@pytest.mark.rule("orpheus.siphon")
@pytest.mark.parametrize(
    "end", ["release Lise", "combat start", "character retire Noyé", "gain Lise rancoeur-level 6"]
)
def test_it_stops_with_the_contact_the_combat_or_the_thief(table, end):
    table.play(KISS, end, "round")
    assert table.pools("Lise", "vitalite") == 8
    assert "siphoning" not in table.statuses("Lise")


@pytest.mark.rule("orpheus.siphon")
def test_a_thief_holds_one_victim_and_releases_only_that_one(table):
    assert table.refusal("release Lise") == "orpheus.siphon"
    assert table.play(KISS).refusal(KISS) == "orpheus.siphon"


@pytest.mark.rule("orpheus.escape")
@pytest.mark.parametrize(
    ("contact", "dice", "free"),
    [
        ("gaze", "--dice 5,2", True),
        ("gaze", "--dice 4,4", False),
        ("touch", "--dice 7 --defence-dice 6,6,6", True),
        ("kiss", "--dice 7 --defence-dice 7,6,6", False),
        ("kiss", "--dice 6 --defence-dice 2,2,2", False),
    ],
)
def test_the_victim_breaks_a_gaze_at_5_and_a_hold_by_opposed_force_at_7(table, contact, dice, free):
    table.play(SIPHON.format(contact, "vitalite"))
    assert table.outcome(f"escape Noyé {dice}", "success") is free
    assert table.play("round").pools("Noyé", "rancoeur") == (4 if free else 3)


@pytest.mark.rule("orpheus.escape")
def test_only_a_victim_tries_to_escape_and_once_a_round(table):
    escape = "escape Noyé --successes 0"
    assert table.refusal(escape) == table.play(KISS, escape).refusal(escape) == "orpheus.escape"
    assert table.play("round").outcome(escape, "success") is False
