"""Sessions and scenes are the story's in every view, and it can be searched and cut short."""

import re
from pathlib import Path

import pytest

ZOE = "character add Zoé ardeur=3 theme:Combat=2"
TWO_EVENINGS = (
    ZOE,
    "session start Alpha --date 2026-10-03",
    "session end",
    "session start Gamma --date 2026-10-31",  # 5
    "spend Zoé ardeur 3 --why toll",
    "session end",
)
FORGOTTEN = """
session start Beta --date 2026-10-17
scene start Market
spend Zoé ardeur 2 --why rope  # which alone would make the toll impossible
expect Zoé ardeur 1
character add Fence --npc
gain Zoé ardeur 4
lose Fence ardeur 1
session end
"""
BRIDGE = (
    "session start Crossing",
    'scene start "The bridge"',
    "note A fight breaks out",
    "scene end",
    "note Between scenes, no fight",
    'scene start "The crypt" --secret',
    "note Another fight --secret",
)


def entries(run):
    return [entry["entry"] for entry in run.json_lines]


@pytest.fixture
def forgotten(shell):
    shell.campaign("ardeur", *TWO_EVENINGS)
    Path("beta.txt").write_text(FORGOTTEN, "utf-8")
    return shell("record beta.txt --before 5")


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    "form", ["md", "md --record", "discord", "html", "html --story", "md --players"]
)
def test_a_forgotten_session_stands_between_the_two_others(shell, forgotten, form):
    text = shell(f"export {form}").out.rpartition("<main>")[2].partition("<footer")[0]
    order = dict.fromkeys(re.findall("Alpha|Beta|Market|rope|Gamma|toll", text))
    assert list(order) == ["Alpha", "Beta", "Market", "rope", "Gamma", "toll"]
    assert re.findall(r"Session (\d) begins", text) == ["1", "2", "3"]


def test_its_entries_have_its_number_and_its_own_balances(shell, forgotten):
    assert entries(shell("log --json --session 2")) == list(range(8, 15))
    assert entries(shell("log --json --session 3")) == [5, 6, 7]
    assert "Zoé ardeur 3 → 1" in shell("replay 2").out
    status = shell("status --json").json
    assert (status["session"], status["characters"]["Zoé"]["pools"]) == (3, {"ardeur": 2})
    assert shell("session start --json").json["session"] == 4
    assert shell("audit --json").json["ok"]


def test_one_undo_takes_it_all_back_and_it_can_then_be_recorded_again(shell, forgotten):
    shell("record beta.txt --before 5", code=1)
    shell("undo")
    assert [each["title"] for each in shell("sessions --json").json["sessions"]] == [
        "Alpha",
        "Gamma",
    ]
    assert list(shell("status --json").json["characters"]) == ["Zoé"]
    shell("record beta.txt --before 5")


def test_a_forgotten_file_with_consequences_or_a_bad_line_writes_nothing(shell):
    shell.campaign("ardeur", *TWO_EVENINGS)
    refused = shell("record - --before 5 --json", stdin="note a\nspend Zoé ardeur 1", code=1).json
    assert (refused["refused"], refused["impossible"]) == ("void.depends", [6])
    bad = shell("record - --before 5 --json", stdin="undo\nspend Zoé ardeur 4", code=1).json_lines
    assert [(each["line"], each["refused"]) for each in bad] == [
        (1, "void.line"),
        (2, "pool.short"),
    ]
    assert shell("status --json").json["entry"] == 7
    shell("record - --before 5 --accept", stdin="note a\nspend Zoé ardeur 1")
    assert shell("explain 6 --json").json["voided"]


def test_a_forgotten_roll_may_be_drawn_once_and_keeps_its_faces(shell):
    shell.campaign("drama", "character add Al", "note a")
    assert (
        shell("record - --before 3 --json", stdin="roll Al 1", code=1).json["refused"]
        == "dice.missing"
    )
    shell("record - --before 3 --draw", stdin="roll Al 1")
    assert list(shell("dice --json").json["d10"]["by_origin"]) == ["drawn"]
    assert shell("audit --json").json["ok"]


@pytest.mark.parametrize(("given_number", "numbers"), [(5, [1, 2, 5, 6]), (2, [1, 2, 3, 4])])
def test_an_inserted_start_moves_a_numbered_session_only_if_there_is_no_room(
    shell, given_number, numbers
):
    shell.campaign(
        "ardeur", "session start", f"session start --number {given_number}", "session start"
    )
    shell("insert 3 session start Late")
    assert [each["number"] for each in shell("sessions --json").json["sessions"]] == numbers
    assert shell("status --json").json["session"] == numbers[-1]


