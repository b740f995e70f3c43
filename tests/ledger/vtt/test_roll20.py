import json

import pytest

from ledger.vtt.logs import log_in
from tests.chat_logs import EVENING, drawn_dice, inline, roll20, roll20_page, roll20_roll, shown

GOOD = shown("-good", drawn_dice(1))


def read(page):
    return log_in(page, "log")


def reasons(log):
    return [(skipped.heading.message, skipped.reason) for skipped in log.skipped]


def test_msgdata_gives_its_rolls_in_time_order_and_each_once():
    late = roll20(1, **{".priority": EVENING + 9})
    log = read(roll20_page({"-late": late}, {"-early": roll20(7, 3), "-late": late}))
    assert [roll.message for roll in log.rolls] == ["-early", "-late"]
    first = log.rolls[0]
    assert (first.speaker, first.time, first.formula) == (
        "Zoé",
        "2026-03-14T20:00:00+00:00",
        "2d10",
    )


def test_the_inline_rolls_of_one_message_are_one_roll():
    rolls = [
        {"expression": "1d20+1", "results": roll20_roll(12, sides=20)},
        {"expression": "4", "results": {"rolls": [{"type": "M", "expr": 4}]}},
        {"expression": "0d6", "results": {"rolls": [{"type": "R", "dice": 0, "sides": 6}]}},
        {"expression": "{2d4}", "results": {"type": "G", "rolls": [[roll20_roll(1, 4, sides=4)]]}},
    ]
    (roll,) = read(roll20_page({"-a": roll20(type="general", inlinerolls=rolls)})).rolls
    assert (roll.formula, roll.dice) == ("1d20+1; {2d4}", ((20, 12), (4, 1), (4, 4)))


@pytest.mark.parametrize(
    "mark",
    [{"type": kind} for kind in ("gmrollresult", "secretrollresult", "whisper", "novel", None)]
    + [{"target": "gm"}],
)
def test_a_message_is_secret_unless_it_is_known_to_be_public(mark):
    rolls = [{"results": roll20_roll(1)}]
    assert read(roll20_page({"-a": roll20(1, inlinerolls=rolls, **mark)})).rolls[0].secret


@pytest.mark.parametrize("kind", [{"fate": True}, {"table": "loot"}])
def test_fate_dice_and_rollable_tables_have_no_faces(kind):
    odd = roll20(content=json.dumps(roll20_roll(1, sides=3, **kind)))
    assert reasons(read(roll20_page({"-a": roll20(1), "-b": odd}))) == [("-b", "face")]


def test_a_page_with_both_forms_is_read_once_and_names_what_its_data_lacks():
    log = read(roll20_page({"-a": roll20(7)}, rendered=shown("-a", drawn_dice(7)) + GOOD))
    assert [roll.message for roll in log.rolls] == ["-a"]
    assert reasons(log) == [("-good", "shown")]


def test_the_rendered_chat_stands_in_for_empty_or_damaged_msgdata():
    assert len(read(roll20_page(rendered=GOOD)).rolls) == 1
    log = read(roll20_page({"-a": roll20(7)}, rendered=GOOD)[:-40])
    assert (len(log.rolls), log.caveats) == (1, [("rendered", "")])


def test_msgdata_typed_into_the_chat_is_only_chat():
    typed = roll20_page({"-forged": roll20(10)}).partition("<script>")[2].partition(";")[0]
    log = read(f"<script></script>{shown('-talk', typed)}{GOOD}")
    assert [roll.message for roll in log.rolls] == ["-good"]


def test_a_follow_on_message_takes_the_speaker_and_time_of_the_one_before():
    page = shown("-a", "hello", "Inès", "March 14, 2026 9:05PM", "general") + GOOD
    (roll,) = read(page).rolls
    assert (roll.speaker, roll.time) == ("Inès", "2026-03-14T21:05")


@pytest.mark.parametrize(
    ("stamp", "time"),
    [("12:32AM", "00:32"), ("12:05PM", "12:05"), ("21:05", "21:05"), ("soon", ""), ("9:75PM", "")],
)
def test_a_time_with_no_date_is_given_none(stamp, time):
    assert read(shown("-a", drawn_dice(1), "Zoé", stamp)).rolls[0].time == time


@pytest.mark.parametrize(("by", "speaker"), [("(From Inès)", "Inès"), ("(To Inès)", "")])
def test_a_whisper_is_secret_and_never_credited_to_whoever_received_it(by, speaker):
    (roll,) = read(shown("-a", inline("1d6", [2]), by, classes="private")).rolls
    assert (roll.secret, roll.speaker) == (True, speaker)


