"""A cut gives the story a new heading, and ends nothing."""

import pytest

from tests.support import ask

CAST = "character add Soizic drama=5 Force=2", "character add Yann drama=5 Force=2"


def headings(table, players=False):
    return [scene.title for scene in ask(table.campaign, players).narrator.view.outline.scenes]


def readers(table):
    history = table.campaign.history()
    found = history.readers(history.last)
    return "everyone" if found is None else sorted(found)


def test_the_combat_and_a_furie_go_on(given):
    table = given("drama", *CAST, "scene start Bridge", "initiative Yann --fixed", "fury Yann")
    before = table.status
    assert table.play("cut Crypt", "cut").status == before | {"entry": before["entry"] + 2}
    assert (before["round"], table.statuses("Yann")) == (1, ["furie"])


def test_in_ardeur_it_pays_for_no_absence_and_keeps_the_contexts(given):
    cast = "character add Zoé ardeur=3", "character add Marc ardeur=3"
    table = given("ardeur", *cast, "scene start Quays --absent Marc", "context add Fog Zoé")
    before = table.status
    assert table.play("cut Roof").status == before | {"entry": before["entry"] + 1}
    assert table.play("scene end").status["characters"] != before["characters"]


def test_with_no_title_it_goes_back_with_that_headings_readers(given):
    table = given("drama", *CAST, "scene start Bridge")
    lines = "cut Crypt --aside --whisper Soizic", "cut", "cut", "note Lid", "cut Roof", "cut"
    assert [readers(table.play(line)) for line in lines] == [
        [2],
        "everyone",
        [2],
        [2],
        "everyone",
        [2],
    ]
    assert headings(table) == ["Bridge", "Crypt", "Bridge", "Crypt", "Roof", "Crypt"]
    assert headings(table, players=True) == ["Bridge", "Roof"]
    assert readers(table.play("scene start Hall", "cut")) == "everyone"
    assert table.last["text"] == "The story moves elsewhere."


def test_an_amendment_changes_where_a_cut_goes_back_to(given):
    table = given("drama", *CAST, "scene start Bridge", "cut Crypt", "cut Roof", "cut")
    assert headings(table.play("void 6")) == ["Bridge", "Crypt", "Bridge"]
    assert headings(table.play("void 5")) == ["Bridge", ""]


def test_a_public_scene_ends_in_public_during_a_cuts_aside(shell):
    crypt = "cut Crypt --aside --whisper Soizic", "combat start", "scene end"
    shell.campaign("drama", *CAST, "scene start Bridge", *crypt)
    assert shell("log --players").out.splitlines()[-1] == "#7 The scene ends."


def test_it_never_ends_a_scenes_aside(given):
    table = given("drama", *CAST, "scene start Dream --aside --whisper Soizic")
    lines = "cut Door", "cut Hall --aside", "cut Roof --aside --whisper Yann", "cut Door", "note x"
    assert [readers(table.play(line)) for line in lines] == [[2], [], [3], [2], [2]]


@pytest.mark.parametrize("lines", [["cut Lair --secret"], ["cut Lair", "hide 5"]])
def test_going_back_does_not_show_a_secret_title(shell, lines):
    shell.campaign("drama", *CAST, "scene start Bridge", *lines, "cut", "cut", "note Here")
    assert "moves back to “Lair”" in shell("log").out
    for line in ("log", "status", "sessions", "replay", "export jsonl", "export html"):
        assert "Lair" not in shell(f"{line} --players").out


def test_a_fight_is_summed_up_across_its_cuts_which_head_the_story(shell):
    fight = "character add Orc --npc vie=20", "session start", "scene start Bridge", "combat start"
    cuts = "hurt Orc 3", "hurt Yann 1", "cut Crypt", "roll Soizic Force 2 --dice 4", "round", "cut"
    shell.campaign("drama", *CAST, *fight, *cuts, "round", "hurt Yann 1", "combat end")
    [summed_up] = [
        h["text"] for h in shell("recap --gm --json").json["highlights"] if h["kind"] == "fight"
    ]
    assert summed_up == "Yann fights Orc for 3 rounds."
    titles = [line for line in shell("export md").out.splitlines() if line.startswith("### ")]
    assert [title[4:] for title in titles][1:4] == ["Bridge", "Crypt", "Bridge"]
    assert "Round 3" in shell("replay --scene bridge").out
    assert "Round 3" not in shell("replay --scene crypt").out


def test_lines_of_earlier_releases_keep_their_meaning(given):
    table = given("drama", "character add Cut drama=1", "character add Summary drama=1")
    assert table.play("Cut gagne 2", "Summary gagne 3").pools("Cut", "drama") == 3
    assert table.pools("Summary", "drama") == 4
    assert headings(table.play("scene cut X", "cut Crypt")) == ["cut X", "Crypt"]
