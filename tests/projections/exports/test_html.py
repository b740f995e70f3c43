"""What the file holds. test_html_browser.py tests what it does."""

import json
import shutil

import pytest
from selectolax.lexbor import LexborHTMLParser

ZOE = "character add Zoé ardeur=5 theme:Combat=3"


def page_of(shell, *options, lang="en"):
    return LexborHTMLParser(shell(f"--lang {lang} export html", *options).out)


def texts(page, selector):
    return [node.text() for node in page.css(selector)]


@pytest.fixture
def ardeur(shell, examples):
    shutil.copy(examples["ardeur"], "game.greffier")
    return shell


def test_the_story_is_told_by_session_and_scene_and_ends_with_the_receipt(ardeur):
    page = page_of(ardeur)
    assert texts(page, ".session h2") == ["The ferryman's price", "The belfry", "High water"]
    assert texts(page, ".scene")[:2] == ["The quays at dusk", "The crossing"]
    assert texts(page, ".told") == [entry["text"] for entry in ardeur("log --json").json_lines]
    assert len(page.css(".closing")) == 3
    assert texts(page, "#receipt") == [ardeur("receipt").out.strip()]


@pytest.mark.long
def test_a_session_has_only_its_own_entries(ardeur):
    numbers = [int(entry.id) for entry in page_of(ardeur, "--session", 2).css(".entry")]
    assert numbers == [entry["entry"] for entry in ardeur("log --session 2 --json").json_lines]


def test_an_undone_session_start_gets_no_heading(shell):
    shell.campaign("ardeur", ZOE, "session start One", "session start Oops", "undo", "note Still")
    assert texts(page_of(shell), ".session h2") == ["One"]


def test_the_page_is_in_french_when_asked(ardeur):
    page = page_of(ardeur, lang="fr")
    assert page.css_first("html").attributes["lang"] == "fr"
    assert texts(page, ".cover .kicker, .tabs button") == [
        "Une campagne d’Ardeur",
        "Les personnages",
        "Récit",
        "Courbes",
    ]


def test_each_face_is_a_die_and_a_pool_shows_which_ones_counted(shell):
    shell.campaign("orpheus", "character add Tom Force=3", "roll Tom Force --vs 7 --dice 7,6,1")
    assert [die.attributes["class"] for die in page_of(shell).css(".die")] == [
        "die d10 face-7 succeeds",
        "die d10 face-6 fails",
        "die d10 face-1 cancels",
    ]


@pytest.mark.long
def test_disputes_and_amendments_show_on_their_entry_and_link_to_the_ruling(ardeur):
    ardeur('dispute open 40 "I still had a point"')
    ardeur('insert 35 "trouble Zoé Vertige" --accept --why "never entered"')
    ardeur("void 27")
    page = page_of(ardeur)
    disputed = page.css_first('.disputed[id="40"]')
    complaint, amendment, retold = texts(disputed, ".remark")
    assert "I still had a point" in complaint and "never entered" in amendment
    assert "Zoé ardeur 5 → 1" in retold and "hors-jeu" not in retold
    assert [link.attributes["href"] for link in disputed.css(".remark a")] == ["#71", "#72"]
    assert [entry.id for entry in page.css(".voided")] == ["27"]


def test_a_number_links_only_to_an_entry_of_the_page(shell):
    shell.campaign("ardeur", ZOE, 'note "See #2, not #99"')
    assert texts(page_of(shell), ".told a") == ["#2"]


def test_secrets_are_absent_from_the_players_file_and_announced_in_the_gms(shell):
    shell.campaign(
        "drama",
        "character add Alex drama=6",
        "character add Goule --npc drama=7351 life=8462",
        "character add Xylophage --npc --secret",
        'note "the Quetzal" --secret',
        'spend Alex drama 1 --secret --why "a Zeppelin"',
    )
    markers = ["7351", "8462", "Xylophage", "Quetzal", "Zeppelin"]
    whole, shown = page_of(shell), page_of(shell, "--players")
    assert [marker for marker in markers if marker in whole.html] == markers
    shown.css_first("#receipt").decompose()  # its random digits may spell a marker
    assert not [marker for marker in markers if marker in shown.html]
    assert whole.css(".secrets") and not shown.css(".secrets")


def test_a_rule_is_carried_once_however_many_entries_apply_it(shell):
    shell.campaign("ardeur", ZOE, *["act Zoé Combat --vs 2"] * 5)
    blocks = json.loads(page_of(shell).css_first("#explanations-data").text())["blocks"]
    assert sum("(ardeur.difficulty)" in str(block) for block in blocks) == 1


def test_a_session_that_is_all_secret_gives_players_an_empty_page(shell):
    shell.campaign("ardeur", "session start Ambush --secret")
    page = page_of(shell, "--players", "--session", 1)
    assert "nothing to show" in page.text() and "Ambush" not in page.html
    assert not page.css("script")
