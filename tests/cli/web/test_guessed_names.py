"""A proposal never tells its author whether they have guessed a secret name."""

import pytest

from tests.cli.web.clients import CAST, GM, SPEND, ok, rule

ROLL = {"command": "drama.roll", "first": "Force", "dice": "4"}
SCORES = "--npc Force=2 Dextérité=2 Constitution=2"
MASKED = f"character add Cyr {SCORES} --known-as Stranger"


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("game", "secret", "values", "field", "guess"),
    [
        ("drama", [MASKED], ROLL, "against", "Cyr"),
        ("drama", [MASKED], ROLL, "against", "Stranger,Cyr"),
        ("drama", [f"character add Cyr {SCORES} --secret"], ROLL, "against", "Cyr"),
        ("drama", ["pool add Cyr --secret", "gain Ana Cyr 2"], SPEND, "pool", "Cyr"),
        ("drama", ["character set Ana Cyr=3 --secret"], ROLL, "second", "Cyr"),
        ("free", ["move add Cyr 2d6 --secret"], {"command": "free.roll"}, "what", "Cyr"),
    ],
)
def test_a_right_guess_is_refused_like_a_wrong_one(
    shell, serve, game, secret, values, field, guess
):
    shell.campaign(game, *(CAST if game == "drama" else ["character add Ana"]), *secret)
    gm = GM(serve())
    phone = gm.seat()
    right, wrong = (
        phone.post("/do", **values | {field: name}) for name in (guess, guess.replace("Cyr", "Wux"))
    )
    assert rule(right) == "web.unknown-name"
    assert right.text == wrong.text.replace("Wux", "Cyr")
    assert gm.proposals() == []


def test_the_start_of_a_name_means_the_character_whom_players_know(shell, serve):
    shell.campaign("drama", *CAST, MASKED, f"character add Cyrano {SCORES}")
    gm = GM(serve())
    phone = gm.seat()
    for name in ("Cyr", "stran"):
        ok(phone.post("/do", **ROLL, against=name))
    assert [each["against"] for each in gm.proposals()] == [["Cyrano"], ["Stranger"]]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(("game", "field"), [("drama", "first"), ("orpheus", "terms")])
def test_an_attack_on_an_npc_whose_sheet_is_unknown_can_be_proposed(shell, serve, game, field):
    shell.campaign(game, "character add Ana Force=3 Dextérité=2", MASKED)
    gm = GM(serve())
    phone = gm.seat()
    for verb in ("roll", "attack"):
        ok(phone.post("/do", command=f"{game}.{verb}", against="Stranger", **{field: "Force"}))
    assert len(gm.proposals()) == 2
