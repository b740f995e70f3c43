"""`verify` on an archive. Each case is also put to the two verifiers of examples/."""

import random
import subprocess
import sys

import pytest

from examples import verify_archive as reference
from ledger import Campaign, Refused
from ledger.history.verification import verify_archive
from ledger.storage.archive import read_archive
from tests.faults import EVENING, flipped, lines_in, receipts_in, rewrite, withheld, write_lines
from tests.ledger.history.verify_page import open_page, submit
from tests.projections.exports.browsing import tabs  # noqa: F401
from tests.support import ROOT


@pytest.fixture
def game(shell):
    return shell.campaign("ardeur", *EVENING)


@pytest.fixture
def export(shell, game):
    def exported(*options):
        shell("export jsonl --force -o archive.jsonl", *options)
        return game.with_name("archive.jsonl")

    return exported


@pytest.fixture(params=["script", pytest.param("page", marks=pytest.mark.long)])
def check(request, capsys):
    """Return a function that verifies an archive, and asserts that examples/ agrees."""
    page = open_page(request.getfixturevalue("tabs")) if request.param == "page" else None

    def by_all(archive, *receipts):
        found = verify_archive(read_archive(archive), receipts)
        assert reference.main(archive, *receipts) == (not found.ok)
        first, *others = capsys.readouterr().out.splitlines()
        assert first == (
            f"Entry #{found.damaged} is damaged."
            if found.damaged
            else f"{found.entries} entries are sound."
        )
        if page:
            said = " ".join(submit(page, archive.read_bytes(), " ".join(receipts)))
            assert (
                f"damaged at entry #{found.damaged}."
                if found.damaged
                else f"sound through its last entry, #{found.entries}."
            ) in said
            assert said.count("receipt matches") == sum(o.startswith("Match") for o in others)
        return found

    return by_all


def other_values(value):
    if isinstance(value, int):
        return [value - 1, value + 1, str(value), None, [value], value + 2**64]
    if value in ("all", "secret", "gm"):
        return [*sorted({"all", "secret", "gm"} - {value}), [value]]
    return [value[:-1] + ("1" if value[-1] == "0" else "0"), value + " ", "", 3, [value]]


@pytest.mark.parametrize("view", [(), ("--players",)])
def test_an_archive_verifies_against_each_receipt(game, export, check, view):
    found = check(export(*view), *receipts_in(game).values())
    assert (found.ok, found.covered, bool(found.withheld)) == (True, 7, bool(view))


@pytest.mark.parametrize("view", [(), ("--players",)])
@pytest.mark.long
def test_changing_any_field_of_any_line_fails(export, check, view):
    lines = lines_in(archive := export(*view))
    for index, line in enumerate(lines[1:], 1):
        changes = [line | {key: new} for key, old in line.items() for new in other_values(old)]
        changes += [{key: line[key] for key in line if key != gone} for gone in line]
        for changed in (*changes, line | {"more": 1}, [], None):
            found = check(write_lines(archive, [*lines[:index], changed, *lines[index + 1 :]]))
            # Players cannot tell where the secret entry 5 ends, so it is not vouched for.
            assert found.damaged == line["entry"] or (view, found.damaged) == (("--players",), 5)


def test_a_header_that_disagrees_with_the_lines_fails(export, check):
    header, *rows = lines_in(archive := export())
    for change in ({"campaign": "0" * 32}, {"entries": 6}, {"rows": 1}, {"rows": 0, "entries": 0}):
        assert not check(write_lines(archive, [header | change, *rows])).ok
    assert check(write_lines(archive, [header | {"rows": 0, "entries": 0}])).damaged == 1


def test_a_value_cannot_be_slipped_in_under_a_repeated_key(export, check):
    archive = export()
    archive.write_bytes(archive.read_bytes().replace(b'"data":', rb'"d\u0061ta":"forged","data":'))
    assert check(archive).damaged == 1


def test_lines_that_are_missing_repeated_or_swapped_fail(export, check):
    lines = lines_in(archive := export())
    for index in range(1, len(lines)):
        before, line, after = lines[:index], lines[index], lines[index + 1 :]
        assert check(write_lines(archive, before)).damaged == line["entry"]
        assert check(write_lines(archive, [*before, *after])).damaged == line["entry"]
        assert not check(write_lines(archive, [*before, line, line, *after])).ok
        if after:
            assert not check(write_lines(archive, [*before, after[0], line, *after[1:]])).ok


