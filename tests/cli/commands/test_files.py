"""`init`, `receipt`, `verify`, `backup`, `restore` and `rebuild`, and files in a bad way."""

import os
import resource
import shlex
import subprocess
import tempfile
from itertools import count
from pathlib import Path
from unittest import mock

import pytest

from ledger import Refused
from tests.faults import EVENING, Child, become_ordinary, rows_in, sql, verified
from tests.support import GREFFIER, ROOT

ON_A_CAMPAIGN = ("status", "note hello", "verify", "receipt", "backup copy.greffier", "rebuild")


@pytest.fixture
def game(shell):
    return shell.campaign("ardeur", *EVENING)


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def refusal(shell, line, *more):
    """The rule that refuses the line, in both languages, with nothing written or created."""
    before = contents()
    english, french = (shell(line, *more, "--lang", lang, code=1).err for lang in ("en", "fr"))
    assert contents() == before
    assert english != french and len(english.splitlines()) > 1  # the cause, then the next step
    return english.splitlines()[0].rpartition("(")[2].partition(")")[0]


# Bad input


def cut_short(path, size):
    os.truncate(path, int(path.stat().st_size * size))


def another_programs(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode=WAL")
    sql(path, "CREATE TABLE stored_events (originator_id)")


@pytest.mark.quick_cases(3)
@pytest.mark.parametrize(
    ("spoil", "rule"),
    [
        (Path.unlink, "file.missing"),
        (lambda path: (path.unlink(), path.symlink_to("gone")), "file.missing"),
        (lambda path: (path.unlink(), path.mkdir()), "file.folder"),
        (lambda path: (path.unlink(), os.mkfifo(path)), "file.foreign"),
        (lambda path: path.write_text("spend Zoé ardeur 1\n" * 99), "file.foreign"),
        (lambda path: path.write_bytes(b""), "file.foreign"),
        (another_programs, "file.foreign"),
        (lambda path: sql(path, "PRAGMA user_version=2"), "file.newer"),
        (lambda path: sql(path, "DELETE FROM stored_events"), "file.damaged"),
        (lambda path: sql(path, "DROP TABLE stored_events"), "file.damaged"),
        (lambda path: cut_short(path, 0.01), "file.damaged"),
        (lambda path: cut_short(path, 0.5), "file.damaged"),
    ],
)
def test_an_unusable_file_is_refused_and_left_as_it_is(shell, game, spoil, rule):
    spoil(game)
    assert {refusal(shell, line, "-f", game) for line in ON_A_CAMPAIGN} == {rule}


def test_a_file_that_lacks_its_last_bytes_never_verifies_with_less_than_it_had(shell, game):
    whole, rows = game.read_bytes(), rows_in(game)
    for size in range(len(whole) - 1, 0, -997):
        game.write_bytes(whole[:size])
        assert shell("verify", code=None).code == 1 or rows_in(game) == rows


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("line", ["init --system ardeur", "backup", "restore all.jsonl"])
def test_a_new_campaign_needs_a_free_name_in_a_folder_that_exists(shell, game, line):
    shell("export jsonl -o all.jsonl")
    Path("link.greffier.bak").symlink_to("gone")
    for target, rule in {
        "game.greffier": "file.exists",
        "link.greffier.bak": "file.exists",
        ".": "file.exists",
        "nowhere/new.greffier": "file.missing",
        "all.jsonl/new.greffier": "file.missing",
        "x" * 300: "file.unusable",
        "mysql://gm@db.example/club": "file.scheme",
    }.items():
        assert refusal(shell, line, target) == rule


def test_what_is_not_a_whole_archive_is_not_restored(shell, game):
    shell("export jsonl --players -o players.jsonl")
    text = shell("export jsonl").out
    Path("newer.jsonl").write_text(text.replace('"version":1', '"version":2'), "utf-8")
    Path("log.jsonl").write_text(shell("log --json").out, "utf-8")
    Path("deep.jsonl").write_text("[" * 100_000)
    Path("empty.jsonl").touch()
    for name, rule in {
        "nowhere.jsonl": "file.missing",
        ".": "file.folder",
        "newer.jsonl": "file.newer",
        "log.jsonl": "archive.foreign",
        "deep.jsonl": "archive.foreign",
        "empty.jsonl": "archive.foreign",
    }.items():
        assert refusal(shell, "restore", name, "new.greffier") == rule
        assert refusal(shell, "verify", name) == rule
    assert refusal(shell, "restore players.jsonl new.greffier") == "archive.players"


def test_a_backup_is_restored_as_an_archive_is(shell, game):
    shell("backup game.bak")
    shell("restore game.bak whole")
    assert rows_in("whole") == rows_in(game)
    assert shell("restore game.bak part --until 2 --json").json["entries"] == 2


def test_advice_on_files_gives_the_line_to_type(shell, game):
    Path("key").mkdir()
    assert "key/copy.bak" in shell("backup key", code=1).err
    assert "backup FILE" in shell("salvage key/march.bak", code=2).err
    shell("backup", "other one.greffier")
    shell(shell("status", code=1).err.splitlines()[1].partition("as in: ")[2])


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555), (0, 0o555)])
def test_a_read_only_file_or_folder_refuses_writes_and_loses_nothing(
    shell, monkeypatch, file_mode, folder_mode
):
    # Not under pytest's own folder, which an ordinary user may not enter.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.chdir(folder)
        game = shell.campaign("ardeur", *EVENING)
        lines = [
            "status",
            "verify",
            "note hello",
            "backup copy.bak",
            "init new.bak --system ardeur",
        ]
        for line in lines:  # loads all that they need
            shell(line)
        shell("status -f nowhere", code=1)
        for path in Path().glob("*.bak"):
            path.unlink()
        before = game.read_bytes()

        def attempt():
            become_ordinary()
            return [shell(line, "--json", code=None).json.get("refused") for line in lines]

        shell("status --json")
        game.chmod(file_mode)
        Path(folder).chmod(folder_mode)
        try:
            answers = Child(attempt).result()
        finally:
            Path(folder).chmod(0o700)
            game.chmod(0o600)
        reading = None if file_mode else "file.denied"
        creating = None if folder_mode == 0o777 else "file.denied"
        assert answers == [reading, reading, "file.denied", creating, creating]
        assert game.read_bytes() == before


