"""A campaign that the first release decided, under today's rules."""

import shutil

import pytest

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


def test_an_entry_that_both_reruns_refuse_survives_an_unrelated_amendment(table, monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(Orpheus, "version", 1)
        first_release.setattr(thefts, "use_action", lambda *_: [])
        table.play("combat start", "gain Yann vitalite 1")
        unrelated = table.last["entry"]
        table.play(
            "attack Lise unarmed --against Noyé --damage 0 --successes 0",
            "rapine Lise Noyé --successes 2 --tap-dice 2,2,2,2",
        )
    table.play(f"void {unrelated}")
    assert table.facts("voided", "entry") == [unrelated]
    assert [table.pools(name, "vitalite") for name in ("Yann", "Lise", "Noyé")] == [8, 8, 3]
