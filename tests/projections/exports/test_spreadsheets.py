import codecs
import csv
import errno
import gc
import io
from datetime import datetime

import openpyxl
import pytest

from ledger import Campaign
from projections import api
from projections.exports import xlsx
from tests.projections.exports.samples import (
    AWKWARD,
    GAMES,
    MENDED,
    awkward_table,
    exported,
    request_for,
)


def csv_rows(source, **choices):
    return list(csv.DictReader(io.StringIO(exported("csv", source, **choices).decode())))


def workbook(source, **choices):
    return openpyxl.load_workbook(io.BytesIO(exported("xlsx", source, **choices)))


def rows_in(sheet):
    head, *rows = sheet.values
    return [dict(zip(head, row, strict=True)) for row in rows]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("game", GAMES)
def test_there_is_a_row_for_each_movement_and_each_roll(examples, game):
    with Campaign.open(examples[game]) as campaign:
        events = [(e["entry"], event) for e in api.log(campaign) for event in e["events"]]
    expected = [
        (entry, event["character"], event["rule"], *(event.get(k) for k in ("before", "after")))
        for entry, event in events
        if event["type"] in ("spent", "gained", "lost", "adjusted", "rolled", "reported")
    ]
    keys = ("entry", "character", "rule", "before", "after")
    in_workbook = rows_in(workbook(examples[game]).worksheets[1])
    assert [tuple(row[key] for key in keys) for row in in_workbook] == expected
    assert [tuple(row[key] for key in keys) for row in csv_rows(examples[game])] == [
        tuple("" if value is None else str(value) for value in row) for row in expected
    ]


def test_a_roll_has_its_faces_and_a_reported_one_its_result(given):
    table = given("orpheus", "character add Kate Force=3", "session start --date 2026-03-14")
    table.play("roll Kate Force --dice 7,3,10 --why door", "roll Kate Force --successes 2")
    rolled, reported = csv_rows(table, session=1)
    told = [rolled[key] for key in ("date", "dice", "faces", "reason", "before")]
    assert told == ["2026-03-14", "3d10", "[7, 3, 10]", "door", ""]
    assert "result of 2" in reported["detail"]


def test_what_was_mended_or_is_secret_is_marked(given):
    rows = {int(row["entry"]): row for row in csv_rows(given("ardeur", *MENDED))}
    assert rows[5]["notes"] == "voided in #10 by Léa: slip"
    assert rows[6]["notes"] == "amended in #11 by Max: miscount"
    assert (rows[10]["notes"], rows[10]["recorded by"]) == ("about #5", "Léa")
    assert [entry for entry, row in rows.items() if row["secret"] == "yes"] == [3, 7, 9]


def test_players_get_a_pcs_secret_movement_without_its_reason(given):
    rows = csv_rows(given("ardeur", *MENDED), players=True)
    assert {row["character"] for row in rows} == {"Zoé"}
    assert [(r["after"], r["reason"]) for r in rows if r["entry"] == "7"] == [("3", "")]


def test_the_french_csv_has_the_mark_and_the_semicolons_that_excel_needs(given):
    data = exported("csv", given("ardeur", *MENDED), lang="fr")
    assert data.startswith("entrée;séance;date;personnage;".encode("utf-8-sig"))
    assert data.count(codecs.BOM_UTF8) == 1
    assert ";2026-03-14;Zoé;ardeur;-1;5;4;".encode() in data


def test_no_csv_cell_is_a_formula(given):
    gains = csv_rows(awkward_table(given))[1::2]
    expected = [f"'{text}" if text[0] in "=+@" else text for text in AWKWARD]
    assert [row["character"] for row in gains] == [row["reason"] for row in gains] == expected


def test_no_workbook_cell_is_a_formula_or_a_link(given):
    book = workbook(awkward_table(given))
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    assert tuple(row["reason"].strip() for row in rows_in(book.worksheets[1])[1::2]) == AWKWARD


def test_the_workbook_has_typed_cells_and_filters(given):
    sheet = workbook(given("ardeur", *MENDED), session=1).worksheets[1]
    row = rows_in(sheet)[0]
    assert [row[key] for key in ("entry", "date", "change")] == [5, datetime(2026, 3, 14), -1]
    assert row["secret"] is False
    assert (sheet.auto_filter.ref, sheet.freeze_panes) == ("A1:P4", "B2")


def test_a_date_that_excel_lacks_is_text(given):
    table = given("ardeur", "session start --date 1348-06-01", "character add Zoé ardeur=1")
    assert rows_in(workbook(table).worksheets[1])[0]["date"] == "1348-06-01"


def test_the_summary_goes_from_opening_to_closing_balances(given):
    table = given("ardeur", *MENDED)
    lines = list(workbook(table, session=1).worksheets[0].values)
    assert lines[-2:] == [("Zoé", "ardeur", 5, 1, 3, 3), ("Golem (NPC)", "ardeur", 4, 0, 0, 4)]
    assert f"Receipt {table.campaign.receipt()}" in [line[0] for line in lines]
    for_players = list(workbook(table, session=1, players=True).worksheets[0].values)
    assert for_players[-1] == lines[-2]


def test_rows_past_excels_limit_go_on_further_sheets(given, monkeypatch):
    monkeypatch.setattr(xlsx, "ROWS_A_SHEET", 5)
    _, *sheets = workbook(given("ardeur", *MENDED), lang="fr").worksheets
    assert [sheet.title for sheet in sheets] == ["Mouvements et jets", "Mouvements et jets 2"]
    entries = [[row["entrée"] for row in rows_in(sheet)] for sheet in sheets]
    assert entries == [[2, 3, 5, 6], [7, 9, 10, 11]]
    assert [sheet.auto_filter.ref for sheet in sheets] == ["A1:P5"] * 2


@pytest.mark.long
def test_a_disk_that_fills_under_the_zip_gives_one_error_and_no_traceback(given, monkeypatch):
    class Full(io.BytesIO):
        def write(self, data):
            if self.tell() > 1000:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data)

    unraisable = []
    monkeypatch.setattr("sys.unraisablehook", unraisable.append)
    with pytest.raises(OSError, match="No space"):
        xlsx.write(request_for(given("ardeur", *MENDED)), Full())
    gc.collect()
    assert unraisable == []
