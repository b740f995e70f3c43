import pytest

from tests.projections.exports.samples import MENDED, exported, request_for

OPEN = ("character add Zoé ardeur=5", "session start", "spend Zoé ardeur 1", "session start")


@pytest.mark.parametrize(
    ("lines", "in_all", "in_first"),
    [
        ((), False, False),
        (("note plot --secret",), True, False),
        (("note plot --secret", "reveal 6"), False, False),
        (("character add Golem --npc",), True, False),
        (("hide 4",), True, True),
        (("void 4 --secret --why plot",), True, True),
        (("void 4 --why slip",), False, False),
    ],
)
def test_an_export_holds_secrets_if_its_own_entries_do(given, lines, in_all, in_first):
    table = given("ardeur", *OPEN, *lines)
    assert request_for(table).holds_secrets() == in_all
    assert request_for(table, session=1).holds_secrets() == in_first
    assert not request_for(table, players=True).holds_secrets()


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("kind", ["md", "discord", "journal"])
def test_the_document_itself_says_so(given, kind):
    table = given("ardeur", *MENDED)
    assert b"For the GM only" in exported(kind, table)[:300]
    assert b"For the GM only" not in exported(kind, table, players=True)
