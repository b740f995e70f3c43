"""Marker words are planted in secrets, and no players' view may hold one."""

import json
import re
import shutil
import zipfile
from contextlib import chdir
from pathlib import Path

import pytest

from cli.terminal.directory import LISTINGS
from tests.projections.exports.books import Book
from tests.support import Shell, long_cases

MARKER = "zzq"
PLANTED = """
character add Zoé ardeur=5 theme:Combat=3 weakness:Vertige=2
character add Golem --npc ardeur=7919 theme:zzqTheme=4 tool:zzqTool=2 weakness:zzqWeak=1
character add Alex --system drama drama=9 Force=3 life=30
character add Goule --system drama --npc drama=7919 zzqClaws=4 combat-score=7919 armour=7919
character add Kate --system orpheus kind=glisseur nature=Martyr vitalite=9 rancoeur-level=5
character add Ombre --system orpheus --npc nature=zzqNature athanor=zzqAthanor vitalite=7919
character add zzqTraitor --npc --secret ardeur=3 --why zzqPlan
character add zzqSpy --secret ardeur=3 theme:Ruse=1
session start zzqSessionTitle --secret
scene start zzqSceneTitle --secret --absent zzqSpy
context add zzqTrap Zoé MJ --secret
note zzqNote --secret --by zzqRecorder
spend Zoé ardeur 1 --secret --why zzqReason
character set Zoé theme:zzqCurse=1 --secret
character set Kate nature=zzqTrueNature --secret
character set Kate nature=Martyr
character rename Alex zzqAlias --secret
character rename zzqAlias Alexandre
character rename Alexandre zzqAlias2 --secret
character rename zzqAlias2 Alexis
undo
undo
act Golem zzqTheme zzqTool zzqTrap --against Zoé
react Zoé Combat
take context zzqBurden --secret
act zzqTraitor 2 --against Zoé
react Zoé Combat zzqTrap
take drain
act zzqSpy Ruse --vs 1
drama roll Goule zzqClaws 2 --dice 5
drama attack Alexandre Force 3 --against Goule --damage 4 --dice 9
drama twist Alexandre --secret --why zzqTwist --override zzqOverride
drama twist Alexandre --secret --override zzqOverride
drama die Alexandre
drama revive Alexandre now --secret --why zzqPact
orpheus project Kate
orpheus horror Kate zzqHorror 2 --secret
orpheus power Kate detect Ombre
orpheus power Kate dead-eyes Ombre --successes 2
orpheus initiative Kate Ombre --dice 3,4 --secret
note zzqRegretted --why zzqRegrettedWhy
dispute open 42 zzqEarlyComplaint
amend 42 "note zzqRegrettedAgain"
hide 42 --why zzqHiding
dispute open 14 zzqComplaint
correct 14 Zoé ardeur +1 --why zzqCorrection
amend 14 "spend Zoé ardeur 2 --why zzqAmended" --why zzqAmendment --accept
insert 14 "gain Zoé ardeur 1 --why zzqInserted --secret" --accept
insert 14 "character set Golem theme:zzqLater=1"
dispute settle 14 stands --why zzqVerdict
lose Zoé ardeur 30 --secret --why zzqFall
scene end
void 53
scene end
context end zzqTrap
character retire zzqTraitor
character add Twin --like Zoé theme:Ruse=1
session end
"""
FORMATS = ("pdf", "html", "md", "discord", "csv", "xlsx", "journal", "jsonl")
ARCHIVE_REFUSALS = {"--session 1": "export.session", "--until 43": "export.hidden"}
NAMES = (
    "Zoé",
    "Twin",
    "Golem",
    "Alexandre",
    "Goule",
    "Kate",
    "Ombre",
    "zz",
    "zzTraitor",
    "z",
    "Nobody",
)
WHISPER = {
    "_id": "a1",
    "timestamp": 1_700_000_000_000,
    "speaker": {"alias": "zzqWhisperer"},
    "whisper": ["gm"],
    "rolls": [{"formula": "1d7919[zzq]", "terms": [{"faces": 6, "results": [{"result": 2}]}]}],
}


@pytest.fixture(scope="module")
def planted_file(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("planted")):
        shell = Shell()
        path = shell.campaign("ardeur", PLANTED)
        Path("chat.json").write_text(json.dumps([WHISPER]))
        shell("import chat.json")
    return path


@pytest.fixture
def planted(shell, planted_file):
    """Copy the campaign into the test's folder, and return the number of its last entry."""
    shutil.copy(planted_file, ".")
    return shell("status --json").json["entry"]


