"""The commands that only read the campaign and print one report."""

import click

from cli.terminal import options
from cli.terminal.progress import progress
from projections.language.blocks import Report
from projections.queries import Queries

_who = options.argument("who", options.CHARACTER, required=False)

status = options.query(
    Queries.status, options.argument("name", options.CHARACTER, required=False), options.at
)
log = options.query(
    Queries.log,
    options.session,
    options.option("who", "qui", options.CHARACTER),
    options.option("grep", "chercher", options.TEXT),
    options.option("last", "derniers", options.COUNT),
    options.until,
)
explain = options.query(Queries.explain, options.argument("entry", options.ENTRY, required=False))
register = options.query(
    Queries.register,
    options.argument("name", options.CHARACTER),
    options.argument("pool", options.Value("pool"), required=False),
    options.until,
)
debts = options.query(Queries.debts, _who)
hors_jeu = options.query(Queries.hors_jeu, _who)
rules = options.query(Queries.rules)
sessions = options.query(Queries.sessions)
list_cast = options.query(Queries.cast)


@options.query
@click.argument("words", type=options.TEXT, nargs=-1, required=True)
def find(ask: Queries, words: tuple[str, ...]) -> Report:
    """Search the story for these words."""
    with progress(ask.narrator.words("story.find.progress"), ask.last) as watch:
        return ask.find(words, watch)


@options.query
@click.argument("name", type=options.CHARACTER, nargs=-1, required=True)
def sheet(ask: Queries, name: tuple[str, ...]) -> Report:
    """Show a character's sheet."""
    return ask.sheet(" ".join(name))
