"""With the cached projections present, stale, damaged or absent, every answer is the same."""

import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from ledger import Campaign, Refused
from ledger.engine.registry import GAMES
from ledger.model.names import plain
from ledger.notation.tokens import join
from projections import caching
from projections.audience import Reader
from projections.language.blocks import Section, Table
from projections.models.search import WORD
from projections.pools import Pools
from projections.queries import Queries
from projections.reports.log import searched_text
from projections.reports.search import candidates
from projections.runtime import runner
from projections.runtime.cache import Cache
from tests.ledger.storage.conftest import new_place, server  # noqa: F401
from tests.random_play import CAST, Player
from tests.support import seeds

WORDS = ("Quokka", "wombat", "Éphèbe", "dingo7")


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    """Even a short campaign has a cache, which its fold uses too."""
    monkeypatch.setattr(caching, "SHORTEST", 1)
    monkeypatch.setattr(runner, "SAVED_EVERY", 5)
    monkeypatch.setattr("ledger.history.reader._NEAR", 20)
    monkeypatch.setenv("GREFFIER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def play(player, campaign, count):
    chance = player.random
    for _ in range(count):
        last, word, who = campaign.history().last, chance.choice(WORDS), chance.choice(CAST)
        past = chance.randint(max(2, last - 25), last)
        slips = (
            f"session start {word}",
            f"scene start {word} {chance.choice(['', '--aside'])}",
            f"note {word} {chance.choice(['', '--secret'])}",
            f"{player.line()} --why {word}",
            f"{player.line()} --secret",
            f"character rename {who} {who}{word} {chance.choice(['', '--secret'])}",
            f"character add X{last}{word} --npc --secret",
            f"character add X{last}{word} --npc --known-as M{last}",
            f"character set {who} {word}=2",
            f"character set {who} {chance.choice(['--npc', '--pc', '--npc --secret'])}",
            f"pool add {word} --start 2 {chance.choice(['', '--secret'])}",
            f"mark {who} {word}",
            f"dispute open {past} {word}",
            f"hide {past}",
            f"reveal {past}",
            "undo",
            f"void {past} --accept --why {word}",
            join(["amend", str(past), player.line(), "--accept"]),
            join(
                [
                    "insert",
                    str(past),
                    chance.choice([player.line(), f"session start {word}"]),
                    "--accept",
                ]
            ),
        )
        player.enter(campaign, chance.choice(slips) if chance.random() < 0.5 else player.line())


def begin(game, seed, place, turns=110):
    player, campaign = Player(game, seed), Campaign.create(place, game, "Title")
    for line in (*player.definitions(), *player.cast()):
        player.enter(campaign, line)
    play(player, campaign, turns)
    return player, campaign


def settled(blocks):
    for block in blocks:
        if isinstance(block, Section):
            yield block.title, list(settled(block.blocks))
        else:
            yield block._replace(rows=list(block.rows)) if isinstance(block, Table) else block


def answers(place, consult, step=1):
    """Each from a campaign that is opened afresh, as by a command."""
    with Campaign.open(place) as campaign:
        last = campaign.history().last
    questions = [
        ("status",),
        ("sessions",),
        ("disputes",),
        ("debts",),
        ("hors_jeu",),
        ("replay",),
        ("replay", 1, None, True),
        ("replay", None, None, True),
        ("log", None, None, None, 5),
        ("log", None, "Ana"),
        ("log", None, "Cyr", None, 3),
        ("log", 1, "Ben", "wombat"),
        ("register", "Ben"),
        ("register", "Dux"),
        *(("find", words.split()) for words in (*WORDS, "ana quok", "ombat the")),
        *(("case_file", number) for number in (last // 3, last // 2, last - 4)),
    ]
    asked = [(None, each) for each in questions[::step]]
    asked += [(last // 2, each) for each in (("status",), ("log", None, "Ana", "quokka"))]
    found = {}
    for audience in ("gm", "players"):
        for until, (name, *given) in asked:
            with Campaign.open(place) as campaign:
                cache = consult(campaign)
                try:
                    ask = Queries(campaign.history(), Reader(audience, "en"), until, cache=cache)
                    said = list(settled(getattr(ask, name)(*given).blocks()))
                except Refused as refusal:
                    said = refusal.rule
            found[audience, until, name, str(given)] = said
    return found


def absent(_):
    return None


def present(campaign):
    return caching.use_cache(campaign)


def files_in(folder):
    return {file: file.read_bytes() for file in sorted(folder.glob("*/*.sqlite"))}


def spoil(file, chance):
    kind, data = chance.randrange(3), bytearray(file.read_bytes())
    if kind == 0:
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    elif kind == 1:
        del data[chance.randrange(len(data)) :]
    file.write_bytes(data)
    if kind == 2:
        with closing(sqlite3.connect(file)) as database, database:
            for (table,) in database.execute(_TABLES).fetchall():
                database.execute(f"DELETE FROM {table} WHERE rowid % 3 = 0")


_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 'rows_[A-Za-z]*'"


def assert_same(found, expected):
    for question, said in expected.items():
        assert found[question] == said, question


def assert_same_answers(game, seed, place, folder, monkeypatch):
    player, campaign = begin(game, seed, place)
    answers(place, present)
    with campaign:
        present(campaign)
        play(player, campaign, 40)  # written with the cache's help
        assert Queries(campaign.history(), Reader("gm", "en")).audit().ok
        receipt = campaign.receipt()
    expected, stale = answers(place, absent), files_in(folder)
    assert sum(not isinstance(said, str) for said in expected.values()) > len(expected) // 2
    assert_same(answers(place, present), expected)
    unchanged = {file.name for file, data in files_in(folder).items() if stale.get(file) == data}
    # A projection is updated only when it is read, and not every history reads these two.
    assert unchanged <= {"record.combats.sqlite", "record.changes.sqlite"}
    assert_same(answers(place, present), expected)
    chance = Random(seed)
    for file in files_in(folder):
        spoil(file, chance)
    assert_same(answers(place, present), expected)
    with Campaign.open(place) as campaign:
        assert campaign.receipt() == receipt


def test_in_a_short_campaign(tmp_path, folder):
    place = tmp_path / "game.greffier"
    begin("orpheus", 1, place, turns=25)[1].close()
    expected = answers(place, absent, step=5)
    for _ in ("which fills the cache", "which reads it"):
        assert_same(answers(place, present, step=5), expected)
        assert files_in(folder)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_in_each_game(game, seed, tmp_path, folder, monkeypatch):
    assert_same_answers(game, seed + 1, tmp_path / "game.greffier", folder, monkeypatch)


@pytest.mark.long
def test_in_each_store(new_place, folder, monkeypatch):  # noqa: F811
    assert_same_answers("drama", 0, new_place(), folder, monkeypatch)


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(3))
@pytest.mark.parametrize("game", GAMES)
def test_an_entry_is_a_candidate_for_each_word_with_which_it_is_told(game, seed, tmp_path):
    with begin(game, seed, tmp_path / "game.greffier")[1] as campaign:
        cache = present(campaign)
        for reader in (Reader(a, lang) for a in ("gm", "players") for lang in ("en", "fr")):
            narrator, told = Queries(campaign.history(), reader, cache=cache).narrator, {}
            for entry in narrator.view.entries():
                for word in WORD.findall(plain(searched_text(entry, narrator))):
                    told.setdefault(word, set()).add(entry.number)
            found = {w: each for w in told if (each := candidates(narrator, w)) is not None}
            assert {w: told[w] - each for w, each in found.items() if told[w] - each} == {}
            assert len(candidates(narrator, "quokka")) < campaign.history().last


@pytest.fixture
def long_one(shell):
    return shell.campaign("drama", "character add Ana", *(f"note n{n}x" for n in range(40)))


def test_only_the_user_reads_them_and_rebuild_deletes_them(shell, long_one, folder):
    before = long_one.read_bytes()
    assert "#12 " in shell("find n9x").out and long_one.read_bytes() == before
    modes = {stat.S_IMODE(path.stat().st_mode) for path in files_in(folder)}
    assert modes == {0o600}
    assert {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())} == {0o700}
    shell("rebuild")
    assert not files_in(folder)


def test_the_file_in_which_the_first_release_cached_secrets_is_deleted(shell, long_one):
    with Campaign.open(long_one) as campaign:
        former = Cache.of(campaign.store).folder.with_suffix(".index")
    former.parent.mkdir(exist_ok=True)
    former.touch()
    shell("find n9x")
    assert not former.exists()


def test_a_folder_that_cannot_be_written_to_still_gets_answers(shell, long_one, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.write_text("not a folder, even for root")
    assert "#12 " in shell("find n9x").out
    assert shell("status --players --json").json["entry"] == 42


def test_those_of_another_history_in_the_same_place_are_not_used(shell, long_one):
    shell("backup earlier.copy")
    shell("record -", stdin="note quokka\n" * 20)
    assert len(shell("find quokka --json").json_lines) == 20
    Path("earlier.copy").replace(long_one)
    shell("record -", stdin="note wombat\n" * 21)
    assert len(shell("find wombat --json").json_lines) == 21


def test_a_forks_secrets_are_not_taken_from_them(shell, long_one):
    """The fork is written elsewhere, as a sync client would bring it, and is the longer."""
    shell("backup fork.copy")
    shell("record -", stdin="hide 5\n" + "note quokka\n" * 20)
    shell("log --players")
    shell("record - -f fork.copy", stdin="hide 6\n" + "note wombat\n" * 21)
    Path("fork.copy").replace(long_one)
    seen = shell("log --players").out
    assert "n2x" in seen and "n3x" not in seen


def test_a_changed_version_rebuilds_that_projection_alone(shell, long_one, folder, monkeypatch):
    shell("register Ana")
    before = files_in(folder)
    monkeypatch.setattr(Pools, "version", Pools.version + 1)
    shell("register Ana")
    changed = [file.name for file, data in files_in(folder).items() if data != before[file]]
    assert changed == ["record.pools.sqlite"]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    "change", ["hide 2", "character set Ana --npc", 'amend 2 "character add Ana --npc"']
)
def test_the_players_pools_forget_what_they_may_no_longer_see(given, change):
    table = given("drama", "character add Ana", *["gain Ana drama 1"] * 6)

    def known():
        history, cache = table.campaign.history(), present(table.campaign)
        view = Queries(history, Reader("players", "en"), cache=cache).narrator.view
        return view.projection(Pools).balances(2)

    assert known() == {"drama": 6}
    table.play(change)
    assert known() == {}
    table.play("undo")
    assert known() == {"drama": 6}


def test_rows_that_were_tampered_with_are_not_cached(shell, folder):
    path = shell.campaign("drama", "character add Ana", *["note a", "gain Ana drama 1"] * 300)
    sound = path.read_bytes()
    shell("rebuild")
    path.write_bytes(path.read_bytes().replace(b'"name":"Ana"', b'"name":"Eve"'))
    shell("log --last 1", code=None)
    path.write_bytes(sound)
    assert "Ana gains" in shell("log --last 1").out


def test_an_audit_takes_nothing_from_them(shell, long_one, monkeypatch):
    shell("status")
    monkeypatch.setattr(Cache, "load", lambda *_: pytest.fail("read"))
    assert shell("audit --json").json["ok"] and shell("verify --json").json["ok"]