def readings(last):
    """Every reading command that takes --players, with arguments that reach every entry."""
    lines = {
        name: [""]
        for name in (
            "debts",
            "hors-jeu",
            "rules",
            "rolls",
            "dispute list",
            "receipt",
            "sessions",
            "character list",
        )
    }
    lines["status"] = [*NAMES, *(f"--at {n}" for n in range(1, last + 1))]
    lines["log"] = ["", "--session 1", "--last 70", "--until 43", *(f"--who {n}" for n in NAMES)]
    lines["register"], lines["dice"] = NAMES, ["", *NAMES]
    lines["sheet"] = NAMES
    lines["find"] = ["e", "zz", "Zoé"]
    lines["explain"] = lines["dispute show"] = list(map(str, range(1, last + 2)))
    lines["verdict"], lines["changes"] = lines["explain"], ["", *NAMES]
    lines["recap"] = ["", "--session 0", "--session 1"]
    lines["replay"] = ["0", "1", "1 --until 43", "1 --story", "--story --until 43", "--scene zz"]
    return lines


def assert_no_secret(text, where):
    assert MARKER not in text.lower(), where
    assert not re.search(r"(?<![0-9a-f.])791[89](?![0-9a-f])", text), where  # outside any hash


def test_the_walk_covers_every_command_that_takes_players():
    takers = {
        n for n, each in LISTINGS.items() if any(p.name == "players" for p in each.load().params)
    }
    assert takers == {*readings(1), "export"}


@pytest.mark.parametrize(
    ("style", "step"),
    [("", 20), *(pytest.param(s, 1, marks=pytest.mark.long) for s in ("", "--lang fr", "--json"))],
)
def test_no_reading_command_gives_a_secret_away(shell, planted, style, step):
    for command, arguments in readings(planted).items():
        for argument in arguments[::step]:
            if (command, style) == ("replay", "--json"):
                continue
            line = f"{command} {argument} --players {style}"
            run = shell(line, code=None)
            assert run.code != 2, line  # bad usage would show nothing, and so prove nothing
            assert_no_secret(run.out + run.err, line)


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("more", ["", *long_cases("--lang fr", "--session 1", "--until 43")])
def test_no_export_gives_a_secret_away(shell, planted, form, more):
    refusal = ARCHIVE_REFUSALS.get(more) if form == "jsonl" else None
    run = shell(f"export {form} --players -o shared {more}", code=None if refusal else 0)
    assert_no_secret(run.out + run.err, form)
    if refusal:
        assert refusal in run.err and not Path("shared").exists()
        return
    text = text_of(Path("shared"), form)
    assert "Zoé" in text  # an empty export would prove nothing
    assert_no_secret(text, form)


def text_of(export, form):
    """Return all the text of an export: a file, a workbook, or a folder of messages."""
    if form == "pdf":
        return "\n".join(Book(export.read_bytes()).everything())
    if form == "xlsx":
        with zipfile.ZipFile(export) as book:
            return "".join(book.read(part).decode() for part in book.namelist())
    files = sorted(export.iterdir()) if export.is_dir() else [export]
    return "\n".join(file.read_text("utf-8") for file in files)


def test_the_gm_sees_the_markers_that_the_walk_looks_for(shell, planted):
    assert shell("log").out.lower().count(MARKER) > 30
    assert "7919" in shell("status").out


@pytest.mark.parametrize(
    "text", ["ZZQ", '{"after":7919}', "<b>7918</b>", "ardeur 7919 → 1", "[7919,2]"]
)
def test_the_detector_fires_however_a_secret_is_set_out(text):
    with pytest.raises(AssertionError):
        assert_no_secret(text, "")


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("form", [form for form in FORMATS if form not in ("xlsx", "pdf")])
def test_the_detector_finds_both_kinds_of_marker_in_the_gms_export(shell, planted, form):
    text = shell(f"export {form} --gm").out
    for one_kind in (text.replace("791", ""), text.lower().replace(MARKER, "")):
        with pytest.raises(AssertionError):
            assert_no_secret(one_kind, form)


def test_a_search_cannot_probe_for_a_secret(shell, planted):
    assert shell("log --players --json --grep zzq").out == ""


@pytest.mark.long
def test_a_pcs_balance_stays_true_at_every_entry(shell, planted):
    for number in range(2, planted + 1):
        gm, players = (
            shell(f"status Zoé --json --at {number} {view}").json for view in ("", "--players")
        )
        assert gm["characters"]["Zoé"]["pools"] == players["characters"]["Zoé"]["pools"]
    moves = shell("register Zoé --players --json").json_lines
    assert [move["before"] for move in moves[1:]] == [move["after"] for move in moves[:-1]]
    assert "secret.withheld" in {move["rule"] for move in moves}


def test_the_players_archive_verifies_against_a_receipt(shell, planted):
    shell("export jsonl --players -o players.jsonl")
    found = shell("verify players.jsonl --json --receipt", shell("receipt").out.strip()).json
    assert found["ok"] and found["withheld"] > planted and found["uncovered"] is None