# Faults


def with_room_for(size, shell, line):
    def attempt():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        return shell(line, code=None)

    return Child(attempt).result()


@pytest.mark.long
@pytest.mark.parametrize(
    "line", ["record long.txt", "backup copy.bak", "restore all.jsonl new.bak"]
)
def test_a_disk_that_fills_at_any_page_gives_a_message_and_loses_nothing(shell, game, line):
    Path("long.txt").write_text("gain Zoé ardeur 1\n" * 20, "utf-8")
    shell("export jsonl -o all.jsonl")
    names, rows = set(Path().iterdir()), rows_in(game)
    for size in count(0, 4096):
        run = with_room_for(size, shell, line)
        if run.code == 0:
            break
        assert "room" in run.err
        assert (rows_in(game), set(Path().iterdir())) == (rows, names)
    assert size > 4096 * 3 and verified(game).ok


@pytest.mark.long
def test_a_closed_pipe_is_no_crash_and_loses_no_entry(game):
    def into_closed_pipe(*words):
        reader, writer = os.pipe()
        os.close(reader)
        with os.fdopen(writer) as closed:
            command = [*GREFFIER, "-f", game, *words]
            return subprocess.run(
                command, cwd=ROOT, stdout=closed, stderr=subprocess.PIPE, text=True
            )

    written = into_closed_pipe("note", "hello")
    assert (written.returncode, "#8 was recorded" in written.stderr) == (0, True)
    read = into_closed_pipe("log")
    assert (read.returncode, read.stderr) == (1, "")
    exported = into_closed_pipe("export", "jsonl")
    assert (exported.returncode, "export.pipe" in exported.stderr) == (1, True)
    assert verified(game).entries == 8


def test_after_any_command_the_one_file_is_the_whole_campaign(shell, game):
    for line in ("note hello", "spend Zoé ardeur 99", "undo", "status", "verify", "rebuild"):
        shell(line, code=None)
        assert list(game.parent.iterdir()) == [game]


@pytest.mark.long
@pytest.mark.parametrize("topic", ["spent.v1", "gained.v1"], ids=["middle", "end"])
def test_following_the_advice_on_a_damaged_entry_keeps_all_before_it(shell, game, topic):
    last = next(row.entry for row in rows_in(game)[::-1] if row.topic == topic) - 1
    readings = ("log --until", "replay --until", "export md --until", "status --at")
    lines = [f"{line} {last}{view}" for line in readings for view in ("", " --players")]
    sound = [shell(line).out for line in lines]
    position = max(row.position for row in rows_in(game) if row.topic == topic)
    sql(game, "UPDATE stored_events SET state='?' WHERE originator_version=?", position)
    sql(game, "VACUUM")  # or a salvage may find an old copy of the row, and lose nothing
    for line in ("status", "log", "note hello", "backup copy.greffier", "rebuild", "audit"):
        assert refusal(shell, line) == "chain.damaged"
        said = shell(line, code=1).err
        assert f"--until {last}" in said and "salvage game.greffier sound.greffier" in said
    assert [shell(line).out for line in lines] == sound
    shell(shell("verify", code=1).out.splitlines()[1].partition(": ")[2])
    assert [shell(f"{line} -f sound.greffier").out for line in lines[::2]] == sound[::2]
    assert shell("note onwards --json -f sound.greffier").json["entry"] == 9


