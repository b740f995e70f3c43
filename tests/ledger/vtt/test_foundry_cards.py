"""Dice that Foundry keeps elsewhere than in `rolls`, or beside a coin."""

import pytest

from ledger.vtt.logs import log_in
from tests.chat_logs import CHAT, COIN, card, foundry, foundry_db, foundry_inline, foundry_roll

ZERO = {"formula": "0", "terms": [{"class": "NumericTerm", "number": 0}]}


def read(*faces, **fields):
    return log_in(foundry_db(foundry("a", *faces, **fields), foundry("b", 1)), "log")


def faces(log):
    assert not log.skipped
    return [face for _, face in log.rolls[0].dice]


@pytest.mark.parametrize("stored", [[], [ZERO]], ids=["none", "placeholder"])
def test_drawn_dice_count_when_none_is_stored(stored):
    content = card(f"1d20 + 3[{CHAT}]", 14, sides=20, kind="d20die") + card("2d6", 5, 2, sides=6)
    log = read(rolls=stored, content=content)
    assert (log.rolls[0].formula, log.rolls[0].dice) == (
        "1d20 + 3; 2d6",
        ((20, 14), (6, 5), (6, 2)),
    )
    assert not log.partial


def test_a_stored_die_that_is_drawn_too_counts_once():
    assert faces(read(7, content=card("1d10", 7) * 2 + foundry_inline(2))) == [7, 2]


@pytest.mark.parametrize("name", ["reroll-discard", "pf2e-reroll-discard"])
@pytest.mark.parametrize(("stored", "counted"), [([9], [9, 3]), ([], [3, 9])])
def test_a_discarded_roll_counts_once(name, stored, counted):
    content = f'<div class="{name}">{card("1d10", 3)}</div>{card("1d10", 9)}'
    assert faces(read(*stored, content=content)) == counted


@pytest.mark.parametrize("key", ["content", "flavor"])
def test_inline_rolls_add_to_the_stored_ones(key):
    log = read(7, **{key: foundry_inline(2, 5) + foundry_inline(1, sides=4)})
    assert (faces(log), log.rolls[0].formula) == ([7, 2, 5, 1], "1d10; 2d6; 1d4")


def test_an_unfolded_inline_roll_counts_once():
    assert faces(read(content=foundry_inline(2, inside='<li class="roll die d6">2</li>'))) == [2]


@pytest.mark.parametrize(
    "content",
    [
        card("5"),
        '<div class="dice-roll">7</div>',
        '<a class="inline-roll inline-result">7</a>',
        '<a class="inline-roll roll" data-formula="1d6">1d6</a>',
        '<button class="roll d20" data-roll="1d20">20</button>',
    ],
)
def test_a_flat_number_or_a_button_is_no_roll_to_report(content):
    log = read(content=content)
    assert ([roll.message for roll in log.rolls], log.skipped) == (["b"], [])


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"rolls": [COIN, foundry_roll(4)]}, "coin"),
        ({"rolls": [{"terms": COIN["terms"] + foundry_roll(4)["terms"]}]}, "coin"),
        ({"content": card("1df", 1, sides=3, kind="fatedie") + card("1d10", 4)}, "coin"),
        ({"content": card("1d10", 4) + card("2d6")}, "html"),
        ({"rolls": [foundry_roll(4)], "content": foundry_inline(7)}, "face"),
        ({"rolls": [foundry_roll(4)], "content": '<a class="inline-roll" data-roll>'}, "damaged"),
    ],
)
def test_a_die_that_is_left_out_is_named_and_the_others_are_kept(fields, reason):
    log = read(**fields)
    assert faces(log) == [4]
    assert [(each.heading.message, each.reason) for each in log.partial] == [("a", reason)]


def test_half_a_character_in_a_card_does_no_harm():
    text = foundry_db(foundry("a", content="HALF" + card("1d10", 4))).replace("HALF", "\\ud83c")
    assert faces(log_in(text, "log")) == [4]
