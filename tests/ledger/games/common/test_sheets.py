import pytest

from projections import api
from tests.projections.exports.samples import exported

ZOE = (
    "character add Zoé ardeur=4 theme:Escrime=4 Ruse=2 joueur=Camille "
    '"note:Secret de famille=un frère, 2 sœurs"'
)


def sheet(table, players=False):
    return api.status(table.campaign, players=players)["characters"]["Zoé"]["sheet"]


@pytest.mark.parametrize(
    ("pair", "key", "value"),
    [
        ("theme:Escrime+=1", "theme:Escrime", 5),
        ("escrime+=2", "theme:Escrime", 6),
        ("Ruse-=3", "Ruse", -1),
        ("Ruse += 1", "Ruse", 3),
        ("Danse+=1", "Danse", 1),
        ("player=Sam", "player", "Sam"),
        ("player=", "player", None),
        ("Joueur=3", "Joueur", 3),
        ("note=2", "note", 2),
    ],
)
def test_a_value_is_raised_lowered_or_set(given, pair, key, value):
    assert sheet(given("ardeur", ZOE, f"character set Zoé {pair}")).get(key) == value


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("pair", "rule"),
    [("Escrme+=1", "name.unknown"), ("ardeur+=1", "sheet.pool"), ("", "usage.missing")],
)
def test_a_change_that_is_in_doubt_is_refused(given, pair, rule):
    assert given("ardeur", ZOE).refusal(f"character set Zoé {pair}") == rule


def test_only_the_gm_is_shown_the_former_value_and_a_sign_gets_a_hint(given):
    table = given("ardeur", ZOE, "character set Zoé Ruse=77 --secret", "character set Zoé Ruse=+1")
    assert "Ruse 1 (was 77)" in table.last["text"] and "Ruse+=1" in table.last["text"]
    assert "77" not in api.explain(table.campaign, 4, players=True)["text"]
    assert b"sheet-was" not in exported("jsonl", table, players=True)


def test_a_character_changes_sides_and_players_see_only_its_time_as_a_pc(given):
    table = given("ardeur", f"{ZOE} --npc", "gain Zoé ardeur 3", "character set Zoé --pc")
    assert sheet(table, players=True) == sheet(table)
    assert [move["after"] for move in api.register(table.campaign, "Zoé", players=True)] == [7]
    assert sheet(table.play("character set Zoé --npc"), players=True) == {}
    assert sheet(table.play("undo"), players=True) == sheet(table)


def test_sheet_shows_all_of_it_and_the_list_shows_who_plays_whom(shell):
    shell.campaign("ardeur", ZOE, "character add Golem --npc theme:Pierre=3")
    shown = " ".join(shell("fiche zoe --lang fr").out.split())
    assert all(
        part in shown for part in ("joueur Camille", "Thèmes Escrime 4", "un frère, 2 sœurs")
    )
    assert shell("character list").out.splitlines()[1].split() == ["Zoé", "Ardeur", "Camille"]
    assert (
        "Pierre" in shell("sheet Golem").out and "Pierre" not in shell("sheet Golem --players").out
    )
