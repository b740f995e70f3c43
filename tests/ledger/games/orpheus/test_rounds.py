"""Within one round: who acts together, what uses an action, and how fast a theft goes."""

import pytest

from ledger.games.orpheus.actions import actions_of
from tests.ledger.games.orpheus.telling import explained, told

LISE = 2
TIED = "initiative Garde Yann Hugo --dice 4,5,1"  # Garde = Yann, then Hugo
BLOW = "attack {} unarmed --against Yann --damage {} --lethal --successes 1"
REPLY = "attack Yann unarmed --against Garde --damage 0 --pool 3 --dice "
THEFT = "siphon Lise {} --contact kiss --for vitalite --tap-dice 9 --successes {}"
DODGED = "attack Noyé unarmed --against Lise --damage 0 --defence dodge --successes 0"


@pytest.mark.quick_cases(1)
@pytest.mark.rule("orpheus.initiative")
@pytest.mark.parametrize("damage", [4, 7, 9])
def test_wounds_from_an_equal_initiative_do_not_hinder_this_round(table, damage):
    table.play(TIED, BLOW.format("Garde", damage))
    assert "only from the next round" in told(table)
    assert table.play(REPLY + "2,2,2").facts("summed", "total") == [3]


@pytest.mark.rule("orpheus.initiative")
def test_they_hinder_from_the_next_round(table):
    table.play(TIED, BLOW.format("Garde", 4), "round", REPLY + "2")
    table.play(BLOW.format("Garde", 3), "round")
    assert table.refusal(REPLY + "2") == "orpheus.unable"


@pytest.mark.rule("orpheus.initiative")
@pytest.mark.parametrize("other", ["hurt Yann {}", BLOW.format("Hugo", "{}")])
def test_any_other_wound_counts_at_once_even_on_a_track_that_is_full(table, other):
    table.play(TIED, BLOW.format("Garde", 7).replace("--lethal", ""))
    table.play(other.format(2), REPLY + "2,2", "undo", "undo")
    assert table.play(other.format(7)).refusal(REPLY + "2") == "orpheus.unable"


@pytest.mark.rule("orpheus.action")
@pytest.mark.parametrize(
    "lines",
    [
        ("combat start", "rapine Lise Noyé --successes 1 --tap-dice 2,2,2,2"),
        ("combat start", "sever Lise Noyé"),
        ("combat start", THEFT.format("Noyé", 1)),
        (THEFT.format("Noyé", 1),),
    ],
)
def test_a_theft_or_a_severing_uses_the_action(table, lines):
    assert table.play(*lines).refusal(DODGED) == "orpheus.action"


@pytest.mark.rule("orpheus.action")
def test_a_horreur_or_an_undeclared_roll_uses_none(table):
    table.play("combat start")
    for line in ("horror Lise Cri 1", "roll Lise Force --dice 2,2,2"):
        assert "round/actions" not in table.play(line).facts("marked", "key")
    assert table.play(DODGED).facts("orpheus.attacked", "defence") == ["dodge"]
    assert actions_of(table.campaign.scope().state.subjects[LISE]) == (0, 1)  # the dodge alone


@pytest.mark.rule("orpheus.action")
def test_after_a_declaration_each_roll_is_an_action(table):
    table.play("character set Lise volonte-max=5", "combat start", "declare Lise 2")
    table.play("roll Lise Force --dice 6")
    table.play("rapine Lise Noyé --dice 6,6 --defence-dice 2,2 --tap-dice 2,2,2,2")
    assert table.refusal("roll Lise 9") == "orpheus.action"


@pytest.mark.rule("orpheus.siphon")
def test_a_thief_takes_one_point_a_round_however_many_thefts_it_starts(table):
    table.play(THEFT.format("Noyé", 2), "round", THEFT.format("Noyé", 1))
    assert table.pools("Noyé", "rancoeur") == 3
    assert table.play("round").pools("Noyé", "rancoeur") == 2
    assert "siphoning" not in table.statuses("Lise")


@pytest.mark.rule("orpheus.siphon")
def test_with_no_point_to_take_there_is_no_penalty(table):
    table.play("lose Noyé rancoeur 5", THEFT.format("Noyé", 6))
    assert table.pools("Lise", "rancoeur") == 3
    assert "break-levels" in told(table)
    assert "break-levels" not in told(table, players=True)


@pytest.mark.rule("orpheus.siphon")
def test_explain_works_out_the_penalty_of_a_theft(table):
    table.play(THEFT.format("Noyé", 6))
    assert "6 successes at level 4, so 2 beyond it: 2 × 2 = 4" in explained(table)


@pytest.mark.rule("orpheus.gate")
def test_volonte_buys_a_success_on_the_roll_that_opens_a_theft(table):
    theft = "siphon Noyé Lise --contact kiss --for vitalite --gate-willpower --will-dice 2,2"
    table.play(f"{theft} --tap-dice 9 --successes 1")
    assert (table.pools("Noyé", "volonte"), table.pools("Lise", "rancoeur")) == (1, 2)
    assert table.play("round").refusal(f"{theft} --willpower") == "pool.short"


@pytest.mark.rule("orpheus.worlds")
def test_someone_intangible_hurts_nobody_in_a_body(table):
    table.play("manifest Lise 2", "power Lise incorporeal")
    assert table.outcome(BLOW.format("Lise", 4), "damage") == 0
