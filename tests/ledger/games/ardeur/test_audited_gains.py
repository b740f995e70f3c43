"""The points that the rules allow, and that `audit` lists."""

import pytest

from projections.reports.explain import rule_lines
from tests.support import Shell, ask


def listed(table):
    Shell()("audit --lang fr -f", table.path)
    findings = Shell()("audit --json -f", table.path).json["findings"]
    return [found["message"] for found in findings if found["kind"] == "allowed"]


@pytest.mark.rule("ardeur.flaw")
def test_a_flaw_outside_an_opposition_is_listed(table):
    table.play("act Ana Duel --against Basile --flaw Vin", "react Basile Duel --flaw Or")
    assert listed(table.play("act Ana Duel --vs 3 --flaw Jeu")) == [
        "Ana was paid for a difficulty tied to Jeu, outside an opposition."
    ]


@pytest.mark.rule("ardeur.concede")
def test_a_concession_by_the_winner_is_listed(table):
    table.play("act Ana Duel --against Basile", "react Basile 1", "take nothing")
    assert listed(table.play("concede Basile", "concede Ana")) == [
        "Ana conceded after winning the last exchange."
    ]


def test_explain_tells_a_departure_from_a_ruling(table):
    said = [line.text for line in rule_lines("ardeur.flaw", ask(table.campaign).narrator)]
    assert said[2].startswith("Our departure from the text: The point is paid outside")
