import pytest

from tests.chat_logs import foundry, one_die_each, save_foundry

ROLL = "roll Alex Force Force"


@pytest.fixture
def table(shell):
    shell.campaign("drama", "character add Alex Force=3", "character add Noor Force=2")
    return shell


def faces(table, options=""):
    counted = table(f"dice --json {options}").json.get("d10", {"faces": {}})["faces"]
    return [int(face) for face, times in counted.items() for _ in range(times)]


def shares(table, key):
    return {name: each["count"] for name, each in table("dice --json").json["d10"][key].items()}


def test_with_no_dice_there_is_nothing_to_count(table):
    assert table("dice --json").json == {}
    assert "no dice" in table("dice Alex").out


def test_dice_are_counted_by_die_character_and_origin(table):
    table(f"{ROLL} --dice 7")
    table("roll Noor Force Force")
    table("import", save_foundry(foundry("a", 1, 2), foundry("b", 6, sides=6)))
    assert list(table("dice --json").json) == ["d6", "d10"]
    assert shares(table, "by_character") == {"Alex": 1, "Noor": 1, "Zoé": 2}
    assert shares(table, "by_origin") == {"typed": 1, "drawn": 1, "imported": 2}
    assert faces(table, "--origin typed") == [7]
    assert list(table("des --de d6 --origine importés --json").json) == ["d6"]


def test_a_used_roll_counts_once_for_its_characters_and_is_still_its_speakers(table):
    table("import", save_foundry(foundry("a", 4, 9, who="Inès")))
    table("initiative Alex Noor --dice @1")
    assert shares(table, "by_character") == {"Alex": 1, "Noor": 1}
    assert [faces(table, name) for name in ("", "alex", "ines")] == [[4, 9], [4], [4, 9]]


def test_the_dice_of_a_roll_that_an_amended_line_no_longer_needs_stay_its_speakers(table):
    table("import", save_foundry(foundry("a", 4, 9)))
    table("initiative Alex Noor --dice @1")
    table('amend 5 "initiative Alex"')
    assert shares(table, "by_character") == {"Alex": 1, "Zoé": 1}


def test_a_speaker_with_a_characters_name_is_that_character(table):
    table(f"{ROLL} --dice 7")
    table("import", save_foundry(foundry("a", 2, who="ALEX")))
    assert shares(table, "by_character") == {"Alex": 2}


def test_a_used_roll_still_counts_when_its_import_is_voided(table):
    table("import", save_foundry(foundry("a", 4), foundry("b", 9)))
    table(f"{ROLL} --dice @1")
    table("void 4")
    assert faces(table) == [4]
    table("import messages.db")
    assert faces(table) == [4, 9]


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    ("mending", "counted"),
    [
        (["undo"], []),
        (['amend 4 "roll Noor Force Force"'], [7]),
        ([f'amend 4 "{ROLL} --dice 2"'], [2]),
        (['amend 4 "note nothing"'], []),
        ([f'amend 4 "{ROLL} --dice 2"', f'amend 4 "{ROLL} --dice 3"'], [3]),
        ([f'amend 4 "{ROLL} --dice 2"', f'amend 4 "{ROLL} --dice 3"', "void 6"], [2]),
        ([f'amend 4 "{ROLL} --dice 2"', "void 5"], [7]),
        ([f'amend 4 "{ROLL} --dice 2"', "void 4"], []),
        ([f'insert 4 "{ROLL} --dice 2"'], [2, 7]),
        ([f'insert 4 "{ROLL} --dice 2"', f'amend 5 "{ROLL} --dice 3"'], [3, 7]),
        ([f'insert 4 "{ROLL} --dice 2"', "void 5"], [7]),
    ],
)
def test_the_dice_are_those_of_the_campaign_as_amended(table, mending, counted):
    for line in (f"{ROLL} --dice 7", *mending):
        table(line)
    assert faces(table) == faces(table, "--players") == counted


def test_players_count_the_dice_that_they_saw(table):
    table(f"{ROLL} --dice 7")
    table(f"{ROLL} --dice 1 --secret")
    table(f'amend 4 "{ROLL} --dice 2" --secret')
    assert (faces(table), faces(table, "--players")) == ([1, 2], [7])


def test_an_unrevealed_character_is_not_named_to_players(table):
    table("character add Traitor --npc Force=1 --secret")
    table("roll Traitor Force Force --dice 3")
    assert "Traitor" not in table("dice --players").out + table("dice Bob --players", code=1).err


def test_each_face_has_a_bar_against_its_expectation(table):
    table("import", save_foundry(*one_die_each([1, 1, 1, 2], 2)))
    page = table("dice").out
    assert f"1     3       2.0  {'█' * 24}|{'█' * 12}\n" in page
    assert f"2     1       2.0  {'█' * 12}{' ' * 12}|\n" in page
    assert "Too few rolls to tell: the test needs 10 of these dice, and has 4." in page


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("thrown", "english", "french"),
    [
        ([1, 2] * 10, "Nothing unusual", "Rien d’anormal"),
        ([1] * 15 + [2] * 5, "only 2.5% of the time", "que dans 2,5"),
        ([1] * 20, "under 0.1% of the time", "dans moins de 0,1"),
    ],
)
def test_the_verdict_is_in_plain_words(table, thrown, english, french):
    table("import", save_foundry(*one_die_each(thrown, 2)))
    assert english in table("dice").out
    assert french in table("--lang fr dice").out


def test_odd_dice_and_a_crowd_still_make_a_short_page(table):
    crowd = [foundry(f"m{face}", face, sides=100, who=f"Extra {face}") for face in range(1, 101)]
    odd = [*one_die_each([1] * 9, 1), *one_die_each([999_999], 1_000_000)]
    table("import", save_foundry(*crowd, *odd))
    page = table("dice").out
    assert len(page.splitlines()) < 45
    assert all(part in page for part in ("91-100", "88 others", "1 ×9", "999999"))
    assert "one face" in table("dice --die d1").out
    assert table("dice --json").json["d1000000"]["faces"] == {"999999": 1}
