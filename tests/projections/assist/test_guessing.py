"""The form that opens for a line that is not understood."""

import pytest

from ledger import Campaign, Refused
from ledger.notation.tokens import join
from ledger.notation.understanding import understand
from projections.assist.guessing import form_for_misread, line_to_edit
from projections.assist.preview import drawn_die_warning
from projections.language.catalogue import Words

CAST = {
    "drama": (
        "character add Yann drama=5 Force=3 Perception=2",
        "character add Maëlle drama=7 Tir=3 weapon:Revolver=12,bullet,Dextérité+Tir",
        "character add Noyé --npc --count 2 life=20",
    ),
    "free": ("pool add pv", "pool add or", "character add Thorin"),
    "ardeur": ("character add Zoé ardeur=5 theme:Combat=3 weakness:Vertige=2",),
    "orpheus": ("character add Kate vitalite=7 Perception=2", "character add Ombre --npc"),
}


def guessed(shell, system, line):
    with Campaign.open(shell.campaign(system, *CAST[system])) as campaign:
        with pytest.raises(Refused) as refused:
            understand(line, campaign.scope())
        form = form_for_misread(line, refused.value, campaign.scope(), Words("en"))
        return form and join(line_to_edit(form))


@pytest.mark.parametrize(
    ("system", "line", "meant"),
    [
        ("drama", "Yann prend 8 dégâts", "hurt Yann 8"),
        (
            "drama",
            "Maëlle attaque Noyé 1 avec son revolver",
            'attack Maëlle --against "Noyé 1" --with Revolver',
        ),
        ("drama", "Yann est frappé par Noyé 2", 'attack "Noyé 2" --against Yann'),
        ("drama", "Maëlle soigne Yann de quatre points", "heal Yann 4"),
        ("drama", "Yann récupère 5 pv", "heal Yann 5"),
        ("drama", "Yann claque un point de drama", "spend Yann drama 1"),
        (
            "drama",
            "Yann tries Perception and Force, and gets a 7",
            "roll Yann Perception Force --dice 7",
        ),
        ("drama", "en secret, il pleut fort", 'note "en secret, il pleut fort" --secret'),
        ("drama", "Yann est sonné", "mark Yann sonné"),
        ("drama", "Yann ramasse une amulette", 'note "Yann ramasse une amulette"'),
        ("drama", "+1 drama Yann", "gain Yann drama 1"),
        ("drama", "8 dégâts à Noyé 1 et Noyé 2", 'hurt "Noyé 1,Noyé 2" 8'),
        ("drama", "Yann per+force 14", "roll Yann Perception Force --total 14"),
        ("free", "Thorin trouve 50 po", "gain Thorin or 50"),
        ("free", "Thorin prend 4 dégâts", "lose Thorin pv 4"),
        ("free", "1d20+5", "roll 1d20+5"),
        ("drama", "tout le monde gagne 2 points de drame", "gain Yann,Maëlle drama 2"),
        ("drama", "Yann frappe Maëlle, 14 dégâts", "attack Yann --against Maëlle --damage 14"),
        ("drama", "+1 PD Yann", "gain Yann drama 1"),
        ("drama", "3 xp pour tout le monde", 'note "3 xp pour tout le monde"'),
        ("free", "Thorin est touché : 17, 8 dégâts", "lose Thorin pv 8"),
        ("orpheus", "Kate a fait 3 succès en Perception", "roll Kate Perception --successes 3"),
        ("drama", "sttaus", None),
        ("drama", "amend 2 wibble wobble wubble", None),
        ("ardeur", "Zoé tente de grimper, difficulté 5", "act Zoé --vs 5"),
        (
            "orpheus",
            "Kate teste sa Perception difficulté 7 : 8 3",
            "roll Kate Perception --dice 8,3 --vs 7",
        ),
        ("orpheus", "Kate utilise les yeux morts sur Ombre", "power Kate dead-eyes Ombre"),
    ],
)
def test_a_line_that_is_not_understood_fills_its_likeliest_form(shell, system, line, meant):
    assert guessed(shell, system, line) == meant


@pytest.mark.parametrize(
    ("line", "warns"),
    [("jet Yann Force 7", True), ("jet Yann Force 7 --des 3", False), ("jet", False)],
)
def test_a_bare_number_that_could_be_the_die_is_pointed_out_beforehand(shell, line, warns):
    with Campaign.open(shell.campaign("drama", *CAST["drama"])) as campaign:
        warning = drawn_die_warning(line, campaign.scope(), Words("en"))
    assert ("will draw the die" in warning) == warns


@pytest.mark.parametrize(
    ("line", "told"),
    [("note : il pleut", "#2 il pleut"), ("nouvelle scène : le port", "“le port”")],
)
def test_a_colon_after_the_command_is_no_part_of_its_text(shell, line, told):
    shell.campaign("drama")
    assert told in shell(line).out
