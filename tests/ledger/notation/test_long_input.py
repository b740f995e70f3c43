"""Long lines and files take bounded work. Work is counted in lines of Python run, never timed."""

import sys
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import pytest

from ledger import Refused
from ledger.model.limits import FORMULA_LENGTH, LINE_LENGTH, NAME_LENGTH
from ledger.notation.files import lines_of, numbered_lines
from ledger.notation.tokens import is_comment

CAST = "character add Théo drama=3 Volonté=3", 'character add "Frère Bastien" drama=1'
PROSE = "il passe par la porte de derrière et le secret de Frère Bastien ne dort pas dans la cave"


def steps_of(work, most):
    """Count the lines of Python that `work` runs, and fail as soon as they pass `most`."""
    steps, earlier = 0, sys.gettrace()

    def count(frame, event, argument):
        nonlocal steps
        steps += 1
        assert steps <= most
        return count

    sys.settrace(count)
    try:
        with suppress(Refused):
            work()
    finally:
        sys.settrace(earlier)
    return steps


def filled(start, text, length=LINE_LENGTH):
    return " ".join([start, *islice(cycle(text.split()), length)])[:length].rpartition(" ")[0]


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("text", "length"), [("a", LINE_LENGTH), (PROSE, 8000)], ids=["a", "prose"]
)
def test_a_very_long_bare_reason_is_understood(given, text, length):
    table = given("drama", *CAST)
    line = filled("gain Théo drama 1 --why", text, length)
    why = table.campaign.execute(line).command.why
    assert why == line.partition("--why ")[2]


def test_the_work_grows_no_faster_than_the_line(given):
    campaign = given("drama", *CAST).campaign
    short, long = (filled("gagner Théo 1 pourquoi", "a", length) for length in (500, 2000))
    campaign.execute(short)
    steps = steps_of(lambda: campaign.execute(short), 1_000_000)
    assert steps < steps_of(lambda: campaign.execute(long), 4 * steps)


@pytest.mark.long
@pytest.mark.parametrize(
    ("start", "text"),
    [
        ("gagner Théo 1 pourquoi" + " secret a" * 9, "a"),
        ("roll Théo", "x3"),
        ("roll Théo", "secret"),
        ("gagner Théo 1 pourquoi", "--why a"),
        ("character add", PROSE),
    ],
    ids=["many rewrites", "repeats", "flags", "options", "prose"],
)
def test_a_search_is_bounded(given, start, text):
    campaign = given("drama", *CAST).campaign
    assert steps_of(lambda: campaign.execute(filled(start, text)), 20_000_000)


@pytest.mark.long
def test_the_line_of_an_amendment_is_searched_once(given):
    campaign = given("drama", *CAST, "note rain").campaign
    line = filled("gain Personne 1 pourquoi secret a secret", "a", 1000)
    steps_of(lambda: campaign.execute(line), 5_000_000)  # fills the caches
    steps = steps_of(lambda: campaign.execute(line), 5_000_000)
    assert steps_of(lambda: campaign.execute(f"amend 4 {line}"), 1.5 * steps)


@pytest.mark.parametrize("start", ["amend 2 ", "insert 2 ", "amend 2 insert 2 "])
def test_an_amendment_of_an_amendment_is_refused_at_any_depth(given, start):
    table = given("drama", *CAST)
    for times in (2, 9000 // len(start)):
        assert table.refusal(f"{start * times}note rain") == "void.line"


def test_a_formula_may_be_longer_than_a_name(given):
    table = given("free", "character add Ana")
    formula = "1d6" + "+1" * ((FORMULA_LENGTH - 3) // 2)
    assert len(formula) > NAME_LENGTH
    assert table.outcome(f"roll Ana {formula} --dice 2", "total") == 100
    assert table.refusal(f"roll Ana {formula}+1 --dice 2") == "limit.formula"


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("blank", ["\n", " \r\n", "# no\n"])
def test_blank_lines_cost_next_to_nothing(shell, blank):
    shell.campaign("drama")
    Path("notes.txt").write_bytes(f"{blank * 500_000}nonsense".encode())
    assert "500001" in shell("record notes.txt", code=None).err.replace(",", "")
    assert steps_of(lambda: shell("record notes.txt", code=None), 250_000)


def test_a_spreadsheet_of_blank_lines_is_refused_before_it_is_parsed(shell):
    shell.campaign("drama")
    Path("cast.csv").write_text("Nom,Force\n" + "\n" * 500_000)
    assert "limit.cells" in shell("character import cast.csv --json", code=1).out
    assert steps_of(lambda: shell("character import cast.csv", code=1), 250_000)


def test_skipping_blank_lines_keeps_every_other_line_and_its_number():
    text = "a\r\n\n  # no\r- b # c\u2028---\n> d\v\x85 \n- # no\n" * 3 + "# no\n" * 1500 + "_e"
    kept = [(n, line) for n, line in numbered_lines(text) if not is_comment(line)]
    assert kept == [(n, line) for n, line in enumerate(lines_of(text), 1) if not is_comment(line)]
    assert len(kept) == 10
