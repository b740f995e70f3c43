"""Prints the errors of refused commands, converts click's errors, and defines the exit codes."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from cli.terminal.app import App
from cli.terminal.directory import Listing
from cli.terminal.options import parameter_of
from cli.terminal.screen import err, out
from ledger.history.proposal import Depends
from ledger.model.names import nearest
from ledger.model.refusals import BadUsage, Refused
from projections.language import manual
from projections.language.blocks import Report
from projections.language.catalogue import Words
from projections.language.manual import spelt

DONE, REFUSED, BAD_USAGE = 0, 1, 2


def report(app: App, refusal: Refused, as_json: bool) -> int:
    """Print the error message of a refused command, and return the matching exit code."""
    with suppress(BrokenPipeError):
        (out() if as_json else err()).report(refusal_report(app, refusal), as_json)
    silence_output()
    return BAD_USAGE if isinstance(refusal, BadUsage) else REFUSED


def refusal_report(app: App, refusal: Refused) -> Report:
    """Return the error report for a refused command.

    If a correction was refused because later entries depend on it, the report lists them.
    """
    from projections.reports.refusal import Refusal  # a command that succeeds starts sooner

    if app.label:  # the chain knows nothing of the file that it is read from
        refusal.facts.setdefault("file", app.label)
    if isinstance(refusal, Depends):
        return Refusal(app.words, refusal, lambda: app.ask().consequences(refusal.found).blocks())
    return Refusal(app.words, refusal)


def end_of_options(words: Sequence[str]) -> int:
    """Return the index of the unquoted `--` after which all words are text, or else the length."""
    ends = (place for place, word in enumerate(words) if word == "--" and type(word) is str)
    return next(ends, len(words))


def own_words(words: Sequence[str]) -> Sequence[str]:
    """Return the words that may be options: those that are unquoted and come before any `--`."""
    return [word for word in words[: end_of_options(words)] if type(word) is str]


def without_json_flag(words: Sequence[str]) -> list[str]:
    """Return the words without the option `--json`, which the ledger does not know."""
    end = end_of_options(words)
    kept = (word for word in words[:end] if word != "--json" or type(word) is not str)
    return [*kept, *words[end:]]


def silence_output() -> None:
    """Flush standard output, or redirect it to the null device if that fails.

    Otherwise Python would complain, as it exits, of what it cannot flush.
    """
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def explained_usage(error: click.UsageError | BadUsage, listing: Listing, words: Words) -> BadUsage:
    """Return a usage error as a `BadUsage` that carries an example of the command."""
    mistake = error if isinstance(error, BadUsage) else _ours(error, listing, words)
    mistake.facts.setdefault("example", listing.topic().example(words))
    if mistake.rule in ("usage.missing", "usage.extra"):
        mistake.facts["listed"] = listing.name
    return mistake


def _ours(error: click.UsageError, listing: Listing, words: Words) -> BadUsage:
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
