"""The `greffier` command."""

import sys
from collections.abc import Sequence

import click

from cli.app import App, usual_language
from cli.dispatch import REFUSED, own_words, report, run
from cli.screen import err, out
from ledger.notation.kinds import read_choice
from ledger.refusals import BadUsage

_LANGUAGES = {"en": "english, anglais", "fr": "french, francais"}
_GLOBAL = {
    "-f": "file",
    "--file": "file",
    "--fichier": "file",
    "--lang": "lang",
    "--langue": "lang",
}


def main() -> None:
    greffier(prog_name="greffier", windows_expand_args=False)


class _Root(click.Command):
    """Hands every word on, since the shell and the prompt share each command's parser."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.args = list(args)
        return ctx.args


@click.command(cls=_Root, add_help_option=False)
@click.pass_context
def greffier(context: click.Context) -> None:
    context.exit(start(context.args))


def start(arguments: Sequence[str]) -> int:
    app = App(None, usual_language())
    try:
        settings, words = take_settings(arguments)
        app = App(
            settings.get("file"), read_choice(settings.get("lang", app.words.lang), _LANGUAGES)
        )
    except BadUsage as mistake:
        return report(app, mistake, "--json" in own_words(arguments))
    if words == ["--version"]:
        from importlib.metadata import version

        out().say(f"greffier {version('greffier')}")
        return 0
    try:
        return run(app, words)
    except KeyboardInterrupt:
        err().say(app.words("refused.interrupted"))
        return REFUSED
    finally:
        app.close()
        sys.stderr.flush()


def take_settings(arguments: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """`-f` and `--lang` may stand anywhere, since people add them at the end."""
    settings, words = {}, []
    left = iter(arguments)
    for word in left:
        name, equals, value = word.partition("=")
        if word == "--":
            words += [word, *left]
        elif name not in _GLOBAL:
            words.append(word)
        elif value := value if equals else next(left, ""):
            settings[_GLOBAL[name]] = value
        else:
            raise BadUsage("usage.value", option=_GLOBAL[name])
    return settings, words
