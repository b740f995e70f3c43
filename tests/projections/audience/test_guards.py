"""The guards that only a rare turn of play reaches. Each case fails if one of them is removed."""

import json
from pathlib import Path

import pytest

from ledger import Refused
from ledger.model.clock import ROUND, order_of
from ledger.model.events import Noted, PoolMoved
from ledger.model.state import Subject
from projections import api
from projections.audience.story import StoryView
from tests.projections.audience.test_leaks import (
    AL,
    BARON,
    SPY,
    ZOE,
    public,
    read_by,
    seen,
    table_of,
)
from tests.projections.audience.test_twins import shown
from tests.projections.exports.samples import exported
from tests.support import ask

KATE, ASIDE = "character add Kate vitalite=5", "scene start A --aside"
FORCE = "character set Al Force="


def view_of(table):
    return ask(table.campaign, players=True).narrator.view


def log_of(table):
    return {entry["entry"]: entry for entry in api.log(table.campaign, players=True)}


def last_of(table):
    return log_of(table)[table.campaign.history().last]


def story_of(table, kind="md", players=True, **choices):
    return exported(kind, table, players=players, story=True, **choices).decode()


def explained(table, number, players=True):
    return repr(shown(ask(table.campaign, players).explain(number)))


# What is sealed


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("system", "lines", "secret"),
    [
        ("ardeur", [ASIDE, "scene start B", "void 3 --why traitor"], "traitor"),
        ("ardeur", [ASIDE, "note a", "insert 3 scene start B --why traitor"], "traitor"),
        ("ardeur", [ASIDE, "insert 2 session start traitor"], "traitor"),
        (
            "ardeur",
            [ZOE, "character rename Zoé Ulric --secret", "character rename Ulric Bo", "undo"],
            "Ulric",
        ),
        ("ardeur", [ZOE, "character set Zoé theme:Curse=1 --secret", "void 2 --accept"], "Curse"),
        (
            "drama",
            [AL, "note a", f"{FORCE}5", f"amend 4 {FORCE}700013 --secret", f"{FORCE}7", "void 3 6"],
            "700013",
        ),
        ("drama", [AL, "die Al --secret", *["revive Al now", "undo"] * 2], "status-set"),
        ("orpheus", [KATE, "horror Kate Dread 1", "scene end", "undo", "hide 3"], "Dread"),
        (
            "orpheus",
            [KATE, "horror Kate Dread 1 --secret", "horror Kate Fear 1", "scene end", "undo"],
            "Dread",
        ),
    ],
)
def test_an_amendment_gives_no_secret_away(given, system, lines, secret):
    table = table_of(given, system, *lines)
    assert secret in read_by(table, players=False)
    assert secret not in read_by(table, players=True)


@pytest.mark.parametrize(
    ("lines", "entries"),
    [
        ([ASIDE, "session end --keep-scene", "session start", "note a"], [1, 3, 4]),
        ([f"{BARON} --secret", "character retire Mask", "undo"], [1, 3, 4]),
    ],
)
def test_these_entries_stay_public_beside_a_secret(given, lines, entries):
    assert public(table_of(given, "ardeur", *lines)) == entries


@pytest.mark.parametrize(
    ("lines", "topic"),
    [
        ([ASIDE, "scene start B"], "scene-started.v1"),
        (["note a", "hide 2"], "hidden.v1"),
        ([AL, "undo"], "withdrawn.v1"),
        ([AL, "gain Al drama 1", "void 3 --secret", "gain Al drama 1", "undo"], "adjusted.v1"),
        ([AL, "note a", "die Al", "insert 3 gain Al drama 1"], "adjusted.v1"),
        (["rule die 17", "undo"], "house-rule-set.v1"),
        (["rule die 17 --secret", "rule die 12", "amend 3 rule die 17"], "house-rule-set.v1"),
        (
            [AL, "die Al --secret", "revive Al now", "die Al", "revive Al now", "undo"],
            "status-set.v1",
        ),
        (
            [AL, "note a", f"{FORCE}5", f"amend 4 {FORCE}6 --hide", f"{FORCE}7", "void 3 6"],
            "sheet-changed.v1",
        ),
    ],
)
def test_the_players_archive_has_this_row_of_the_last_entry(given, lines, topic):
    archive = exported("jsonl", table_of(given, "drama", *lines), players=True)
    rows = [row for row in map(json.loads, archive.splitlines()[1:]) if "data" in row]
    last = [(row["topic"], row["audience"]) for row in rows if row["entry"] == len(lines) + 1]
    assert (topic, "all") in last


