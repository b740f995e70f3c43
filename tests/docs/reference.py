"""Writes docs/commands.md from `--help`, and docs/archive.schema.json from the archive's models."""

import io
import json

from pydantic import TypeAdapter

from cli.terminal.directory import TASKS
from cli.terminal.help import page_of, topics_for
from cli.terminal.screen import Screen
from ledger.engine.registry import GAMES
from ledger.storage.archive import Header, Shown, Withheld
from projections.language import manual
from projections.language.blocks import Table
from projections.language.catalogue import Words
from projections.language.manual import topics_in
from tests.support import ROOT

PAGE = ROOT / "docs" / "commands.md"
SCHEMA = ROOT / "docs" / "archive.schema.json"
ENGLISH, FRENCH = Words("en"), Words("fr")

OPENING = """\
# Commands

<!-- Written by `make docs` from `--help`. -->

`greffier [-f FILE] [--lang en|fr] COMMAND …`. Each heading gives the French spelling too, and
`--lang fr` gives this help in French. Exit codes and JSON keys are in [scripting.md](scripting.md).

Every command that writes an entry also takes:
"""


def fenced(blocks):
    shown = io.StringIO()
    Screen(shown).show(blocks)
    return f"```text\n{shown.getvalue()}```\n"


def text():
    any_one = topics_in("table")[0]
    common = filter(any_one.is_common, any_one.form().options)
    rows = [
        (manual.spelt(option, ENGLISH), any_one.option_help(option, ENGLISH)) for option in common
    ]
    parts = [OPENING, fenced([Table(rows)])]
    groups = {ENGLISH(f"help.task.{task}"): topics_for(task) for task in TASKS}
    groups |= {game.title(): topics_in(game) for game in GAMES}
    for title, topics in groups.items():
        parts.append(f"## {title}\n")
        for topic in topics:
            names = dict.fromkeys(topic.name(words) for words in (ENGLISH, FRENCH))
            parts += [f"### {' · '.join(names)}\n", fenced(page_of(topic, ENGLISH, common=False))]
    return "\n".join(parts)


def schema():
    """What each line of an archive is valid against."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A line of a Greffier archive",
        "description": "The first line is a Header. Each other is Shown, or else Withheld.",
        **TypeAdapter(Header | Shown | Withheld).json_schema(),
    }


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
    SCHEMA.write_text(json.dumps(schema(), indent=2) + "\n", "utf-8")
