import pytest

CAST = [
    "character add Iris drama=4 Force=2 Constitution=3 Dextérité=4 Tir=3 Esquive=1",
    "character add Milo drama=12 Dextérité=2",
    "character add Momie --npc drama=3 Dextérité=2 life=25 combat-score=14 armour=4",
]


@pytest.fixture
def table(given_cast):
    """Iris has 30 life points, and Milo's are unknown."""
    return given_cast("drama", *CAST)
