"""Contexts, and the ardeur that comes of trouble and of absence."""

import pytest


@pytest.mark.rule("ardeur.context")
def test_each_contributor_pays_one_and_the_score_is_the_total(table):
    table.play("context add Neige Ana Ogre GM")
    assert table.status["contexts"] == {"Neige": {"score": 3}}
    assert table.facts("spent", "character") == ["Ana", "Ogre"]


@pytest.mark.rule("ardeur.context")
@pytest.mark.parametrize("contributors", ["Ana Ana", "MJ Ana gm"])
def test_nobody_contributes_twice(table, contributors):
    assert table.refusal(f"context add Neige {contributors}") == "ardeur.context"


@pytest.mark.rule("ardeur.context")
def test_nobody_pays_unless_every_contributor_can(table):
    assert table.play("spend Loup ardeur 1").refusal("context add Neige Ana Loup") == "pool.short"


@pytest.mark.rule("ardeur.context")
def test_a_context_is_created_before_the_first_action_of_a_scene(table):
    table.play("trouble Ana Vin", "context add Neige MJ", "act Loup 1 --vs 3")
    assert table.refusal("context add Vent MJ") == "ardeur.context"
    assert "Vent" in table.play("scene start", "context add Vent MJ").status["contexts"]


@pytest.mark.rule("ardeur.context")
def test_a_context_lasts_until_it_is_ended_which_frees_its_name(table):
    table.play("context add Neige MJ", "scene end", "session start", "season end")
    assert table.refusal("context add neige Ana") == "name.taken"
    table.play("context end nei", "context add Neige Ana Basile")
    assert table.status["contexts"] == {"Neige": {"score": 2}}


@pytest.mark.rule("ardeur.context-use")
def test_each_creator_has_one_free_use_in_any_scene(table):
    table.play("context add Neige Ana Basile", "act Ana Neige --vs 2", "scene start")
    table.play("act Basile Neige --vs 2", "act Ana Neige --vs 2")
    assert (table.pools("Ana", "ardeur"), table.pools("Basile", "ardeur")) == (2, 1)


@pytest.mark.rule("ardeur.context-use")
def test_any_number_of_contexts_count_at_one_each(table):
    table.play("context add Neige MJ", "context add Vent MJ Basile", "context add Gel MJ")
    assert table.outcome("act Ana Duel Neige Vent Gel --vs 8", "score") == 8
    assert table.pools("Ana", "ardeur") == 1


@pytest.mark.rule("ardeur.context-use")
def test_the_first_npc_to_use_it_takes_the_free_use_of_the_mj(table):
    table.play("context add Neige MJ", "act Loup Neige --vs 1")
    assert table.facts("hinged", "point") == ["ardeur.mj-use"]
    table.play("act Ogre Neige --vs 1")
    assert (table.pools("Loup", "ardeur"), table.pools("Ogre", "ardeur")) == (1, 2)


@pytest.mark.rule("ardeur.context-use", "ardeur.take")
def test_a_given_context_is_free_once_for_the_winner_and_barred_to_the_loser(table):
    table.play("act Ana 6 --against Ogre", "react Ogre Massue", "take context À genoux")
    assert table.refusal('act Ogre "À genoux" --vs 1') == "ardeur.context-use"
    assert table.outcome('act Ana "À genoux" --vs 1', "score") == 2
    assert table.pools("Ana", "ardeur") == 4


@pytest.mark.rule("ardeur.trouble")
def test_trouble_gives_the_score_of_the_weakness_with_no_cap(table):
    table.play("trouble Ana Jeu", "trouble Ana Jeu", "trouble Ana Vin")
    assert table.pools("Ana", "ardeur") == 11


@pytest.mark.rule("ardeur.trouble")
def test_trouble_is_for_a_pc_and_its_own_weakness(table):
    assert table.refusal("trouble Ogre Sot") == "ardeur.trouble"
    assert table.refusal("trouble Ana Peur") == "name.unknown"


@pytest.mark.rule("ardeur.absent")
@pytest.mark.parametrize(
    ("end", "ardeur"),
    [
        ("scene end", 3),
        ("scene start", 3),
        ("session end", 3),
        ("session start", 3),
        ("session end --keep-scene", 2),
        ("episode end", 2),
    ],
)
def test_an_absent_pc_gains_one_when_the_scene_ends(table, end, ardeur):
    assert table.play("scene start --absent Basile", end).pools("Basile", "ardeur") == ardeur


@pytest.mark.rule("ardeur.absent")
@pytest.mark.parametrize(
    "lines",
    [
        ["act Basile Duel --vs 1"],
        ["act Ogre Massue --against Basile", "react Basile Duel"],
        ["context add Rumeur Basile"],
    ],
)
def test_an_absent_pc_who_steps_in_gains_nothing(table, lines):
    table.play("scene start --absent Basile", *lines, "scene end")
    assert table.facts("gained", "character") == []


@pytest.mark.rule("ardeur.absent")
def test_absence_pays_each_pc_once_and_no_npc(table):
    table.play("scene start --absent Ana --absent Ogre --absent Basile --absent Ana", "scene end")
    assert table.facts("gained", "character") == ["Ana", "Basile"]
    assert table.play("scene end").facts("gained", "character") == []
