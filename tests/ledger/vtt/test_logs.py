import io

import pytest

from ledger import Refused
from ledger.vtt.formulas import formula_of
from ledger.vtt.logs import read_log
from projections.api import describe
from tests.chat_logs import CHAT, card, foundry, foundry_db, one_evening, roll20_page

LOGS = one_evening()


@pytest.mark.parametrize("name", LOGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_format_is_told_from_the_content_however_it_was_saved(name, encoding, end):
    log = read_log(io.BytesIO(f"\n {LOGS[name]}\n".replace("\n", end).encode(encoding)))
    assert [(roll.speaker, roll.dice, roll.secret) for roll in log.rolls] == [
        ("Zoé", ((10, 7), (10, 3)), False),
        ("Inès", ((6, 2),), True),
        ("Zoé", ((10, 9),), False),
    ]
    assert not log.skipped
    assert CHAT not in repr(log)


@pytest.mark.parametrize(
    ("text", "rule", "case"),
    [
        (LOGS["messages.json"][:-30], "import.damaged", "line"),
        ('[{"_id":' + "[" * 100_000, "import.damaged", ""),
        (LOGS["msgdata.html"][:-60], "import.damaged", ""),
        (LOGS["messages.db"] + "\0" * 50, "import.damaged", "line"),
        ('{"$$deleted":true,"_id":"a"}', "import.empty", ""),
        ("[]", "import.empty", ""),
        (roll20_page(), "import.empty", ""),
        (foundry_db(foundry("a")), "import.empty", ""),
        (foundry_db(foundry("a", content=card("1d6"))), "import.empty", "html"),
        (foundry_db(foundry("a", 11)), "import.empty", "unreadable"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_importing_nothing_is_never_a_success(text, rule, case):
    with pytest.raises(Refused) as refused:
        read_log(io.BytesIO(text.encode()))
    assert (refused.value.rule, refused.value.case) == (rule, case)
    assert all("\n" in describe(refused.value, lang=lang) for lang in ("en", "fr"))


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("2d6 + 3", "2d6 + 3"),
        ("2d6kh1cs>5", "2d6kh1cs>5"),
        ("floor((2d6 + 1) / 2)", "floor((2d6 + 1) / 2)"),
        ("{1d6, 1d6}kh", "{1d6, 1d6}kh"),
        ("2d6[poison] + 1[the traitor's ring]", "2d6 + 1"),
        ("2d6+1 for the traitor", "2d6+1"),
        ("2d6 3 goblins", "2d6"),
        ("2d6 - 1st try", "2d6"),
        ("2d6, fire", "2d6"),
        ("2d6smash", "2d6"),
        ("(1d6 + @traitor) + 1d6", "2d6"),
        ("the traitor rolls 2d6", "2d6"),
        ("1d6+" * 100 + "1", "2d6"),
        (None, "2d6"),
    ],
)
def test_a_formula_keeps_its_arithmetic_and_none_of_its_words(written, kept):
    assert formula_of(written, [(6, 1), (6, 2)]) == kept
