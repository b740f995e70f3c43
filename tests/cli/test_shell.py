"""Exit codes, finding the campaign, help, and what reaches a terminal."""

import os
from pathlib import Path

import pexpect
import pytest

from cli.terminal.help import all_topics
from ledger.engine.registry import commands_of
from ledger.notation.tokens import split
from projections.language.catalogue import LANGUAGES, Words
from tests.support import GREFFIER

ZOE = "character add Zoé ardeur=3"


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("spend Zoe ardeur 4", 1, "Zoé has 3 ardeur, and this costs 4 (pool.short). Nothing was"),
        ("spend Zeo ardeur 1", 1, "Did you mean Zoé?"),
        ("act Zoé 2 --supernatural --dice 7,1 --vs 3", 1, "a d6 has no face 7"),
        ("twist Zoé", 1, "twist is a command of drama"),
        ("spend Zoé ardeur", 2, "For example: spend Zoé ardeur 1"),
        ("spend Zoé ardeur 1 --whi x", 2, "Did you mean --why or --whisper?"),
        ("statsu", 2, "Did you mean status"),
        ("dispute", 2, "dispute show"),
        ("status --playres", 2, "Did you mean --players?"),
        ("dispute show", 2, "ENTRY is missing"),
        ("explain two", 2, "not an entry’s number"),
        ("log --last", 2, "--last needs a value"),
        ("rules now", 2, "more than this command takes"),
        ("status --lang de", 2, "not one of en or fr"),
    ],
)
def test_bad_input_gets_its_exit_code_and_a_next_step_and_writes_nothing(shell, line, code, said):
    before = shell.campaign("ardeur", ZOE).read_bytes()
    run = shell(line, code=code)
    assert said in run.err and run.out == ""
    assert Path("game.greffier").read_bytes() == before


def test_the_campaign_is_the_option_then_the_variable_then_the_only_one_here(shell, monkeypatch):
    assert shell("status --json", code=1).json["refused"] == "file.which"
    shell("init one.greffier --system ardeur")
    assert shell("status --json").json["title"] == "one"
    shell("-f one.greffier init two.greffier --system drama")
    assert "one.greffier, two.greffier" in shell("status", code=1).err
    monkeypatch.setenv("GREFFIER_FILE", "two.greffier")
    assert shell("status --json").json["title"] == "two"
    assert shell("status --json -f one.greffier").json["title"] == "one"


def test_reading_never_writes(shell):
    before = shell.campaign("ardeur", ZOE, *["gain Zoé ardeur 1"] * 400).read_bytes()
    for line in ("status", "log", "explain 2", "replay", "audit", "verify", "whatif 3 --without"):
        shell(line)
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_a_session_ends_with_a_receipt_of_one_word(shell):
    shell.campaign("ardeur", "session start")
    assert shell("session end").out.splitlines()[-1:] == shell("receipt").out.split()


def test_an_opening_action_shows_neither_its_score_nor_its_dice(shell):
    shell.campaign("ardeur", "character add Zoé theme:Combat=37", "character add Golem --npc")
    said = shell("act Zoé Combat --supernatural --dice 6,5 --against Golem").out
    assert said == "#4 Zoé acts against Golem with Combat.\n"


def test_a_crash_is_an_apology_and_not_a_traceback(shell, monkeypatch):
    shell.campaign("ardeur")
    monkeypatch.delenv("GREFFIER_DEBUG")
    monkeypatch.setattr("projections.reports.status.Status", lambda *_: 1 / 0)
    assert "(internal.error)" in shell("status", code=1).err


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_command_is_in_the_overview_and_has_help_with_an_example(shell, lang):
    words, overview = Words(lang), shell(f"--help --lang {lang}").out
    assert {each.verb for each in commands_of("table")} <= {topic.verb for topic in all_topics()}
    for topic in all_topics():
        game = topic.game.replace("table", "")
        page = shell(f"{game} {topic.name(words)} --help --lang {lang}").out
        assert f"  {topic.name(words)}  " in overview
        assert f"greffier {topic.example(words)}" in page


@pytest.mark.long
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_example_follows_the_notation(shell, lang):
    names = {"ardeur": "Zoé Marc Golem", "drama": "Alex Goule", "orpheus": "Kate Ombre"}
    cast = [
        f"character add {name} --system {game}" for game in names for name in names[game].split()
    ]
    fresh = shell.campaign("ardeur", *cast, *["note x"] * 50).read_bytes()
    for topic in all_topics():
        example = topic.example(Words(lang))
        if topic.verb not in ("play", "demo", "serve"):
            Path("game.greffier").write_bytes(fresh)
            game = topic.game.replace("table", "")
            words = map(str, split(f"{game} {example}"))
            assert shell("-f game.greffier", *words, code=None).code != 2, example


def test_users_text_cannot_drive_the_terminal(shell):
    hostile = "\x1b[2J\x9b\u202e\x07"
    shell.campaign("ardeur")
    runs = [shell("character add", f"Zoé{hostile}", "ardeur=1", "--why", f"a\n#9 b{hostile}")]
    runs += [shell(line) for line in ("status", "log", "log --json", "explain 2", "register Z")]
    runs.append(shell("spend", f"x{hostile}", "ardeur", "1", code=1))
    assert not set(hostile) - set("[2J") & set("".join(run.out + run.err for run in runs))
    assert "\n#9" not in runs[0].out


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_and_wrapping_unless_told_not_to(shell, environment, coloured):
    shell.campaign("ardeur", f"note {'word ' * 30}")
    settings = {**os.environ, "TERM": "xterm", **environment}
    terminal = pexpect.spawn(GREFFIER[0], [*GREFFIER[1:], "log"], env=settings, dimensions=(24, 60))
    shown = terminal.read().decode()
    terminal.close()
    assert ("\x1b[" in shown) == coloured
    assert len(shown.splitlines()) > 3


def test_a_pipe_gets_one_plain_line_an_entry(shell):
    shell.campaign("ardeur", f"note {'word ' * 60}")
    shown = shell("log").out
    assert len(shown.splitlines()) == 2 and "\x1b" not in shown


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_demo_settles_a_dispute_and_leaves_nothing(shell, lang):
    shown = shell(f"demo --lang {lang}").out
    assert "Zoé ardeur 5 → 1" in shown and list(Path().iterdir()) == []
    assert f"Bram {'harm' if lang == 'en' else 'blessures'} 5 → 2, xp 3 → 1" in shown


@pytest.mark.long
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_demo_keeps_its_files_when_asked_to(shell, lang):
    shell(f"demo --keep kept --lang {lang}")
    assert len(list(Path("kept").glob("*.html"))) == 4
    assert "already exists" in shell("demo --keep kept", code=1).err


def test_replay_takes_its_session_as_the_other_commands_do(shell):
    shell.campaign("ardeur", "session start One", "note rain", "session start Two", "note wind")
    assert shell("replay --session 1").out == shell("replay 1").out != shell("replay").out
    shell("replay 1 --session 2", code=2)


def test_a_list_of_choices_that_is_cut_says_so(shell):
    shell.campaign("ardeur", "character add Garde --count 13")
    assert "Garde 12, …" in shell("sheet Xyz", code=1).err


def test_an_aside_put_in_the_past_says_how_far_it_runs(shell):
    shell.campaign("ardeur", "scene start Cellar", "note a plot", "note the market")
    assert "The aside runs to #4" in shell("amend 2 scene start Cellar --aside").out
