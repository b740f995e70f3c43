"""docs/format.md says what the code does."""

import json
import re

from ledger.engine.registry import RULE_SETS, commands_of
from ledger.model.records import TYPES, topics_of
from ledger.model.state import Change
from tests.faults import sql
from tests.support import ROOT

PAGE = (ROOT / "docs/format.md").read_text("utf-8")


def test_the_page_lists_each_event_that_moves_the_state_with_its_defaults():
    for rule_set in RULE_SETS:
        commands_of(rule_set)  # importing the rules registers their events
    listed = re.findall(r"^\| `([\w.-]+\.v\d+)` \|([^|]*)\|", PAGE, re.MULTILINE)
    assert {topic: re.findall("`(.+?)`", fields) for topic, fields in listed} == {
        topic: [
            name if field.is_required() else f"{name}={json.dumps(field.default)}"
            for name, field in TYPES[topic].model_fields.items()
            if name != "subject"
        ]
        for topic in topics_of(Change)
    }


def test_the_page_gives_the_tables_of_a_new_file(given):
    shown = PAGE.split("```sql")[1].split("```")[0]
    made = sql(given("ardeur").path, "SELECT sql FROM sqlite_master")
    assert shown.split() == " ".join(f"{statement};" for (statement,) in made).split()
