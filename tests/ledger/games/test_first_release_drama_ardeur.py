"""What the first release decided in Drama and Ardeur, under today's rules."""

import shutil

import pytest

from tests.support import ROOT

DEATHS = ROOT / "tests" / "ledger" / "games" / "drama" / "deaths-v1.jsonl"
"""Written by the first release. Iris, Milo and Noor had 12 points, and Noor spent 1. Iris and Milo
died before the season's end (#11), and Noor before the episode's (#13). Iris paid 10 in #14."""


def characters(shell):
    return shell("status --json").json["characters"]


def points(shell, name):
    return characters(shell)[name]["pools"]["drama"]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("game", ["drama", "ardeur", "deaths"])
def test_an_early_amendment_moves_nothing_else_and_the_audit_finds_no_fault(shell, game):
    if game == "deaths":
        shell("restore", DEATHS, "old.greffier")
    else:
        shutil.copy(ROOT / "tests" / "frozen" / "v1" / f"{game}.greffier", "old.greffier")
    before = characters(shell)
    shell("insert 2 note forgotten")
    assert characters(shell) == before
    assert shell("audit --json").json["ok"]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("lines", "name", "left"),
    [
        ([], "Milo", 11),
        ([], "Noor", 6),
        (["episode end"], "Milo", 11),
        (["season end"], "Noor", 10),
        (["void 13"], "Noor", 1),
        (["void 11 --accept"], "Milo", 7),
        (["void 14"], "Iris", 11),
    ],
)
def test_an_old_death_is_dated_from_the_record(shell, lines, name, left):
    shell("restore", DEATHS, "old.greffier")
    shell("record -", stdin="\n".join(["gain Iris drama 1", "lose Iris drama 1", *lines]))
    shell("record -", stdin=f"twist {name} --denied\nrevive {name} now")
    assert points(shell, name) == left
    assert shell("audit --json").json["ok"]


def test_an_old_return_keeps_its_price_in_a_rerun(shell):
    shell("restore", DEATHS, "old.greffier")
    shell("void 9 --accept")  # the death, without which the return goes too
    assert points(shell, "Iris") == 12


@pytest.mark.parametrize(("before", "left"), [(13, 1), (14, 6)])
def test_a_return_put_in_the_past_counts_what_came_before(shell, before, left):
    shell("restore", DEATHS, "old.greffier")
    shell("void 14")
    shell(f"insert {before} revive Noor now")
    assert points(shell, "Noor") == left
