import csv
import os
import re
import shutil
import subprocess

import pytest

from ledger import Campaign
from projections import api
from tests.projections.exports.samples import AWKWARD, GAMES, MENDED, awkward_table, exported
from tests.random_play import Player

_COMMANDS = {
    "hledger": ["hledger", "-f", "-", "bal", "^pools:", "--flat", "-N", "-O", "csv"],
    "ledger": [
        *("ledger", "--args-only", "-f", "-", "bal", "^pools:", "--flat", "--no-total"),
        *("--format", "%(account)\t%(quantity(scrub(display_total)))\n"),
    ],
}


@pytest.fixture(params=list(_COMMANDS))
def read(request):
    """The balances that the program finds in a journal, having checked its assertions."""
    program = request.param
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")

    def balances(journal):
        env = os.environ | {"LC_ALL": "C.UTF-8"}
        done = subprocess.run(_COMMANDS[program], input=journal, capture_output=True, env=env)
        assert not (done.returncode or done.stderr), done.stderr.decode()
        lines = done.stdout.decode().splitlines()
        rows = csv.reader(lines[1:]) if program == "hledger" else (x.split("\t") for x in lines)
        return {account: int(amount) for account, amount in rows}

    return balances


def assert_agrees(found, status):
    """`status` leaves out those who have retired, and the programs leave out a balance of 0."""
    cast = status["characters"]
    expected = {
        f"pools:{name}:{pool}": balance
        for name, who in cast.items()
        for pool, balance in who["pools"].items()
        if balance
    }
    assert {key: n for key, n in found.items() if key.split(":")[1] in cast} == expected


@pytest.mark.quick_cases(4)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("players", "lang"), [(False, "en"), (True, "fr")])
def test_both_programs_give_the_balances_of_status(read, examples, game, players, lang):
    found = read(exported("journal", examples[game], players=players, lang=lang))
    with Campaign.open(examples[game]) as campaign:
        assert_agrees(found, api.status(campaign, players=players))
    assert found


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_they_still_do_after_amendments(read, given, game):
    table, player = given(game), Player(game, seed=5)
    table.play(*player.cast())
    amendments = 0
    for turn in range(120):
        player.enter(table.campaign, player.line() + " --secret" * (turn % 7 == 0))
        if turn % 12 == 11:
            entry = player.random.randint(6, table.campaign.history().last)
            mend = player.random.choice([f"void {entry}", f'amend {entry} "{player.line()}"'])
            amendments += bool(player.enter(table.campaign, f"{mend} --accept"))
    assert amendments
    for players in (False, True):
        found = read(exported("journal", table, players=players))
        assert_agrees(found, api.status(table.campaign, players=players))


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("game", GAMES)
def test_one_session_opens_with_the_balances_brought_forward(read, examples, game):
    journal = exported("journal", examples[game], session=2)
    with Campaign.open(examples[game]) as campaign:
        numbers = [entry["entry"] for entry in api.log(campaign, session=2)]
        assert_agrees(read(journal), api.status(campaign, at=numbers[-1]))
    assert journal.count(b"Balances brought forward") == 1
    assert set(codes_in(journal)) <= set(numbers)


def test_a_session_that_was_started_twice_still_adds_up(read, given):
    table = given("ardeur", "character add Zoé ardeur=5", "session start", "undo")
    table.play("spend Zoé ardeur 1", "session start", "spend Zoé ardeur 1")
    assert read(exported("journal", table, session=1)) == {"pools:Zoé:ardeur": 3}


def test_players_books_add_up_when_an_npc_turns_out_to_be_a_pc(read, given):
    table = given("ardeur", "character add Zoé --npc ardeur=5", "spend Zoé ardeur 1")
    table.play('amend 2 "character add Zoé ardeur=5" --accept', "spend Zoé ardeur 1")
    found = read(exported("journal", table, players=True))
    assert_agrees(found, api.status(table.campaign, players=True))


def codes_in(journal):
    return [int(code) for code in re.findall(rb"^[0-9-]{10} \((\d+)\)", journal, re.M)]


def test_each_entry_that_moves_a_pool_is_one_transaction_with_its_number_as_code(given):
    assert codes_in(exported("journal", given("ardeur", *MENDED))) == [2, 3, 5, 6, 7, 9, 10, 11]


def test_a_transaction_has_the_story_the_reason_and_what_came_of_it(given):
    journal = exported("journal", given("ardeur", *MENDED)).decode()
    transaction = next(part for part in journal.split("\n\n") if "(5)" in part)
    opening, reason, note, posting, _ = transaction.splitlines()
    assert opening.startswith("2026-03-14 (5) Zoé ")
    assert (reason, note) == ("    ; rope", "    ; voided in #10 by Léa∶ slip")
    assert posting.split() == ["pools:Zoé:ardeur", "-1", "=", "4"]


def test_a_missing_transaction_fails_an_assertion(read, given):
    parts = exported("journal", given("ardeur", *MENDED)).split(b"\n\n")
    with pytest.raises(AssertionError, match=r"(?i)balance assertion"):
        read(b"\n\n".join(part for part in parts if b"(5)" not in part))


def test_dates_never_go_backwards(read, given):
    table = given("ardeur", "character add Zoé ardeur=9")
    for date in ("--date 0900-01-01", "--date 2020-03-14", "--date 2020-01-02", "", ""):
        table.play(f"session start {date}", "spend Zoé ardeur 1")
    table.play("session start --date 2020-05-05", "spend Zoé ardeur 1")
    journal = exported("journal", table)
    assert read(journal) == {"pools:Zoé:ardeur": 3}
    days = re.findall(r"^\S{10}(?= \()", journal.decode(), re.M)
    assert days == ["1400-01-01"] * 2 + ["2020-03-14"] * 2 + ["2020-05-05"] * 3
    assert "; Session 3 · 2020-01-02" in journal.decode()


@pytest.mark.quick_cases(1)
def test_any_name_is_one_account_and_any_reason_only_a_comment(read, given):
    found = read(exported("journal", awkward_table(given)))
    assert [(key.count(":"), n) for key, n in found.items()] == [(2, 4)] * len(AWKWARD)


def test_a_very_long_text_fits_ledgers_lines(read, given):
    long = "𝔸" * 4000
    table = given("ardeur", "character add Zoé ardeur=1")
    table.play(f"spend Zoé ardeur 1 --why {long}", f"scene start {long} --absent Zoé")
    table.play(f"scene start {long}")
    assert read(exported("journal", table)) == {"pools:Zoé:ardeur": 1}


def test_two_who_would_share_an_account_each_have_their_own(read, given):
    table = given("ardeur", "character add Garde ardeur=2", "character retire Garde")
    table.play("character add Garde ardeur=3")
    table.play("character add a,b ardeur=4", "character add a;b ardeur=5")
    assert read(exported("journal", table)) == {
        "pools:Garde #2:ardeur": 2,
        "pools:Garde:ardeur": 3,
        "pools:a,b:ardeur": 4,
        "pools:a,b #6:ardeur": 5,
    }
