import pytest

CAST = [
    "character add Lise nature=Rêveur group=Follet athanor=Nord vitalite=6 volonte=2/3"
    " rancoeur-level=4 rancoeur=3 Dextérité=2 Bagarre=1 Vigueur=1 Force=3 Astuce=1"
    " Perception=1 Conscience=1 souillure:Crocs=Bagarre+2,Astuce-1",
    "character add Hugo kind=glisseur nature=Juge group=Follet athanor=nord vitalite=4"
    " volonte=2 rancoeur-level=2 Dextérité=2 Vigueur=3 Mêlée=2 Athlétisme=1",
    "character add Yann kind=dormeur vitalite=8 volonte=1/4 Dextérité=1",
    "character add Noyé --npc nature=Rêveur group=Follet vitalite=5 volonte=2"
    " rancoeur-level=1 rancoeur=5 Dextérité=1 Vigueur=1 Force=1 Astuce=1 Conscience=1",
    "character add Cendre --npc nature=Tyran vitalite=10 volonte=1",
    "character add Garde --npc kind=living Dextérité=2 Vigueur=2 armour=1",
]


@pytest.fixture
def table(given_cast):
    """Ghosts: Lise, Noyé and Cendre. In their bodies: Hugo, Yann and Garde."""
    return given_cast("orpheus", *CAST)
