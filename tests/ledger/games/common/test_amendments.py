import pytest

from projections import api
from tests.support import ask

ZOE = "character add Zoé ardeur=3 theme:Combat=2 trait:Vive=1 weakness:Vertige=2"
ALEX = "character add Alex drama=3 life=30 Force=3"


def voided(table):
    return [entry["entry"] for entry in api.log(table.campaign) if entry["voided"]]


def test_undo_walks_back_one_entry_at_a_time(given):
    table = given("ardeur", ZOE, "spend Zoé ardeur 1", "gain Zoé ardeur 5", "undo", "undo")
    assert (table.pools("Zoé", "ardeur"), voided(table)) == (3, [3, 4])


def test_undo_stops_at_the_opening_entry(given):
    table = given("ardeur", ZOE, "undo")
    assert (table.refusal("undo"), table.status["characters"]) == ("void.target", {})


@pytest.mark.parametrize("line", ["void 1", "void 3", 'amend 4 "note x"', 'insert 1 "note x"'])
def test_the_opening_and_a_voided_entry_are_out_of_reach_and_a_void_has_no_line(given, line):
    assert given("ardeur", ZOE, "note a", "void 3").refusal(line) == "void.target"


def test_an_override_does_not_lift_a_dependency(given):
    table = given("ardeur", ZOE, "gain Zoé ardeur 2", "spend Zoé ardeur 5")
    assert table.refusal("void 3 --override please") == "void.depends"


def test_accepting_voids_the_entries_that_become_impossible(given):
    table = given("ardeur", ZOE, "gain Zoé ardeur 2", "spend Zoé ardeur 5", "void 3 --accept")
    assert (table.pools("Zoé", "ardeur"), voided(table)) == (3, [3, 4])


def test_several_entries_are_voided_together(given):
    table = given("ardeur", ZOE, "gain Zoé ardeur 2", "spend Zoé ardeur 5", "void 3 4")
    assert table.pools("Zoé", "ardeur") == 3


def test_the_record_keeps_what_the_table_knew(given):
    table = given("ardeur", ZOE, "spend Zoé ardeur 2", 'amend 3 "spend Zoé ardeur 1"')
    then = api.status(table.campaign, at=3)["characters"]["Zoé"]["pools"]
    assert (then, table.pools("Zoé", "ardeur")) == ({"ardeur": 1}, 2)


def test_an_amended_roll_keeps_its_die(given):
    table = given("drama", ALEX, "roll Alex Force 1 --dice 4")
    assert table.outcome('amend 3 "roll Alex Force 1 --heroic"', "total") == 18


def test_a_second_amendment_keeps_the_dice_of_the_first(given):
    table = given("drama", ALEX, "roll Alex Force --dice 4", 'amend 3 "roll Alex Force --dice 9"')
    assert table.outcome('amend 4 "roll Alex Force Force"', "total") == 15


def test_an_inserted_roll_is_never_drawn(given):
    assert given("drama", ALEX, "note a").refusal('insert 3 "roll Alex Force"') == "dice.missing"


def test_surplus_faces_are_dropped_from_the_end(given):
    table = given("orpheus", "character add Kate Force=3", "roll Kate Force --dice 7,2,9")
    assert table.outcome('amend 3 "roll Kate Force --mod -1"', "successes") == 1


def test_a_line_that_its_place_refuses_is_refused(given):
    table = given("ardeur", ZOE, "note a", "gain Zoé ardeur 9")
    assert table.refusal('insert 3 "spend Zoé ardeur 5"') == "pool.short"


@pytest.mark.parametrize("line", ["undo", "void 2", "hide 2", "expect Zoé ardeur 3"])
def test_only_play_goes_in_the_past(given, line):
    assert given("ardeur", ZOE, "note a").refusal(["insert", "3", line]) == "void.line"


def test_an_inserted_line_can_be_amended_then_voided(given):
    table = given("ardeur", ZOE, "note a", 'insert 3 "gain Zoé ardeur 1"')
    assert table.play('amend 4 "gain Zoé ardeur 4"').pools("Zoé", "ardeur") == 7
    assert table.play("void 4").pools("Zoé", "ardeur") == 3


def test_voiding_an_amendment_brings_back_what_it_swept_away(given):
    table = given("ardeur", ZOE, "gain Zoé ardeur 2", "spend Zoé ardeur 5")
    table.play('amend 3 "gain Zoé ardeur 1" --accept', "void 5 --accept")
    assert (table.pools("Zoé", "ardeur"), voided(table)) == (0, [5])


def test_later_entries_follow_a_character_whose_name_is_amended(given):
    table = given("ardeur", "character add Zeo ardeur=3", "spend Zeo ardeur 1")
    assert table.play('amend 2 "character add Zoé ardeur=3"').pools("Zoé", "ardeur") == 2


@pytest.mark.parametrize("name", ["Zoé", "Louve"])
def test_a_line_may_use_the_name_of_the_time_or_of_today(given, name):
    table = given("ardeur", ZOE, "note a", "character rename Zoé Louve")
    assert table.play(f'insert 3 "gain {name} ardeur 1"').pools("Louve", "ardeur") == 4


