"""A whispered entry is a secret one, which the players of some PCs read as if it were public."""

import pytest

from projections.audience import Reader
from projections.queries import Queries

CAST = (
    "character add Soizic drama=5 Force=2",
    "character add Yann drama=5",
    "character add Orc --npc drama=3",
)
SOIZIC, YANN = 2, 3


def read_by(table, pc, lang="en"):
    return Queries(table.campaign.history(), Reader("players", lang, pc))


def readers(table, number):
    found = table.campaign.history().readers(number)
    return "everyone" if found is None else sorted(found)


@pytest.fixture
def table(given):
    return given("drama", *CAST, "note The seal --whisper Soizic")


def test_only_its_reader_sees_a_whisper_and_it_is_marked(shell):
    shell.campaign("drama", *CAST, "note The seal --whisper Soizic,Yann", "character add Noor")
    assert "whispered to Soizic and Yann" in shell("log").out
    [*_, own, _] = shell("log --as Soizic --json").json_lines
    assert (own["text"], own["whisper"], own["line"]) == ("The seal", ["Soizic"], None)
    assert "confié à Yann" in shell("journal --comme Yann --lang fr").out
    for line in ("log --as Noor", "log --players", "export jsonl --players", "export discord"):
        assert "seal" not in shell(line).out
    exported = shell("export md --as Yann")
    assert "The seal" in exported.out and "Give it to that player alone" in exported.err


@pytest.mark.parametrize(
    ("line", "code", "rule"),
    [
        ("note x --whisper Orc", 1, "secret.reader"),
        ("note x --whisper Nobody", 1, "name.unknown"),
        ("log --as Orc", 1, "secret.reader"),
        ("recap --as Yann --gm", 2, "usage.either"),
    ],
)
def test_a_reader_is_a_pc(shell, line, code, rule):
    shell.campaign("drama", *CAST)
    assert shell(f"{line} --json", code=code).json["refused"] == rule


def test_the_archive_is_not_made_for_one_player(shell):
    shell.campaign("drama", *CAST)
    assert "export.whispers" in shell("export jsonl --as Yann", code=2).err


def test_a_whispered_roll_reads_as_a_public_one_and_others_see_only_the_balance(given):
    lines = "roll Soizic Force 2 --dice 8 --heroic", "mark Soizic cursed", "spend Soizic drama 1"
    public = given("drama", *CAST, *lines)
    whispered = given("drama", *CAST, *(f"{line} --whisper Soizic" for line in lines))

    def seen(ask):
        told = [(each["text"], each["events"]) for each in ask.log(last=3).data()]
        return told, ask.status().data()["characters"], ask.explain(5).data()["odds"]

    assert seen(read_by(whispered, SOIZIC)) == seen(read_by(public, 0))
    other = read_by(whispered, YANN)
    assert {each["verb"] for each in list(other.log().data())[4:]} == {"secret"}
    soizic = other.status().data()["characters"]["Soizic"]
    assert (soizic["pools"]["drama"], soizic["statuses"]) == (3, [])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("dispute open 5 No", [SOIZIC]),
        ("star 5", [SOIZIC]),
        ("undo", [SOIZIC]),
        ("amend 5 note The crest", [SOIZIC]),
        ("amend 5 note The crest --whisper Yann", [YANN]),
        ("amend 5 note The crest --secret", []),
        ("dispute open 5 No --whisper Yann", []),
        ("reveal 5 --to Yann", [YANN]),
        ("hide 5", []),
        ("note Rain", "everyone"),
    ],
)
def test_what_speaks_of_a_whisper_has_no_other_readers(table, line, expected):
    assert readers(table.play(line), 6) == expected


def test_reveal_hide_and_undo_change_the_readers(table):
    steps = {
        "reveal 5 --to Yann": [SOIZIC, YANN],
        "hide 5": [],
        "undo": [SOIZIC, YANN],
        "void 6": [SOIZIC],
        "reveal 5": "everyone",
        "hide 4..5": [],
    }
    assert {line: readers(table.play(line), 5) for line in steps} == steps


@pytest.mark.parametrize(
    ("line", "is_advised"),
    [("undo", True), ("amend 5 note Seal --secret", True), ("amend 5 note Crest", False)],
)
def test_the_gm_is_told_when_a_whisper_that_was_taken_back_stays_readable(shell, line, is_advised):
    shell.campaign("drama", *CAST, "note Seal --whisper Soizic")
    assert ("hide 5" in shell(line).out) == is_advised


def test_reveal_with_a_whisper_shows_it_to_nobody_else(table):
    assert readers(table.play("reveal 5 --whisper Yann"), 5) == [SOIZIC, YANN]


