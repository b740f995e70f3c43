"""The forms of play: d100 rolls, dice pads, initiative and turns, and groups."""

import re

import pytest

from tests.cli.web.clients import ANA, CAST, GM, buttons, ok, watcher

D100 = (
    "pool add sanity --max sanity --start max",
    "move add Check d% --band 96..=fumble",
    "move add Fright d% --under sanity",
    "move add Punch d6",
    "character add Ana sanity=55 Spot=70",
    "lose Ana sanity 9",
)
CHECK = {"command": "free.roll", "actor": "6"}
ROLL = "roll Ben Force --dice 2"
FIGHT = (*CAST, "character add Orc --npc life=9", "initiative Ben Orc Ana --fixed")


def region(device, name, **values):
    parts = ok(device.post("form", **values)).json()["regions"][f"panel-{name}"]
    return "".join(html for _, _, html in parts)


def chips(html):
    found = re.findall(r'name="(\w+)" value="(\w+)"[^>]*><span>\w+ <small>(\d+)<', html)
    return [" ".join(each) for each in found]


def order(page):
    found = re.findall(r'class="place is-(\w+) [^>]*><b>(\w+)', page)
    return " ".join(f"{name}:{stage}" for stage, name in found)


def test_a_d100_roll_has_one_row_of_skills_with_the_values_that_it_will_use(shell, serve):
    shell.campaign("free", *D100)
    gm = GM(serve())
    assert chips(region(gm, "fields", **CHECK)) == ["under Spot 70", "under sanity 46"]
    assert chips(region(gm, "more", **CHECK)) == []
    ok(gm.post("do", **CHECK, under="Spot", dice="30"))
    assert gm.last.command.line == "roll Ana Check --under Spot --dice 30"


def test_other_moves_of_a_d100_game_keep_their_own_rows(shell, serve):
    shell.campaign("free", *D100)
    gm = GM(serve())
    assert chips(region(gm, "fields", **CHECK, what="Fright")) == []
    assert "terms Spot 70" in chips(region(gm, "fields", **CHECK, what="Punch"))


@pytest.mark.parametrize(
    ("values", "line"),
    [
        ({"under": "Spot", "mod": "+20"}, "roll Ana Check --under Spot+20"),
        ({"what": "Fright", "mod": "-10"}, "roll Ana Fright --under sanity-10"),
        ({"what": "Fright", "vs": "9", "mod": "2"}, "roll Ana Fright --vs 9 --mod 2"),
        ({"what": "Punch", "mod": "2"}, "roll Ana Punch --mod 2"),
    ],
)
def test_the_modifier_of_a_roll_under_goes_to_the_target(shell, serve, values, line):
    shell.campaign("free", *D100)
    gm = GM(serve())
    ok(gm.post("do", **CHECK, **values))
    assert gm.last.command.line == line


@pytest.mark.parametrize(
    ("what", "dice", "labels"),
    [
        ("{d8!,d6!}kh1", "", ["d8", "d6"]),
        ("{d8!,d6!}kh1", "8", ["d8", "d8 again", "d6"]),
        ("{d8!,d6!}kh1", "8,2,6", ["d8", "d8 again", "d6", "d6 again"]),
        ("2d6r1", "1", ["d6", "d6 again", "d6"]),
        ("Dread", "80", ["", "for the consequence"]),
        ("Dread", "8", []),
        ("Dread", "", []),
    ],
)
def test_a_pad_asks_for_the_dice_that_the_faces_so_far_call_for(shell, serve, what, dice, labels):
    shell.campaign("free", *D100, "move add Dread d% --under sanity --then failure=sanity-d6")
    pad = region(GM(serve()), "dice", **CHECK, what=what, dice=dice)
    assert re.findall(r"Die \d+ of \d+: Ana,? ?([^<]*)", pad) == labels