def test_a_voided_session_start_starts_nothing(given):
    table = given("ardeur", "session start", "session start", "session start", "void 3")
    assert table.play("session start").status["session"] == 3


def test_an_undone_session_start_frees_its_number(given):
    table = given("ardeur", "session start", "session start", "undo", "session start")
    assert table.status["session"] == 2


def test_a_session_file_can_amend_its_own_lines(given):
    table = given("ardeur")
    table.campaign.record([ZOE, "spend Zoé ardeur 3", "undo", 'insert 3 "gain Zoé ardeur 1"'])
    assert table.pools("Zoé", "ardeur") == 4


def test_a_correction_has_no_side_effect_and_stops_at_zero(given):
    table = given("ardeur", ZOE, "note a", "correct 3 Zoé ardeur -9 --why x")
    assert (table.pools("Zoé", "ardeur"), table.statuses("Zoé")) == (0, [])


def test_a_correction_sets_and_lifts_statuses(given):
    table = given("ardeur", ZOE, "lose Zoé ardeur 4", "correct 3 Zoé --lift hors-jeu --why x")
    assert table.statuses("Zoé") == []
    assert table.play("correct 3 Zoé --set hors-jeu --why x").statuses("Zoé") == ["hors-jeu"]
    assert table.play("scene end").statuses("Zoé") == []


def test_a_correction_goes_with_its_entry(given):
    table = given("drama", ALEX, "hurt Alex 10", "correct 3 Alex drama +2 --why x", "void 3")
    assert (table.pools("Alex", "drama", "damage"), voided(table)) == ((3, 0), [3, 4])


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("correct 2 Zoé ardeur 1", "usage.why"),
        ("correct 2 Zoé --why x", "usage.correction"),
        ("correct 9 Zoé ardeur 1 --why x", "entry.unknown"),
        ("correct 2 Zoé --lift hors-jeu --why x", "status.absent"),
        ("dispute settle 2 stands --why x", "dispute.none"),
        ("reveal 2", "secret.already"),
        ("hide 1", "secret.already"),
    ],
)
def test_a_ruling_must_make_sense(given, line, rule):
    assert given("ardeur", ZOE).refusal(line) == rule


def test_a_missed_line_explains_a_reconciled_difference(given):
    table = given("ardeur", ZOE, "reconcile Zoé ardeur 1")
    assert [f["kind"] for f in ask(table.campaign).audit().data()["findings"]] == ["difference"]
    assert table.play("insert 3 spend Zoé ardeur 2 --accept").pools("Zoé", "ardeur") == 1
    assert [f["kind"] for f in ask(table.campaign).audit().data()["findings"]] == ["amendment"]


@pytest.mark.parametrize(
    "slip",
    [
        "amend 3 gain Zoé ardeur 1 --accept",
        "insert 4 spend Zoé ardeur 1 --accept",
        "void 3 4",
        "void 2 --accept",
    ],
)
def test_undo_takes_back_an_amendment_with_all_that_it_swept_away(given, slip):
    table = given("ardeur", ZOE, "gain Zoé ardeur 2", "spend Zoé ardeur 5")
    before = table.status["characters"]
    assert (table.play(slip, "undo").status["characters"], voided(table)) == (before, [5])
    assert (table.play("undo").pools("Zoé", "ardeur"), voided(table)) == (5, [4, 5])


def test_voiding_an_undo_brings_its_entry_back_and_that_can_be_undone_too(given):
    table = given("ardeur", ZOE, "spend Zoé ardeur 1", "undo", "void 4")
    assert (table.pools("Zoé", "ardeur"), voided(table)) == (2, [4])
    assert table.last["text"] == "#4 is voided. #3 is back."
    assert (table.play("undo").pools("Zoé", "ardeur"), voided(table)) == (3, [3, 5])


def test_undo_with_a_number_is_a_void(given):
    table = given("ardeur", ZOE, "note a", "note b", "undo 3")
    assert (table.last["verb"], voided(table)) == ("void", [3])
    assert voided(table.play("undo")) == [5]


@pytest.mark.parametrize(
    ("typed", "line", "why", "by"),
    [
        (
            "amend 3 spend Zoé ardeur 2 --why rope --by Max --accept",
            "spend Zoé ardeur 2 --why rope",
            "rope",
            "Max",
        ),
        ('amend 3 "spend Zoé ardeur 2" --why slip', "spend Zoé ardeur 2", "slip", None),
        ("amend 3 --why slip note it rains", "note it rains", "slip", None),
        ('amend 3 note "--accept" --by=Max', 'note "--accept"', None, "Max"),
        ("amend 3 scene start --absent Zoé", "scene start --absent Zoé", None, None),
    ],
)
def test_several_bare_words_are_the_line_with_its_own_options(given, typed, line, why, by):
    table = given("ardeur", ZOE, "note a", typed)
    assert (table.campaign.entry(4).command.text, table.last["why"], table.last["by"]) == (
        line,
        why,
        by,
    )


def test_the_options_after_a_line_of_one_word_are_the_amendments(given):
    table = given("drama", ALEX, "combat start", "note a", "insert 4 round --why missed")
    assert (table.campaign.entry(5).command.text, table.status["round"]) == ("round", 2)
