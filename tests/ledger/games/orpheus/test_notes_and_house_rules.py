"""Results from notes that lack the dice, and the house rules for halves and a failed Rapine."""

import pytest

from tests.ledger.games.orpheus.telling import explained, told


@pytest.mark.rule("orpheus.meditate")
def test_a_reported_botch_has_the_effects_of_one(table):
    assert table.outcome("meditate Lise --botch", "successes", "botch") == (0, True)
    assert table.pools("Lise", "volonte") == 1
    assert "botches, as reported" in told(table)
    assert table.outcome("tap Hugo 1 --for other --echec-critique", "botch")
    assert table.outcome("roll Lise --botch", "botch")


@pytest.mark.rule("orpheus.roll")
@pytest.mark.parametrize("mine", ["--dice 6,7,8", "--successes 3"])
def test_an_opponents_reported_successes_are_taken_away(table, mine):
    line = f"roll Lise Force --against Noyé {mine} --defence-successes 2"
    assert table.outcome(line, "successes") == 1
    assert "Noyé has 2 successes, as reported. Lise prevails by 1." in told(table)
    assert "Lise has 3 and Noyé has 2" in explained(table)


@pytest.mark.rule("orpheus.roll")
@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("roll Lise --botch --successes 1", "orpheus.roll"),
        ("roll Lise --botch --willpower", "orpheus.roll"),
        ("roll Lise Force --botch --dice 1,2,2", "dice.count"),
        ("horror Lise Cri 1 --botch", "orpheus.roll"),
        ("power Lise pass --botch", "orpheus.roll"),
        ("power Lise dead-eyes Noyé --defence-successes 0", "orpheus.roll"),
        ("roll Lise Force --defence-successes 1", "usage.needs"),
        ("rapine Lise Noyé --succes-defense -1", "orpheus.roll"),
    ],
)
def test_a_report_that_cannot_be_true_is_refused(table, line, rule):
    assert table.refusal(line) == rule


@pytest.mark.rule("orpheus.manifest")
@pytest.mark.parametrize(("way", "dice"), [("inferieur", "6"), ("superieur", "6,6")])
def test_halves_rounds_a_partial_manifestation(table, way, dice):
    table.play(f"regle moities {way}", "manifest Lise 1", f"roll Lise Force --dice {dice}")
    assert table.facts("hinged", "point") == ["orpheus.halves"]
    assert table.play("roll Lise Dextérité --dice 6").facts("hinged", "point") == []


@pytest.mark.rule("orpheus.apparition")
@pytest.mark.parametrize(
    ("way", "code", "damage", "hinges"), [("down", 6, 2, 1), ("up", 6, 1, 1), ("up", 4, 0, 0)]
)
def test_halves_rounds_a_glisseurs_vigueur(table, way, code, damage, hinges):
    table.play(f"rule halves {way}", "project Hugo")
    blow = f"attack Lise unarmed --against Hugo --damage {code} --successes 1"
    assert table.outcome(blow, "damage") == damage
    assert len(table.facts("hinged", "point")) == hinges


@pytest.mark.rule("orpheus.rapine")
@pytest.mark.parametrize(
    ("value", "successes", "rancoeur"), [("rancoeur", 0, 5), ("rien", 0, 3), ("rien", 1, 5)]
)
def test_a_failed_rapine_earns_rancoeur_or_nothing(table, value, successes, rancoeur):
    table.play(f"regle rapine-ratee {value}")
    table.play(f"rapine Lise Noyé --successes {successes} --tap-dice 6,6,2,2")
    assert table.pools("Lise", "rancoeur") == rancoeur
    assert table.facts("hinged", "point") == ["orpheus.failed-rapine"] * (not successes)
