"""Each kind of damage, and what a salvage makes of it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from ledger import Campaign, Refused
from projections import api
from tests.damage import PAGE, Original, use, zeroed
from tests.faults import EVENING, receipts_in, rows_in, sql, verified
from tests.support import ask


def recorded(path, *lines, system="ardeur"):
    with Campaign.create(path, system) as campaign:
        campaign.record(lines)
    return Original(path)


@pytest.fixture(scope="module")
def long(tmp_path_factory):
    """403 entries, on three levels of pages, with a snapshot and a row that overflows its page."""
    filler = ["gain Zoé ardeur 1", "spend Zoé ardeur 1"] * 197
    lines = *EVENING, "note " + "long " * 190, "session start", *filler
    return recorded(tmp_path_factory.mktemp("long") / "long.greffier", *lines)


@pytest.fixture
def short(tmp_path):
    return recorded(tmp_path / "short.greffier", *EVENING)


def masked(data, at, mask=4):
    return data[:at] + bytes([data[at] ^ mask]) + data[at + 1 :]


def without(original, folder, *entries, topic="%", index=True):
    """As if those rows had been on a page that is gone. The index still lists them, or is gone."""
    data = original.data
    for row in (row for number in entries for row in original.entries[number]):
        while topic in ("%", row.topic) and (at := data.find(row.salt + row.link)) > 0:
            data = zeroed(data, at - 9 - len(row.topic), 57 + len(row.topic) + len(row.data))
    return original.salvage(data if index else zeroed(data, 3 * PAGE), folder)


def status(path, players=False):
    with Campaign.open(path) as campaign:
        return api.status(campaign, players=players)["characters"]


@pytest.mark.long
def test_one_flipped_bit_in_entry_3_costs_nothing(long, tmp_path):
    data = long.data.replace(b'"name":"Golem"', b'"name":"Gklem"', 1)
    outcome, new = long.salvage(data, tmp_path)
    assert (outcome.entries, outcome.lost) == (403, [])
    assert verified(new, *receipts_in(long.path).values()).ok


@pytest.mark.parametrize("mask", [4, pytest.param(0xA5, marks=pytest.mark.long)])
@pytest.mark.parametrize(
    "entry", [pytest.param(4, marks=pytest.mark.long), 7], ids=["middle", "last"]
)
def test_a_slip_in_any_field_of_a_row_is_mended_exactly(short, tmp_path, entry, mask):
    row = short.entries[entry][-1]
    salt = short.data.rindex(row.salt)
    topic = salt - 9 - len(row.topic)
    header = range(topic - 40, topic - 33)
    for at in (
        *header,
        topic - 9,
        topic - 1,
        topic,
        salt - 2,
        salt - 1,
        salt,
        salt + 20,
        salt + 52,
    ):
        assert short.salvage(masked(short.data, at, mask), tmp_path)[0].is_whole, at - salt


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("page", [1, 2, 3, 4], ids=["header", "table", "snapshots", "index"])
def test_a_zeroed_root_costs_only_the_rows_that_it_held(long, tmp_path, page):
    """Some builds of SQLite leave copies of those rows behind as they split a page."""
    data = zeroed(long.data, (page - 1) * PAGE)
    gone = {n for n, rows in long.entries.items() if any(row.salt not in data for row in rows)}
    outcome, _ = long.salvage(data, tmp_path)
    assert len(gone) <= (4 if page == 2 else 0)
    assert gone <= set(outcome.lost) <= gone | {n + 1 for n in gone}
    assert outcome.is_whole == (not gone)


def test_a_file_that_lacks_its_last_page_loses_nothing_if_that_held_no_row(tmp_path):
    short = recorded(tmp_path / "a", "note rain")
    assert len(short.data) == 4 * PAGE  # the last is the index
    assert short.salvage(short.data[:-PAGE], tmp_path)[0].is_whole


@pytest.mark.long
def test_a_cut_is_never_taken_for_the_campaigns_end(long, tmp_path):
    outcome, _ = long.salvage(long.data[: len(long.data) // 3], tmp_path)
    assert outcome.open_end and 50 < outcome.entries < 403
    assert len(outcome.lost) < 30


def test_a_lost_entry_keeps_its_number_and_its_effect_and_is_on_the_record(short, tmp_path):
    outcome, new = without(short, tmp_path, 4)
    assert (outcome.lost, outcome.hidden) == ([4, 5], [])  # nothing proves the next first row
    assert status(new) == status(short.path)
    receipts = receipts_in(short.path)
    found = verified(new, receipts[3], receipts[6])
    assert (list(found.receipts.values()), found.salvages) == (["matches", "differs"], {8: 4})
    with Campaign.open(new) as campaign:
        said = [(each["kind"], each["entry"]) for each in ask(campaign).audit().data()["findings"]]
        assert said == [("salvage", 8), ("lost", 4), ("lost", 5)]
        assert (
            "No earlier receipt vouches for the entries from #4" in api.explain(campaign, 8)["text"]
        )
        campaign.execute("amend 4 spend Zoé ardeur 1")
    assert status(new) == status(short.path)
    use(new, outcome)


@pytest.mark.long
def test_a_lost_character_comes_back_from_a_snapshot(long, tmp_path):
    outcome, new = without(long, tmp_path, 2)
    assert outcome.guessed == [] and status(new) == status(long.path)


@pytest.mark.long
def test_with_no_snapshot_a_lost_character_is_a_secret_npc_with_its_balances(short, tmp_path):
    outcome, new = without(short, tmp_path, 2)
    assert outcome.guessed == [2] and status(new)["X2"]["pools"] == {"ardeur": 6}
    assert list(status(new, players=True)) == ["Golem"]
    use(new, outcome)


@pytest.mark.long
def test_a_lost_opening_keeps_the_game(short, tmp_path):
    outcome, new = without(short, tmp_path, 1)
    assert outcome.lost == [1, 2] and status(new) == status(short.path)
    use(new, outcome)


def test_a_lost_entry_may_have_taken_a_balance_below_zero(tmp_path):
    lines = "pool add mood --min -6", "character add Ana", "lose Ana mood 2", "note a", "note b"
    original = recorded(tmp_path / "a", *lines, "lose Ana mood 1", system="free")
    with Campaign.open(without(original, tmp_path, 4)[1]) as campaign:
        campaign.execute('insert 4 "lose Ana mood 1" --accept')
        assert [each["after"] for each in api.register(campaign, "Ana")] == [-2, -3, -4]


def test_sessions_keep_their_numbers(tmp_path):
    original = recorded(tmp_path / "a", "session start", "note a", "session start", "note b")
    with Campaign.open(without(original, tmp_path, 2)[1]) as campaign:
        assert [each["session"] for each in api.log(campaign)] == [0, 1, 1, 2, 2, 2]
        campaign.execute("void 5")  # from now on, sessions are counted from their starts
        assert [each["session"] for each in api.log(campaign)][:5] == [0, 1, 1, 2, 2]


@pytest.mark.long
def test_an_entry_that_a_loss_leaves_unexplained_is_no_fault(tmp_path):
    lines = "character add Zoé ardeur=4", "character set Zoé theme:Combat=3", "note a"
    original = recorded(tmp_path / "a", *lines, "act Zoé Combat --vs 1")
    with Campaign.open(without(original, tmp_path, 3)[1]) as campaign:
        audit = ask(campaign).audit().data()
        assert audit["ok"] and ("after-loss", 5) in [
            (f["kind"], f["entry"]) for f in audit["findings"]
        ]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("index", [True, False], ids=["indexed", "blind"])
@pytest.mark.parametrize(
    "secret",
    [
        ("note hush", "hide 3"),
        ("note hush", "undo --hide"),
        ("note hush --secret", "reveal 3", "undo"),
        ("note a", "character set Zoé --npc"),
        ("character set Zoé --npc", "character set Zoé --pc", "undo"),
        ("note a", "pool add hush --secret --start 2"),
    ],
    ids=lambda lines: " ".join(lines[-2:]),
)
def test_a_lost_entry_gives_no_secret_away(tmp_path, secret, index):
    later = ["note b", "gain Zoé hush 1" if "pool" in secret[-1] else "gain Zoé ardeur 1"]
    original = recorded(tmp_path / "a", "character add Zoé ardeur=4", *secret, *later)
    outcome, new = without(original, tmp_path, len(secret) + 2, index=index)
    assert "hush" not in str(status(new, players=True))
    assert bool(outcome.hidden) == (not index or "pool" not in secret[-1])


def test_a_whisper_whose_withdrawal_is_lost_stays_withdrawn(tmp_path):
    lines = "character add Zoé", "note Seal --whisper Zoé", "hide 3", "note Rain"
    _, new = without(recorded(tmp_path / "whisper.greffier", *lines), tmp_path, 4)
    with Campaign.open(new) as campaign:
        assert campaign.history().readers(3) == frozenset()


def test_one_void_shows_again_what_was_hidden_in_doubt(short, tmp_path):
    outcome, new = without(short, tmp_path, 6, index=False)
    assert outcome.hidden == [2, 3, 4] and status(new, players=True) == {}
    with Campaign.open(new) as campaign:
        campaign.execute("void 9")
    assert status(new, players=True) == status(short.path, players=True)


@pytest.mark.long
def test_undo_stops_at_a_salvage_and_a_void_says_what_players_can_read_again(
    short, tmp_path, shell
):
    _, new = without(short, tmp_path, 6, index=False)
    shell("note a slip -f", new)
    shell("undo -f", new)
    assert "written by the salvage" in shell("undo -f", new, code=1).err
    assert status(new, players=True) == {}
    assert "Players can read #2 to #4 again" in shell("void 9 -f", new).out


def test_a_write_that_was_cut_short_is_left_out(short, tmp_path):
    torn = tmp_path / "torn.greffier"
    with Campaign.open(shutil.copy(short.path, tmp_path / "later")) as later:
        later.record(["note never"] * 200)
    with closing(sqlite3.connect(short.path, isolation_level=None)) as file:
        file.executescript("PRAGMA cache_size=1; BEGIN")
        rows = sql(tmp_path / "later", "SELECT * FROM stored_events")
        file.executemany("INSERT OR IGNORE INTO stored_events VALUES (?, ?, ?, ?)", rows)
        for suffix in ("", "-journal"):
            shutil.copy(f"{short.path}{suffix}", f"{torn}{suffix}")
    before = torn.read_bytes()
    assert b"never" in before
    assert Campaign.salvage(torn, tmp_path / "new").is_whole
    assert rows_in(tmp_path / "new") == rows_in(short.path)
    assert torn.read_bytes() == before and Path(f"{torn}-journal").exists()


def test_a_sector_that_the_disk_refuses_is_passed_over(long, tmp_path):
    real = Path.open

    def failing(path, *how, **more):
        file = real(path, *how, **more)
        if path != long.path:
            return file
        disk = mock.MagicMock(wraps=file)
        disk.__enter__ = lambda _: disk
        disk.__exit__ = lambda *_: file.close()
        disk.readall.side_effect = OSError(5, "Input/output error")
        disk.read = lambda size: file.read(size) if file.tell() else disk.readall()
        return disk

    with mock.patch.object(Path, "open", failing):
        assert Campaign.salvage(long.path, tmp_path / "new").is_whole


def test_an_archive_is_salvaged_too(short, tmp_path):
    with Campaign.open(short.path) as campaign:
        data = "\n".join(ask(campaign).narrator.view.archive(lambda _: None)).encode()
    marks = b"ambush", b'"salt', b"\n", b'"view', short.entries[1][0].campaign.encode()
    for mark in marks:
        assert short.salvage(masked(data, data.index(mark) + 1 - (mark == b"\n"), 1), tmp_path)[
            0
        ].is_whole
    assert short.salvage(data.decode().encode("utf-16"), tmp_path)[0].is_whole
    assert short.salvage(data[: data.rindex(b"ambush")], tmp_path)[0].open_end


def test_what_cannot_be_salvaged_is_refused_and_leaves_nothing(short, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("empty").touch()
    Path("text").write_text("note hello\n" * 900)
    with Campaign.open(short.path) as campaign, Path("players").open("wb") as file:
        ask(campaign, players=True).export("jsonl").write(file)
    for source, new, rule in (
        ("empty", "new", "file.damaged"),
        ("text", "new", "file.damaged"),
        ("absent", "new", "file.missing"),
        (".", "new", "file.folder"),
        ("players", "new", "archive.players"),
        (short.path, short.path, "file.exists"),
    ):
        with pytest.raises(Refused, match=rule):
            Campaign.salvage(source, new)
    assert not Path("new").exists() and short.path.read_bytes() == short.data


@pytest.mark.long
def test_a_balance_that_a_lost_entry_may_have_moved_is_named(shell, tmp_path):
    original = recorded(tmp_path / "short.copy", *EVENING, "note end")
    outcome, new = without(original, tmp_path, 6)
    assert status(new)["Golem"]["pools"]["ardeur"] == 3  # and not 2
    assert [(each.name, each.pools) for each in outcome.doubtful] == [("Golem", ["ardeur"])]
    said = shell("salvage damaged.greffier one.copy", code=None).out
    assert "Check them against the sheets" in said and "Golem: ardeur" in said
    data = shell("salvage damaged.greffier other.copy --json", code=None).json
    assert data["doubtful"] == [{"name": "Golem", "pools": ["ardeur"]}]


@pytest.mark.long
def test_no_balance_is_named_if_each_has_moved_since_the_loss(tmp_path):
    original = recorded(tmp_path / "short.copy", *EVENING, "note end")
    outcome, _ = without(original, tmp_path, 4)
    assert outcome.lost and not outcome.doubtful
