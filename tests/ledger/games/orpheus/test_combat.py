"""Initiative, actions, attacks, and what damage does to each kind of character."""

import pytest

SWING = "attack Hugo melee --against Garde --damage 0 --pool 9"


def hit(table, attacker, target, damage, more=""):
    """The damage of an attack that has one success."""
    attack = f"attack {attacker} melee --against {target} --damage {damage} --successes 1 {more}"
    return table.outcome(attack, "damage")


@pytest.mark.rule("orpheus.initiative")
def test_initiative_adds_astuce_and_dexterity_and_equal_totals_share_a_rank(table):
    order = table.outcome("initiative Yann Hugo Lise Cendre --dice 6,4,4,10", "order")
    assert (order, table.status["round"]) == ([["Cendre"], ["Yann", "Lise"], ["Hugo"]], 1)


@pytest.mark.rule("orpheus.initiative")
def test_wounds_lower_initiative(table):
    order = table.play("hurt Hugo 2").outcome("initiative Hugo Garde --dice 5,5", "order")
    assert order == [["Garde"], ["Hugo"]]


@pytest.mark.rule("orpheus.attack")
@pytest.mark.parametrize(
    ("weapon", "dice"),
    [("unarmed", 2), ("melee", 4), ("thrown", 3), ("firearm", 6), ("melee --pool 7", 7)],
)
def test_each_weapon_adds_its_skill_to_dexterity(table, weapon, dice):
    table.play(
        'character set Hugo "Arme à feu=4"', f"attack Hugo {weapon} --against Garde --damage 1"
    )
    assert (table.facts("summed", "total"), table.status["round"]) == ([dice], None)


@pytest.mark.rule("orpheus.attack")
def test_only_a_throw_or_a_shot_may_be_at_8_and_the_defence_stays_at_6(table):
    attack = "attack Garde {} --against Hugo --damage 1 --defence dodge --vs {}".format
    assert {table.refusal(attack(*how)) for how in (("melee", 8), ("firearm", 7))} == {
        "orpheus.attack"
    }
    assert table.play(attack("thrown", 8)).facts("orpheus.counted", "difficulty") == [8, 6]


@pytest.mark.rule("orpheus.attack")
@pytest.mark.parametrize(
    ("bagarre", "defence", "dice"), [(0, "dodge", 3), (1, "parry", 4), (3, "parry", 5)]
)
def test_a_dodge_uses_athletisme_and_a_parry_the_better_skill(table, bagarre, defence, dice):
    table.play(f"character set Hugo Bagarre={bagarre}")
    table.play(f"attack Garde unarmed --against Hugo --damage 1 --defence {defence}")
    assert table.facts("summed", "total") == [2, dice]


@pytest.mark.rule("orpheus.action")
def test_an_attack_or_a_defence_uses_the_one_action_of_a_round(table):
    dodged = "attack Garde unarmed --against Hugo --damage 0 --defence dodge"
    table.play("character set Garde armour=9", "character set Hugo armour=9")  # nobody falls
    assert table.play(SWING, SWING, "combat start", SWING).refusal(dodged) == "orpheus.action"
    assert table.play("round", dodged).refusal(SWING) == "orpheus.action"


@pytest.mark.quick_cases(1)
@pytest.mark.rule("orpheus.action")
@pytest.mark.parametrize(
    ("rule", "pools"),
    [("text", [7, 6]), ("text", [7, 6, 5]), ("published", [7, 6]), ("published", [6, 5, 4])],
)
def test_declared_actions_each_lose_one_more_die_for_that_round(table, rule, pools):
    table.play("character set Garde armour=9", f"rule multi-action {rule}", "combat start")
    table.play(f"declare Hugo {len(pools)}")
    assert [table.play(SWING).facts("summed", "total")[0] for _ in pools] == pools
    assert table.refusal(SWING) == "orpheus.action"
    assert table.play("round", SWING).facts("summed", "total") == [9]


@pytest.mark.rule("orpheus.action")
def test_two_actions_or_more_are_declared_in_a_combat_before_the_first(table):
    assert table.refusal("declare Hugo 2 --override please") == "combat.none"
    assert table.play("combat start").refusal("declare Hugo 1") == "orpheus.action"
    assert table.play(SWING).refusal("declare Hugo 2") == "orpheus.action"


@pytest.mark.rule("orpheus.damage")
@pytest.mark.parametrize(
    ("code", "successes", "damage"), [(7, 0, 0), (7, 1, 3), (7, 3, 5), (4, 1, 0), (1, 2, 0)]
)
def test_damage_is_the_code_and_extra_successes_less_vigueur_and_twice_armour(
    table, code, successes, damage
):
    attack = f"attack Hugo melee --against Garde --damage {code} --successes {successes}"
    assert table.outcome(attack, "damage") == table.pools("Garde", "bashing") == damage


@pytest.mark.rule("orpheus.damage")
@pytest.mark.parametrize(
    ("rule", "dodge", "damage"),
    [("net-less-one", "6,2", 2), ("net", "6,2", 3), ("net", "6,6 --defence-willpower", 0)],
)
def test_against_a_defence_the_successes_left_count_by_the_house_rule(table, rule, dodge, damage):
    table.play(f"rule opposed-damage {rule}", "gain Garde volonte 1")
    attack = "attack Hugo melee --against Garde --damage 5 --dice 6,6,6,2 --defence dodge"
    assert table.outcome(f"{attack} --defence-dice {dodge}", "damage") == damage


@pytest.mark.rule("orpheus.damage")
def test_a_damage_code_is_not_negative(table):
    assert table.refusal("attack Hugo melee --against Garde --damage -1") == "orpheus.damage"


