"""Converts click's usage errors into refusals, which are worded in the reader's language."""

import click

from cli.terminal.directory import Listing
from cli.terminal.options import parameter_of
from ledger.model.names import nearest
from ledger.model.refusals import BadUsage
from projections.language import manual
from projections.language.catalogue import Words
from projections.language.manual import spelt


def explained_usage(error: click.UsageError | BadUsage, listing: Listing, words: Words) -> BadUsage:
    """Return a usage error as a `BadUsage` that carries an example of the command."""
    mistake = error if isinstance(error, BadUsage) else _as_bad_usage(error, listing, words)
    mistake.facts.setdefault("example", listing.topic().example(words))
    if mistake.rule in ("usage.missing", "usage.extra"):
        mistake.facts["listed"] = listing.name
    return mistake


def _as_bad_usage(error: click.UsageError, listing: Listing, words: Words) -> BadUsage:
    parameters = {name: p for p in listing.load().params for name in p.opts}
    match error:
        case click.NoSuchOption():
            known = [f"--{manual.name_of(o, words)}" for o in listing.topic().form().options]
            close = nearest(error.option_name, known, 0.7)
            case = "near" if close else ""
            return BadUsage("usage.option", case, text=error.option_name, choices=close)
        case click.MissingParameter(param=click.Parameter() as parameter):
            return BadUsage("usage.missing", parameter=spelt(parameter_of(parameter), words))
        case click.BadOptionUsage() if not error.option_name.startswith("--"):
            return BadUsage("usage.value", "short", text=error.option_name)
        case click.BadOptionUsage():
            is_flag = getattr(parameters.get(error.option_name), "is_flag", False)
            case = "flag" if is_flag else ""
            return BadUsage("usage.value", case, option=error.option_name.lstrip("-"))
    return BadUsage("usage.line")
