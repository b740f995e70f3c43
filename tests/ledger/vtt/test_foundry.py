import json

import pytest

from ledger.vtt.logs import log_in
from tests.chat_logs import EVENING, card, foundry, foundry_db, foundry_roll


def read(*messages):
    return log_in(foundry_db(*messages), "log")


def test_a_roll_keeps_its_speaker_time_formula_faces_and_id():
    assert read(foundry("a", 7, 3)).rolls[0].model_dump() == {
        "platform": "Foundry",
        "message": "a",
        "speaker": "Zoé",
        "time": "2026-03-14T20:00:00+00:00",
        "formula": "2d10",
        "dice": ((10, 7), (10, 3)),
        "secret": False,
    }


def test_rolls_are_put_in_time_order():
    log = read(foundry("late", 1, at=EVENING + 1), foundry("early", 2))
    assert [roll.message for roll in log.rolls] == ["early", "late"]


def test_a_later_line_replaces_or_deletes_the_message_with_its_id():
    log = read(foundry("a", 1), foundry("b", 2), foundry("a", 3), {"$$deleted": True, "_id": "b"})
    assert [(roll.message, roll.dice) for roll in log.rolls] == [("a", ((10, 3),))]


@pytest.mark.parametrize("store", [json.dumps, dict], ids=["string", "object"])
def test_a_roll_is_under_roll_or_in_the_list_rolls(store):
    roll = store(foundry_roll(4))
    log = read(foundry("old", roll=roll), foundry("new", rolls=[roll]))
    assert [roll.dice for roll in log.rolls] == [((10, 4),)] * 2


def test_a_pool_stored_as_one_roll_a_die_is_one_roll():
    (roll,) = read(foundry("a", rolls=[foundry_roll(face) for face in (8, 1, 10)])).rolls
    assert [face for _, face in roll.dice] == [8, 1, 10]


def test_dice_count_at_any_depth_kept_or_dropped_but_not_their_copies_in_options():
    dropped = foundry_roll(2, sides=6)
    dropped["terms"][0]["results"][0] |= {"active": False, "discarded": True}
    pool = {"class": "PoolTerm", "rolls": [foundry_roll(5), dropped], "results": [{"result": 5}]}
    roll = {"options": {"copy": foundry_roll(5)}, "terms": [pool]}
    assert read(foundry("a", rolls=[roll])).rolls[0].dice == ((10, 5), (6, 2))


@pytest.mark.parametrize("mark", [{"whisper": ["gm"]}, {"blind": True}, {"whisper": "gm"}])
def test_a_whispered_or_blind_roll_is_secret(mark):
    assert read(foundry("a", 1, **mark)).rolls[0].secret


@pytest.mark.parametrize(
    ("fields", "speaker"), [({"user": "u1"}, "u1"), ({"author": "u2"}, "u2"), ({}, "")]
)
def test_with_no_alias_the_speaker_is_the_user(fields, speaker):
    assert read(foundry("a", 1, speaker={}, **fields)).rolls[0].speaker == speaker


def test_a_message_with_no_die_is_neither_a_roll_nor_skipped():
    number = {"formula": "5", "terms": [{"class": "NumericTerm", "number": 5}]}
    log = read(foundry("a", 1), foundry("talk"), foundry("sum", rolls=[number]))
    assert (len(log.rolls), log.skipped) == (1, [])


FATE = {"terms": [{"class": "FateDie", "faces": 3, "results": [{"result": 1}]}]}


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (foundry("b", 11), "face"),
        (foundry("b", 3, 0), "face"),
        (foundry("b", True), "face"),
        (foundry("b", 2.5), "face"),
        (foundry("b", rolls=[FATE]), "face"),
        (foundry("b", rolls=['{"terms": [']), "damaged"),
        (foundry("b", rolls=[7]), "damaged"),
        (foundry(None, 3), "damaged"),
        (foundry("b", *[1] * 1001), "size"),
        (foundry("b", 1, sides=10**30), "size"),
        (foundry("b", content=card("1d8")), "html"),
        (foundry("b", content=card("1d8", 9, sides=8)), "face"),
        (foundry("b", content=card("1d8", 2) + "<b>" * 10_001), "size"),
        (foundry("b", flags={"module": {"attack": foundry_roll(4)}}), "module"),
        (foundry("b", system={"kept": [json.dumps(foundry_roll(4))]}), "module"),
        ([1, 2], "damaged"),
    ],
)
def test_an_unreadable_message_is_named_and_the_others_are_read(bad, reason):
    log = read(foundry("a", 1), bad, foundry("c", 2))
    assert [roll.message for roll in log.rolls] == ["a", "c"]
    assert [(skipped.heading.line, skipped.reason) for skipped in log.skipped] == [(2, reason)]


def test_a_damaged_first_line_does_not_hide_the_format():
    log = log_in(foundry_db(foundry("a", 1), foundry("b", 2))[20:], "log")
    assert (len(log.rolls), log.skipped[0].heading.line) == (1, 1)


def test_a_unicode_line_separator_in_the_chat_does_not_end_a_line():
    assert read(foundry("a", 1, content="one\u2028two\x85three")).skipped == []


@pytest.mark.parametrize("at", [None, "yesterday", EVENING // 1000, 10**400, float("nan"), True])
def test_a_time_that_is_none_leaves_the_roll_undated(at):
    assert read(foundry("a", 1, at=at)).rolls[0].time == ""
