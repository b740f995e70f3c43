import json

import pytest
from jsonschema import Draft202012Validator

from tests.docs.reference import schema
from tests.projections.exports.samples import GAMES, MENDED, exported
from tests.support import ROOT

SCHEMA = json.loads((ROOT / "docs" / "archive.schema.json").read_text("utf-8"))


def test_the_published_schema_is_that_of_the_models():
    Draft202012Validator.check_schema(SCHEMA)
    assert schema() == SCHEMA, "run: make docs"


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [False, True])
def test_each_line_of_an_archive_is_valid_and_would_not_be_without_any_key(examples, game, players):
    validator = Draft202012Validator(SCHEMA)
    lines = list(map(json.loads, exported("jsonl", examples[game], players=players).splitlines()))
    assert all(map(validator.is_valid, lines))
    for line in lines[:4]:
        assert not any(
            validator.is_valid({k: line[k] for k in line.keys() - {key}}) for key in line
        )


def test_an_archive_restores_to_the_same_receipt_and_the_same_archive(shell):
    shell.campaign("ardeur", *MENDED)
    shell("note", "turn\u202eround \x9b31m")
    archive = shell("export jsonl").out
    assert archive.replace("\n", "").isprintable()
    shell("export jsonl -o all.jsonl")
    shell("restore all.jsonl copy.db")
    assert shell("-f copy.db receipt").out == shell("receipt").out
    assert shell("-f copy.db export jsonl").out == archive


def test_an_archive_cannot_be_of_one_session(shell):
    shell.campaign("ardeur", *MENDED)
    assert "--until" in shell("export jsonl --session 1", code=2).err


def test_a_players_archive_that_stops_early_verifies_or_is_refused(shell):
    shell.campaign("ardeur", *MENDED[:6], "hide 5", "reveal 7", "hide 6", "reveal 6")
    refused = []
    for until in range(1, 12):
        run = shell(f"export jsonl --players --until {until} -o {until}.jsonl", code=None)
        if run.code:
            assert "export.hidden" in run.err
            refused.append(until)
        else:
            shell(f"verify {until}.jsonl")
    assert refused == [5, 6, 7]
