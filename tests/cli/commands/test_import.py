import time
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.vtt.logs import log_in
from ledger.writing.imports import LogImport
from tests.chat_logs import (
    CHAT,
    COIN,
    EVENING,
    card,
    copy_world,
    drawn_dice,
    foundry,
    foundry_inline,
    foundry_roll,
    one_evening,
    save_foundry,
    shown,
)

ROLL = "roll Alex Force Force --dice"
EVENING_LOG = (
    foundry("a", 7),
    foundry("b", 3, 4, who="Inès"),
    foundry("whisper", 9, who="Traitor", whisper=["gm"]),
    foundry("c", 2, sides=6, at=EVENING + 86_400_000),
)


@pytest.fixture
def table(shell):
    """Entry 4 imported @1 to @4."""
    shell.campaign("drama", "character add Alex drama=5 Force=3", "character add Noor Force=2")
    shell("import", save_foundry(*EVENING_LOG))
    return shell


@pytest.fixture(autouse=True)
def in_paris():
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change its time zone")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1")
        time.tzset()
        yield
    time.tzset()


def ids(shell, options=""):
    return [roll["id"] for roll in shell(f"rolls --json {options}").json_lines]


def counts(run):
    return [run.json[key] for key in ("rolls", "dice", "known", "unreadable")]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(("name", "log"), one_evening().items(), ids=one_evening())
def test_an_import_is_one_entry_that_moves_no_pool_and_keeps_no_chat(shell, name, log):
    campaign = shell.campaign("drama", "character add Alex drama=5")
    before = shell("status --json").json
    Path(name).write_text(log, "utf-8")
    assert counts(shell(f"import {name} --json")) == [3, 4, 0, 0]
    assert shell("status --json").json == before | {"entry": 3}
    assert CHAT.encode() not in campaign.read_bytes()
    shell("audit")


def test_importing_again_adds_only_what_is_new(table):
    save_foundry(*EVENING_LOG, foundry("d", 1, 1))
    assert counts(table("import messages.db --json")) == [1, 2, 4, 0]
    assert ids(table) == [1, 2, 3, 5, 4]


def test_an_import_with_nothing_new_succeeds_and_writes_no_entry(table):
    receipt = table("receipt").out
    assert counts(table("import messages.db --json")) == [0, 0, 4, 0]
    assert "Nothing new: 4 rolls" in table("import messages.db").out
    assert table("receipt").out == receipt


def test_whatever_was_skipped_is_counted_and_named(table):
    save_foundry(foundry("d", 1), *(foundry(f"bad{n}", 11) for n in range(25)))
    said = table("import messages.db").out
    assert "25 messages are skipped" in said
    assert "line 2, message bad0, Zoé, 2026-03-14 21:00" in said
    assert "and 5 more" in said
    skipped = table("import messages.db --json").json["skipped"]
    assert [each["message"] for each in skipped] == [f"bad{n}" for n in range(25)]


def test_a_log_with_no_readable_roll_is_refused_and_names_what_it_skipped(table):
    receipt = table("receipt").out
    save_foundry(foundry("card", content=card("1d8")))
    said = table("import messages.db", code=1).err
    assert "HTML" in said and "message card" in said and "Nothing was recorded" in said
    refusal = table("import messages.db --json", code=1).json
    assert (refusal["refused"], refusal["unreadable"]) == ("import.empty", 1)
    assert table("receipt").out == receipt


def test_an_import_takes_a_reason_and_a_recorder(table):
    table("importer --pourquoi samedi --par Inès", save_foundry(foundry("d", 1)))
    entry = table("explain 5 --json").json
    assert (entry["verb"], entry["why"], entry["by"]) == ("import", "samedi", "Inès")


@pytest.mark.parametrize("option", ["--why", "--by"])
@pytest.mark.parametrize("text", [" ", "\udce9"], ids=ascii)
def test_an_empty_or_undecodable_reason_or_recorder_is_bad_usage(table, option, text):
    assert "usage." in table("import messages.db", option, text, code=2).err


def test_a_world_is_imported_with_its_names_and_nothing_else_of_its_users(shell):
    campaign = shell.campaign("drama")
    assert counts(shell("import --json", copy_world())) == [42, 42, 0, 0]
    speakers = {roll["speaker"] for roll in shell("rolls --json").json_lines}
    assert speakers == {"Zoé", "Golem d’os", "Inès"}
    assert b"HASH" not in campaign.read_bytes()
    assert counts(shell("import quais/data/messages.db --json")) == [0, 0, 42, 0]


@pytest.mark.parametrize(("lang", "said"), [("en", "folder lacks"), ("fr", "Il manque")])
def test_a_world_that_lacks_a_file_says_so_even_if_no_roll_is_left(table, lang, said):
    store = copy_world() / "data" / "messages"
    (journal,) = store.glob("*.log")
    journal.unlink()
    assert f"{said} {journal.name}" in table(f"--lang {lang} import quais").out
    warnings = table("import quais --json").json["warnings"]
    assert warnings == [{"warning": "missing", "file": journal.name}]
    for path in store.glob("*.ldb"):
        path.unlink()
    assert said in table(f"--lang {lang} import quais", code=1).err


