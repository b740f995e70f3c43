"""The `greffier` command: reads the global options, then runs the rest of the line."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cli.commands.dispatch import run
from cli.terminal.app import App, usual_language
from cli.terminal.directory import SETTINGS
from cli.terminal.errors import DONE, REFUSED, own_words, report
from cli.terminal.screen import err, out
from ledger.engine.values import read_choice
from ledger.model.refusals import BadUsage, Refused
from ledger.model.version import VERSION

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_LANGUAGES = {"en": "en, english, anglais", "fr": "fr, french, francais"}


def main() -> None:
    """Run the command line of this process, and exit with its code."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    greffier(prog_name="greffier", windows_expand_args=False)


class _Root(click.Command):
    """A click command that parses nothing, since the shell and the prompt share `run`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.args = list(args)
        return ctx.args

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        # Only a shell that is completing pays for these.
        from click.shell_completion import CompletionItem

        from cli.terminal.shells import completions

        before = [word for word in ctx.args if word != "="]  # bash cuts `--lang=fr` in three
        match SETTINGS.get(before[-1] if before else ""):
            case "file":
                return [CompletionItem(incomplete, type="file")]
            case "lang":
                return [CompletionItem(lang) for lang in _LANGUAGES if lang.startswith(incomplete)]
        try:
            return completions(*_app_and_words(before), incomplete)
        except Refused:
            return []


@click.command(cls=_Root, add_help_option=False)
@click.pass_context
def greffier(context: click.Context) -> None:
    """Run the arguments that click received, and exit with the resulting code."""
    context.exit(start(context.args))


def start(arguments: Sequence[str]) -> int:
    """Run one command line, given without the program's name, and return its exit code."""
    try:
        app, words = _app_and_words(arguments)
    except BadUsage as mistake:
        app = App(None, _language_asked(arguments))
        return report(app, mistake, "--json" in own_words(arguments))
    if words == ["--version"]:
        out().say(f"greffier {VERSION}")
        return DONE
    try:
        return run(app, words)
    except KeyboardInterrupt:
        err().say(app.words("refused.interrupted"))
        return REFUSED
    finally:
        app.close()
        sys.stderr.flush()


def _app_and_words(arguments: Sequence[str]) -> tuple[App, list[str]]:
    settings, words = take_settings(arguments)
    lang = read_choice(settings.get("lang", usual_language()), _LANGUAGES)
    return App(settings.get("file"), lang), words


def _language_asked(arguments: Sequence[str]) -> str:
    """Return the language for reporting bad global options: `--lang fr -f` is refused in French."""
    for end in range(len(arguments), 0, -1):
        with suppress(BadUsage):
            return _app_and_words(arguments[:end])[0].words.lang
    return usual_language()


def take_settings(arguments: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """Split the arguments into the global options and the other words.

    `-f` and `--lang` may stand anywhere, since people add them at the end.
    """
    settings, words = {}, []
    left = iter(arguments)
    for word in left:
        name, equals, value = word.partition("=")
        if word == "--":
            words += [word, *left]
        elif name not in SETTINGS:
            words.append(word)
        elif value := value if equals else next(left, ""):
            settings[SETTINGS[name]] = value
        else:
            raise BadUsage("usage.missing", parameter=f"{name} …")
    return settings, words
