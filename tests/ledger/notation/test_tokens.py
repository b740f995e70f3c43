import pytest
from hypothesis import given as for_any
from hypothesis import strategies as st

from ledger.model.refusals import BadUsage
from ledger.notation.tokens import is_comment, join, split, split_unfinished, tidy


@pytest.mark.parametrize(
    "line",
    [
        'note "la crue"',
        "note “la crue”",
        "note ”la crue”",
        "note „la crue“",
        "note «la crue»",
        "note «\xa0la crue\xa0»",
        "note\xa0«\u202fla\xa0crue\u202f»",
        '\t  note   "la crue"  ',
        'note la" "crue',
        '\ufeffno\xadte\u200b "la crue"',
    ],
)
def test_every_kind_of_quote_and_space_gives_the_same_words(line):
    assert split(line) == ["note", "la crue"]


def test_an_apostrophe_is_a_letter():
    assert split("note l'eau d’ici") == ["note", "l'eau", "d’ici"]


def test_one_kind_of_quote_can_hold_another():
    assert split('note «il dit "non"» "et « oui »"') == ["note", 'il dit "non"', "et « oui »"]


def test_the_space_that_french_autocorrection_puts_before_a_colon_is_dropped():
    assert split("theme\xa0:Combat=3") == ["theme:Combat=3"]


@pytest.mark.parametrize("line", ['note "la crue', "note « la crue", "note “la crue »"])
def test_a_quote_left_open_is_refused(line):
    with pytest.raises(BadUsage, match=r"usage\.quote"):
        split(line)


@pytest.mark.parametrize("line", ["", "  \t", "# x", "  # x", "\ufeff  # x", "\xa0\u200b"])
def test_blank_lines_and_comments_are_no_commands(line):
    assert is_comment(line)


@for_any(st.lists(st.text("ab é\"“”„«»'-#", max_size=6), max_size=4))
def test_joined_words_are_split_back_as_they_were(words):
    assert split(join(words)) == [tidy(word) for word in words]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", ([], "", 0)),
        ("act Zo", (["act"], "Zo", 2)),
        ("act Zoé ", (["act", "Zoé"], "", 0)),
        ('act "Golem d', (["act"], "Golem d", 8)),
        ("act « Golem d", (["act"], "Golem d", 9)),
        ('act "Golem de fer" F', (["act", "Golem de fer"], "F", 1)),
    ],
)
def test_a_line_being_typed_may_end_inside_a_quote(line, expected):
    assert split_unfinished(line) == expected