def test_the_players_archive_verifies_though_the_entry_that_hid_another_is_hidden(shell):
    shell.campaign("ardeur", "note traitor", "amend 2 note priest --hide", "hide 3")
    Path("players.jsonl").write_text(shell("export jsonl --players").out, "utf-8")
    shell("verify players.jsonl")


def test_audit_lists_a_public_row_that_brings_back_someone_unknown(given, monkeypatch):
    with monkeypatch.context() as release:
        release.setattr("ledger.history.difference.may_repeat_a_secret", lambda *_: False)
        table = table_of(given, "ardeur", SPY, "character retire Spy", "undo")
    findings = ask(table.campaign).audit().data()["findings"]
    assert [finding["entry"] for finding in findings if finding["kind"] == "exposed"] == [4]


# What players know


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ([ZOE, "character retire Zoé", "amend 3 note a"], ["Zoé"]),
        ([ZOE, "character rename Zoé Bo", "amend 3 note a"], ["Zoé"]),
        ([ZOE, "note a", "amend 3 character rename Zoé Bo"], ["Bo"]),
        ([BARON, "note a", "insert 3 character unmask Ulric"], ["Ulric"]),
        ([ZOE, "amend 2 note a --secret"], ["Zoé"]),
        ([SPY, "character retire Spy", "undo"], []),
        ([SPY, "character set Spy theme:Ruse=1", "undo"], []),
        ([SPY, "character set Spy theme:Ruse=1", "character set Spy theme:Ruse="], []),
    ],
)
def test_players_know_these_characters(given, lines, names):
    assert list(seen(table_of(given, "ardeur", *lines))["characters"]) == names


def test_a_secret_name_stays_so_though_someone_else_bears_it_in_public(given):
    lines = "character rename Zoé Ulric --secret", "character rename Ulric Bo"
    table = table_of(given, "ardeur", ZOE, *lines, "character retire Bo", "character add Ulric")
    assert log_of(table.play("void 4"))[5]["text"].startswith("Zoé")


def test_a_secret_change_of_game_stays_so_when_a_character_comes_back(given):
    lines = "amend 2 character add Al --system orpheus --secret", "character retire Al"
    table = table_of(given, "drama", AL, *lines, "amend 4 note a")
    assert seen(table)["characters"]["Al"]["system"] == "drama"


@pytest.mark.parametrize(
    ("lines", "known"),
    [
        (["note a", f"{FORCE}5", f"{FORCE}6", f"{FORCE}5 --secret", f"{FORCE}7", "void 3 7"], 6),
        ([f"{FORCE}5 --secret", f"{FORCE}7", "character set Al Luck=5", "void 4"], 2),
        ([f"{FORCE}5 --secret", f"{FORCE}7", "character add Bo Force=5", "void 4"], 2),
        ([f"{FORCE}5", "undo", f"{FORCE}9 --secret", "void 4"], 5),
        ([f"{FORCE}5", f"{FORCE}7", "void 4 --secret", f"{FORCE}8", "amend 6 note a"], 5),
    ],
)
def test_a_value_that_comes_back_is_one_that_players_were_told(given, lines, known):
    assert seen(table_of(given, "drama", AL, *lines))["characters"]["Al"]["sheet"]["Force"] == known