def test_revealing_shows_an_entry_but_never_an_npcs_sheet(shell):
    shell.campaign("ardeur", "character add Dragon --npc --secret ardeur=9 theme:Feu=5")
    assert shell("status --players --json").json["characters"] == {}
    shell("reveal 2")
    dragon = shell("status --players --json").json["characters"]["Dragon"]
    assert (dragon["pools"], dragon["sheet"]) == ({}, {})


def test_an_entry_can_be_hidden_and_revealed_again(shell):
    shell.campaign("ardeur", "note oops", "hide 2")
    assert shell("explain 2 --players --json", code=1).json["refused"] == "secret.entry"
    assert shell("explain 2 --json").json["secret"] is True
    shell("reveal 2")
    assert shell("explain 2 --players --json").json["text"] == "oops"


def test_the_gm_is_told_when_a_public_entry_names_someone_secret(shell):
    shell.campaign("ardeur", "character add Dragon --npc --secret ardeur=9")
    assert "enter Dragon" in shell("act Dragon 3 --vs 2").out
    assert "(hidden): 3" in shell("log --players").out


def test_an_npcs_announced_score_and_dice_are_public_and_its_sum_is_not(shell):
    shell.campaign("drama", "character add Goule --npc Griffes=4", "roll Goule Griffes 2 --dice 5")
    told = shell("explain 3 --players --json").json
    assert (told["outcome"]["total"], told["odds"]) == (11, 0.7)
    assert [event["type"] for event in told["events"]] == ["rolled", "drama.roll-judged"]


def test_a_context_that_ends_in_secret_is_still_there_for_players(shell):
    shell.campaign("ardeur", "context add Brume MJ", "context end Brume --secret")
    assert shell("status --players --json").json["contexts"] == {"Brume": {"score": 1}}


@pytest.mark.parametrize(("option", "order"), [("", [["Goule"], ["Alex"]]), ("--secret", [])])
def test_players_see_a_public_initiative_order_without_those_they_do_not_know(shell, option, order):
    cast = "character add Alex", "character add Goule --npc", "character add Ombre --npc --secret"
    shell.campaign("drama", *cast, f"initiative Ombre Goule Alex --fixed {option}")
    assert shell("status --players --json").json["order"] == order


def test_an_amendment_keeps_secret_a_status_that_a_secret_entry_now_sets(shell):
    shell.campaign("ardeur", "character add Golem --npc ardeur=4", "lose Golem ardeur 3 --secret")
    shell('amend 2 "character add Golem --npc ardeur=2" --accept')
    assert shell("status --json").json["characters"]["Golem"]["statuses"] == ["hors-jeu"]
    for line in ("status", "log", "export jsonl"):
        assert "hors-jeu" in shell(line).out and "hors-jeu" not in shell(f"{line} --players").out
    spells = (shell(f"hors-jeu --json {view}").json["spells"] for view in ("", "--players"))
    assert list(map(len, spells)) == [1, 0]


def test_an_amendment_shows_a_status_that_a_public_entry_now_sets(shell):
    shell.campaign("ardeur", "character add Golem --npc ardeur=4", "lose Golem ardeur 3")
    shell('amend 2 "character add Golem --npc ardeur=2" --accept')
    assert shell("status --players --json").json["characters"]["Golem"]["statuses"] == ["hors-jeu"]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("change", ["rule die {}", "character set Zoé theme:Combat={}"])
def test_replacing_a_secret_value_in_public_does_not_show_it_nor_does_undoing_that(shell, change):
    lines = change.format(5), change.format("77 --secret"), change.format(10), "undo"
    shell.campaign("ardeur", "character add Zoé", *lines)
    rows = shell("export jsonl --players").json_lines[1:]
    changes = [json.loads(row["data"]) for row in rows if "key" in row.get("data", "")]
    assert 10 in (values := [v for change in changes for v in change.values()]) and 77 not in values
    for line in ("log", "explain 5", "explain 6", "rules", "status Zoé"):
        assert "77" not in shell(f"{line} --players").out


def test_a_rename_gives_the_former_name_that_its_reader_knew(shell):
    renames = "character rename Zoé zzqAlias --secret", "character rename zzqAlias Zora"
    shell.campaign("ardeur", "character add Zoé", *renames)
    assert "zzqAlias is now called Zora." in shell("log --last 1").out
    assert "Zoé is now called Zora." in shell("log --last 1 --players").out


def test_a_character_brought_back_under_a_secret_name_returns_under_the_known_one(shell):
    lines = "character rename Zoé zzqAlias --secret", "character retire zzqAlias", "undo"
    shell.campaign("ardeur", "character add Zoé ardeur=3", *lines)
    assert shell("status --players --json").json["characters"]["Zoé"]["pools"] == {"ardeur": 3}
    assert "Zoé is back" in shell("log --players").out
    for line in ("log --json", "export jsonl"):
        assert_no_secret(shell(f"{line} --players").out, line)
