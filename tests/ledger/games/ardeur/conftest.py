import pytest

CAST = [
    "character add Ana ardeur=4 theme:Duel=4 theme:Intrigue=2 theme:Prière=1 tool:Dague=1"
    " tool:Cape=2 trait:Souple=2 trait:Fière=1 weakness:Jeu=3 weakness:Vin=1 patron:Orage=2",
    "character add Basile ardeur=2 theme:Duel=4 tool:Canne=1 weakness:Peur=2 weakness:Or=1",
    "character add Ogre --npc ardeur=3 theme:Massue=4 weakness:Sot=2",
    "character add Loup --npc ardeur=1",
]


@pytest.fixture
def table(given_cast):
    """Two PCs and two NPCs, before the first action of a scene."""
    return given_cast("ardeur", *CAST)
