from pathlib import Path

import pytest

PLAIN = (
    'name,player,npc,drama,Force,Agilité,life\nIris,Lou,,9,4,5,30\n"Max, le '
    'vif",Noé,,2,,3,25\nRat,,yes,1,1,2,8\n'
)
SAVED = {
    "by a French Excel": (
        "Notre groupe;;;;;;\r\n;;;;;;\r\nJoueur;Nom;PNJ;Drama;FORCE;Agilité ;Vie\r\n"
        "Lou;Iris;non;9;4,0;5;30\r\n"
        "Noé;Max, le vif;non;2;-;3;25\r\n;;;;;;\r\n;Rat;oui;1;1;2;8\r\n;Total;;12;5;10;63\r\n"
    ).encode("cp1252"),
    "a column each": (
        "\tIris\tMax, le vif\tRat\nJoueur\tLou\tNoé\t\nPNJ\t\t\tx\nDrama\t9\t2\t1\n"
        "Attributs\t\t\t\n"
        "Force\t4\t\t1\nAgilité\t5\t3\t2\nVie\t30\t25\t8\n"
    ).encode("utf-16"),
    "a column each, under a heading": (
        "sep=;\nNom;Iris;Max, le vif;Rat\nJoueur;Lou;Noé;\nPNJ;;;x\nDrama;9;2;1\n"
        "Force;4;;1\nAgilité;5;3;2\nVie;30;25;8"
    ).encode("utf-8-sig"),
    "with a margin": "".join(f",{line}\n" for line in PLAIN.splitlines()).encode(),
}


def imported(shell, data, *options, code=0):
    Path("cast.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    return shell("character import cast.csv", *options, code=code)


def cast(shell):
    return shell("character list --json").json["characters"]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("saved", SAVED)
def test_however_it_was_saved_it_gives_the_same_cast(shell, saved):
    shell.campaign("drama")
    imported(shell, PLAIN)
    plain = cast(shell)
    assert plain["Max, le vif"]["sheet"] == {"player": "Noé", "Agilité": 3, "life": 25}
    assert [(who["npc"], who["pools"]["drama"]) for who in plain.values()] == [
        (False, 9),
        (False, 2),
        (True, 1),
    ]
    shell("undo")
    assert cast(shell) == {}
    imported(shell, SAVED[saved])
    assert cast(shell) == plain


def test_a_name_in_play_gets_its_sheet_updated_and_never_its_balances(shell):
    shell.campaign("drama", "character add iris drama=3 Force=1 Ruse=2")
    imported(shell, PLAIN)
    iris = cast(shell)["iris"]
    assert (iris["pools"]["drama"], iris["sheet"]["Force"], iris["sheet"]["Ruse"]) == (3, 4, 2)
    assert "no entry" in imported(shell, PLAIN).out


def test_a_dry_run_shows_them_and_writes_nothing(shell):
    shell.campaign("drama")
    assert "Max, le vif joins" in imported(shell, PLAIN, "--dry-run").out and cast(shell) == {}


def test_what_is_passed_over_is_named(shell):
    shell.campaign("drama")
    assert "Total" in imported(shell, SAVED["by a French Excel"]).err


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (PLAIN.replace("2,,3", "2,fort,3"), "row 3, column E, “fort”"),
        (PLAIN.replace("9,4", '9,"4,5"'), "row 2, column E, “4,5”"),
        (PLAIN.replace("yes", "maybe"), "row 4, column C, “maybe”"),
        (PLAIN.replace("Agilité", ""), "row 2, column F"),
        (PLAIN.replace("Agilité", "force"), "given twice"),
        (PLAIN.replace("Rat", "iris"), "named twice"),
        (b"PK\x03\x04 a workbook", "choose CSV"),
        ("just some notes", "no table of characters"),
        ("", "no table of characters"),
    ],
)
def test_a_bad_file_adds_nobody_and_says_where(shell, data, said):
    shell.campaign("drama")
    assert said in imported(shell, data, code=1).err and cast(shell) == {}


def test_a_heading_in_full_words_is_the_key_that_it_means(shell):
    shell.campaign("drama")
    imported(shell, "Nom;Points Drama;Points de vie;Notes\nIris;9;30;hates maths")
    iris = cast(shell)["Iris"]
    assert (iris["pools"]["drama"], iris["sheet"]) == (9, {"life": 30, "note:Notes": "hates maths"})


def test_a_name_is_known_again_without_its_hyphen_and_its_balances_are_said_to_stay(shell):
    shell.campaign("drama", "character add Jean-Noël drama=3")
    assert "left as they are" in imported(shell, "name,drama,Force\nJean Noel,5,2").err
    assert {name: each["sheet"] for name, each in cast(shell).items()} == {
        "Jean-Noël": {"Force": 2}
    }
    assert not imported(shell, "name,Force\nJean Noel,3").err