def test_what_comes_before_the_damage_in_an_archive_can_be_restored(shell, game):
    text = shell("export jsonl").out
    Path("all.jsonl").write_text(text.replace("ambush", "picnic"), "utf-8")
    assert "--until 4" in shell("restore all.jsonl new.greffier", code=1).err
    assert refusal(shell, "restore all.jsonl new.greffier --until 5") == "archive.damaged"
    assert refusal(shell, "restore all.jsonl new.greffier --until 8") == "entry.unknown"
    for last in (3, 4):
        shell(f"restore all.jsonl {last}.greffier --until {last}")
        assert rows_in(f"{last}.greffier") == [row for row in rows_in(game) if row.entry <= last]


def test_an_index_that_leaves_out_a_row_fails_verify_and_salvage_mends_it(shell, game):
    shell("undo")
    data, campaign = game.read_bytes(), shell("receipt").out[:32].encode()
    root = sql(game, "SELECT rootpage FROM sqlite_master WHERE name='stored_topics'")[0][0]
    at = data.index(campaign + b"voided.v1", (root - 1) * 4096) + len(campaign)
    game.write_bytes(data[:at] + b"voided.v2" + data[at + 9 :])
    said = shell("verify", code=1).out.splitlines()
    assert "sound through 8" in said[0]
    shell(said[1].rpartition(": ")[2])
    shell("verify sound.greffier")


@pytest.mark.long
def test_rebuild_mends_the_snapshots_that_verify_reports(shell, game):
    shell("record -", stdin="gain Zoé ardeur 1\n" * 400)
    sql(game, "UPDATE stored_snapshots SET state = substr(state, 1, 90)")
    assert "rebuild" in shell("verify", code=1).out
    shell("rebuild")
    assert "1 snapshot agrees" in shell("verify").out


# In good order


@pytest.mark.parametrize("name", ["first.greffier", "Les Quais.bak"])
@pytest.mark.parametrize("neighbour", [False, True])
def test_the_command_that_init_suggests_works(shell, name, neighbour):
    if neighbour:
        shell("init other.greffier --system drama")
    hint = shell("init --system ardeur", name).out.partition(": greffier ")[2]
    shell("", *shlex.split(hint))
    assert verified(name).entries == 2


def test_verify_says_which_entries_no_receipt_covers(shell, game):
    receipt = shell("receipt").out.strip()
    assert receipt == shell("receipt --json").json["receipt"] and len(receipt.split()) == 1
    assert "No receipt covers entries #1 to #7" in shell("verify").out
    assert "No receipt" not in shell("verify --receipt", receipt.upper()).out
    shell("note later")
    assert "No receipt covers entry #8" in shell("verify --receipt", receipt).out
    assert shell("verify --json --receipt", receipt).json["uncovered"] == [8, 8]
    assert shell("verify --json --receipt", receipt[:-1], code=2).json["refused"] == "usage.receipt"


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_each_verdict_on_a_receipt_has_words_of_its_own(shell, game, lang):
    campaign, _, link = shell("receipt").out.strip().split("-")
    receipts = [f"{campaign}-{entry}-{link}" for entry in (7, 6, 8)] + [f"{'0' * 32}-7-{link}"]
    words = [word for receipt in receipts for word in ("--receipt", receipt)]
    assert len(set(shell("verify --lang", lang, *words, code=1).out.splitlines())) == 5


def test_verify_knows_a_backup_by_any_name(shell, game):
    receipt = shell("backup copy.bak --json").json["receipt"]
    assert shell("verify copy.bak --json --receipt", receipt).json["uncovered"] is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_archive_saved_by_a_windows_shell_restores_the_same_rows(shell, game, encoding):
    shell("note", "a\u2028b \\ 🎲")
    Path("all.jsonl").write_text(shell("export jsonl").out + "\n", encoding, newline="\r\n")
    shell("restore all.jsonl new.greffier")
    assert rows_in("new.greffier") == rows_in(game)


@pytest.mark.parametrize("line", ["audit", "record -"])
def test_a_disk_that_fails_in_mid_decision_is_not_blamed_on_the_line(shell, game, line):
    shell("undo")
    failure = Refused("file.unusable", path=str(game), cause="disk I/O error")
    with mock.patch("ledger.games.common.amendments.what_if", side_effect=failure):
        said = shell(line, "--json", stdin="undo", code=1).json
    assert said["refused"] == "file.unusable" and "line" not in said
