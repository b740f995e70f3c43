"""Statements of the French texts that earlier releases played otherwise by default."""

import shutil

import pytest

from ledger import Campaign
from projections import api
from tests.support import ROOT

IRIS = "character add Iris drama=3 Dextérité=4 Tir=3 player=Camille"
GOULE = "character add Goule --npc life=50 combat-score=12 Dextérité=2"
PARRIED = "attack Iris 4 3 --against Goule --damage 10 --dice 3 --defence 2 --defence-dice 1"
KAT = (
    "character add Kat vitalite=6 volonte=4 rancoeur-level=4 Astuce=2 Bagarre=1 Dextérité=2"
    " souillure:Crocs=Bagarre+2,Astuce-1"
)
VIV = "character add Viv vitalite=6 Dextérité=2 Bagarre=2"
BLOW = "attack Viv unarmed --against Kat --damage 1 --dice 2,2,2,2"


def listed(shell):
    return [(each["kind"], each["entry"]) for each in shell("audit --json").json["findings"]]


@pytest.mark.rule("drama.hit")
@pytest.mark.parametrize("system", ["drama", "ardeur"])
def test_defending_never_makes_a_target_easier_to_hit_in_a_new_campaign(given, system):
    table = given(system, f"{IRIS} --system drama", f"{GOULE} --system drama")
    attack = f"drama {PARRIED}"
    assert table.outcome(attack, "total", "hit") == (10, False)
    assert table.play("rule defence-floor off").outcome(attack, "hit") is True


def test_a_campaign_of_an_earlier_release_keeps_its_defence_rule(tmp_path):
    frozen = next((ROOT / "tests" / "frozen").rglob("drama*.greffier"))
    with Campaign.open(shutil.copy(frozen, tmp_path)) as campaign:
        campaign.execute("character add Ulla --system drama Dextérité=4")
        campaign.execute("character add Zorg --npc life=50 combat-score=12")
        entry = campaign.execute(PARRIED.replace("Iris", "Ulla").replace("Goule", "Zorg"))
        assert api.explain(campaign, entry.number)["outcome"]["hit"] is True


@pytest.mark.rule("orpheus.endure")
def test_enduring_lifts_the_penalty_of_a_souillure_and_keeps_its_bonus(given):
    table = given("orpheus", KAT, "tap Kat 1 --for souillures --tap-dice 9")
    assert table.outcome("roll Kat Astuce --dice 6", "successes") == 1
    table.play("endure Kat")
    assert table.outcome("roll Kat Astuce --dice 6,6", "successes") == 2
    assert table.outcome("roll Kat Bagarre --dice 6,6,6", "successes") == 3


@pytest.mark.rule("orpheus.action")
def test_a_late_declaration_is_recorded_with_a_warning_and_listed(shell):
    shell.campaign("orpheus", KAT, VIV, "initiative Viv Kat --dice 9,1")
    assert "text" not in shell("declare Viv 2").out
    shell("round")
    shell(BLOW)
    assert "Kat declared after an action by Viv" in shell("declare Kat 2").out
    assert listed(shell) == [("allowed", 8)]


@pytest.mark.rule("drama.twist")
def test_a_players_second_twist_of_a_session_is_recorded_with_a_warning_and_listed(shell):
    others = "character add Léo drama=3 player=camille", "character add Max drama=3 player=Sam"
    shell.campaign("drama", IRIS, *others, "session start", "twist Iris")
    assert "text" not in shell("twist Max").out
    assert "has had one with Iris, in #6" in shell("twist Léo").out
    assert listed(shell) == [("allowed", 8)]
    shell("session start")
    assert "text" not in shell("twist Iris").out
    shell("undo")
    assert "text" not in shell("twist Léo").out


@pytest.mark.rule("drama.heroic")
def test_a_late_action_heroique_is_warned_of_at_once(shell):
    shell.campaign("drama", IRIS, GOULE, "combat start")
    assert "text" not in shell("heroic Iris").out
    shell("round")
    shell("roll Goule 2 --dice 1")
    assert "the text has" in shell("heroic Iris").out


@pytest.mark.parametrize(
    ("lowering", "balance"),
    [("character set Ana hp=5", 5), ("pool set hp --max 4", 4), ("character set Ana hp=20", 10)],
)
def test_a_balance_follows_its_maximum_down(given, lowering, balance):
    table = given("free", "pool add hp --max hp --start max", "character add Ana hp=40")
    assert table.play("lose Ana hp 30", lowering).pools("Ana", "hp") == balance
    assert table.play("undo").pools("Ana", "hp") == 10


@pytest.mark.parametrize(
    "amendment", ['insert 4 "gain Iris drama 1"', 'amend 3 "spend Iris drama 2"', "void 3"]
)
def test_an_amendment_that_only_changes_a_reconciliations_difference_needs_no_accept(
    given, amendment
):
    table = given("drama", "character add Iris drama=9", "spend Iris drama 1")
    assert table.play("reconcile Iris drama 2", amendment).pools("Iris", "drama") == 2
