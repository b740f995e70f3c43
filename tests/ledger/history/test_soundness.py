"""No receipt is given for a chain that is damaged, however far back."""

from unittest import mock

import pytest

from ledger import Campaign
from ledger.history import soundness
from ledger.model.refusals import Damaged
from projections.checking import Checking
from projections.exports import FORMATS
from tests.faults import EVENING, damage_early
from tests.ledger.history.test_verification import altered_copies


@pytest.fixture
def game(shell):
    """Long enough for a snapshot, behind which a write reads nothing."""
    return shell.campaign("ardeur", *EVENING, "session start", *["gain Zoé ardeur 1"] * 340)


def test_the_shell_gives_no_receipt_and_points_to_salvage(shell, game):
    damage_early(game)
    shell("note play goes on")
    for line in ("receipt", "backup copy", *(f"export {kind} -o out" for kind in FORMATS)):
        said = shell(line, code=1).err
        assert "#4" in said and "salvage" in said, line
    ended = shell("session end --json")
    assert "receipt" not in ended.json and "No receipt" in ended.err and "salvage" in ended.err
    assert "#4" in shell("export md --until 4", code=1).err
    assert shell("export md --until 3").out


@pytest.mark.long
def test_salvage_gives_the_receipt_back(shell, game):
    receipt = shell("receipt").out
    damage_early(game)
    assert "#4 a été réparée" in shell("sauver game.greffier new --lang fr").out
    assert shell("salvage game.greffier other --json").json["mended"] == [4]
    assert shell("receipt -f new").out == receipt


def test_a_file_that_does_not_open_points_to_salvage(shell, game):
    data = game.read_bytes()
    for harmed in (data[:-4096], bytes(100) + data[100:], data[:60] + b"\x01" + data[61:]):
        game.write_bytes(harmed)
        assert "salvage game.greffier" in shell("status", code=1).err


def test_the_hashes_alone_miss_no_change_to_a_row(given):
    for copy, entry in altered_copies(given("ardeur", *EVENING).path, [12]):
        with Campaign.open(copy) as campaign, pytest.raises(Damaged) as damage:
            campaign.receipt()
        assert damage.value.entry == entry


def test_a_process_checks_each_row_once(game):
    with Campaign.open(game) as campaign:
        campaign.receipt()
        size = campaign.execute("note new").header.size
        with mock.patch.object(soundness, "extended", wraps=soundness.extended) as hashing:
            campaign.receipt()
            campaign.receipt()
        assert [len(call.args[2]) for call in hashing.call_args_list] == [size]


@pytest.mark.long
def test_a_long_check_runs_beside_play(game, monkeypatch):
    damage_early(game)
    monkeypatch.setattr(soundness, "SOON", 10)
    with Campaign.open(game) as campaign:
        checking = Checking(campaign, game)
        with campaign.soundness._lock:  # holds the check at its start
            checking.go_on()
            assert campaign.execute("note meanwhile")
            assert (checking.percent, checking.damaged) == (0, None)
        checking.wait()
        assert (checking.percent, checking.damaged) == (None, 4)


def test_the_prompt_tells_of_damage_once_and_plays_on(shell, game):
    damage_early(game)
    played = shell("play", stdin="note one\nnote two\n")
    assert (played.out + played.err).count("damaged at entry #4") == 1
    assert "salvage game.greffier" in played.err and "two" in played.out


@pytest.mark.long
def test_a_check_of_the_old_file_says_nothing_of_the_one_that_replaced_it(game):
    with Campaign.open(game) as campaign:
        campaign.history().check(lambda _: campaign.soundness.start_over("another file"))
        assert campaign.soundness.tip.position == 0
