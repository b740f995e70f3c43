"""Writes docs/commands.md from `--help`, and docs/archive.schema.json from the archive's models."""

import json

from pydantic import TypeAdapter

from cli.terminal.directory import TASKS
from cli.terminal.help import topics_for
from ledger.engine.registry import GAMES
from ledger.storage.archive import Header, Shown, Withheld
from projections.language import manual
from projections.language.catalogue import Words
from projections.language.manual import topics_in
from tests.support import ROOT

PAGE = ROOT / "docs" / "commands.md"
SCHEMA = ROOT / "docs" / "archive.schema.json"
ENGLISH, FRENCH = Words("en"), Words("fr")

OPENING = """\
# Commands

<!-- Written by `make docs` from `--help`. -->

`greffier [-f FILE] [--lang en|fr] COMMAND …`. Each command's French name follows it.
`greffier help COMMAND` adds an example, and speaks French with `--lang fr`. A game's command may be
preceded by the game's name. An option that is only named is as last described above.
[Scripting](scripting.md) says which commands take `--json`.

Every command that writes an entry also takes:
"""


def own_options(topic):
    return [o for o in topic.form().options if not topic.is_common(o) and o.names[0] != "json"]


def described(topic, options, meanings):
    """A line for each option that `meanings` does not hold yet, then one that names the others."""
    lines, known = [], []
    for option in options:
        name = f"--{manual.name_of(option, ENGLISH)}"
        line = f"`{manual.spelt(option, ENGLISH)}` {topic.option_help(option, ENGLISH)}"
        if meanings.get(name) == line:
            known.append(f"`{name}`")
        else:
            lines.append(line)
        meanings[name] = line
    return [*lines, ", ".join(known)] if known else lines


def row(topic, meanings):
    command = f"`{topic.usage(ENGLISH)}`"
    if topic.name(FRENCH) != topic.name(ENGLISH):
        command += f"<br> *{topic.name(FRENCH)}*"
    does = "<br> ".join([topic.summary(ENGLISH), *described(topic, own_options(topic), meanings)])
    return "| {} | {} |".format(*(cell.replace("|", "\\|") for cell in (command, does)))


def text():
    any_one, meanings = topics_in("table")[0], {}
    common = filter(any_one.is_common, any_one.form().options)
    lines = [OPENING, *(f"- {line}" for line in described(any_one, common, meanings))]
    groups = {ENGLISH(f"help.task.{task}"): topics_for(task) for task in TASKS}
    groups |= {game.title(): topics_in(game) for game in GAMES}
    for title, topics in groups.items():
        lines += ["", f"## {title}", "", "| Command | Does |", "|---|---|"]
        lines += [row(topic, meanings) for topic in topics]
    return "\n".join(lines) + "\n"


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
