import shutil

import pytest

OUT, MISSED, TROUBLE = 40, 35, "trouble Zoé Vertige"


@pytest.fixture
def belfry(shell, examples):
    """The Ardeur example, in which Zoé went hors-jeu for want of a gain never entered."""
    shutil.copy(examples["ardeur"], "belfry.greffier")


def test_a_what_if_shows_the_difference_and_writes_nothing(shell, belfry):
    receipt = shell("receipt").out
    found = shell(f"whatif {MISSED} --json --insert", TROUBLE).json
    assert (found["changed"], found["impossible"]) == ([OUT], [])
    assert found["pools"] == {"Zoé": {"ardeur": {"recorded": 2, "whatif": 3}}}
    assert shell("receipt").out == receipt


def test_without_an_action_the_rest_of_its_exchange_is_impossible(shell, belfry):
    assert shell("whatif 38 --without --json").json["impossible"] == [39, 40]
    assert "no exchange is open" in shell("whatif 38 --without").out


def test_another_line_changes_its_own_entry_and_those_that_follow(shell, belfry):
    found = shell("whatif 39 --json --instead", "react Zoé Combat").json
    assert (found["changed"], found["pools"]) == ([39, 40], {})


def test_another_house_rule_is_tried_with_the_same_dice(shell, examples):
    for entry in (1, 8):
        found = shell(f"whatif {entry} --rule success-from=9 --json -f", examples["drama"]).json
        assert found["changed"] == [8]


def test_an_entry_that_lacks_faces_is_impossible(shell):
    shell.campaign("orpheus", "character add Kate Force=2", "roll Kate Force --dice 7,8")
    found = shell("whatif 3 --json --insert", "character set Kate Force=3").json
    assert found["impossible"] == [3]


def test_a_what_if_builds_on_earlier_amendments(shell):
    lines = "character add Zoé ardeur=1", "gain Zoé ardeur 1", "gain Zoé ardeur 1"
    shell.campaign("ardeur", *lines, "spend Zoé ardeur 2", "void 3")
    assert shell("whatif 4 --without --json").json["impossible"] == [5]


@pytest.mark.parametrize("options", ["", "--without --rule die=8"])
def test_a_what_if_takes_one_supposition(shell, belfry, options):
    assert shell(f"whatif 5 --json {options}", code=2).json["refused"] == "usage.whatif"


def test_a_refused_amendment_shows_what_depends_on_it(shell, belfry):
    assert "would be: Golem drains 4" in shell(f"insert {MISSED}", TROUBLE, code=1).err
    assert shell(f"insert {MISSED} --json", TROUBLE, code=1).json["changed"] == [OUT]


def test_the_case_file_has_the_movements_the_rules_and_the_later_rulings(shell, belfry):
    shell(f"dispute open {OUT} I still had a point --by Zoé")
    shell(f"insert {MISSED} --accept --why missed", TROUBLE)
    shell(f"dispute settle {OUT} overturned --why agreed")
    case = shell(f"dispute show {OUT} --json").json
    zoe = [move["after"] for move in case["movements"] if move["character"] == "Zoé"]
    assert zoe == [5, 4, 5, 4, 3, 0]
    assert (case["follows"], case["rules"]["die"]["value"]) == (True, 6)
    assert [ruling["verb"] for ruling in case["rulings"]] == [
        "dispute open",
        "insert",
        "dispute settle",
    ]
    assert shell("dispute list --json").json["disputes"][0]["verdict"] == "overturned"


def test_every_view_keeps_what_the_table_knew_and_marks_the_amendment(shell, belfry):
    shell(f"insert {MISSED} --accept --by Camille --why oversight", TROUBLE)
    for line in (
        "log",
        "replay 2",
        "register Zoé",
        f"explain {OUT}",
        "hors-jeu",
        "export md --record",
    ):
        assert "by Camille: oversight" in shell(line).out, line
    explained = shell(f"explain {OUT}").out
    assert "Zoé ardeur 3 → 0" in explained and "Zoé ardeur 5 → 1" in explained


def test_a_spell_that_an_amendment_undid_is_annulled_though_its_scene_is_over(shell, belfry):
    shell(f"insert {MISSED} --accept", TROUBLE)
    spells = shell("hors-jeu --json").json["spells"]
    assert [(spell["character"], spell["annulled"]) for spell in spells][:2] == [
        ("Zoé", True),
        ("Golem", False),
    ]


def test_a_spell_that_only_an_amendment_caused_is_listed(shell):
    shell.campaign("ardeur", "character add Zoé ardeur=2", "lose Zoé ardeur 2", "scene end")
    shell("amend 3", "lose Zoé ardeur 3")
    [spell] = shell("hors-jeu --json").json["spells"]
    assert (spell["entry"], spell["by_amendment"]) == (3, True)


def test_a_verdict_moves_nothing(shell, belfry):
    before = shell("status --json").json["characters"]
    shell(f"dispute open {OUT} x")
    assert f"Open dispute: #{OUT}" in shell("status").out
    shell(f"dispute settle {OUT} overturned --why y")
    assert shell("status --json").json["characters"] == before


def test_voiding_the_amendment_that_annulled_a_spell_resumes_it(shell):
    shell.campaign("ardeur", "character add Zoé ardeur=2", "lose Zoé ardeur 3")
    shell("amend 3", "lose Zoé ardeur 1")
    shell("void 4")
    [spell] = shell("hors-jeu --json").json["spells"]
    assert (spell["entry"], spell["until"], spell["annulled"]) == (3, None, False)
