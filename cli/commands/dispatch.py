"""Runs one command line, from the shell or the prompt, and reports whatever goes wrong.

Help, writing and refusals are imported when they are needed: a reading command loads none.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from cli.terminal.app import App
from cli.terminal.directory import HELP_FLAGS, HELP_WORDS, Listing, find_listing, spellings
from cli.terminal.screen import err, out
from ledger.model.names import nearest, plain
from ledger.model.refusals import BadUsage, Refused, unusable

DONE, REFUSED, BAD_USAGE = 0, 1, 2


def run(app: App, words: Sequence[str]) -> int:
    """Returns the exit code."""
    try:
        return _dispatch(app, words)
    except Refused as refusal:
        return report(app, refusal, "--json" in own_words(words))
    except BrokenPipeError:
        silence_output()
        return REFUSED
    except OSError as error:
        silence_output()
        return report(app, unusable(error.filename or app.words("word.output"), error), False)
    except Exception as error:
        if os.environ.get("GREFFIER_DEBUG"):
            raise
        return report(app, Refused("internal.error", kind=type(error).__name__), False)


def own_words(words: Sequence[str]) -> Sequence[str]:
    """Those before `--`, after which nothing is an option. A quoted word is not one either."""
    before = words[: words.index("--")] if "--" in words else words
    return [word for word in before if type(word) is str]


def silence_output() -> None:
    """Else Python would complain, as it exits, of what it cannot flush."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def report(app: App, refusal: Refused, as_json: bool) -> int:
    from cli.terminal.errors import refusal_object, refusal_page

    with suppress(BrokenPipeError):
        if as_json:
            out().json(refusal_object(refusal, app))
        else:
            err().show(refusal_page(refusal, app))
    silence_output()
    return BAD_USAGE if isinstance(refusal, BadUsage) else REFUSED


def _dispatch(app: App, words: Sequence[str]) -> int:
    if not words or plain(words[0]) in HELP_WORDS or set(HELP_FLAGS) & set(own_words(words)):
        return _help(app, [w for w in words if w not in HELP_FLAGS and plain(w) not in HELP_WORDS])
    if found := find_listing(words):
        return _invoke(app, *found)
    from cli.commands.writing import write

    try:
        write(app, words)
    except BadUsage as mistake:
        if mistake.rule == "usage.command":
            raise _with_listed_commands(mistake, words, app) from None
        raise
    return DONE


def _help(app: App, asked: Sequence[str]) -> int:
    from cli.terminal.help import help_page

    out().show(help_page(asked, app.words, app.system))
    return DONE


def _invoke(app: App, listing: Listing, arguments: list[str]) -> int:
    command = listing.load()
    try:
        with command.make_context(
            listing.name, arguments, obj=app, allow_extra_args=True
        ) as context:
            if context.args:
                raise BadUsage("usage.extra", text=" ".join(context.args))
            return int(command.invoke(context) or DONE)
    except (click.UsageError, BadUsage) as error:
        from cli.terminal.errors import explained_usage

        raise explained_usage(error, listing, app.words) from None


def _with_listed_commands(mistake: BadUsage, words: Sequence[str], app: App) -> BadUsage:
    """The ledger can suggest only the commands that write."""
    from cli.terminal.help import all_topics, name_of

    known = mistake.facts.get("choices")
    names = [*(known if isinstance(known, list) else []), *spellings()]
    family = [name for name in names if name.startswith(f"{plain(words[0])} ")]
    close = family or nearest(words[0], names)
    own = {name_of(topic, app.words) for topic in all_topics()}
    close = [name for name in close if name in own] or close
    return BadUsage(
        "usage.command", "near" if close else "", text=mistake.facts["text"], choices=close
    )
