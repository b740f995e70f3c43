"""A campaign that the first release decided, under today's rules."""

import shutil

import pytest

from ledger.engine.draft import Draft
from ledger.games.orpheus import Orpheus, thefts
from tests.support import ROOT


@pytest.fixture
def old(shell):
    shutil.copy(ROOT / "tests" / "frozen" / "v1" / "orpheus.greffier", "old.greffier")
    return shell


def test_its_entries_are_clean_or_under_older_rules(old):
    audit = old("audit --json").json
    assert audit["ok"]
    assert "older-rules" in str(audit)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("entry", [4, 30, 70, 100, 150])
def test_an_insert_behind_them_moves_nothing_else(old, entry):
    before = old("status --json").json["characters"]
    events = old(f'insert {entry} "note forgotten" --json').json["events"]
    assert [event["type"] for event in events] == ["inserted", "noted"]
    assert old("status --json").json["characters"] == before


def test_an_amendment_behind_them_moves_only_its_own_balance(old):
    characters = old("status --json").json["characters"]
    old('insert 4 "gain Tom souillures 1"')
    characters["Tom"]["pools"]["souillures"] += 1
    assert old("status --json").json["characters"] == characters


@pytest.fixture
def second_action(table, monkeypatch):
    """The first release let a Rapine follow an attack with no penalty: today, it has too many dice.

    Gives the numbers of an unrelated gain, the attack and the Rapine, which took 2 Vitalité.
    """
    with monkeypatch.context() as first_release:
        first_release.setattr(Orpheus, "version", 1)
        first_release.setattr(thefts, "use_action", lambda *_: [])
        table.play("combat start", "gain Yann vitalite 1")
        table.play(
            "attack Lise unarmed --against Noyé --damage 0 --successes 0",
            "rapine Lise Noyé --successes 2 --tap-dice 2,2,2,2",
        )
    return range(table.last["entry"] - 2, table.last["entry"] + 1)


@pytest.mark.parametrize(("which", "left"), [(0, [8, 8, 3]), (1, [9, 8, 3]), (2, [9, 6, 5])])
def test_an_entry_that_todays_rules_refuse_counts_once(table, second_action, which, left):
    table.play(f"void {second_action[which]}")
    assert table.facts("voided", "entry") == [second_action[which]]
    assert [table.pools(name, "vitalite") for name in ("Yann", "Lise", "Noyé")] == left


def test_an_older_entry_that_stands_still_has_to_pay(table, monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(Orpheus, "version", 1)
        spend = Draft.spend
        first_release.setattr(Draft, "spend", lambda d, w, p, n, *a: spend(d, w, p, n + 2, *a))
        gain = table.play("gain Lise vitalite 2").last["entry"]
        dearer = table.play("spend Lise vitalite 5").last["entry"]
    assert table.pools("Lise", "vitalite") == 1
    table.play(f"void {gain} --accept")
    assert table.facts("voided", "entry") == [gain, dearer]
    assert table.pools("Lise", "vitalite") == 6
