"""Writes the table of rules in each game's page, from the English catalogue."""

from pathlib import Path

from ledger.engine.registry import GAMES
from projections.language.catalogue import section

PAGES = Path(__file__).parents[2] / "docs" / "rules"
START, END = "<!-- rules: written by `make docs` -->", "<!-- end of rules -->"
SOURCES = {
    "text": "Text",
    "published": "Published",
    "departure": "Departure",
    "ruling": "Ruling",
    "ledger": "Greffier",
}


def rule_ids(game, lang="en"):
    keys = (key.split(".") for key in section(lang, game))
    return list(dict.fromkeys(f"{game}.{key[2]}" for key in keys if key[1] == "rule"))


def wording_of(rule, lang="en"):
    """The rule's name, and what each source says of it."""
    game, _, name = rule.partition(".")
    start = f"{game}.rule.{name}."
    found = section(lang, game).items()
    return {key.removeprefix(start): text for key, text in found if key.startswith(start)}


def table_of(game):
    rows = ["| Rule | What it says |", "|---|---|"]
    for rule in rule_ids(game):
        said = wording_of(rule)
        parts = [f"**{label}:** {said[key]}" for key, label in SOURCES.items() if key in said]
        rows.append(f"| `{rule}`<br>{said['name']} | {'<br>'.join(parts)} |")
    return "\n".join(rows)


def current_page(game):
    before, _, rest = (PAGES / f"{game}.md").read_text("utf-8").partition(START)
    return f"{before}{START}\n{table_of(game)}\n{END}{rest.partition(END)[2]}"


if __name__ == "__main__":
    for game in GAMES:
        (PAGES / f"{game}.md").write_text(current_page(game), "utf-8")
