"""A scene of each game, through the screens, with a GM and two phones."""

import pytest

from tests.cli.web.screens import browser, screen, table  # noqa: F401


@pytest.fixture
def is_as_typed(shell):
    def compare(game, *lines):
        shell(f"init typed.greffier --system {game} --title game")
        shell("-f typed.greffier record -", stdin="\n".join(lines))
        played, typed = (
            shell(f"-f {name}.greffier status --json").json for name in ("game", "typed")
        )
        assert played == typed
        assert shell("-f game.greffier audit --json").json["ok"]

    return compare


@pytest.mark.long
def test_ardeur(table, is_as_typed):
    cast = (
        "character add Zoé ardeur=4 theme:Combat=3 tool:Épée=2 trait:Vive=1",
        "character add Marc ardeur=3 theme:Ruse=2",
        "character add Golem --npc ardeur=2 theme:Force=2 tool:Massue=1",
    )
    gm = table("ardeur", *cast)
    zoe, marc = gm.seat("Zoé", "Camille"), gm.seat("Marc", "Sam")
    gm.tap("New scene").shows("#story", "A scene begins").counted()

    gm.open("Zoé").tap("elements=Combat", "elements=Épée", "against=Golem")
    gm.shows("#panel-outlook", "Zoé ardeur 4 → 3").send(closes=False)
    gm.shows("#panel-title", "Golem").tap("elements=Force", "elements=Massue").send(closes=False)
    gm.shows("#panel-title", "winner").tap("advantage=drain").send()
    assert gm.counted() <= 10
    marc.shows("[data-name=Golem]", "hors-jeu").lacks("[data-name=Golem]", "ardeur")

    zoe.open("Act").tap("elements=Combat", "elements=Vive", "vs=5", "roll=", 6, 2).send()
    gm.shows("#inbox", "Camille").tap("Accept")
    assert gm.counted() == 1
    marc.shows("#story", "from Camille")
    zoe.shows("#proposals", "Accepted")

    gm.tap("Marc ardeur −1")
    assert gm.counted() <= 2
    marc.shows("#mine .balance", "2")
    is_as_typed(
        "ardeur",
        *cast,
        "scene start",
        "act Zoé Combat Épée --against Golem",
        "react Golem Force Massue",
        "take drain",
        "act Zoé Combat Vive --vs 5 --dice 6,2",
        "spend Marc ardeur 1",
    )


@pytest.mark.long
def test_drama(table, is_as_typed):
    cast = (
        "character add Alex drama=6 Force=4 life=38 weapon:Hache=9,blade,Force+2",
        "character add Noor drama=2 Perception=4 Médecine=3 life=26",
    )
    gm = table("drama", *cast)
    alex, noor = gm.seat("Alex", "Camille"), gm.seat("Noor", "Sam")
    gm.counted()
    gm.open("Noor").tap("first=Perception", "second=Médecine").shows("#panel-outlook", "80%")
    assert gm.tap(6).shows("#panel-outlook", "= 13").send().counted() <= 4

    gm.open("Alex", "Attack").tap("weapon=Hache").type("against", "Goule")
    gm.tap("Bring Goule in as an NPC", 8).shows("#panel-outlook", "attacks Goule").send()
    gm.open("Initiative").tap("who=Alex", "who=Noor", 3, 9).shows(
        "#panel-outlook", "Noor › Alex"
    ).send()
    gm.open("Noor", "Hurt").type("amount", "12").send().tap("Next round")
    noor.shows("#mine", "12/26").shows("#clock", "Round 2").open("Ça Va").send()
    gm.shows("#inbox", "Noor says").tap("Accept").lacks("#inbox", "Noor")
    alex.open("Furie").send()
    gm.shows("#inbox", "Furie").tap("Decline")
    alex.shows("#proposals", "Declined").open("Roll").tap("first=Force", 2).send()
    gm.shows("#inbox", "Roll · Force").tap("Edit").shows("#panel-title", "Alex").tap(
        "heroic="
    ).send()
    alex.shows("#proposals", "Accepted")
    is_as_typed(
        "drama",
        *cast,
        "roll Noor Perception Médecine --dice 6",
        "character add Goule --npc",
        "attack Alex --with Hache --against Goule --dice 8",
        "initiative Alex Noor --dice 3,9",
        "hurt Noor 12",
        "round",
        "okay Noor",
        "roll Alex Force --heroic --dice 2",
    )


