"""From a complaint to a verdict that the group can read: `reassign`, `verdict` and `changes`."""

import json
import struct
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.notation.tokens import join
from projections import api
from projections.reports.verdict import LONGEST
from tests.ledger.history.test_amended_campaigns import story_of
from tests.support import ask

CAST = "character add Maëlle drama=7 Force=2", "character add Soizic drama=9 Force=4"
SLIPS = (*CAST, *["spend Maëlle drama 1"] * 3, "gain Maëlle drama 2")
CLAIM = 'dispute open 4 "I should have 3 more" --by Léa'
MENDED = (*SLIPS, CLAIM, "reassign 4 5 6 --to Soizic")
SETTLED = (*MENDED, 'dispute settle 4 overturned --why "the ritual was hers"')


def verdict(table, entry=4, players=True):
    return ask(table.campaign, players).verdict(entry).data()


def changes(table, players=False, **asked):
    return list(ask(table.campaign, players).changes(**asked).data())


def test_reassigned_entries_read_as_if_typed_so_and_one_undo_takes_them_back(given):
    table = given("drama", *SLIPS, "reassign 6 4 5 4 --to Soizic")
    right = given("drama", *CAST, *["spend Soizic drama 1"] * 3, "gain Maëlle drama 2")
    assert (table.pools("Maëlle", "drama"), table.pools("Soizic", "drama")) == (9, 6)
    for players in (False, True):
        told = [
            story_of(each.campaign, players).partition("Maëlle joins")[2] for each in (table, right)
        ]
        assert told[0] == told[1] != ""
    assert ask(table.campaign).audit().ok
    table.play("undo")
    assert (table.pools("Maëlle", "drama"), table.pools("Soizic", "drama")) == (6, 9)


def test_entries_that_belong_together_are_reassigned_together_with_their_dice(given):
    table = given("drama", *CAST, "heroic Maëlle", "roll Maëlle Force --dice 6 --why leaps")
    assert table.refusal("reassign 4 --to Soizic") == "void.depends"
    table.play("reassign 4 5 --to Soizic")
    assert (table.last["outcome"]["total"], table.last["why"]) == (20, None)
    assert "leaps" in story_of(table.campaign, players=True)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("reassign 4 --to Maëlle", "void.target"),
        ("reassign 1 --to Soizic", "void.target"),
        ("reassign 5 --to Soizic", "void.target"),
        ("reassign 4 --to Late", "void.target"),
        ("reassign 7 --to Soizic", "void.target"),
        ("reassign 4 --to Poor", "void.target"),
        ("reassign 9 --to Late", "pool.short"),
    ],
)
def test_what_cannot_be_reassigned_is_refused_whole(given, line, rule):
    later = "note x", "character add Late", "dispute open 4 x", "character add Poor"
    table = given("drama", *CAST, "spend Maëlle drama 1", *later, "spend Soizic drama 1")
    assert table.refusal(line) == rule


@pytest.mark.parametrize("line", ["reassign 4 --to Maëlle", 'amend 4 "spend Maëlle drama 9"'])
def test_as_played_reaches_the_new_line(shell, line):
    shell.campaign("drama", *CAST, "spend Soizic drama 9")
    assert "at #4, Maëlle has 7" in shell(line, code=1).err
    assert "Maëlle was 2" in shell(f"{line} --as-played").out
    assert shell("audit --json").json["ok"]


def test_an_amendment_does_not_take_the_actions_description_for_its_reason(given):
    table = given("drama", *CAST, "spend Maëlle drama 1 --why leaps")
    assert table.play('amend 4 "spend Maëlle drama 2 --why leaps"').last["why"] is None
    assert table.play('amend 4 "spend Maëlle drama 3 --why miscounted"').last["why"] == "miscounted"


@pytest.mark.parametrize("players", [False, True])
def test_a_verdict_has_the_claim_the_decision_and_each_balance(given, players):
    table = given("drama", *SETTLED, "gain Maëlle drama 5")
    assert verdict(table, players=players) == {
        "entry": 4,
        "claim": "I should have 3 more",
        "verdict": "overturned",
        "why": "the ritual was hers",
        "covers": [9, 10, 11],
        "receipt": str(table.campaign.history().until(12).receipt()),
        "pools": {
            "Maëlle": {"drama": {"before": 6, "after": 9}},
            "Soizic": {"drama": {"before": 9, "after": 6}},
        },
    }


