"""What a GM's slips on the screens come to."""

import pytest

from tests.cli.web.clients import ANA, CAST, GM, SPEND, ok

NOTE = {"command": "table.note", "text": "Dame Morgane, l'ombre"}
HIDDEN = 'character add "Dame Morgane" --npc Force=2 --secret'


def test_the_switch_holds_for_a_proposal(shell, serve):
    shell.campaign("drama", *CAST)
    gm = GM(serve())
    ok(gm.seat(ANA).post("/do", **SPEND))
    ok(gm.post("do", **gm.proposals()[0], secret="on", why="she is watched"))
    assert "watched" in shell("log").out and "watched" not in shell("log --players").out


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("arrival", [HIDDEN, HIDDEN.replace("secret", "known-as Veil")])
def test_a_secret_name_in_a_public_text_is_warned_of_and_one_tap_hides_it(shell, serve, arrival):
    shell.campaign("drama", *CAST, arrival)
    gm = GM(serve())
    assert "do not know the name Dame Morgane" in gm.post("form", **NOTE).text
    assert "do not know" not in gm.post("form", **NOTE, secret="on").text
    assert "Hide #5 from players" in gm.post("do", **NOTE).text
    assert "Hide #" not in gm.post("do", **NOTE | {"text": "Ana waits"}).text
    assert "Hide #6 from players" in gm.post("do", command="table.undo").text
    assert "names Dame Morgane" in shell("spend Ana drama 1 --why 'dame morgane'").out


def test_a_form_says_that_a_hidden_character_would_be_noticed(shell, serve):
    shell.campaign("drama", *CAST, HIDDEN)
    roll = {"command": "drama.roll", "actor": "4", "first": "Force"}
    assert "someone hidden is there" in GM(serve()).post("form", **roll).text


def test_the_working_of_an_amended_entry_is_that_of_its_new_line(shell, serve):
    shell.campaign("drama", *CAST, "roll Ana Force --dice 2")
    shell('amend 4 "roll Ana Force --dice 9" --accept')
    gm = GM(serve())
    why, case = gm.get("why/4").text, gm.get("entry", entry=4).text
    assert "9 (d10)" in why and "2 (d10)" not in why
    assert case.index("9 (d10)") < case.index("As it was first entered") < case.index("2 (d10)")


def test_a_new_sheet_has_a_box_for_each_score_that_the_rules_ask_for(shell, serve):
    shell.campaign("free", "pool add hp --max hp --start max", "move add Dodge d20+Speed")
    gm, new = GM(serve()), {"command": "table.character add", "name": "Ana"}
    form = gm.post("form", **new).text
    assert "values:hp" in form and "values:score:Speed" in form
    row = {"values:score/+0/name": "Long blades", "values:score/+0/value": "3"}
    ok(gm.post("do", **new, **{"values:hp": "12", "values:score:Speed": ""}, **row))
    assert shell("sheet Ana --json").json["sheet"] == {"hp": 12, "Long blades": 3}


def test_what_is_missing_is_named_as_on_the_screen(shell, serve):
    shell.campaign("drama", *CAST)
    attack = {"command": "drama.attack", "actor": ANA, "first": "Force", "against": "Ben"}
    gm = GM(serve())
    for route in ("form", "do"):
        said = gm.post(route, **attack).text
        assert "Damage" in said and "--damage" not in said


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(("secret", "is_warned"), [("", True), ("on", False)])
def test_an_npcs_description_is_said_to_be_public(shell, serve, secret, is_warned):
    shell.campaign("drama")
    new = {"command": "table.character add", "name": "Count", "npc": "on", "why": "a vampire"}
    said = GM(serve()).post("form", **new, secret=secret).text
    assert ("Players will read this description" in said) == is_warned


def test_a_question_typed_as_a_line_is_sent_to_its_page(shell, serve):
    shell.campaign("drama", *CAST)
    gm = GM(serve())
    assert gm.post("do", line="fiche Ana").json()["refused"] == "web.question"
    assert gm.post("do", line="spned Ana drama 1").json()["refused"] == "usage.command"


def test_an_amended_sheet_or_award_opens_in_its_boxes(shell, serve):
    shell.campaign("drama", *CAST, "episode end --award Ana=2")
    gm = GM(serve())
    for entry, box, text in ((2, "values:score:Force", "3"), (4, "award:Ana", "2")):
        page = gm.get("mend", entries=entry, wrong="otherwise").text
        assert f'name="{entry}/{box}" value="{text}"' in page
