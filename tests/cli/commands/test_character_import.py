from pathlib import Path

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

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
        (b"PK\x03\x04 a workbook", "cannot be read as a workbook"),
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


def d20(shell):
    shell("init game.greffier --system free --preset d20")


@pytest.mark.parametrize(
    ("data", "pools", "sheet"),
    [
        ("Name,Class,Level\nAna,Ranger,3\nBo,Priest,2", {}, {"note:Class": "Ranger", "Level": 3}),
        ("Name,CR,hp\nAna,1/2,4\nBo,3,5\nCy,2,5", {"hp": 4}, {"note:CR": "1/2", "hp": 4}),
        ("Name,Max HP,Current HP\nAna,20,14", {"hp": 14}, {"hp": 20}),
        ("Nom;PV;PV max\nAna;14;20", {"hp": 14}, {"hp": 20}),
        ("Name,HP (max)\nAna,20", {"hp": 20}, {"hp": 20}),
        ('name,gold\nAna,"1,000"', {"gold": 1000}, {}),
        ("nom;gold;Tir\nAna;1\u202f250;55 %", {"gold": 1250}, {"Tir": 55}),
        ("nom;PO;DEX\nAna;35;16 (+3)", {"gold": 35}, {"DEX": 16}),
        ("Who,,Scores\nname,player,Force\nAna,Sam,3", {}, {"player": "Sam", "Force": 3}),
        ("# Our table, this year\nHero,Brawl\nAna,3", {}, {"Brawl": 3}),
    ],
)
def test_a_spreadsheet_as_gms_keep_them_is_read_as_meant(shell, data, pools, sheet):
    d20(shell)
    imported(shell, data, "--pc")
    ana = cast(shell)["Ana"]
    assert ({pool: n for pool, n in ana["pools"].items() if n}, ana["sheet"]) == (pools, sheet)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("Ana,5\nBo,3", "no row of headings"),
        ("Ana,Ranger\nBo,Priest", "no row of headings"),
        ("# Ours, this year\nAna,5\nBo,3", "no row of headings"),
        ("name,truth\nFerryman,He sank it", "Add --pc or --npc"),
        ("name,Luck\nAna,3\nBo,lots\nCy,2", "row 3, column B"),
        ("name,Speed\nAna,fast", "row 2, column B"),
        ("nom;gold\nAna;1,250", "row 2, column B"),
        ("name,gold\nAna,1.000", "row 2, column B"),
    ],
)
def test_what_could_be_misread_is_refused(shell, data, said):
    d20(shell)
    assert said in imported(shell, data, code=1).err and cast(shell) == {}


def test_the_answer_says_what_each_column_became_and_a_maximum_can_be_updated(shell):
    d20(shell)
    said = imported(shell, "Name,Class,Level,Max HP,HP\nAna,Ranger,3,20,14", "--npc").out
    assert "as notes: Class" in said and "as scores: Level" in said and "maximum: Max HP" in said
    imported(shell, "Name,Max HP,HP\nAna,25,1")
    assert (cast(shell)["Ana"]["sheet"]["hp"], cast(shell)["Ana"]["pools"]["hp"]) == (25, 14)


def test_a_markdown_file_is_named_for_what_it_is(shell):
    shell.campaign("drama")
    Path("cast.md").write_text("| name | Force |\n|---|---|\n| Iris | 2 |")
    assert "is a Markdown file" in shell("character import cast.md", code=1).err


ROWS = (("name", "npc", "Force"), ("Zoé", False, 4), ("Rat", True, 1.0))


def save_xlsx(sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("cast.book")


def save_xls(sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                sheet.write(y, x, value)
    book.save("cast.book")


def save_ods(sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row:
                is_number = type(value) in (int, float)
                kind = (
                    {"valuetype": "float", "value": value} if is_number else {"valuetype": "string"}
                )
                line.addElement(cell := table.TableCell(**kind))
                cell.addElement(text.P(text=str(value)))
    book.save("cast.book")


@pytest.mark.parametrize("save", [save_xlsx, save_xls, save_ods])
def test_a_workbook_is_read_from_its_sheet_of_characters_and_the_others_are_named(shell, save):
    shell.campaign("drama")
    save({"Loot": [("Item", "Price"), ("Rope", 2)], "Cast": ROWS})
    assert "not read: Loot" in shell("character import cast.book").err
    found = {name: (who["npc"], who["sheet"]) for name, who in cast(shell).items()}
    assert found == {"Zoé": (False, {"Force": 4}), "Rat": (True, {"Force": 1})}


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([ROWS[0], ("Zoé", False, "#REF!")], "“#REF!”"),
        ([ROWS[0], ("Zoé", False, "=2+2")], "no saved result, in C2"),
        ([*ROWS, *[()] * 500, (None,) * 999 + ("far",)], "over 200000 cells"),
    ],
)
def test_a_workbook_with_a_cell_that_has_no_value_or_is_far_away_is_refused(shell, rows, said):
    shell.campaign("drama")
    save_xlsx({"Cast": rows})
    assert said in shell("character import cast.book", code=1).err and cast(shell) == {}


def test_a_maximum_is_kept_whichever_side_of_its_balance_it_stands(shell):
    shell.campaign("orpheus")
    imported(shell, "Nom;Volonté maximale;Volonté\nKate;6;4")
    kate = cast(shell)["Kate"]
    assert (kate["pools"]["volonte"], kate["sheet"]["volonte-max"]) == (4, 6)


@pytest.mark.parametrize("column", ["Joueur;Force\nIris;Lou", "Type;Force\nIris;PJ"])
def test_a_character_who_is_said_to_be_an_npc_in_any_column_is_one(shell, column):
    shell.campaign("drama")
    imported(shell, f"Nom;{column};2\nOmbre;PNJ;3")
    assert [who["npc"] for who in cast(shell).values()] == [False, True]