def test_sessions_lists_the_scenes_that_its_reader_may_see(shell):
    shell.campaign("ardeur", "scene start Early", *BRIDGE, "amend 4 scene start Ford --secret")
    scenes = (
        shell(f"sessions --json {view}").json["sessions"][0]["scenes"] for view in ("", "--players")
    )
    assert list(scenes) == [
        [{"title": "Ford", "entry": 4}, {"title": "The crypt", "entry": 8}],
        [{"title": "The bridge", "entry": 4}],
    ]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("fight bridge", [4]),
        ("the fight on the BRIDGE", [4]),
        ("fight crossing", [4, 6, 8]),
        ("fight --players", [4, 6]),
        ("fight crypt --players", []),
        ("fight dragon", []),
    ],
)
def test_find_needs_every_word_in_the_text_or_in_a_title(shell, words, found):
    shell.campaign("ardeur", *BRIDGE)
    assert entries(shell(f"find {words} --json")) == found


@pytest.mark.parametrize("scene", ["bridge", "3", "#4", '"the BRIDGE"'])
def test_one_scene_is_replayed_by_its_title_or_by_an_entry(shell, scene):
    shell.campaign("ardeur", *BRIDGE)
    assert re.findall(r"^#(\d)", shell(f"replay --scene {scene}").out, re.M) == ["3", "4", "5"]


def test_a_scene_that_is_not_there_or_not_alone_is_refused_with_the_next_step(shell):
    shell.campaign("ardeur", *BRIDGE)
    assert "replay --scene 7" in shell("replay --scene the", code=1).err
    assert "sessions" in shell("replay --scene crypt --players", code=1).err


def test_a_replay_steps_back(shell):
    shell.campaign("ardeur", "note one", "note two", "note three")
    shown = shell("replay --step", stdin="\n\nb\n\n\nq\n").out
    assert re.findall("one|two|three", shown) == ["one", "two", "one", "two", "three"]


def test_the_story_marks_what_was_changed_and_tells_no_amendment(shell):
    shell.campaign(
        "ardeur",
        ZOE,
        "note typpo",
        "undo",
        "lose Zoé ardeur 4",
        "insert 5 gain Zoé ardeur 2 --accept",
    )
    lines = shell("replay --story").out.splitlines()
    told = [line for line in lines if line.startswith("#")]
    assert [line.split()[0] for line in told] == ["#1", "#2", "#6", "#5"]
    assert told[3].endswith("Zoé ardeur 5 → 1  [✎ #6]") and "hors-jeu" not in told[3]


def test_an_entry_decided_under_older_rules_keeps_its_result_in_the_story(shell, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("ledger.games.drama.heroic.BONUS", 5)
        shell.campaign("drama", "character add Al drama=2", "note a", "roll Al 1 --heroic --dice 1")
    shell("amend 3 gain Al drama 1")
    story = shell("export md").out
    assert "= 7" in story and "drama 3 → 2" in story


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("system", "lines", "kept"),
    [
        (
            "ardeur",
            [ZOE, "note a", "spend Zoé ardeur 1", "lose Zoé ardeur 3", "note b", "undo"],
            [3, 5],
        ),
        (
            "drama",
            [
                "character add Al drama=3",
                "twist Al --denied",
                "twist Al",
                "hurt Al 1",
                "die Al",
                "revive Al now",
                "gain Al drama 1",
                "gain Al drama 9",
            ],
            [4, 6, 7, 9],
        ),
        (
            "orpheus",
            ["character add Kate rancoeur-level=2", "gain Kate rancoeur 9", "gain Kate rancoeur 1"],
            [4],
        ),
    ],
)
@pytest.mark.parametrize("form", ["md", "discord"])
def test_a_brief_keeps_the_notes_and_the_turning_points(shell, system, lines, kept, form):
    shell.campaign(system, *lines, "scene start Quay", "note Fog")
    brief = shell(f"export {form} --brief").out
    assert list(map(int, re.findall(r"`#(\d+)`", brief)))[:-1] == kept
    assert "Quay" in brief and "Closing balances" in brief


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("form", ["md", "html"])
def test_the_chronicle_and_the_page_open_with_the_sheets_that_their_reader_may_see(shell, form):
    shell.campaign("ardeur", ZOE, "character add Golem --npc theme:Stone=4")
    gm, players = (
        shell(f"export {form} {view}").out.partition("The campaign “")[0]
        for view in ("", "--players")
    )
    assert "themes: Combat 2" in players and "themes: Stone 4" in gm and "Stone" not in players


