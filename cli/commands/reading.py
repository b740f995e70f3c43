"""The commands that ask one question of the books."""

from typing import Any

from cli.terminal import options
from projections.language.blocks import Report
from projections.queries import Queries


@options.query
@options.argument("name", options.CHARACTER, required=False)
@options.at
def status(ask: Queries, name: str | None) -> Report:
    return ask.status(name)


@options.query
@options.session
@options.option("who", "qui", options.CHARACTER)
@options.option("grep", "chercher", options.TEXT)
@options.option("last", "derniers", options.COUNT)
@options.until
def log(ask: Queries, **filters: Any) -> Report:
    return ask.log(**filters)


@options.query
@options.argument("entry", options.ENTRY)
def explain(ask: Queries, entry: int) -> Report:
    return ask.explain(entry)


@options.query
@options.argument("name", options.CHARACTER)
@options.argument("pool", options.Value("pool"), required=False)
@options.until
def register(ask: Queries, name: str, pool: str | None) -> Report:
    return ask.register(name, pool)


@options.query
def debts(ask: Queries) -> Report:
    return ask.of_a_game("debts")


@options.query
def hors_jeu(ask: Queries) -> Report:
    return ask.of_a_game("hors-jeu")


@options.query
def rules(ask: Queries) -> Report:
    return ask.rules()