def test_a_copied_sheet_stays_unknown_when_its_model_is_amended(given):
    table = table_of(given, "drama", AL, "note a", "character add Bo --like Al")
    assert seen(table.play(f"amend 3 {FORCE}5"))["characters"]["Bo"]["sheet"] == {}


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        (["horror Kate Dread 1", "scene end", "undo"], 1),
        (["horror Kate Dread 1", "character set Kate Force=2", "undo"], 1),
        (
            [
                "character add Bo vitalite=5",
                "horror Kate Dread 1 --secret",
                "horror Bo Dread 1",
                "scene end",
                "undo",
            ],
            0,
        ),
    ],
)
def test_after_an_undo_players_know_only_the_statuses_that_they_saw_set(given, lines, count):
    table = table_of(given, "orpheus", KATE, *lines)
    assert len(table.statuses("Kate")) == 1
    assert len(seen(table)["characters"]["Kate"]["statuses"]) == count


@pytest.mark.parametrize(("how", "withheld"), [("", False), ("--secret", True)])
def test_the_end_of_a_known_status_is_told_once_and_a_secret_cause_never(given, how, withheld):
    events = last_of(table_of(given, "orpheus", KATE, "horror Kate Dread 1", f"scene end {how}"))
    rules = [event["rule"] for event in events["events"] if event["type"] == "status-lifted"]
    assert [rule == "secret.withheld" for rule in rules] == [withheld]


def test_the_status_of_someone_unknown_ends_unseen(given):
    table = table_of(given, "drama", f"{AL} --secret", "die Al", "revive Al now --secret")
    assert list(log_of(table)) == [1, 3]


def test_players_are_not_told_of_the_removal_of_someone_unknown(given):
    table = table_of(given, "ardeur", SPY, "character retire Spy", "void 2 --accept")
    assert list(log_of(table)) == [1, 3]


def test_an_npc_who_was_a_pc_all_along_shows_its_balance_from_the_amendment_on(given):
    table = table_of(given, "drama", "character add Al --npc drama=7", f"amend 2 {AL}")
    assert seen(table)["characters"]["Al"]["pools"]["drama"] == 7
    assert [event["type"] for event in log_of(table)[2]["events"]] == ["introduced"]


def test_a_pc_who_became_an_npc_in_secret_keeps_its_public_past(given):
    table = table_of(given, "drama", AL, "gain Al drama 2", "character set Al --npc --secret")
    assert [move["after"] for move in api.register(table.campaign, "Al", players=True)] == [7, 9]
    assert view_of(table).state(2).find("Al").pool("drama") == 7


def test_the_past_shows_what_was_revealed_since_and_not_what_was_hidden(given):
    table = table_of(given, "ardeur", ZOE, SPY, "reveal 3", "hide 2")
    assert list(api.status(table.campaign, at=3, players=True)["characters"]) == ["Spy"]


@pytest.mark.parametrize("lines", [[], ["combat start", "combat start --secret"]])
def test_there_is_no_round_but_that_of_a_combat_that_players_saw_begin(given, lines):
    assert seen(table_of(given, "drama", *lines))["round"] is None


@pytest.mark.parametrize("later", [["undo"], ["combat end", "combat start"]])
def test_later_entries_do_not_show_the_round_of_a_secret_combat(given, later):
    table = table_of(given, "drama", "combat start --secret", *later)
    assert not view_of(table).state(2).table.has(ROUND)


def test_a_later_order_does_not_show_the_one_that_was_set_in_secret(given):
    table = table_of(given, "drama", AL, "initiative Al --fixed --secret", "initiative Al --fixed")
    assert [bool(order_of(view_of(table).state(at).table)) for at in (3, 4)] == [False, True]


# What they read of an entry


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("lines", "types"),
    [
        ([f"{AL} --secret", "spend Al drama 1"], []),
        (["note a --secret", "reveal 2"], ["revealed"]),
        ([AL, "character set Al --npc", "amend 3 note a"], ["replaced", "noted"]),
        (
            ["character add Al --npc Force=2", "character set Al --pc", "undo"],
            ["voided", "introduced"],
        ),
        ([AL, f"{FORCE}9 --secret", f"{FORCE}7", "undo"], ["voided", "sheet-changed"]),
        (
            [
                "character add Al --npc",
                "character rename Al Cy --secret",
                "character rename Cy Bo",
                "undo",
            ],
            ["voided", "introduced"],
        ),
        (
            ["character add Al --npc", "character retire Al", "amend 3 note a"],
            ["replaced", "noted", "introduced"],
        ),
    ],
)
def test_players_read_these_events_of_a_public_entry(given, lines, types):
    entry = last_of(table_of(given, "drama", *lines))
    assert entry["verb"] == lines[-1].split()[0]
    assert [event["type"] for event in entry["events"]] == types


