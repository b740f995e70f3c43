"""The scores that the rules read, and weapons."""

import pytest

from tests.support import ask


def told(table, players=False, lang="en"):
    narrator = ask(table.campaign, players, lang).narrator
    return narrator.story(narrator.view.entry(table.last["entry"]))


@pytest.mark.rule("drama.life")
@pytest.mark.parametrize(
    "sheet", ["FOR=2 CON=2", "Str=2 const=2", "Con=9 For=9 strength=2 constitution=2"]
)
def test_life_follows_from_any_usual_name(table, sheet):
    assert table.play(f"character add Al {sheet}", "hurt Al 25").statuses("Al") == []
    assert table.facts("drama.life-unknown", "scores") == []
    assert table.play("hurt Al 1").statuses("Al") == ["down"]


@pytest.mark.rule("drama.initiative")
def test_initiative_reads_dex(table):
    table.play("character add Al DEX=5")
    assert table.outcome("initiative Iris Al --dice 3,3", "order") == [["Al"], ["Iris"]]


def test_a_term_finds_its_score_under_another_name_unless_it_begins_one(table):
    table.play("character add Al FOR=2 Stratégie=5")
    assert table.outcome("roll Al Strength Str --dice 1", "total") == 8
    assert table.refusal("roll Al Dexterity --dice 1") == "name.unknown"


@pytest.mark.rule("drama.life")
def test_a_wound_says_that_life_is_unknown_and_of_an_npc_only_to_the_gm(table):
    assert "no Force or Constitution" in told(table.play("hurt Milo 3"), players=True)
    table.play("character add Rat --npc FOR=1", "attack Iris 9 --against Rat --damage 1 --dice 5")
    assert "Rat has no Constitution" in told(table)
    assert "Constitution" not in told(table, players=True)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(("lang", "cue"), [("en", "type: "), ("fr", "tapez")])
@pytest.mark.parametrize("name", ["Combat", "SC"])
def test_a_likely_combat_score_is_doubted_with_the_line_that_mends_it(table, name, lang, cue):
    table.play(f'character add "Le Rat" --npc {name}=12')
    assert name not in told(table, players=True)
    table.play(told(table, lang=lang).partition(cue)[2].lstrip(" \xa0\u202f:"))
    assert table.status["characters"]["Le Rat"]["sheet"] == {"combat-score": 12}


@pytest.mark.parametrize("rest", ["Combat=12", "--npc Combat=3", "--npc Combat=9 combat-score=9"])
def test_a_skill_called_combat_is_not_doubted(table, rest):
    assert "Warning" not in told(table.play(f"character add Rat {rest}"))


@pytest.mark.rule("drama.weapon")
@pytest.mark.parametrize(
    ("weapon", "typed", "total", "damage"),
    [
        ("weapon:Hache=6,blade,Dextérité+Lame", "", 12, 16),
        ("arme:Hache=6,dex+lame,tranchant", "", 12, 16),
        ("arme:Hache=6,Lame,lame", "--mod 4", 12, 16),
        ("arme:Hache=6,Lame,contondant", "--mod 4", 12, 8),
        ("arme:Hache=6,Lame", "7", 12, 16),
        ("weapon:Hache=6,x3,7", "", 12, 24),
        ("weapon:Hache=6,blade,Dextérité+Lame", "Tir 2 --damage 0 --type bash", 10, 1),
        ("weapon:Hache=6,blade,Dextérité+Lame", "--times 3", 12, 24),
        ("weapon:Hache=6,x3,7", "--type blade", 12, 16),
    ],
)
def test_a_weapon_gives_what_the_attack_leaves_out(table, weapon, typed, total, damage):
    table.play(f"character set Iris Lame=3 {weapon}")
    line = f"attack Iris {typed} --avec hac --against Milo --dice 5"
    assert table.outcome(line, "total", "damage") == (total, damage)


@pytest.mark.parametrize(
    "text", ["blade", "-1", "6,", "6,blde", "6,blade,bullet", "6,blade,x3", "6,A+B+C", "6,A,B"]
)
def test_a_weapon_that_is_badly_described_is_refused(table, text):
    assert table.refusal(f"character set Iris weapon:Hache={text}") == "drama.weapon"


def test_a_bare_arme_is_a_score_and_no_weapon(table):
    table.play("character set Iris Arme=3")
    assert table.outcome("roll Iris Arme --dice 1", "total") == 4
    assert table.refusal("attack Iris 3 --with Arme --against Milo --dice 1") == "name.unknown"
    assert table.refusal("attack Iris 3 --against Milo --dice 1") == "usage.missing"


def test_only_the_gm_learns_the_name_of_an_npcs_weapon(table):
    table.play("character set Momie weapon:Khépesh=5,blade")
    assert table.outcome("attack Momie --with Khépesh --against Iris", "damage") == 16
    assert "Khépesh" in told(table)
    seen = ask(table.campaign, players=True).narrator.view.entry(table.last["entry"])
    assert "Khépesh" not in repr(seen)
