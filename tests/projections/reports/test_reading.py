"""The log, the register, the debts, the rules in force and the replay."""

import pytest

ZOE = "character add Zoé ardeur=3"


def numbers(run):
    return [entry["entry"] for entry in run.json_lines]


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    ("options", "entries"),
    [
        ("--session 0", [1, 2, 3]),
        ("--session 1", [4, 5, 6, 7]),
        ("--who zoe", [2, 5, 9]),
        ("--grep EPEE", [5]),
        ("--last 2", [8, 9]),
        ("--last 0", []),
        ("--last 2 --who Zoé --session 1", [5]),
        ("--until 3", [1, 2, 3]),
    ],
)
def test_the_log_is_filtered(shell, options, entries):
    first = (
        "session start",
        "spend Zoé ardeur 1 --why «une épée»",
        "session end",
        "gain Marc ardeur 1",
    )
    shell.campaign(
        "ardeur", ZOE, "character add Marc", *first, "session start", "gain Zoé ardeur 1"
    )
    assert numbers(shell(f"log --json {options}")) == entries


def test_the_last_entries_are_found_far_back(shell):
    shell.campaign("ardeur", ZOE, "gain Zoé ardeur 1", *["note x"] * 200)
    assert numbers(shell("log --json --who Zoé --last 5")) == [2, 3]


def test_a_session_goes_on_after_the_next_ones_start_is_undone(shell):
    shell.campaign("ardeur", "session start", "session start", "undo", "note x", "session start")
    assert numbers(shell("log --json --session 1")) == [2, 3, 4, 5]
    assert numbers(shell("log --json --session 2")) == [6]


def test_the_register_follows_a_character_through_a_rename_and_into_retirement(shell):
    lines = "character rename Zoé Louve", "spend Louve ardeur 1", "character retire Louve"
    shell.campaign("ardeur", ZOE, *lines)
    assert [move["after"] for move in shell("register Louve --json").json_lines] == [3, 2]


def test_a_freed_name_means_whoever_bears_it_now(shell):
    shell.campaign("ardeur", ZOE, "character retire Zoé", "character add zoe ardeur=9")
    assert [move["after"] for move in shell("register Zoé --json").json_lines] == [9]


def test_the_register_keeps_to_one_pool(shell, examples):
    moves = shell("register Alex dette --json -f", examples["drama"]).json_lines
    assert [(move["change"], move["after"]) for move in moves] == [(6, 6), (-3, 3), (-3, 0)]


def test_a_debt_has_its_start_and_each_repayment(shell, examples):
    [debt] = shell("debts --json -f", examples["drama"]).json["debts"]
    assert (debt["character"], debt["since"], debt["cleared"], debt["owed"]) == ("Alex", 44, 59, 0)
    assert [move["entry"] for move in debt["movements"]] == [44, 46, 59]


def test_undoing_the_last_repayment_reopens_the_debt(shell):
    lines = "character add Alex", "die Alex", "revive Alex season", "gain Alex drama 1", "undo"
    shell.campaign("drama", *lines)
    assert "Alex owes 1 point, since #4" in shell("debts").out
    assert "debt" in shell("status").out


def test_hors_jeu_says_by_which_entry_and_until_when(shell):
    shell.campaign("ardeur", ZOE, "lose Zoé ardeur 4", "scene end", "lose Zoé ardeur 1")
    spells = shell("hors-jeu --json").json["spells"]
    assert [(spell["entry"], spell["until"]) for spell in spells] == [(3, 4), (5, None)]


def test_rules_shows_each_house_rule_and_since_when(shell):
    shell.campaign("drama", "note x", "rule success-from 9")
    rules = shell("rules --json").json["rules"]
    assert {key: (rule["value"], rule["since"]) for key, rule in rules.items()} == {
        "success-from": (9, 3),
        "once-per-round": ("off", 1),
        "heroic-timing": ("any", 1),
        "heroic-defence": ("on", 1),
        "heroic-doubled": ("on", 1),
        "defence-floor": ("on", 1),
    }


def test_a_replay_gives_each_scene_its_opening_and_closing_balances(shell):
    scenes = "scene start One", "spend Zoé ardeur 1", "scene start Two", "gain Zoé ardeur 5"
    shell.campaign("ardeur", ZOE, "session start", *scenes, "session end")
    lines = [line.split() for line in shell("replay").out.splitlines()]
    kept = [line[-1] for line in lines if line[:1] in (["One"], ["Two"], ["Zoé"])]
    assert kept == ["One", "3", "2", "Two", "2", "7"]


def test_a_replay_steps_on_a_key_and_stops_on_q(shell):
    shell.campaign("ardeur", "note one", "note two", "note three")
    shown = shell("replay --step", stdin="\n\nq\n").out
    assert "two" in shown and "three" not in shown


def test_a_replay_plays_at_its_speed(shell, monkeypatch):
    shell.campaign("ardeur", "note one")
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    shell("replay --speed 3")
    assert pauses == [0.5, 0.5]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("status --at 9", "entry.unknown"),
        ("status --at 0", "entry.unknown"),
        ("explain 0", "entry.unknown"),
        ("log --session 4", "session.unknown"),
        ("register Zoé mana", "name.unknown"),
    ],
)
def test_reading_what_is_not_there_is_refused(shell, line, rule):
    shell.campaign("ardeur", ZOE)
    assert shell(f"{line} --json", code=1).json["refused"] == rule


def test_debts_tell_a_loan_from_a_repayment(shell):
    shell.campaign(
        "drama", "character add Alex", "die Alex", "revive Alex now", "gain Alex drama 2"
    )
    loan, repayment = shell("debts").out.splitlines()[-2:]
    assert loan.endswith("return on credit") and repayment.endswith("repayment")


def test_a_replay_that_opens_on_a_movement_has_one_gap_under_its_title(shell):
    shell.campaign("ardeur", ZOE, "session start --secret", "spend Zoé ardeur 1")
    assert shell("replay --players").out.startswith("Session 1\n\n  Opening balances")