def test_a_secret_entry_that_leaves_every_balance_as_it_was_is_not_listed(given):
    lines = "note a --secret", "gain Kate vitalite 1 --secret"
    table = table_of(given, "orpheus", "character add Kate vitalite=10", *lines)
    assert list(log_of(table)) == [1, 2]


def test_a_secret_void_is_explained_without_a_word_of_balances(given):
    table = table_of(given, "drama", "character add Al --npc", "void 2 --secret")
    assert "secret.withheld" not in explained(table, 3)


def test_a_withheld_movement_shows_as_secret_and_as_void_but_not_by_whom(given):
    entry = log_of(table_of(given, "drama", AL, "gain Al drama 1 --secret", "undo"))[3]
    assert (entry["secret"], entry["voided"], entry["later"]) == (True, True, [])


def test_players_read_that_a_hidden_entry_was_amended_and_not_that_it_was_hidden(given):
    table = table_of(given, "drama", AL, "gain Al drama 1", "amend 3 gain Al drama 2 --hide")
    assert log_of(table)[3]["later"] == [{"type": "replaced", "entry": 4}]
    assert "7 → 9" in explained(table, 3, players=False) and "7 → 9" not in explained(table, 3)


def test_a_revealed_insert_says_where_it_stands_though_that_entry_is_hidden(given):
    table = table_of(given, "ardeur", "note a", "insert 2 note b", "hide 2", "reveal 3")
    assert [event["type"] for event in log_of(table)[3]["events"]] == ["inserted", "noted"]


def test_players_read_which_public_entry_an_amendment_swept_away(given):
    table = table_of(given, "drama", AL, "gain Al drama 1", "void 2 --accept")
    assert log_of(table)[3]["later"] == [{"type": "voided", "entry": 4}]


@pytest.mark.parametrize(
    ("lines", "amended", "is_shown"),
    [
        (["note a", "amend 3 note priest", "dispute open 3 unfair --secret"], "priest", True),
        (["note a", "amend 3 note b", "amend 3 note traitor --secret"], "traitor", False),
        (
            [
                "roll Al Force --dice 4",
                "amend 3 roll Al Force --dice 5",
                "amend 2 character add Al Force=6 --accept --secret",
            ],
            "Force 6",
            False,
        ),
    ],
)
def test_an_entry_is_explained_as_amended_unless_in_secret(given, lines, amended, is_shown):
    table = table_of(given, "drama", AL, *lines)
    assert amended in explained(table, 3, players=False)
    assert (amended in explained(table, 3)) == is_shown


def test_players_learn_that_an_entry_breaks_the_rules_but_not_from_which_balance(
    given, monkeypatch
):
    table = table_of(given, "ardeur", "character add Golem --npc ardeur=700013")
    with monkeypatch.context() as faulty:
        faulty.setattr(Subject, "pool", lambda *_: 900000)
        table.campaign.record(["spend Golem ardeur 800000"])
    gm, players = (ask(table.campaign, players) for players in (False, True))
    assert [players.case_file(number).data()["follows"] for number in (2, 3)] == [True, False]
    assert "700013" in repr(shown(gm.case_file(3)))
    assert "700013" not in repr(shown(players.case_file(3)))


def test_the_dice_of_a_secret_roll_are_not_counted(given):
    table = table_of(
        given, "drama", AL, "roll Al Force --dice 5", "roll Al Force --dice 6 --secret"
    )
    assert ask(table.campaign, players=True).dice(None, None, None).data()["d10"]["count"] == 1