def test_a_withdrawn_whisper_leaves_no_row_in_the_archive_and_is_not_given_back(shell):
    shell.campaign("drama", *CAST, "spend Soizic drama 1 --why bribe --whisper Soizic", "hide 5")
    shell("reassign 5 --to Yann")
    assert "bribe" not in shell("log --as Soizic").out
    shell("export jsonl --players -o players.jsonl")
    assert "withdrawn" not in shell("export jsonl --players").out
    assert shell("verify players.jsonl").code == 0


def test_an_aside_is_whispered_throughout_but_for_its_secret_lines(table):
    table.play("scene start Crypt --aside --whisper Soizic", "note Lid", "note Trap --secret")
    table.play("note Echo --whisper Yann", "scene end", "note Rain")
    expected = [[SOIZIC], [SOIZIC], [], [YANN], [SOIZIC], "everyone"]
    assert [readers(table, number) for number in range(6, 12)] == expected


@pytest.mark.parametrize("before", [[], ["cut Crypt --aside --whisper Zoé"]])
def test_an_exchange_that_began_in_a_whisper_stays_whispered(given, before):
    table = given("ardeur", "character add Zoé theme:Combat=3", "character add Spy --npc", *before)
    table.play(f"act Zoé Combat --against Spy {'' if before else '--whisper Zoé'}", "cut Hall")
    steps = "react Spy", "take context Blackmail", "act Zoé Combat --vs 2"
    found = [readers(table.play(line), table.last["entry"]) for line in steps]
    assert found == [[2], [2], "everyone"]


def test_the_next_aside_is_not_told_how_the_last_one_ended(table):
    table.play("scene start Crypt --aside --whisper Soizic", "combat start")
    table.play("scene start Roof --aside --whisper Yann")
    assert read_by(table, YANN).explain(8).data()["text"] == "A scene begins: “Roof”."


def test_an_amended_roll_of_an_aside_is_in_its_readers_story(shell):
    aside = "scene start Crypt --aside --whisper Soizic", "roll Soizic Force 2 --dice 3"
    shell.campaign("drama", *CAST, *aside, "amend 6 roll Soizic Force 2 --dice 9")
    assert "= 13" in shell("replay --story --as Soizic").out
    assert "= 13" in shell("explain 6 --as Soizic").out
    assert "Force" not in shell("replay --story --as Yann").out


def test_a_scene_amended_into_a_whispered_aside_is_left_to_its_readers(table):
    table.play("scene start Crypt", "note Lid", "note Trap --secret", "scene start Hall")
    table.play("amend 6 scene start Crypt --aside --whisper Soizic")
    assert [readers(table, n) for n in range(6, 11)] == [
        [SOIZIC],
        [SOIZIC],
        [],
        "everyone",
        [SOIZIC],
    ]
    assert "Lid" in str(list(read_by(table, SOIZIC).log().data()))
    assert "revealed-to" not in "".join(read_by(table, 0).narrator.view.archive(lambda _: None))


def test_a_public_amendment_does_not_say_who_still_reads_what_it_hides(table):
    table.play("character add Noor", "cut Crypt --aside --whisper Soizic")
    table.play("scene start Hall --absent Noor", "note Lid", "scene start Roof")
    table.play("amend 6 note Nobody --accept")  # so the aside goes on, past the voided scene
    assert [readers(table, number) for number in (9, 11)] == [[SOIZIC], "everyone"]
    assert "revealed-to" not in "".join(read_by(table, 0).narrator.view.archive(lambda _: None))


def test_a_line_put_in_one_aside_from_another_is_read_in_neither(table):
    table.play("cut Crypt --aside --whisper Soizic", "note Lid", "cut Roof --aside --whisper Yann")
    assert readers(table.play("insert 7 note Dust"), 9) == []


def test_a_character_brought_on_in_a_whisper_is_known_to_that_player_alone(table):
    table.play("character add Ghoul --npc --secret", "enter Ghoul --whisper Soizic")
    table.play("character rename Ghoul Ulric")
    assert readers(table, 8) == [SOIZIC]
    assert "Ulric" in read_by(table, SOIZIC).status().data()["characters"]
    assert [*read_by(table, YANN).status().data()["characters"]] == ["Soizic", "Yann", "Orc"]


def test_each_readers_cached_projections_are_their_own(shell, monkeypatch):
    monkeypatch.setattr("projections.caching.SHORTEST", 1)
    monkeypatch.setattr("projections.runtime.runner.SAVED_EVERY", 1)
    shell.campaign("drama", *CAST, "mark Soizic cursed --whisper Soizic")

    def cursed():
        views = "--as Soizic", "--as Yann", "--players"
        return ["cursed" in shell(f"status {view}").out for view in views]

    assert cursed() == [True, False, False]
    shell("reveal 5 --to Yann")
    assert cursed() == [True, True, False]
    shell("hide 5")
    assert cursed() == [False, False, False]