def test_dice_that_are_left_out_of_a_roll_are_named(table):
    save_foundry(foundry("toss", rolls=[foundry_roll(4), COIN]))
    said = table("import messages.db").out
    assert "a coin" in said and "message toss" in said
    done = table("import messages.db --json").json
    assert [(each["message"], each["reason"]) for each in done["partial"]] == [("toss", "coin")]
    assert (done["known"], done["skipped"]) == (1, [])


def test_a_known_roll_that_now_has_other_dice_is_named_and_stays_as_it_was(table):
    save_foundry(foundry("a", 7, content=foundry_inline(2)), EVENING_LOG[1])
    assert "(@1). To take the log as it now is, void #4" in table("import messages.db").out
    assert table("rolls --json").json_lines[0]["faces"] == [7]
    table("void 4")
    assert table("import messages.db --json").json["changed"] == []
    assert table("import messages.db --json").json["changed"] == []
    assert table("rolls --json").json_lines[0]["faces"] == [7, 2]


def test_a_gm_whom_the_first_release_stored_with_the_mark_is_one_speaker(shell):
    page = shown("-a", drawn_dice(1), "Alex (GM)")
    old = log_in(page, "log")
    old.rolls[0] = old.rolls[0].model_copy(update={"speaker": "Alex (GM)"})
    with Campaign.open(shell.campaign("drama")) as campaign:
        campaign.write(LogImport(old, "log").fill)
    Path("chat.html").write_text(page + shown("-b", drawn_dice(2)))
    assert counts(shell("import chat.html --json")) == [1, 1, 1, 0]
    assert ids(shell, "--speaker Alex") == [1, 2]


def test_rolls_are_listed_by_time_whatever_the_order_of_the_imports(table):
    table("import", save_foundry(foundry("earlier", 1, at=EVENING - 1000)))
    stamps = ["March 14, 2026 8:30PM", "March 14, 2026 9:30PM", "7:00AM"]  # 21:00 is @1 to @3
    page = "".join(shown(f"-{n}", drawn_dice(1), "Zoé", at) for n, at in enumerate(stamps))
    Path("chat.html").write_text(page, "utf-8")
    table("import chat.html")
    assert ids(table) == [6, 5, 1, 2, 3, 7, 4, 8]
    assert ids(table, "--last 3") == [7, 4, 8]
    assert len(ids(table, "--last 9")) == 8


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ("--speaker zoe", [1, 4]),
        ("--qui in", [2]),
        ("--die d6", [4]),
        ("--de 10", [1, 2, 3]),
        ("--date 2026-03-15", [4]),
        ("--last 2", [3, 4]),
        ("--last 0", []),
        ("--unused", [2, 3, 4]),
        ("--libres --de d10 --derniers 1 --joueurs", [2]),
    ],
)
def test_rolls_are_filtered(table, options, chosen):
    table(f"{ROLL} @1")
    assert ids(table, options) == chosen


def test_a_filter_that_names_nothing_is_refused(table):
    assert table("rolls --speaker Bob --json", code=1).json["refused"] == "name.unknown"
    assert table("rolls --die d0 --json", code=2).json["refused"] == "usage.die"


def test_the_list_shows_the_id_to_type_and_what_became_of_each_roll(table):
    table(f"{ROLL} @1")
    lines = [" ".join(line.split()) for line in table("rolls").out.splitlines()]
    assert lines[1] == "@1 2026-03-14 21:00 Zoé 1d10 7 [used by #5]"
    assert lines[3] == "@3 2026-03-14 21:00 Traitor 1d10 9 [secret]"


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("typed", ["@1", "@01", "@a"])
def test_a_command_takes_its_faces_from_a_roll_and_explain_shows_their_origin(table, typed):
    assert table(f"{ROLL} {typed} --json").json["outcome"]["total"] == 13
    origin = "@1: Zoé rolled 1d10 in Foundry on 14 March 2026 at 21:00"
    assert origin in table("explain 5 --players").out
    assert "Zoé a lancé 1d10 sur Foundry le 14 mars 2026" in table("--lang fr explain 5").out


def test_a_roll_that_characters_share_is_cited_once(table):
    table("initiative Alex Noor --dice @2")
    assert table("explain 5").out.count("Inès rolled 2d10") == 1


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("typed", "rule"),
    [("@2", "dice.count"), ("@4", "dice.face")]
    + [(typed, "dice.unknown") for typed in ("@9", "@", "@é", "@" + "9" * 5000)],
    ids=lambda value: value[:12],
)
def test_a_roll_that_does_not_fit_is_refused(table, typed, rule):
    assert table(f"{ROLL} {typed} --json", code=1).json["refused"] == rule


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("release", ["undo", f'amend 5 "{ROLL} 4"'])
def test_a_roll_is_used_once_until_its_entry_gives_it_up(table, release):
    table(f"{ROLL} @1")
    assert table(f"{ROLL} @1 --json", code=1).json["refused"] == "dice.used"
    table(release)
    assert 1 in ids(table, "--unused")
    table(f"{ROLL} @1")
    table("audit")