def test_an_archive_is_restored_exactly_when_it_verifies(export, check, tmp_path):
    archive, chance = export(), random.Random(4)
    data = archive.read_bytes()
    start = data.index(b"\n") + 1
    spots = [chance.randrange(start, len(data) - 1) for _ in range(20)]
    damaged = [data + b"junk\n", data.replace(b'"entries":7', b'"entries":8')]
    for bad in (*damaged, *(flipped(data, at) for at in spots), *(data[:at] for at in spots)):
        archive.write_bytes(bad)
        with pytest.raises(Refused, match=r"archive\.damaged") as refused:
            Campaign.restore(archive, tmp_path / "new.greffier")
        assert refused.value.facts["entry"] == check(archive).damaged
    assert sorted(path.name for path in tmp_path.iterdir()) == ["archive.jsonl", "game.greffier"]


def test_a_cut_or_rehashed_archive_passes_without_a_receipt_and_fails_with_one(game, export, check):
    receipt = receipts_in(game)[7]
    assert check(cut := export("--players", "--until", "6")).ok
    assert list(check(cut, receipt).receipts.values()) == ["missing"]
    rewrite(game, lambda row: row._replace(data=row.data.replace(b"ambush", b"picnic")))
    assert check(rewritten := export("--players")).ok
    assert list(check(rewritten, receipt).receipts.values()) == ["differs"]


def test_a_public_event_cannot_be_passed_off_as_secret(game, export, check):
    lines, receipt = lines_in(archive := export("--players")), receipts_in(game)[7]
    public = [(at, line) for at, line in enumerate(lines) if line.get("audience") == "all"]
    assert len(public) > 10
    for at, line in public:
        for audience in ("all", "secret", "gm"):
            passed_off = withheld(line) | {"audience": audience}
            write_lines(archive, [*lines[:at], passed_off, *lines[at + 1 :]])
            found = check(archive, receipt)
            assert (found.ok, found.covered, found.unexplained) == (False, 0, audience == "all")


def test_an_entry_hidden_afterwards_is_withheld_and_named(shell, game, export, check):
    receipt = receipts_in(game)[7]
    shell("hide 4")
    found = check(archive := export("--players"), receipt)
    assert (found.ok, found.hidden) == (True, [4])
    assert "bribe" not in archive.read_text("utf-8")
    assert "#4 was entered in public" in shell("verify", archive).out
    *lines, hiding = lines_in(archive)
    assert check(write_lines(archive, [*lines, withheld(hiding)])).damaged == 4
    assert "no record of its being hidden" in shell("verify", archive, code=1).out


SAME_ROWS = {
    "byte order mark": lambda data: b"\xef\xbb\xbf" + data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "blank lines": lambda data: data.replace(b"\n", b"\n \t\n"),
    "no last newline": lambda data: data.rstrip(),
    "escapes": lambda data: data.replace("🎲".encode(), rb"\ud83c\udfb2"),
}
OTHER_ROWS = {
    "lone surrogate": lambda data: data.replace("\ufffd".encode(), rb"\ud800"),
    "invalid UTF-8": lambda data: data.replace("é\ufffd".encode(), b"\xe9\xef\xbf\xbd"),
    "cut character": lambda data: data + b"\xc3",
    "decomposed accent": lambda data: data.replace("é\ufffd".encode(), "e\u0301\ufffd".encode()),
    "late byte order mark": lambda data: data + b"\xef\xbb\xbf\n",
    "second data": lambda data: data.replace(b',"salt"', b',"data":"{}","salt"'),
    "prototype": lambda data: data.replace(b',"salt"', b',"__proto__":1,"salt"'),
    "list as audience": lambda data: data.replace(b'"audience":"all"', b'"audience":["all"]'),
}


def test_only_edits_that_leave_the_rows_as_they_were_pass(shell, export, check):
    shell("note", "é\ufffd🎲")
    data = (archive := export()).read_bytes()
    for name, edit in (SAME_ROWS | OTHER_ROWS).items():
        assert edit(data) != data, name
        archive.write_bytes(edit(data))
        assert check(archive).ok == (name in SAME_ROWS), name


def test_the_gms_archive_may_withhold_nothing(export, check):
    header, *rows = lines_in(archive := export("--players"))
    assert check(write_lines(archive, [header | {"view": "gm"}, *rows])).damaged == 1


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("game_name", ["ardeur", "drama", "orpheus"])
def test_the_short_verifier_needs_nothing_installed(shell, examples, game_name):
    campaign = examples[game_name]
    shell("export jsonl --players -o players.jsonl -f", campaign)
    receipt = shell("receipt -f", campaign).out.strip()
    for file in (campaign, "players.jsonl"):
        command = [sys.executable, "-I", "-S", ROOT / "examples/verify_archive.py", file, receipt]
        assert f"Match: {receipt}" in subprocess.check_output(command, text=True)
