"""The commands that only read the campaign and print one report."""

from typing import Any

import click

from cli.terminal import options
from cli.terminal.progress import progress
from projections.language.blocks import Report
from projections.queries import Queries


@options.query
@options.argument("name", options.CHARACTER, required=False)
@options.at
def status(ask: Queries, name: str | None) -> Report:
    """Show the current pools and statuses of everyone, or of one character."""
    return ask.status(name)


@options.query
@options.session
@options.option("who", "qui", options.CHARACTER)
@options.option("grep", "chercher", options.TEXT)
@options.option("last", "derniers", options.COUNT)
@options.until
def log(ask: Queries, **filters: Any) -> Report:
    """List the entries that match the filters."""
    return ask.log(**filters)


@options.query
@options.argument("entry", options.ENTRY, required=False)
def explain(ask: Queries, entry: int | None) -> Report:
    """Show how an entry's result was worked out. The default is the latest."""
    return ask.explain(entry)


@options.query
@options.argument("name", options.CHARACTER)
@options.argument("pool", options.Value("pool"), required=False)
@options.until
def register(ask: Queries, name: str, pool: str | None) -> Report:
    """List each change to a character's pools."""
    return ask.register(name, pool)


@options.query
@options.argument("name", options.CHARACTER, required=False)
def debts(ask: Queries, name: str | None) -> Report:
    """Show the debts of Points Drama."""
    return ask.debts(name)


@options.query
@options.argument("name", options.CHARACTER, required=False)
def hors_jeu(ask: Queries, name: str | None) -> Report:
    """List each time that a character was hors-jeu."""
    return ask.hors_jeu(name)


@options.query
def rules(ask: Queries) -> Report:
    """List the house rules and their values."""
    return ask.rules()


@options.query
def sessions(ask: Queries) -> Report:
    """List the sessions."""
    return ask.sessions()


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


@options.query
def list_cast(ask: Queries) -> Report:
    """List the characters."""
    return ask.cast()
