"""What the prompt does with each line. test_play_terminal.py has the keys and the screen."""

import json
from contextlib import closing

import pytest
from prompt_toolkit.utils import get_cwidth

from cli.commands.dispatch import run
from cli.prompt import toolbar
from cli.prompt.loop import PromptApp
from ledger import Campaign
from ledger.engine.registry import GAMES
from tests.support import ROOT, preset_of

CAST = (
    "character add Zoé ardeur=4 theme:Combat=3 tool:Épée=2",
    "character add Golem --npc ardeur=3 theme:Force=2",
)


@pytest.fixture
def evening(shell):
    with closing(PromptApp(str(shell.campaign("ardeur", *CAST)), "en", run)) as opened:
        yield opened


@pytest.fixture
def elsewhere(evening):
    with Campaign.open(evening.place) as campaign:
        yield campaign


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_the_prompt_answers_as_one_shot_commands_do(shell, game):
    folder = ROOT / "examples" / game
    files = [*sorted(folder.glob("session-*.txt")), folder / "retold.txt"]
    text = "".join(file.read_text("utf-8") for file in files)
    lines = [
        line
        for line in (*preset_of(game), *text.splitlines())
        if line[:1].isalpha() and line != "session end"
    ]
    lines += ["note Rain --secret", "undo", "hide 9", "log --last 3", "status --players"]
    for name in ("one", "other"):
        shell(f"init {name}.greffier --system {game} --title Same")
    answers = "".join(shell(f"-f one.greffier {line}").out for line in lines)
    assert shell("-f other.greffier play", stdin="\n".join(lines)).out == answers


def test_an_error_ends_nothing_but_a_script_learns_of_it(shell):
    shell.campaign("ardeur", *CAST)
    lines = b'spend Zoe ardeur 9\nnote "open\nplay\nstatus Nobody\n\x81\ngreffier note Rain\n'
    played = shell("play", stdin=lines, code=1)
    assert played.out == "#4 Rain\n"
    for rule in ("pool.short", "usage.quote", "usage.playing", "name.unknown", "file.encoding"):
        assert rule in played.err


def test_a_fault_of_ours_does_not_end_the_prompt(evening, monkeypatch, capsys):
    monkeypatch.delenv("GREFFIER_DEBUG")
    with monkeypatch.context() as broken:
        broken.setattr(evening, "_run_command", lambda *_: 1 / 0)
        assert evening.enter("note Rain")
    evening.enter("note Wind")
    assert "internal.error" in (shown := capsys.readouterr()).err and shown.out == "#4 Wind\n"


@pytest.mark.parametrize("word", ["quit", "Quitter", "exit"])
def test_nothing_is_read_after_the_word_for_leaving(shell, word):
    shell.campaign("ardeur")
    assert shell("play", stdin=f"# a comment\n\nnote Rain\n{word}\nnote Wind").out == "#2 Rain\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_a_pipe_may_be_in_any_encoding_that_a_file_may(shell, encoding):
    shell.campaign("ardeur")
    played = shell("play", stdin="note L’été\r\nnote Zoé\r\n".encode(encoding))
    assert played.out == "#2 L’été\n#3 Zoé\n"


def test_help_at_the_prompt_is_of_the_campaigns_game(shell):
    shell.campaign("drama")
    helped = shell("play", stdin="aide").out
    assert "revive" in helped and "siphon" not in helped


def test_without_a_campaign_the_prompt_does_not_open(shell):
    assert "file.which" in shell("play", code=1).err


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("first", "second", "warned"),
    [
        ("spend Zoé ardeur 1", "spend Zoé ardeur 1", True),
        ("spend Zoé ardeur 1", "DEPENSER z ard 1", True),
        ("act Zoé Combat Épée --vs 4", "agir zoe com ep --diff 4", True),
        ("spend Zoé ardeur 1", "spend Zoé ardeur 2", False),
        ("act Zoé 1 --vs 4", "act Zoé 10 --vs 4", False),
        ("note Rain", "note Rain stops", False),
        ("undo", "undo", False),
    ],
)
def test_an_immediate_duplicate_is_recorded_with_a_warning(evening, capsys, first, second, warned):
    evening.enter(f"{first}\n{second}")
    assert evening.campaign.history().last == 5
    assert ("same as #4" in capsys.readouterr().out) == warned