def test_a_verdict_says_who_was_right_and_what_each_entry_has_become(shell):
    shell.campaign("drama", *SETTLED)
    assert shell("verdict 4").out.splitlines()[1:-1] == [
        "Léa was right.",
        "The claim of Léa: “I should have 3 more”",
        "The reason: the ritual was hers",
        "Entries #4, #5, #6 said: Maëlle spends 1 Point Drama. (3 times)",
        "They now say: Soizic spends 1 Point Drama.",
        "Maëlle, drama: 6 → 9",
        "Soizic, drama: 9 → 6",
    ]
    shell("void 9 10 11")
    assert "The GM has taken back #9, #10, #11." in shell("verdict 4").out


def test_a_verdict_tells_the_later_entry_that_explains_its_balance(shell):
    cast = "pool add hp --start 5", "character add Ana", "character add Ben"
    mending = "dispute open 5 No", "reassign 5 --to Ben --accept", "dispute settle 5 overturned"
    shell.campaign("free", *cast, "lose Ana hp 3", "roll Ana d6 --under hp --dice 4", *mending)
    [later] = [
        line for line in shell("verdict 5").out.splitlines() if line.startswith("As a result")
    ]
    assert "#6 now says" in later and "A success" in later


@pytest.mark.parametrize("option", ["", "--gm"])
def test_a_verdict_quotes_its_entry_as_an_earlier_amendment_had_left_it(shell, option):
    mending = "dispute open 2 No", "amend 2 note Hail", "dispute settle 2 overturned --covers 5"
    shell.campaign("drama", "note Rain", "amend 2 note Snow", *mending)
    assert "The entry said: Snow\nIt now says: Hail" in shell(f"verdict 2 {option}").out


def test_a_reassignment_counts_whole_even_if_play_went_on_before_the_verdict(given):
    table = given("drama", *MENDED, "note later", "dispute settle 4 overturned")
    assert verdict(table)["pools"]["Maëlle"]["drama"] == {"before": 6, "after": 9}


@pytest.mark.parametrize(
    ("lines", "option", "covers"),
    [
        (["void 5", "note x", "void 4"], "", [11]),
        (["void 5", "void 6"], "", [9, 10]),
        (["void 5", "note x"], "--covers 9", [9]),
        (["void 5", "correct 7 Maëlle drama 1 --why x"], "--covers 10", [10]),
        (["void 4", "undo", 'amend 4 "spend Maëlle drama 2"'], "", [11]),
        (["void 4", "dispute settle 4 overturned", CLAIM], "", []),
    ],
)
def test_what_a_verdict_covers(given, lines, option, covers):
    table = given("drama", *SLIPS, CLAIM, *lines, f"dispute settle 4 overturned {option}")
    assert verdict(table)["covers"] == covers


def test_only_a_change_can_be_covered(given):
    table = given("drama", *SLIPS, CLAIM)
    assert table.refusal("dispute settle 4 stands --covers 7") == "dispute.covers"


@pytest.mark.parametrize("option", ["", "--covers 9,10"])
def test_a_secret_change_is_no_part_of_the_players_verdict(given, option):
    secret = "correct 5 Soizic drama -4 --why hush --secret"
    table = given("drama", *SLIPS, CLAIM, "void 4", secret, f"dispute settle 4 overturned {option}")
    assert verdict(table, players=False)["covers"] == [9, 10]
    assert (verdict(table)["covers"], list(verdict(table)["pools"])) == ([9], ["Maëlle"])
    seen = json.dumps(api.explain(table.campaign, 11, players=True))
    assert "Soizic" not in seen and '"entry": 10' not in seen


def test_the_verdicts_own_entry_says_what_was_judged_and_what_moved(shell):
    shell.campaign("drama", *SETTLED)
    for line in ("log --last 1 --players --json", "export discord -o -"):
        told = shell(line).out.replace("\\", "")
        assert "It said: Maëlle spends 1" in told and "Maëlle +3 drama, Soizic −3 drama" in told


def test_it_is_refused_until_there_is_one_that_the_players_can_read(shell):
    shell.campaign("drama", *SLIPS, CLAIM, "note x --secret", "dispute open 9 y")
    assert "no verdict yet" in shell("verdict 4", code=1).err
    assert "nobody has disputed" in shell("verdict 5 --gm", code=1).err
    shell("dispute settle 9 stands")
    assert "--gm" in shell("verdict 9", code=1).err
    assert "The entry stands" in shell("verdict 9 --gm").out