# The story


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    ("lines", "told", "untold"),
    [
        (["gain Al drama 1 --secret"], "withheld", ["secret", "✎"]),
        (["note a --secret", "reveal 3"], "#3", ["#4", "✎"]),
        (["note a", "amend 3 note priest"], "priest ✎ #4", []),
        (["note priest", "amend 3 note b --secret"], "priest", ["#4"]),
        (["note priest", "dispute open 3 traitor --secret"], "priest", ["#4", "traitor"]),
        (["note a", "amend 3 note priest --hide", "amend 3 note b --secret"], "priest", []),
        (["gain Al drama 1 --secret", "amend 3 gain Al drama 5"], "7 → 12", ["#4"]),
        (
            [
                "gain Al drama 5 --secret",
                "spend Al drama 10 --why rope",
                "amend 3 gain Al drama 1 --accept",
            ],
            "rope",
            [],
        ),
        (
            [f"{FORCE}3 --secret", "roll Al Force --dice 5", f"amend 3 {FORCE}9 --accept"],
            "Force 3",
            ["Force 9"],
        ),
    ],
)
def test_the_players_story_tells_what_they_were_told(given, lines, told, untold):
    story = story_of(table_of(given, "drama", AL, *lines))
    assert told in story
    assert [each for each in untold if each in story] == []


def test_a_secret_insert_moves_a_balance_in_its_place_even_before_an_amendment(given):
    lines = "note a", "spend Al drama 3", "amend 3 note b", "insert 5 gain Al drama 1 --secret"
    assert "8 → 5" in story_of(table_of(given, "drama", AL, *lines))


def test_the_story_tells_a_rename_from_the_name_that_players_knew(given):
    lines = "character rename Zoé Ulric --secret", "character rename Ulric Bo"
    assert "Zoé is now called Bo" in story_of(table_of(given, "ardeur", ZOE, *lines))


def test_the_gms_story_does_not_tell_a_hide(given):
    assert "#3" not in story_of(table_of(given, "ardeur", "note a", "hide 2"), players=False)


def test_the_story_keeps_a_mask_on_and_lists_the_cast_as_it_is_today(given):
    story = story_of(table_of(given, "drama", f"{AL} --known-as Mask", "gain Al drama 1"))
    assert "Mask drama 7 → 8" in story and "Force 2" in story and "Al " not in story


def test_a_secret_amendment_moves_a_balance_in_the_session_where_it_was_typed(given):
    lines = "gain Al drama 1 --why rope", "session start", "amend 4 gain Al drama 3 --secret"
    story = story_of(table_of(given, "drama", AL, "session start", *lines), session=2)
    assert "8 → 10" in story and "rope" not in story


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(("how", "later"), [("--secret", []), ("", ["hide 3"])])
def test_the_story_of_a_later_session_has_no_secret_among_the_former_names(given, how, later):
    lines = f"character rename Zoé Ulric {how}", "character rename Ulric Bo", "session start"
    table = table_of(given, "ardeur", ZOE, *lines, "gain Bo ardeur 1", *later)
    assert "Ulric" in story_of(table, "html", players=False, session=1)
    assert "Ulric" not in story_of(table, "html", session=1)


def test_the_lines_of_a_forgotten_session_are_not_marked_as_amended(shell):
    shell.campaign("ardeur", "session start A", "session start C")
    shell("record - --before 3", stdin="session start B\nnote priest")
    story = shell("export md --players").out
    assert "priest" in story and "✎" not in story


def test_the_story_answers_as_of_the_entry_that_it_has_reached(given):
    lines = "gain Al drama 1", "note a", "gain Al drama 5", "amend 3 gain Al drama 2"
    story = StoryView(view_of(table_of(given, "drama", AL, *lines)))
    next(entry for entry, _ in story.walk(story.outline.stretch(None)) if entry.number == 5)
    assert [story.state(at).find("Al").pool("drama") for at in (4, None)] == [9, 14]
    assert [move.after for move in story.find_entry(3).all(PoolMoved)] == [9]


def test_the_players_story_answers_no_question_about_a_secret_entry(given):
    table = table_of(given, "ardeur", ZOE, "note traitor --secret", "gain Zoé ardeur 1 --secret")
    story = StoryView(view_of(table))
    assert [(each.number, story.is_secret(each)) for each in story.entries(2)] == [
        (2, False),
        (4, True),
    ]
    assert story.find_entry(2) and story.find_entry(3) is None
    assert list(story.events(Noted)) == []
    with pytest.raises(Refused):
        story.entry(3)
