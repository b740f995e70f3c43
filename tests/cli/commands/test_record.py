"""`record` writes a whole file or none of it, and never the same file twice by mistake."""

from pathlib import Path

import pytest

from ledger import Campaign
from ledger.model import limits
from ledger.writing.session_files import MOST_REPORTED, SessionFile

EVENING = [
    "character add Zoé ardeur=5 theme:Combat=3",
    "spend Zoé ardeur 1 --why bribe",
    "note The bell rings",
    "act Zoé Combat --vs 2 --mod -1",
]


@pytest.fixture(autouse=True)
def campaign(shell):
    return shell.campaign("ardeur")


def save(*lines, name="evening.txt"):
    Path(name).write_text("\n".join(lines), "utf-8")


def last(shell):
    return shell("status --json").json["entry"]


def test_each_bad_line_is_reported_with_its_place_and_nothing_is_recorded(shell, campaign):
    before = campaign.read_bytes()
    save("# notes", EVENING[0], "", "spend Zoéé ardeur 1", EVENING[2], "  spned Zoé ardeur 1")
    report = shell("record evening.txt", code=1).err.splitlines()
    assert report[0].startswith("evening.txt:4: ") and "name.unknown" in report[0]
    assert report[1:3] == ["  > spend Zoéé ardeur 1", "  Did you mean Zoé?"]
    assert report[3].startswith("evening.txt:6: ") and "spend" in report[5]
    assert campaign.read_bytes() == before


def test_json_gives_a_line_for_each_refusal_or_each_entry(shell):
    save(*EVENING, "spend Zoé ardeur 9", "expect Zoé ardeur 0")
    refusals = shell("record evening.txt --json", code=1).json_lines
    assert [(r["line"], r["refused"]) for r in refusals] == [(5, "pool.short"), (6, "pool.expect")]
    save(*EVENING, "expect Zoé ardeur 4")
    assert [e["entry"] for e in shell("record evening.txt --json").json_lines] == [2, 3, 4, 5]


@pytest.mark.long
def test_the_wrong_file_is_not_reported_to_its_end(shell):
    save(*["Once upon a time"] * 500)
    assert shell("record evening.txt", code=1).err.count("evening.txt:") == MOST_REPORTED


def test_a_dry_run_tells_the_entries_and_leaves_no_trace(shell, campaign):
    before = campaign.read_bytes()
    save(*EVENING, "session end")
    told = shell("record evening.txt --dry-run").out
    assert "#3 Zoé spends 1" in told and campaign.read_bytes() == before
    shell("record evening.txt")
    assert shell("receipt").out.strip()[:20] not in told


def test_no_die_is_invented_unless_asked(shell):
    save(EVENING[0], "act Zoé Combat --supernatural --vs 2")
    assert shell("record evening.txt --json", code=1).json["refused"] == "dice.missing"
    shell("record evening.txt --draw")
    assert "drawn" in shell("explain 3").out


def test_a_line_may_amend_one_above_it(shell):
    save(*EVENING[:2], "undo", "expect Zoé ardeur 5")
    shell("record evening.txt")
    assert shell("explain 3 --json").json["voided"]


def test_a_file_is_recorded_twice_only_on_demand(shell):
    save("note Rain", "note Wind")
    shell("record evening.txt")
    assert "record.again" in shell("record evening.txt", code=1).err
    shell("record evening.txt --again")
    assert last(shell) == 5


def test_a_copy_saved_another_way_under_another_name_is_the_same_file(shell):
    save(*EVENING)
    shell("record evening.txt")
    resaved = "\r\n\r\n".join(EVENING).replace("--why", "—why").replace("-1", "–1").upper()
    Path("copy.txt").write_bytes(f"# again\r\n{resaved}".encode("utf-16"))
    assert "record.again" in shell("record copy.txt", code=1).err


def test_a_file_that_grows_gives_only_its_new_lines(shell):
    for size in range(1, len(EVENING) + 1):
        save(*EVENING[:size], "# so far")
        (entry,) = shell("record evening.txt --json").json_lines
        assert entry["entry"] == size + 1


def test_a_bad_new_line_keeps_its_number_in_the_whole_file(shell):
    save(*EVENING, "expect Zoé ardeur 4")
    shell("record evening.txt")
    save(*EVENING, "expect Zoé ardeur 4", "spend Zoé ardeur 9")
    assert shell("record evening.txt --json", code=1).json["line"] == 6


@pytest.mark.parametrize(
    "edited",
    [
        [EVENING[0], "spend Zoé ardeur 2", *EVENING[2:]],
        ["note Forgotten", *EVENING],
        EVENING[1:],
    ],
)
def test_a_file_edited_since_it_was_recorded_is_refused(shell, edited):
    save(*EVENING)
    shell("record evening.txt")
    save(*edited)
    assert "amend" in shell("record evening.txt", code=1).err
    assert last(shell) == 5


def test_a_line_added_and_then_changed_is_an_edit_too(shell):
    for lines in (EVENING[:3], EVENING):
        save(*lines)
        shell("record evening.txt")
    save(*EVENING[:3], "act Zoé Combat --vs 3")
    assert "amend" in shell("record evening.txt", code=1).err


def test_next_weeks_notes_may_take_the_same_name(shell):
    for week in ("Rain", "Wind"):
        save(*(f"note {week} {day}" for day in range(3)), "session end", name="notes.txt")
        shell("record notes.txt")
    assert last(shell) == 9


def test_a_file_whose_entries_were_all_voided_may_be_recorded_anew(shell):
    save("note Rain", "note Wind")
    shell("record evening.txt")
    shell("void 2 3")
    assert len(shell("record evening.txt --json").json_lines) == 2


def test_standard_input_is_not_remembered(shell):
    for _ in range(2):
        shell("record -", stdin="note Rain\nnote Wind\nnote Hail")
    assert last(shell) == 7


def test_a_file_is_decided_again_if_another_writer_gets_in_first(campaign):
    tries = []
    lines = ["character add Kate --system orpheus", "orpheus roll Kate 30"]
    with Campaign.open(campaign) as mine, Campaign.open(campaign) as other:

        def interloping(typed):
            tries.append(tries or other.execute("note Meanwhile"))
            return typed

        assert mine.write(SessionFile(lines, draw=True, watch=interloping).fill).entries == range(
            3, 5
        )
    assert len(tries) == 2


def test_a_file_past_the_limit_is_refused_unread(shell):
    with Path("huge.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert "limit.file" in shell("record huge.txt", code=1).err


def test_a_line_past_the_limit_is_quoted_in_part(shell):
    save("note " + "x" * 1_000_000)
    report = shell("record evening.txt", code=1).err
    assert "limit.line" in report and len(report) < 1000


@pytest.mark.parametrize(("path", "rule"), [("gone.txt", "file.missing"), (".", "file.folder")])
def test_a_path_that_is_no_file_is_refused(shell, path, rule):
    assert rule in shell("record", path, code=1).err
