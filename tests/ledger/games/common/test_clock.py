"""Sessions, scenes, combats and house rules."""

import pytest

from ledger.engine.registry import GAMES


@pytest.fixture
def table(given):
    return given("drama")


def test_entries_stay_in_a_session_until_the_next_one_starts(table):
    lines = ["note a", "session start", "session end", "note b", "session start --number 7"]
    assert [table.play(line).last["session"] for line in lines] == [0, 1, 1, 1, 7]
    assert table.play("session start").status["session"] == 8


def test_a_title_that_looks_like_an_option_gives_a_session_no_number(table):
    table.play("session start", "session start Two -- --number 7", "void 2 --accept")
    assert table.status["session"] == 1


@pytest.mark.parametrize("number", [-1, 3])
def test_sessions_only_count_up(table, number):
    table.play("session start --number 3")
    assert table.refusal(f"session start --number {number}") == "clock.session"


@pytest.mark.parametrize(
    ("line", "ended"),
    [
        ("combat end", ["combat"]),
        ("combat start", ["combat"]),
        ("scene end", ["combat", "scene"]),
        ("scene start", ["combat", "scene"]),
        ("session start", ["combat", "scene"]),
        ("session end", ["combat", "scene", "session"]),
        ("session end --keep-scene", ["session"]),
        ("episode end", ["episode"]),
        ("season end", ["season"]),
    ],
)
def test_an_end_or_a_new_start_ends_what_it_holds(table, line, ended):
    assert table.play("scene start", "combat start", line).facts("ended", "span") == ended


def test_a_kept_scene_goes_on_for_one_more_session_with_its_combat(table):
    table.play("scene start", "combat start", "round", "session end --keep-scene", "session start")
    assert table.status["round"] == 2
    assert table.play("session start").facts("ended", "span") == ["combat", "scene"]


@pytest.mark.parametrize("span", ["scene", "session", "episode", "season"])
def test_an_end_needs_no_start(table, span):
    assert table.play(f"{span} end", f"{span} end").facts("ended", "span") == [span]


def test_each_combat_counts_its_rounds_from_1(table):
    lines = ["combat start", "round", "round", "combat start", "combat end"]
    assert [table.play(line).status["round"] for line in lines] == [1, 2, 3, 1, None]


@pytest.mark.parametrize("line", ["round", "combat end"])
def test_a_round_or_an_end_needs_a_combat_whatever_the_gm_says(table, line):
    assert table.refusal(f"{line} --override please") == "combat.none"


def test_a_note_is_told_as_it_was_typed(table):
    assert table.play("note l’eau monte {vite}").last["text"] == "l’eau monte {vite}"


def test_each_game_stores_the_defaults_of_its_house_rules(given):
    stored = {}
    for table in map(given, GAMES):
        keys, values = (table.facts("house-rule-set", field) for field in ("key", "after"))
        stored |= zip(keys, values, strict=True)
    assert stored == {
        "die": 6,
        "success-from": 10,
        "once-per-round": "off",
        "heroic-timing": "any",
        "heroic-defence": "on",
        "heroic-doubled": "on",
        "defence-floor": "on",
        "botch": "revised",
        "points-per-level": 10,
        "multi-action": "text",
        "opposed-damage": "net-less-one",
        "break-levels": "off",
        "halves": "down",
        "failed-rapine": "rancoeur",
    }


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("rule die d10", 10),
        ("regle une-fois-par-tour oui", "on"),
        ("rule botch CLASSIC", "classic"),
    ],
)
def test_a_house_rule_is_an_entry_in_either_language(table, line, value):
    assert table.play(line).facts("house-rule-set", "after") == [value]


@pytest.mark.parametrize(
    ("setting", "refusal"),
    [
        ("die 1", "rule.value"),
        ("success-from 8", "rule.value"),
        ("points-per-level 0", "rule.value"),
        ("botch never", "rule.value"),
        ("gravity off", "name.unknown"),
    ],
)
def test_a_house_rule_takes_only_its_own_values(table, setting, refusal):
    assert table.refusal(f"rule {setting}") == refusal


def test_rules_shows_each_value_in_force_and_since_when(shell):
    shell.campaign("drama", "note a", "rule success-from 9")
    rows = [line.split()[:3] for line in shell("rules").out.splitlines()]
    assert ["success-from", "9", "#3"] in rows
    assert ["once-per-round", "off", "#1"] in rows