def test_an_amendment_that_keeps_the_dice_keeps_the_roll_used(table):
    table(f"{ROLL} @1")
    table('amend 5 "roll Noor Force Force"')
    assert table("rolls --json").json_lines[0]["used_by"] == 5
    table(f"{ROLL} @1", code=1)


def test_voiding_an_import_and_making_it_again_does_not_free_a_used_roll(table):
    table(f"{ROLL} @1")
    table("void 4")
    assert ids(table) == []
    assert table(f"{ROLL} @3 --json", code=1).json["refused"] == "dice.unknown"
    table("import messages.db")
    assert ids(table, "--unused") == [2, 3, 4]
    assert table(f"{ROLL} @a --json", code=1).json["refused"] == "dice.used"
    table("audit")


def players_see(table):
    reads = ["rolls", "dice", "log", "explain 4"]
    lines = [*reads, *(f"{read} --json" for read in reads), "dice Bob", "rolls --speaker Bob"]
    lines += [f"export {form}" for form in ("jsonl", "md", "csv")]
    runs = [table(f"{line} --players", code=None) for line in lines]
    return "".join(run.out + run.err for run in runs)


def test_a_whisper_is_in_no_view_or_count_of_the_players(table):
    assert "Traitor" not in players_see(table)
    assert "3 rolls are imported" in table("log --players").out
    assert table("dice --players --json").json["d10"]["count"] == 3


def test_the_gms_export_says_that_it_holds_whispers(table):
    assert "holds secrets" in table("export jsonl").err


def test_a_secret_roll_makes_the_entry_that_uses_it_secret(table):
    assert table(f"{ROLL} @3 --json").json["secret"]
    assert table("dice --players --json").json["d10"]["faces"]["9"] == 0


def test_revealing_that_entry_shows_the_faces_and_not_the_whisper(table):
    table(f"{ROLL} @3")
    table("reveal 5")
    assert table("dice --players --json").json["d10"]["faces"]["9"] == 1
    assert "Traitor" not in players_see(table) + table("explain 5 --players").out


def test_amending_again_does_not_publish_the_faces_of_a_secret_roll(table):
    table(f"{ROLL} 1")
    assert table(f'amend 5 "{ROLL} @3" --json').json["secret"]
    assert table('amend 5 "roll Noor Force Force" --json').json["secret"]
    assert table("dice --players --json").json["d10"]["faces"]["9"] == 0


def test_players_are_not_told_that_a_secret_entry_used_a_public_roll(table):
    before = table("rolls --players").out, table("dice --players").out
    table(f"{ROLL} @1 --secret")
    assert (table("rolls --players").out, table("dice --players").out) == before


def test_an_import_of_whispers_alone_tells_players_nothing(table):
    table("import", save_foundry(foundry("d", 1, blind=True)))
    assert table("explain 5 --players --json").json["events"] == []


def test_a_secret_import_hides_all_its_rolls_until_it_is_revealed(table):
    table("import --secret", save_foundry(foundry("d", 1), foundry("e", 1, blind=True)))
    assert ids(table, "--players") == [1, 2, 4]
    assert table(f"{ROLL} @5 --json").json["secret"]
    table("reveal 5")
    assert ids(table, "--players") == [1, 2, 5, 4]


def test_hiding_an_import_hides_its_rolls(table):
    table("hide 4")
    assert ids(table, "--players") == []
    assert table(f"{ROLL} @1 --json").json["secret"]


def test_one_option_takes_several_rolls_and_each_is_used_once(table):
    table("character add Kate --system orpheus")
    faces = [face for roll in table("rolls --json").json_lines[:2] for face in roll["faces"]]
    told = table("orpheus roll Kate 3 --dice @1,r2 --json").json
    assert [event["faces"] for event in told["events"] if event["type"] == "rolled"] == [faces]
    assert [roll["used_by"] for roll in table("rolls --json").json_lines[:2]] == [told["entry"]] * 2
    assert all(f"@{roll}: " in table("explain").out for roll in (1, 2))
    assert table("dice Kate --json").json["d10"]["count"] == 3
    assert table("orpheus roll Kate 2 --dice r2 --json", code=1).json["refused"] == "dice.used"


@pytest.mark.parametrize(("typed", "rule"), [("@1,@1", "dice.used"), ("@1,@4", "dice.face")])
def test_rolls_that_cannot_go_together_are_refused(table, typed, rule):
    assert table(f"initiative Alex Noor --dice {typed} --json", code=1).json["refused"] == rule


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("roll Alex Force Force @1", "--dice @1"),
        (f"{ROLL} @2", "rolls --unused"),
        ("rolls Zoé", "rolls --who NAME"),
    ],
)
def test_a_slip_with_imported_rolls_says_what_to_type(table, line, advice):
    assert advice in table(line, code=None).err