@pytest.mark.long
def test_orpheus(table, is_as_typed):
    cast = (
        "character add Kate vitalite=7 volonte=4/6 Perception=2 Conscience=1 Dextérité=2 Force=1",
        "character add Tom vitalite=5 volonte=3/4 rancoeur-level=3 group=Follet",
        "character add Ombre --npc vitalite=6 volonte=1 group=Follet",
    )
    gm = table("orpheus", *cast)
    kate, tom = gm.seat("Kate", "Camille"), gm.seat("Tom", "Sam")
    gm.counted()
    gm.open("Kate").tap("terms=Perception", "terms=Conscience").shows("#panel-dice", "3 d10")
    assert gm.tap(7, 3, 10).shows("#panel-outlook", "2 successes").send().counted() <= 4

    gm.open("Kate", "Attack").tap("against=Ombre", "weapon=unarmed", "damage=2")
    gm.shows("#panel-dice", "2 d10").tap(8, 9).shows("#panel-outlook", "8 9").send()
    kate.open("Power").tap("power=incorporeal").shows("#panel-outlook", "7 → 5").send()
    gm.shows("#inbox", "Power · incorporeal").tap("Accept")
    tom.shows("[data-name=Kate]", "incorporeal")
    gm.open("Tom", "Rapine").tap("target=Ombre")
    throws = {}
    for slot, face in (("dice", 8), ("defence_dice", 2), ("tap_dice", 7)):
        count = int(gm(f"input[name={slot}]").get_attribute("data-count"))
        throws[slot.replace("_", "-")] = ",".join([str(face)] * count)
        gm.type(slot, throws[slot.replace("_", "-")]).shows(".line", f"--{slot.replace('_', '-')}")
    gm.send()
    tom.shows("#story", "Ombre")
    is_as_typed(
        "orpheus",
        *cast,
        "roll Kate Perception Conscience --dice 7,3,10",
        "attack Kate unarmed --against Ombre --damage 2 --dice 8,9",
        "power Kate incorporeal",
        "rapine Tom Ombre " + " ".join(f"--{slot} {faces}" for slot, faces in throws.items()),
    )


@pytest.mark.long
def test_free(table, is_as_typed):
    start = (
        "pool add hp --max 9 --start max --empty down",
        "move add Defy 2d6 --band ..6=miss --band 7..=hit --then miss=hp-2",
        "character add Ana Cool=1",
        "character add Bo",
    )
    gm = table("free", *start)
    ana, bo = gm.seat("Ana", "Camille"), gm.seat("Bo", "Sam")
    gm.counted()
    gm.open("Ana").tap("what=Defy", "terms=Cool").shows("#panel-outlook", "hit 72.2%")
    assert gm.tap(2, 3).shows("#panel-outlook", "miss").send().counted() <= 4
    bo.open("Roll").type("what", "4dF").tap(1, 1, 0, -1).shows(".line", "1,1,0,-1").send()
    gm.shows("#inbox", "Roll · 4dF").tap("Accept", "Bo hp −1")
    gm.open("Bo", "Give a status").type("status", "lost").tap("until=scene").send()
    ana.shows("#mine", "7/9").shows("[data-name=Bo]", "lost")
    lines = "roll Ana Defy Cool --dice 2,3", "roll Bo 4dF --dice ++0-", "lose Bo hp 1"
    is_as_typed("free", *start, *lines, "mark Bo lost --until scene")