@pytest.mark.rule("orpheus.apparition")
@pytest.mark.parametrize(("kind", "left"), [("", 5), ("--lethal", 2)])
def test_an_apparition_loses_1_vitalite_a_point_or_2_if_lethal(table, kind, left):
    assert hit(table.play("project Yann"), "Noyé", "Yann", 3, kind) == 3
    assert table.pools("Yann", "vitalite", "bashing", "lethal") == (left, 0, 0)


@pytest.mark.rule("orpheus.apparition")
def test_a_projected_glisseur_soaks_half_as_much_again_and_takes_bashing(table):
    assert hit(table.play("project Hugo"), "Noyé", "Hugo", 6, "--lethal") == 2
    assert table.pools("Hugo", "vitalite", "bashing", "lethal") == (4, 2, 0)
    assert table.play("roll Hugo 4").facts("summed", "total") == [3]


@pytest.mark.rule("orpheus.apparition")
def test_in_the_body_a_glisseur_is_hurt_like_anyone(table):
    assert hit(table, "Garde", "Hugo", 6, "--lethal") == table.pools("Hugo", "lethal") == 3


@pytest.mark.rule("orpheus.apparition")
def test_hurt_is_past_all_soaking_and_an_apparition_at_0_is_helpless(table):
    assert table.play("hurt Lise 3 --lethal").statuses("Lise") == ["helpless"]
    assert table.refusal("heal Lise 1") == "orpheus.apparition"
    assert table.play("convert Lise").statuses("Lise") == []


@pytest.mark.rule("orpheus.worlds")
@pytest.mark.parametrize(
    ("before", "more", "damage"),
    [
        ([], "", 1),
        (["manifest Cendre 0"], "", 1),
        (["manifest Cendre 1"], "", 4),
        ([], "--ghostly", 4),
        (["power Cendre incorporeal"], "", 0),
        (["power Cendre incorporeal", "manifest Cendre 2"], "", 0),
        (["power Cendre incorporeal"], "--ghostly", 4),
    ],
)
def test_a_physical_attack_barely_touches_an_apparition_that_is_not_manifested(
    table, before, more, damage
):
    vitalite = table.play(*before).pools("Cendre", "vitalite")
    assert hit(table, "Garde", "Cendre", 4, more) == damage
    assert table.pools("Cendre", "vitalite") == vitalite - damage


@pytest.mark.rule("orpheus.worlds")
def test_that_point_is_of_vitalite_for_a_glisseur_too_however_weak_or_lethal_the_blow(table):
    assert hit(table.play("project Hugo"), "Garde", "Hugo", 0, "--lethal") == 1
    assert table.pools("Hugo", "vitalite", "bashing") == (3, 0)


@pytest.mark.rule("orpheus.worlds")
@pytest.mark.parametrize(
    ("attacker", "more", "damage"),
    [("Noyé", "", 0), ("Lise", "", 4), ("Lise", "--ghostly", 0), ("Garde", "--ghostly", 0)],
)
def test_what_is_not_manifested_does_nothing_to_someone_in_a_body(table, attacker, more, damage):
    assert hit(table.play("manifest Lise 2"), attacker, "Yann", 4, more) == damage
    assert table.pools("Yann", "bashing", "vitalite") == (damage, 8)


@pytest.mark.rule("orpheus.health")
def test_six_boxes_cost_more_and_more_dice_and_the_seventh_incapacitates(table):
    wounds = [f"hurt Hugo 1 {kind}" for kind in ("", "--lethal") * 3]
    pools = [table.play(wound, "roll Hugo 9").facts("summed", "total")[0] for wound in wounds]
    assert pools == [9, 8, 8, 7, 7, 4]
    assert table.play("hurt Hugo 1").statuses("Hugo") == ["incapacitated"]


@pytest.mark.rule("orpheus.health")
@pytest.mark.parametrize(
    ("terms", "dice"), [("Volonté", 2), ("Rancœur --mod 1", 3), ("Volonté Vigueur", 3)]
)
def test_wounds_spare_a_pool_of_volonte_or_rancoeur_alone(table, terms, dice):
    assert table.play("hurt Hugo 4", f"roll Hugo {terms}").facts("summed", "total") == [dice]


@pytest.mark.rule("orpheus.health")
def test_a_projected_dormeur_leaves_the_wounds_with_the_body(table):
    assert table.play("hurt Yann 6", "project Yann", "roll Yann 2").facts("summed", "total") == [2]


@pytest.mark.rule("orpheus.health")
@pytest.mark.parametrize(
    ("wound", "track", "dead"),
    [
        ("7", (7, 0), False),
        ("8", (6, 1), False),
        ("14", (0, 7), False),
        ("15", (0, 7), True),
        ("7 --lethal", (0, 7), False),
        ("8 --lethal", (0, 7), True),
    ],
)
def test_on_a_full_track_each_point_turns_a_box_lethal_and_then_kills(table, wound, track, dead):
    assert table.play(f"hurt Garde {wound}").pools("Garde", "bashing", "lethal") == track
    assert ("dead" in table.statuses("Garde")) is dead


@pytest.mark.rule("orpheus.health")
def test_wounds_move_only_by_their_own_commands(table):
    lines = ("gain Hugo bashing 1", "lose Hugo lethal 1", "spend Hugo lethal 1")
    assert {table.refusal(line) for line in lines} == {"orpheus.health"}
    assert table.refusal("character add Eva kind=living bashing=4 lethal=4") == "orpheus.health"


@pytest.mark.rule("orpheus.heal")
def test_healing_clears_boxes_of_one_kind_down_to_0(table):
    table.play("hurt Hugo 9", "heal Hugo 4 --lethal")
    assert (table.pools("Hugo", "bashing", "lethal"), table.statuses("Hugo")) == ((5, 0), [])
    assert table.play("heal Hugo 1").pools("Hugo", "bashing") == 4