@pytest.mark.parametrize(
    "line",
    [
        "export journal --story",
        "export html --brief",
        "replay --story --record",
        "record - --accept",
    ],
)
def test_an_option_that_cannot_apply_is_refused(shell, line):
    shell.campaign("ardeur")
    assert shell(line, code=2).err


def test_explain_takes_the_last_entry_that_its_reader_may_see(shell):
    shell.campaign("ardeur", "note a", "note b --secret")
    assert [shell(f"explain --json {view}").json["entry"] for view in ("", "--players")] == [3, 2]


def test_hors_jeu_takes_a_name_and_the_register_says_who_and_when(shell):
    shell.campaign(
        "ardeur", ZOE, "character add Bo", "lose Bo ardeur 1", "lose Zoé ardeur 4 --by Margot"
    )
    assert [spell["entry"] for spell in shell("hors-jeu Zoé --json").json["spells"]] == [5]
    move = shell("register Zoé --json").json_lines[-1]
    assert (move["by"], move["at"]) == ("Margot", shell("explain 5 --json").json["at"])
    assert f"Margot  {move['at'][:10]}" in shell("register Zoé").out


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("line", "text"),
    [
        ('note "the gate" # bribed', "the gate"),
        ('note "the gate" # 1 --by Max', "the gate # 1"),
        ("note Room # 12", "Room # 12"),
        ('note "see #2" #3', "see #2 #3"),
        ("gain Zoé ardeur 1 # for luck", "Zoé gains 1 ardeur."),
        ("act Zoé Combat --vs 1 # easy", None),
    ],
)
def test_a_hash_starts_a_comment_after_a_quote_or_if_the_line_would_be_refused(shell, line, text):
    shell.campaign("ardeur", ZOE, line)
    told = shell("explain 3 --json").json
    assert (told["line"], told["text"]) == (line, text or told["text"]) and "easy" not in told[
        "text"
    ]


def test_a_forgotten_session_is_told_in_full_in_the_record_too(shell, forgotten):
    for line in (
        "export html",
        "export md --record",
        "log --session 2 --who Zoé",
        "find rope",
        "explain 10",
    ):
        assert "Zoé ardeur 3 → 1" in shell(f"{line} --players").out, line
    assert "entered afterwards" in shell("replay 2").out
    assert "7 lines were inserted before it" in shell("replay 3").out


def test_status_at_an_entry_gives_the_session_that_the_story_has(shell):
    shell.campaign("ardeur", "session start", "session start", "note a", "void 3")
    assert shell("status --at 4 --json").json["session"] == 1


def test_a_difference_that_a_missed_line_explains_needs_no_accept_and_is_said_to_be_explained(
    shell,
):
    shell.campaign("ardeur", ZOE, "reconcile Zoé ardeur 1", "insert 3 spend Zoé ardeur 2")
    assert "since explained" in shell("register Zoé").out


def test_the_story_keeps_a_mask_on_until_it_falls(shell):
    lines = (
        "character add Ulric --npc --known-as Monk",
        "act Ulric 1 --vs 1",
        "character unmask Ulric",
    )
    shell.campaign("ardeur", *lines, "act Ulric 2 --vs 1")
    assert re.findall("Monk|Ulric", shell("export discord").out) == [
        "Monk",
        "Monk",
        "Monk",
        "Ulric",
        "Ulric",
    ]
    assert "The mask falls" in shell("export md --brief --players").out
    assert entries(shell("find monk --players --json")) == [2, 3, 4]


@pytest.mark.parametrize(
    ("lines", "scene"),
    [([], True), (["scene end"], False), (["scene start Lair --aside"], True)],
)
def test_the_players_status_has_the_scene_that_they_saw_begin(shell, lines, scene):
    shell.campaign("ardeur", "scene start Quay", "note a", *lines)
    seen = shell("status --players").out
    assert ("Quay" in seen, "Lair" in seen) == (scene, False)


def test_a_session_inserted_before_a_hidden_entry_is_told_to_players_once(shell):
    starts = (f"insert 3 session start {title}" for title in ("Quokka", "Wombat"))
    shell.campaign("ardeur", "note a", "note b", "hide 3", *starts)
    assert entries(shell("find quokka --players --json")) == [5]