def test_its_text_fits_a_chat_message_however_much_was_said_and_moved(shell):
    names = [f"{'Longname' * 10}{n}x" for n in range(30)]
    cast = [f"character add {name} drama=1" for name in names]
    long = "word " * 300
    claims = [f"dispute open 32 {long} --by {name}" for name in names[:3]]
    spends = [f"spend {name} drama 1 --why {'w' * 900}" for name in names]
    void = f"void {' '.join(map(str, range(32, 62)))}"
    shell.campaign(
        "drama", *cast, *spends, *claims, void, f"dispute settle 32 overturned --why {join([long])}"
    )
    with Campaign.open("game.greffier") as campaign:
        text = "\n".join(line.text for line in ask(campaign, True, "fr").verdict(32).blocks())
    assert len(text) <= LONGEST and "de plus" in text and campaign.store.campaign in text


def test_its_picture_takes_users_text_as_text(shell):
    markup = '#panic("x") ] $ *bold* \\ <a> @b ' + "w" * 200
    shell.campaign("drama", *SLIPS)
    shell("dispute open 4", markup, "--by", "#read(1)")
    shell("dispute settle 4 stands --why", markup)
    shell("verdict 4 -o v.png")
    picture = Path("v.png").read_bytes()
    width, height = struct.unpack(">II", picture[16:24])
    assert picture.startswith(b"\x89PNG") and 1000 < width < 1100 and height > 600
    assert "already exists" in shell("verdict 4 -o v.png", code=1).err
    assert ".png" in shell("verdict 4 -o v.jpg", code=2).err


def test_changes_lists_each_kind_with_what_it_changed(given):
    kinds = "undo", "void 6", 'amend 5 "spend Maëlle drama 2"', 'insert 4 "gain Soizic drama 1"'
    more = "session start", "correct 4 Maëlle drama 1 --why x", "reconcile Soizic drama 3"
    table = given("drama", *SLIPS, *kinds, *more)
    listed = [(each["verb"], each["about"]) for each in changes(table)]
    verbs = "undo", "void", "amend", "insert", "correct", "reconcile"
    assert listed == list(zip(verbs, ([7], [6], [5], [4], [4], []), strict=True))
    assert "#7 said: Maëlle gains 2" in changes(table)[0]["text"]
    assert [each["verb"] for each in changes(table, who="Soizic")] == ["insert", "reconcile"]
    assert [each["verb"] for each in changes(table, session=1)] == ["correct", "reconcile"]


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize(
    ("lines", "is_reroll"),
    [
        (["undo", "roll Maëlle Force --dice 2"], True),
        (["roll Maëlle Force --dice 2", "void 4"], True),
        (["undo", "roll Soizic Force --dice 5", "roll Maëlle Force --dice 2 --why again"], True),
        (['amend 4 "roll Maëlle Force --dice 2"'], True),
        (['amend 4 "roll Maëlle Force 1"'], False),
        (["undo", "roll Maëlle Force --dice 10"], False),
        (["undo", "roll Maëlle Force 3 --dice 2"], False),
        (["undo", "spend Maëlle drama 1", "roll Maëlle Force --dice 2"], False),
    ],
)
def test_a_reroll_gives_both_throws(given, lines, is_reroll, players):
    table = given("drama", *CAST, "roll Maëlle Force --dice 10", *lines)
    [change] = changes(table, players)
    assert change["reroll"] == ("10 in #4, then 2" in change["text"]) == is_reroll
    kinds = [finding.kind for finding in ask(table.campaign).audit().findings]
    assert ("reroll" in kinds) == is_reroll


def test_players_are_not_told_of_a_secret_second_throw(given):
    again = "roll Maëlle Force --dice 2 --secret"
    table = given("drama", *CAST, "roll Maëlle Force --dice 10", "undo", again)
    assert [changes(table, players)[0]["reroll"] for players in (False, True)] == [True, False]


@pytest.mark.parametrize("name", ["Verdict", "Changes", "Reassign", "Modifications"])
def test_a_character_named_like_a_new_command_can_still_begin_a_line(shell, name):
    shell.campaign("drama", f"character add {name} drama=1")
    assert "1 → 3" in shell(f"{name} gagne 2").out