@pytest.mark.parametrize("attribute", ["title", "original-title"])
def test_inline_faces_take_their_die_from_the_formula(attribute):
    body = inline("4d6d1[a d8 = b] + 0d12 + d4cs>3", [6, 5, 1, 2], [], [4], attribute=attribute)
    assert read(shown("-a", body)).rolls[0].dice == ((6, 6), (6, 5), (6, 1), (6, 2), (4, 4))


@pytest.mark.parametrize(
    "body",
    [
        drawn_dice(7, sides=4),
        drawn_dice("+", sides="F"),
        inline("1d4!!", [7]),
        inline("4dF", [1, 1, 1, 1]),
        inline("1t[loot]", [1]),
    ],
)
def test_a_value_that_is_not_a_face_makes_its_message_unreadable(body):
    log = read(shown("-a", body) + GOOD)
    assert (len(log.rolls), reasons(log)) == (1, [("-a", "face")])


def test_a_cut_page_never_gives_part_of_a_roll():
    last = shown("-last", drawn_dice(2, 3, 4))
    for size in range(len(last)):
        dice = [roll.dice for roll in read(GOOD + last[:size]).rolls[1:]]
        assert dice in ([], [((10, 2), (10, 3), (10, 4))])


def test_an_unclosed_message_does_not_swallow_the_secret_one_after_it():
    page = shown("-a", "<div>" + drawn_dice(1)) + shown("-b", drawn_dice(2), classes="private")
    log = read(page)
    assert [(roll.message, roll.secret) for roll in log.rolls] == [("-b", True)]
    assert reasons(log) == [("-a", "damaged")]


def test_a_message_shown_twice_counts_once():
    assert len(read(GOOD + GOOD).rolls) == 1


@pytest.mark.parametrize(
    "page",
    [
        roll20_page({"-a": roll20(1, who="Alex (GM)")}),
        shown("-a", drawn_dice(1), "Alex (GM)"),
        shown("-a", drawn_dice(1), "(From Alex (GM))"),
    ],
    ids=["data", "rendered", "whisper"],
)
def test_the_gms_mark_is_no_part_of_the_name(page):
    assert read(page).rolls[0].speaker == "Alex"


@pytest.mark.parametrize("held", [dict, json.dumps, lambda rolls: list(rolls.values())])
def test_an_advanced_roll_has_its_dice_under_rolls_and_is_taken_as_secret(held):
    rolls = {
        "attack": {"expression": "1d20+2", "results": roll20_roll(12, sides=20)},
        "damage": {"expression": "2d6", "results": roll20_roll(1, 4, sides=6)},
    }
    (roll,) = read(roll20_page({"-a": roll20(type="advancedroll", rolls=held(rolls))})).rolls
    assert (roll.formula, roll.dice) == ("1d20+2; 2d6", ((20, 12), (6, 1), (6, 4)))
    assert roll.secret


@pytest.mark.parametrize(
    "page",
    [
        roll20_page({"-a": roll20(4, inlinerolls=[{"results": roll20_roll(1, fate=True)}])}),
        shown("-a", drawn_dice(4) + drawn_dice("+", sides="F")),
        shown("-a", inline("2dF + 1d10", [1, 0], [4])),
        shown("-a", inline("1t[loot]", [1]) + inline("1d10", [4])),
    ],
    ids=["data", "drawn", "inline", "table"],
)
def test_the_dice_beside_a_fate_die_or_a_table_are_kept(page):
    log = read(page)
    assert [roll.dice for roll in log.rolls] == [((10, 4),)]
    assert [(each.heading.message, each.reason) for each in log.partial] == [("-a", "coin")]


def test_a_row_of_a_table_is_never_taken_for_a_face():
    assert reasons(read(shown("-a", inline("1t[loot]+1d6", [2], [5])) + GOOD)) == [("-a", "face")]


@pytest.mark.parametrize(
    "body",
    [
        '<div class="formula">rolling 2d6</div><div class="rolled">7</div>',
        inline("2d6", []),
        '<span data-result="17">17</span>',
    ],
)
def test_a_roll_that_is_shown_without_its_faces_is_named(body):
    assert reasons(read(shown("-a", body) + GOOD)) == [("-a", "html")]


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "advancedroll", "content": '<span data-result="17">'},
        {"type": "general", "inlinerolls": [{"expression": "2d6", "results": {"total": 7}}]},
    ],
)
def test_a_roll_that_is_stored_without_its_faces_is_named(fields):
    assert reasons(read(roll20_page({"-a": roll20(**fields), "-b": roll20(1)}))) == [("-a", "html")]
