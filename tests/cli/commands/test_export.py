import os
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pexpect
import pytest

from cli.commands import exporting
from projections.exports import common
from tests.projections.exports.samples import MENDED
from tests.support import GREFFIER, ROOT

FORMATS = ("md", "discord", "csv", "xlsx", "journal", "jsonl")


@pytest.fixture
def game(shell, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    return shell.campaign("ardeur", *MENDED)


def files():
    return {str(p): p.is_file() and p.read_bytes() for p in Path().rglob("*")}


@contextmanager
def nothing_written():
    before = files()
    yield
    assert files() == before


def damage(game, text):
    with closing(sqlite3.connect(game)) as database, database:
        database.execute(
            "UPDATE stored_events SET state=CAST(state || ' ' AS BLOB) WHERE instr(state, ?)",
            [text.encode()],
        )


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("kind", ["md", "csv", "journal", "jsonl"])
def test_a_file_gets_what_standard_output_would(shell, game, kind):
    assert "Exported to out" in shell(f"export {kind} -o out").out
    text = Path("out").read_bytes().decode()
    assert text == shell(f"export {kind}").out == shell(f"export {kind} -o -").out
    assert files().keys() == {"game.greffier", "out"}


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_campaign_with_nothing_in_it_exports(shell, kind, lang):
    shell("init game.greffier --system drama")
    assert shell(f"export {kind} --lang {lang} --gm").out


def test_every_option_has_its_french_spelling(shell, game):
    shell("exporter markdown --sortie s.md --seance 1 --jusqua 6 --joueurs --forcer --lang fr")
    assert "Séance 1" in Path("s.md").read_text("utf-8")
    assert "retirez --mj" in shell("exporter discord --mj --lang fr").err


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("kind", FORMATS)
def test_an_export_that_holds_secrets_says_so(shell, game, kind):
    assert "holds secrets" in shell(f"export {kind} --gm").err
    assert shell(f"export {kind} --players").err == ""


def test_discord_is_the_players_view_unless_told(shell, game):
    assert "patron" not in shell("export discord").out
    assert "patron" in shell("export discord --gm").out
    assert "patron" in shell("export md").out


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    ("line", "code", "rule"),
    [
        ("docx -o out", 2, "usage.choice"),
        ("md --players --gm -o out", 2, "usage.either"),
        ("md -o postgresql://me:hunter2@nowhere/db", 2, "export.address"),
        ("md --session 9 -o out", 1, "session.unknown"),
        ("discord --session 9 -o out", 1, "session.unknown"),
        ("md --until 99 -o out", 1, "entry.unknown"),
        ("md -o nowhere/out", 1, "export.parent"),
        ("discord -o nowhere/out", 1, "export.parent"),
        ("md -o . --force", 1, "file.folder"),
        (f"md -o {'x' * 300}", 1, "file.unusable"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(shell, game, line, code, rule):
    with nothing_written():
        said = shell(f"export {line}", code=code).err
    assert rule in said
    assert "hunter2" not in said


def test_a_file_is_replaced_only_by_force_and_keeps_its_permissions(shell, game):
    out = Path("out.md")
    out.write_text("my notes")
    out.chmod(0o600)
    with nothing_written():
        assert "--force" in shell("export md -o out.md", code=1).err
        assert "export.folder" in shell("export discord -o out.md --force", code=1).err
    shell("export md -o out.md --force")
    assert out.read_text("utf-8").startswith("# game")
    assert out.stat().st_mode & 0o777 == 0o600


def test_force_writes_through_a_symbolic_link(shell, game):
    Path("link.md").symlink_to("vault.md")
    shell("export md -o link.md", code=1)
    shell("export md -o link.md --force")
    assert Path("link.md").is_symlink()
    assert Path("vault.md").read_text("utf-8").startswith("# game")


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("kind", ["jsonl", "discord"])
def test_no_path_to_any_campaign_is_ever_replaced(shell, game, kind):
    Path("sub").mkdir()
    Path("soft").symlink_to(game)
    Path("hard").hardlink_to(game)
    Path("sub/wreck.greffier").write_bytes(b"\0" * 100)
    Path("to-wreck").symlink_to("sub/wreck.greffier")
    shell("backup other.db")
    paths = [game, "sub/../game.greffier", "soft", "hard", "other.db", "sub/wreck.greffier"]
    with nothing_written():
        for path in (*paths, "to-wreck", "game.greffier-journal"):
            assert "export.campaign" in shell(f"export {kind} --force -o", path, code=1).err


def test_force_replaces_every_earlier_message_and_nothing_else(shell, game):
    shell("note", "long " * 900)
    assert "4 messages" in shell("export discord -o recap").out
    Path("recap/message-to-self.txt").write_text("mine")
    with nothing_written():
        assert "--force" in shell("export discord -o recap --session 1", code=1).err
    shell("export discord -o recap --session 1 --force")
    assert sorted(p.name for p in Path("recap").iterdir()) == [
        "message-001.txt",
        "message-to-self.txt",
    ]
    assert Path("recap/message-001.txt").read_text("utf-8").endswith(shell("receipt").out.strip())


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("failing", range(4))
def test_earlier_messages_come_back_if_a_new_one_cannot_be_put_in_place(
    shell, game, monkeypatch, failing
):
    shell("export discord -o recap")
    shell("note", "long " * 900)
    rename, calls = Path.rename, iter(range(99))

    def unreliable(source, target):
        if next(calls) == failing:
            raise OSError(5, "Input/output error")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", unreliable)
    with nothing_written():
        assert "Input/output error" in shell("export discord -o recap --force", code=1).err


@pytest.mark.long
@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("view", ["--gm", "--players"])
def test_a_damaged_campaign_exports_nothing_or_what_comes_before(shell, game, kind, view):
    shell(f"export {kind} {view} -o earlier")
    damage(game, "ladder")
    with nothing_written():
        for where in ("", "-o new", "-o earlier --force"):
            run = shell(f"export {kind} {view} {where}", code=1)
            assert (run.out, "--until 5" in run.err) == ("", True)
    assert shell(f"export {kind} {view} --until 5").out


def test_the_sound_part_of_a_damaged_campaign_restores(shell, game):
    sound = shell("status --at 5 --json").json
    damage(game, "ladder")
    shell("export jsonl --until 5 -o sound.jsonl")
    shell("restore sound.jsonl sound.db")
    assert shell("-f sound.db status --json").json == sound


@pytest.mark.long
@pytest.mark.parametrize("kind", FORMATS)
def test_progress_is_reported_on_the_way(shell, game, monkeypatch, kind):
    shell("record -", stdin="gain Zoé ardeur 1\n" * common.WATCH_EVERY)
    reached = []

    @contextmanager
    def progress(label, total):
        yield lambda done: reached.append(done / total)

    monkeypatch.setattr(exporting, "progress", progress)
    shell(f"export {kind} -o out")
    assert reached == sorted(reached)
    assert 0 < reached[0] <= reached[-1] <= 1


def run(line, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | settings
    return subprocess.run([*GREFFIER, *line.split()], **settings)


@pytest.mark.long
def test_standard_output_is_utf_8_whatever_the_console(game):
    assert (
        "Zoé ardeur 5 → 4".encode()
        in run("export md --record", env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout
    )


@pytest.mark.long
@pytest.mark.parametrize("kind", ["xlsx", "pdf"])
def test_a_workbook_or_a_book_is_not_poured_into_a_terminal(game, kind):
    said, code = pexpect.run(" ".join([*GREFFIER, "export", kind]), withexitstatus=True)
    assert (code, b"export.terminal" in said) == (1, True)


def test_a_named_pipe_is_written_to_and_not_replaced(shell, game):
    os.mkfifo("pipe")
    with subprocess.Popen(["cat", "pipe"], stdout=subprocess.PIPE) as reader:
        assert shell("export md -o pipe --force").out == ""
        assert reader.communicate()[0].startswith(b"# game")
    assert Path("pipe").is_fifo()


@pytest.mark.long
def test_a_closed_pipe_gets_a_clear_message(game):
    reading, writing = os.pipe()
    os.close(reading)
    done = run("export md", stdout=writing)
    os.close(writing)
    assert done.returncode == 1
    assert b"export.pipe" in done.stderr.splitlines()[0]
    assert len(done.stderr.splitlines()) == 2


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("kind", "room"), [*((kind, 200) for kind in FORMATS), ("xlsx", 4000), ("xlsx", 5500)]
)
def test_a_full_disk_gets_a_clear_message_and_leaves_nothing(game, tmp_path, kind, room):
    resource = pytest.importorskip("resource")

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    env = os.environ | {"TMPDIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    with nothing_written():
        done = run(f"export {kind} -o out", preexec_fn=fill_disk, env=env)
    cause, _ = done.stderr.decode().splitlines()
    assert (done.returncode, "no room left to write out" in cause) == (1, True)