def test_a_pad_says_whose_each_die_is_and_which(shell, serve):
    shell.campaign("ardeur", "character add Ana theme:Duel=2 patron:Lune=1")
    act = {"command": "ardeur.act", "actor": ANA, "elements": "Duel", "vs": "3"}
    pad = region(GM(serve()), "dice", **act, supernatural="on", patron="on")
    assert re.findall(r"Die \d of 3: ([^<]*)", pad) == [
        "Ana, the plus die",
        "Ana, the minus die",
        "Ana, the patron’s die",
    ]


def test_everyone_is_those_on_stage_who_are_alive(shell, serve):
    shell.campaign("drama", *FIGHT, "die Ben", "character add Spy --npc --secret")
    fields = region(GM(serve()), "fields", command="drama.initiative")
    assert re.findall(r'value="(\w+)" data-everyone', fields) == ["Ana", "Orc"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], "Ben:turn Orc:waiting Ana:waiting"),
        (["heroic Ben"], "Ben:turn Orc:waiting Ana:waiting"),
        ([f"{ROLL} --against Ana --defence 2 --defence-dice 9"], "Ben:acted Orc:turn Ana:waiting"),
        ([ROLL, "die Orc"], "Ben:acted Orc:out Ana:turn"),
        ([ROLL, "hurt Orc 99"], "Ben:acted Orc:out Ana:turn"),
        ([ROLL, "undo"], "Ben:turn Orc:waiting Ana:waiting"),
        ([ROLL, *(f"note {n}" for n in range(25))], "Ben:acted Orc:turn Ana:waiting"),
        (
            [ROLL, "round", 'amend 6 "roll Ben Force --dice 3" --accept'],
            "Ben:turn Orc:waiting Ana:waiting",
        ),
    ],
)
def test_the_order_shows_whose_turn_it_is_and_who_is_dead(shell, serve, lines, expected):
    shell.campaign("drama", *FIGHT, *lines)
    server = serve()
    assert order(GM(server).get("play").text) == expected
    assert order(watcher(server).get("/").text) == expected


def test_a_secret_action_or_death_changes_nothing_in_the_players_order(shell, serve):
    shell.campaign("drama", *FIGHT, f"{ROLL} --secret", "die Orc --secret")
    server = serve()
    assert order(GM(server).get("play").text) == "Ben:acted Orc:out Ana:turn"
    assert order(watcher(server).get("/").text) == "Ben:turn Orc:waiting Ana:waiting"


def test_hurting_a_group_previews_each_member_and_records_nothing(shell, serve):
    shell.campaign("drama", *CAST, "character add Orc --npc --count 2 life=10")
    gm = GM(serve())
    hurt = {"command": "drama.hurt", "who": ["Orc 1", "Orc 2"], "amount": "3"}
    outlook = region(gm, "outlook", **hurt)
    assert re.findall(r"(Orc \d): damage 0 → 3", outlook) == ["Orc 1", "Orc 2"]
    assert region(gm, "outlook", **hurt) == outlook


@pytest.mark.parametrize(
    ("verb", "values"),
    [
        ("convert", {}),
        ("meditate", {"terms": "3"}),
        ("endure", {}),
        ("benefit", {}),
        ("give", {"target": "Ben", "amount": "1"}),
        ("declare", {"actions": "2"}),
    ],
)
def test_an_orpheus_card_and_phone_have_the_action(shell, serve, verb, values):
    sheet = "kind=glisseur vitalite=5 vitalite-max=10 volonte=5"
    shell.campaign("orpheus", f"character add Ana {sheet}", f"character add Ben {sheet}")
    gm, command = GM(serve()), f"orpheus.{verb}"
    phone = gm.seat(ANA)
    tabs = region(gm, "head", command="orpheus.roll", actor=ANA)
    for page in (tabs, phone.get("/").text):
        assert [command] in [each["command"] for each in buttons(page, "form")]
    ok(phone.post("/do", command=command, **values))
    assert [each["command"] for each in buttons(gm.get("play").text, "form") if "proposal" in each]
