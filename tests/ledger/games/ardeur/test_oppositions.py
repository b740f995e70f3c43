"""The eleven steps of an opposition."""

import pytest


def exchange(initiator, attack, target, defence):
    return f"act {initiator} {attack} --against {target}", f"react {target} {defence}"


@pytest.mark.rule("ardeur.exchange")
@pytest.mark.parametrize(
    ("steps", "line"),
    [
        (0, "react Ogre 1"),
        (0, "take nothing"),
        (0, "act Ana 1 --against Ana"),
        (1, "react Loup 1"),
        (1, "react Ana 1"),
        (1, "take nothing"),
        (1, "act Basile 1 --against Loup"),
        (2, "react Ogre 1"),
        (2, "act Basile 1 --against Loup"),
    ],
)
def test_one_exchange_runs_at_a_time_and_in_order_whatever_the_gm_says(table, steps, line):
    table.play(*exchange("Ana", 3, "Ogre", 2)[:steps])
    assert table.refusal(line) == table.refusal(f"{line} --override please") == "ardeur.exchange"


@pytest.mark.rule("ardeur.exchange")
def test_an_unopposed_action_may_come_between_the_steps(table):
    table.play("act Ana 3 --against Ogre", "act Basile 9 --vs 2")
    assert table.outcome("react Ogre 2", "winner", "margin") == ("Ana", 1)


@pytest.mark.rule("ardeur.exchange")
def test_opening_an_exchange_tells_neither_the_score_nor_the_dice(table):
    table.play("act Ana Duel Souple --dice 5,3 --against Ogre")
    assert table.last["text"] == "Ana acts against Ogre with Duel and Souple."


@pytest.mark.rule("ardeur.exchange")
@pytest.mark.parametrize(
    "line", ["scene end", "character retire Ogre", "lose Ogre ardeur 4", "lose Ana ardeur 5"]
)
def test_an_exchange_that_cannot_go_on_is_dropped(table, line):
    table.play("act Ana 3 --against Ogre", line, "act Basile 1 --against Loup")
    assert table.facts("ardeur.exchange-opened", "character") == ["Basile"]


@pytest.mark.rule("ardeur.exchange")
def test_each_numbered_step_that_happens_is_an_event(table):
    table.play(*exchange("Ana", "9 --flaw Vin", "Ogre", 1), "take drain --why flattened")
    table.play(*exchange("Ana", 1, "Loup", 2), "take nothing", "concede Ana")
    topics = {event.topic for entry in table.campaign.entries() for event in entry.events}
    steps = "exchange-opened reacted flaw-accepted scores-announced exchange-won advantage-taken"
    steps += " result-described continued overwhelmed conceded"
    assert {f"ardeur.{step}.v1" for step in steps.split()} <= topics


@pytest.mark.rule("ardeur.flaw")
def test_an_accepted_difficulty_earns_its_point_in_time_to_pay(table):
    table.play("spend Basile ardeur 2", "act Ogre Massue --against Basile")
    assert table.outcome("react Basile Duel Canne --flaw Peur --mod -3", "score") == 2
    assert (table.facts("gained", "after"), table.facts("spent", "after")) == ([1], [0])


@pytest.mark.rule("ardeur.flaw")
def test_only_a_pc_accepts_a_difficulty_and_only_for_its_own_weakness(table):
    assert table.refusal("act Ogre Massue --flaw Sot --against Ana") == "ardeur.flaw"
    assert table.refusal("act Ana Duel --flaw Sot --against Ogre") == "name.unknown"


@pytest.mark.rule("ardeur.margin")
@pytest.mark.parametrize(
    ("sides", "winner", "margin"),
    [
        (("Ana", 5, "Ogre", 4), "Ana", 1),
        (("Ana", 4, "Ogre", 5), "Ogre", 1),
        (("Ana", -1, "Basile", -4), "Ana", 3),
        (("Ana", 4, "Basile", 4), "MJ", 4),
        (("Ana", -2, "Basile", -2), "MJ", 0),
        (("Ana", 4, "Ogre", 4), "Ana", 0),
        (("Ogre", 4, "Ana", 4), "Ana", 0),
        (("Loup", 4, "Ogre", 4), "Loup", 0),
    ],
)
def test_the_higher_score_wins_and_each_kind_of_tie_has_its_winner(table, sides, winner, margin):
    act, react = exchange(*sides)
    assert table.play(act).outcome(react, "winner", "margin") == (winner, margin)


@pytest.mark.rule("ardeur.take")
@pytest.mark.parametrize(
    ("choice", "ardeur", "contexts"),
    [
        ("drain", 1, {"Neige": 1}),
        ("context Boiteuse", 4, {"Neige": 1, "Boiteuse": 3}),
        ("boost Neige", 4, {"Neige": 2}),
        ("nothing", 4, {"Neige": 1}),
    ],
)
def test_the_winner_takes_one_advantage(table, choice, ardeur, contexts):
    table.play("context add Neige MJ", *exchange("Ana", 1, "Ogre", 4), f"take {choice}")
    assert {name: c["score"] for name, c in table.status["contexts"].items()} == contexts
    assert (table.pools("Ana", "ardeur"), table.pools("Ogre", "ardeur")) == (ardeur, 3)


