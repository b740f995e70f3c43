"""What the rules read on a sheet: scores by any of their names, a doubtful level, weapons."""

import pytest

from tests.ledger.games.orpheus.telling import explained, told

BLOW = "attack Lise unarmed --against {} --damage 6 --successes 1"


@pytest.mark.rule("orpheus.damage")
@pytest.mark.parametrize("name", ["Vigueur", "Vig", "VIG", "Stamina", "sta"])
def test_vigueur_soaks_under_any_of_its_names(table, name):
    assert table.play(f"character add Omar {name}=4").outcome(BLOW.format("Omar"), "damage") == 2


@pytest.mark.rule("orpheus.initiative")
def test_initiative_and_attacks_read_english_and_short_names(table):
    table.play("character add Nell kind=living Dex=3 Wits=2 Firearms=1")
    assert table.play("initiative Nell --dice 4").facts("summed", "total") == [9]
    table.play("attack Nell firearm --against Garde --damage 0 --dice 2,2,2,2")


@pytest.mark.rule("orpheus.manifest", "orpheus.souillure")
def test_halving_and_souillures_find_a_score_under_another_name(table):
    table.play(
        "character add Omar vitalite=5 rancoeur-level=4 Str=4 Brawl=1 souillure:Crocs=Bagarre+2",
        "manifest Omar 1",
        "tap Omar 1 --for souillures --tap-dice 9",
    )
    for terms in ("Str Brawl", "Force Bagarre"):
        assert table.play(f"roll Omar {terms} --dice 6,6,6,6,6").facts("summed", "total") == [5]


@pytest.mark.rule("orpheus.pool")
def test_a_short_name_beside_the_full_one_is_another_score(table):
    table.play("character add Omar rancoeur-level=4 Per=1 Perception=2 souillure:Voix=Per+2")
    table.play("tap Omar 1 --for souillures --tap-dice 9", "roll Omar Per --dice 6,6,6")
    assert table.play("power Omar dead-eyes Lise --dice 6,6").facts("summed", "total") == [2]


@pytest.mark.rule("orpheus.damage")
@pytest.mark.parametrize(("side", "players_know"), [("", True), ("--npc", False)])
def test_a_missing_vigueur_is_said_but_an_npcs_only_to_the_gm(table, side, players_know):
    table.play(f"character add Omar {side}", BLOW.format("Omar"))
    assert "has no Vigueur" in told(table)
    assert "not on the sheet" in explained(table)
    assert ("Vigueur" in told(table, players=True)) == players_know


@pytest.mark.rule("orpheus.damage")
def test_explain_works_out_a_halved_and_raised_vigueur(table):
    table.play(
        "character add Omar vitalite=9 rancoeur-level=4 Vigueur=4 souillure:Cuir=Stamina+1",
        "manifest Omar 1",
        "tap Omar 1 --for souillures --tap-dice 9",
    )
    assert table.outcome(BLOW.format("Omar"), "damage") == 3
    assert all(row in explained(table) for row in ("-4 Vigueur", "+2 halved", "-1 Cuir"))
    assert {"orpheus.manifest", "orpheus.souillure"} <= {*table.last["rules"]}


@pytest.mark.rule("orpheus.damage")
def test_a_vigueur_lowered_below_0_adds_no_damage(table):
    table.play("character add Omar rancoeur-level=4 Vigueur=1 souillure:Plaie=Vig-3")
    table.play("tap Omar 1 --for souillures --tap-dice 9")
    assert table.outcome(BLOW.format("Omar"), "damage") == 6


@pytest.mark.rule("orpheus.level")
@pytest.mark.parametrize(("lang", "quotes"), [("en", "“”"), ("fr", "«»")])
def test_points_with_no_level_warn_the_gm_with_the_lines_that_set_it_right(table, lang, quotes):
    table.play('character add "Le Gris" rancoeur=3')
    assert "3" not in told(table, players=True)
    for quoted in told(table, lang=lang).split(quotes[0])[1:]:
        table.play(quoted.partition(quotes[1])[0].strip())
    assert table.pools("Le Gris", "rancoeur", "rancoeur-level", "souillures") == (0, 3, 3)


@pytest.mark.rule("orpheus.level")
@pytest.mark.parametrize("sheet", ["rancoeur=3 rancoeur-level=0", "rancoeur=0", "rancoeur=23"])
def test_a_sheet_that_is_clear_about_its_level_brings_no_warning(table, sheet):
    assert "Warning" not in told(table.play(f"character add Omar {sheet}"))


@pytest.mark.rule("orpheus.level")
@pytest.mark.parametrize(
    ("held", "level", "souillures"), [(4, 2, 2), (4, 10, 10), (6, 5, 6), (1, 5, 5), (6, 2, 6)]
)
def test_a_reconciled_level_brings_its_souillures_and_its_status(table, held, level, souillures):
    table.play(f"reconcile Lise souillures {held}", f"reconcile Lise rancoeur-level {level}")
    assert table.pools("Lise", "souillures") == souillures
    assert ("spectre" in table.statuses("Lise")) == (level == 10)


@pytest.mark.rule("orpheus.attack")
@pytest.mark.parametrize("weapon", ["weapon:Couteau=3,lethal,melee", "arme:Couteau=3,mêlée,létal"])
@pytest.mark.parametrize(
    ("typed", "dice", "wounds"),
    [
        ("", "6,6,2,2", (0, 4)),
        ("--damage 0", "6,6,2,2", (0, 1)),
        ("thrown --bashing", "6,6,2", (4, 0)),
    ],
)
def test_a_weapon_gives_what_the_attack_does_not_type(table, weapon, typed, dice, wounds):
    table.play(f"character set Hugo {weapon}")
    table.play(f"attack Hugo {typed} --avec cout --against Yann --dice {dice}")
    assert table.pools("Yann", "bashing", "lethal") == wounds


@pytest.mark.rule("orpheus.attack")
def test_players_do_not_learn_the_name_of_an_npcs_weapon(table):
    table.play("character set Garde weapon:Dard=1,spectral,feu")
    assert table.outcome("attack Garde --with Dard --against Yann --dice 6,6", "damage") == 0
    assert "Dard" in told(table)
    assert "Dard" not in told(table, players=True) + explained(table, players=True)


@pytest.mark.rule("orpheus.attack")
@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("character set Hugo weapon:Pic=lethal", "orpheus.attack"),
        ("character set Hugo weapon:Pic=-1", "orpheus.attack"),
        ("character set Hugo weapon:Pic=2,sharp", "orpheus.attack"),
        ("character set Hugo weapon:Pic=2,melee,thrown", "orpheus.attack"),
        ("attack Hugo --with Pic --against Yann", "name.unknown"),
        ("attack Hugo melee --against Yann", "usage.missing"),
        ("attack Hugo --damage 1 --against Yann", "usage.missing"),
        ("attack Hugo melee --damage 1 --against Yann --lethal --bashing", "orpheus.attack"),
    ],
)
def test_a_weapon_that_cannot_be_read_is_refused(table, line, rule):
    assert table.refusal(line) == rule


@pytest.mark.rule("orpheus.attack")
def test_a_bare_arme_stays_a_score(table):
    assert table.play("character set Yann Arme=2").facts("sheet-changed", "key") == ["score:Arme"]
    assert table.outcome("roll Yann Arme --dice 6,6", "successes") == 2
    [[term]] = table.facts("summed", "terms")
    assert (term["origin"], term["name"], term["value"]) == ("score", "Arme", 2)
