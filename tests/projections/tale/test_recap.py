"""`summary`, `star`, `unstar` and `recap`."""

import pytest

IRIS = "character add Iris drama=3 Force=1"


def kinds(shell, options=""):
    return [(h["entry"], h["kind"]) for h in shell(f"recap --json {options}").json["highlights"]]


def test_a_recap_is_of_the_latest_session_with_play_and_keeps_no_secret(shell):
    shell.campaign(
        "drama",
        *(IRIS, "session start Ford", "note Burnt ferry", "note Sneeze", "note Hush --secret"),
        *("roll Iris Force 0 --mod -1 --dice 10", "die Iris", "star 4 6", "summary Drowned."),
        *("session start", "character add Ghost --npc", "note Hush --secret"),
    )
    assert kinds(shell) == [(4, "starred"), (7, "long-odds"), (8, "turning-point")]
    text = shell("recap").out
    assert "Drowned." in text and "10%" in text and "Hush" not in text and "Sneeze" not in text
    assert (6, "starred") in kinds(shell, "--gm --session 1")


def test_only_the_least_likely_success_and_failure_under_one_in_five_count(shell):
    rolls = [(-1, 10), (0, 10), (7, 1), (6, 1), (4, 1)]
    shell.campaign("drama", IRIS, *(f"roll Iris Force 0 --mod {m} --dice {d}" for m, d in rolls))
    assert kinds(shell) == [(3, "long-odds"), (5, "long-odds")]


def test_every_star_is_kept_and_the_rest_only_fills_up_to_twelve(shell):
    shell.campaign("drama", IRIS, *["note Rain"] * 13, "roll Iris Force 0 --mod -1 --dice 10")
    shell("star", *range(3, 16))
    assert kinds(shell) == [(number, "starred") for number in range(3, 16)]
    shell("unstar 3 4")
    assert kinds(shell) == [*((number, "starred") for number in range(5, 16)), (16, "long-odds")]
    shell("undo")
    assert len(kinds(shell)) == 13


def test_a_star_follows_its_entry_through_amendments_and_may_be_on_bookkeeping(shell):
    shell.campaign(
        "drama", IRIS, "note Rian", "spend Iris drama 1", "star 3 4", "amend 3 note Rain"
    )
    told = [each["text"] for each in shell("recap --json").json["highlights"]]
    assert told == ["Rain", "Iris spends 1 Point Drama."]
    shell("void 3")
    assert kinds(shell) == [(4, "starred")]
    assert shell("star 3 --json", code=1).json["refused"] == "void.target"


def summary(shell, options):
    return shell(f"recap --json {options}").json["summary"]


def test_a_later_summary_replaces_one_for_those_who_may_read_it(shell):
    shell.campaign("drama", "session start", "summary One", "session start", "summary Two")
    shell("summary Better --session 1")
    shell("summary Truth --session 1 --secret")
    assert [summary(shell, o) for o in ("--session 1", "--session 1 --gm", "")] == [
        "Better",
        "Truth",
        "Two",
    ]
    shell("void 6")
    shell("amend 3 summary First")
    assert summary(shell, "--session 1") == "First"


def test_a_summary_stays_with_its_session_when_sessions_are_renumbered(shell):
    shell.campaign("drama", "session start", "session start", "session start")
    shell("summary Second --session 2")
    shell("summary Third")
    shell('insert 3 "session start Forgotten" --accept')
    assert [summary(shell, f"--session {n}") for n in (2, 3, 4)] == [None, "Second", "Third"]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("recap", "session.unplayed"),
        ("summary Lost --session 3", "session.unknown"),
        ("summary Lost --session 13", "session.unknown"),
        ("star 99", "entry.unknown"),
    ],
)
def test_what_does_not_exist_is_refused(shell, line, rule):
    shell.campaign("drama", IRIS, "session start --number 12")
    assert shell(f"{line} --json", code=1).json["refused"] == rule


def test_rewording_a_summary_warns_that_players_can_still_read_the_former_one(shell):
    shell.campaign("drama", "session start", "summary Spoiler", "session start", "summary Two")
    assert "hide 3" in shell("summary Safe --session 1").out
    shell("hide 3")
    assert summary(shell, "--session 1") == "Safe" and "Spoiler" not in shell("log --players").out
