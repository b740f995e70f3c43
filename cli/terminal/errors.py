"""Prints the errors of refused commands, finds a line's options, and defines the exit codes."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from cli.terminal.app import App
from cli.terminal.screen import err, out
from ledger.history.proposal import Depends
from ledger.model.refusals import BadUsage, Refused
from projections.language.blocks import Report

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