@pytest.mark.rule("ardeur.take")
def test_after_a_tie_the_mj_names_who_pays(table):
    table.play(*exchange("Ana", 2, "Basile", 2))
    assert table.refusal("take drain") == table.refusal("take drain --target Ogre") == "ardeur.take"
    assert table.play("take drain --target Basile").facts("lost", "character") == ["Basile"]


@pytest.mark.rule("ardeur.take")
def test_the_mj_can_give_one_context_to_both(table):
    table.play(
        *exchange("Ana", 2, "Basile", 2), "take context Brouille --target Ana --target Basile"
    )
    refusals = {table.refusal(f"act {name} Brouille --vs 1") for name in ("Ana", "Basile")}
    assert refusals == {"ardeur.context-use"}


@pytest.mark.rule("ardeur.take")
def test_only_a_context_in_play_is_raised(table):
    assert table.play(*exchange("Ana", 5, "Ogre", 4)).refusal("take boost Neige") == "name.unknown"


@pytest.mark.rule("ardeur.hors-jeu")
@pytest.mark.parametrize(("loss", "left", "out"), [(2, 1, []), (3, 0, []), (4, 0, ["hors-jeu"])])
@pytest.mark.parametrize("drained", [True, False])
def test_only_a_loss_beyond_the_balance_puts_one_hors_jeu(table, drained, loss, left, out):
    won = [*exchange("Ana", loss, "Ogre", 0), "take drain"]
    table.play(*(won if drained else [f"lose Ogre ardeur {loss}"]))
    assert (table.pools("Ogre", "ardeur"), table.statuses("Ogre")) == (left, out)


@pytest.mark.rule("ardeur.hors-jeu")
def test_a_margin_of_0_leaves_an_empty_pool_in_play(table):
    table.play("spend Loup ardeur 1", *exchange("Ana", 2, "Loup", 2), "take drain")
    assert table.statuses("Loup") == []


@pytest.mark.rule("ardeur.hors-jeu")
@pytest.mark.parametrize(
    "line",
    [
        "act Ana 1 --vs 1",
        "act Ana 1 --against Ogre",
        "act Ogre 1 --against Ana",
        "react Ana 1",
        "concede Ana",
    ],
)
def test_hors_jeu_bars_everything_even_with_new_ardeur(table, line):
    assert table.play("lose Ana ardeur 5", "trouble Ana Jeu").refusal(line) == "ardeur.hors-jeu"


@pytest.mark.rule("ardeur.hors-jeu")
def test_hors_jeu_lasts_as_long_as_the_scene(table):
    table.play("lose Ana ardeur 5", "session end --keep-scene", "session start")
    assert table.statuses("Ana") == ["hors-jeu"]
    assert (table.play("scene end").statuses("Ana"), table.pools("Ana", "ardeur")) == ([], 0)


@pytest.mark.rule("ardeur.continue")
def test_at_0_a_character_starts_its_first_exchange_and_goes_on_while_it_wins(table):
    table.play("spend Basile ardeur 2", *exchange("Basile", 5, "Ogre", 4), "take nothing")
    table.play(*exchange("Basile", 3, "Ogre", 4), "take nothing")
    assert table.refusal("act Basile 5 --against Loup") == "ardeur.continue"


@pytest.mark.rule("ardeur.continue")
@pytest.mark.parametrize(
    "respite",
    [["gain Basile ardeur 1"], ["scene end"], [*exchange("Ogre", 1, "Basile", 2), "take nothing"]],
)
def test_a_point_a_new_scene_or_a_winning_reaction_lets_it_start_again(table, respite):
    table.play("spend Basile ardeur 2", *exchange("Basile", 3, "Ogre", 4), "take nothing", *respite)
    assert table.outcome("act Basile 5 --against Ogre", "score") == 5


@pytest.mark.rule("ardeur.continue")
def test_a_tie_between_pcs_is_a_win_for_neither(table):
    table.play("spend Basile ardeur 2", *exchange("Ana", 2, "Basile", 2), "take nothing")
    assert table.refusal("act Basile 5 --against Ana") == "ardeur.continue"


@pytest.mark.rule("ardeur.concede")
@pytest.mark.parametrize(("name", "gains"), [("Ana", [5]), ("Ogre", [])])
def test_a_pc_who_concedes_gains_one_and_an_npc_nothing(table, name, gains):
    table.play(*exchange("Ana", 3, "Ogre", 2), "take nothing", f"concede {name}")
    assert table.facts("ardeur.conceded", "character") == [name]
    assert table.facts("gained", "after") == gains


@pytest.mark.rule("ardeur.concede")
@pytest.mark.parametrize(
    "since", [[], ["take nothing", "concede Ana"], ["take nothing", "scene end"]]
)
def test_a_concession_comes_between_exchanges_and_after_one_of_this_scene(table, since):
    assert (
        table.play(*exchange("Ana", 3, "Ogre", 2), *since).refusal("concede Ana")
        == "ardeur.concede"
    )


@pytest.mark.rule("ardeur.concede")
def test_each_concession_pays_one_point(table):
    defeat = (*exchange("Ana", 1, "Ogre", 2), "take nothing", "concede Ana")
    assert table.play(*defeat).pools("Ana", "ardeur") == 5
    assert table.play(*defeat).pools("Ana", "ardeur") == 6
