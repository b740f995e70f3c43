"""The last entry at a table, as a reader has it."""

from projections.language.blocks import Line, Table
from projections.reports.explain import explanation
from tests.support import ask


def _last(table, players, lang):
    narrator = ask(table.campaign, players, lang).narrator
    return narrator.view.entry(table.campaign.history().last), narrator


def told(table, players=False, lang="en"):
    entry, narrator = _last(table, players, lang)
    return narrator.story(entry)


def explained(table, players=False):
    blocks = [block for part in explanation(*_last(table, players, "en")) for block in part.blocks]
    rows = [" ".join(row) for block in blocks if isinstance(block, Table) for row in block.rows]
    return "\n".join([*(block.text for block in blocks if isinstance(block, Line)), *rows])