def test_a_duplicate_of_another_terminals_entry_is_one_too(evening, elsewhere, capsys):
    elsewhere.execute("spend Zoé ardeur 1")
    evening.enter("spend Zoé ardeur 1\nstatus")
    assert capsys.readouterr().out.count("same as #4") == 1


def test_entries_from_elsewhere_are_told_once_before_the_next_answer(evening, elsewhere, capsys):
    evening.enter("note Rain")
    elsewhere.execute("character rename Zoé Léa")
    evening.enter("spend Léa ardeur 1\nnote Wind")
    told = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in told] == ["#4", "Recorded", "#5", "#6", "#7"]
    assert "Léa ardeur 4 → 3" in told[3]


def test_a_flood_from_elsewhere_is_counted_and_its_end_told(evening, elsewhere):
    elsewhere.record(f"note {number}" for number in range(300))
    count, *told = evening.news()
    assert count.text.startswith("300 entries") and told[-1].number == 303
    assert evening.news() == []


def test_undo_does_not_hit_an_entry_that_the_gm_has_not_seen(evening, elsewhere, capsys):
    evening.enter("spend Zoé ardeur 1")
    elsewhere.execute("note Rain")
    evening.enter("undo")
    assert "void.unseen" in capsys.readouterr().err
    evening.enter("undo")
    assert "#5 is void" in capsys.readouterr().out


def test_json_answers_are_not_mixed_with_asides(evening, elsewhere, capsys):
    elsewhere.execute("note Rain")
    evening.enter("note Rain --json")
    assert json.loads(capsys.readouterr().out)["entry"] == 5


@pytest.mark.parametrize("text", ["--", "--json"])
def test_a_quoted_text_is_not_taken_for_an_option(evening, capsys, text):
    evening.enter(f'note "{text}" --json')
    assert json.loads(capsys.readouterr().out)["line"] == f'note "{text}"'


def test_an_entry_whose_answer_was_interrupted_is_told_afterwards(evening, monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("projections.queries.Queries.answer", interrupt)
    with pytest.raises(KeyboardInterrupt):
        evening.enter("note Rain")
    evening.interrupted()
    assert "#4 Rain" in capsys.readouterr().out


def bar_of(evening, width=80, height=3):
    state, narrator = evening.campaign.scope().state, evening.ask().narrator
    rows = toolbar.pool_rows(state, narrator, evening.live.active(), width, height)
    return ["".join(toolbar.heading(state, narrator, width)), *rows]


def test_the_bar_has_what_is_awaited_and_those_in_the_scene(evening):
    evening.enter("character add Marc\nscene start Quays --absent Marc")
    evening.enter("act Zoé Combat Épée --against Golem")
    assert bar_of(evening) == ["Golem to react │ Quays", "Zoé 3 │ Golem 3"]


def test_the_bar_names_the_pools_of_a_game_that_has_several(evening):
    evening.enter("character add Kate --system orpheus vitalite=7 volonte=4/6")
    evening.enter("orpheus initiative Kate")
    heading, *rows = bar_of(evening)
    assert heading.startswith("round 1 · Kate")
    assert "Kate Vitalité 7/10 Volonté 4/6" in " ".join(rows)
    assert "Kate Vit 7/10 Vol 4/6" in " ".join(bar_of(evening, width=30))


@pytest.mark.long
def test_in_a_crowd_the_bar_keeps_the_pcs_and_whoever_just_acted(evening, elsewhere):
    elsewhere.record(f"character add 雪{number}x --npc ardeur=2" for number in range(500))
    evening.enter("spend 雪7x ardeur 1")
    rows = bar_of(evening)[1:]
    assert rows[0].startswith("Zoé 4 │ 雪7x 1 │")
    shown = sum(row.count("│") + 1 for row in rows) - 1
    assert rows[-1].endswith(f"+{502 - shown} more")
    for width in (1, 5, 12, 30):
        narrow = bar_of(evening, width, 2)
        assert len(narrow) <= 3 and max(map(get_cwidth, narrow)) <= width
