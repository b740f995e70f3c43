"""Runs one command line, from the shell or the prompt, and reports whatever goes wrong.

Help and writing are imported when they are needed: a reading command starts sooner.
"""

import os
from collections.abc import Sequence

import click

from cli.terminal.app import App
from cli.terminal.directory import HELP_FLAGS, LISTED, LISTINGS, Listing
from cli.terminal.errors import DONE, REFUSED, own_words, report, silence_output
from cli.terminal.screen import out
from cli.terminal.usage import explained_usage
from ledger.engine.fields import aliases
from ledger.model.names import nearest, plain
from ledger.model.refusals import BadUsage, Refused, unusable
from ledger.notation.verb_rewrites import verb_rewrites
from projections.language.manual import HELP_WORDS, find_topic

_NEWER_COMMANDS = ("verdict", "changes", "modifications", "recap", "precedemment")
"""Commands added after the first release, whose names a character may already have."""


def run(app: App, words: Sequence[str]) -> int:
    """Run one command, report any error, and return the exit code."""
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


def _dispatch(app: App, words: Sequence[str]) -> int:
    if not words or plain(words[0]) in HELP_WORDS or set(HELP_FLAGS) & set(own_words(words)):
        from cli.terminal.help import help_page

        asked = [w for w in words if w not in HELP_FLAGS and plain(w) not in HELP_WORDS]
        out().show(help_page(asked, app.words, app.system))
        return DONE
    if (found := find_topic(words, LISTED)) and not _starts_with_a_name(app, words):
        return _invoke(app, LISTINGS[found[0].verb], found[1])
    from cli.commands.writing import write

    try:
        write(app, words)
    except BadUsage as mistake:
        if mistake.rule == "usage.command":
            raise with_listed_commands(mistake, words, app) from None
        raise
    return DONE


def _starts_with_a_name(app: App, words: Sequence[str]) -> bool:
    """Return whether a line starts with a character named like a command: `Verdict gagne 2`."""
    if len(words) < 2 or plain(words[0]) not in _NEWER_COMMANDS:
        return False
    scope = app.campaign.scope()
    rule_sets = ["table", scope.state.table.card.system]
    return bool(scope.state.named(words[0])) and any(verb_rewrites(list(words), rule_sets, scope))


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
        raise explained_usage(error, listing, app.words) from None


def with_listed_commands(mistake: Refused, words: Sequence[str], app: App) -> BadUsage:
    """Return the "unknown command" error again, with suggestions in the reader's language.

    The ledger knows neither that language, nor the commands that only read.
    """
    from cli.terminal.help import all_topics

    usable = (each for each in all_topics() if each.game in ("", "table", app.system or each.game))
    own = list(dict.fromkeys(topic.name(app.words) for topic in usable))
    others = [name for topic in all_topics() for name in (topic.verb, *aliases(topic.french))]
    first = plain(words[0])
    family = [name for name in own if name.startswith(f"{first} ")]
    family = family or [name for name in others if name.startswith(f"{first} ")]
    family = family or [name for name in own if name.endswith(f" {first}")]
    close = nearest(" ".join(words[:2]), family, 0.8) or family or nearest(first, own)
    # A slip in the other language is answered in the reader's, and only if it is a small one.
    meant = (find_topic(name.split(), all_topics()) for name in nearest(first, others, 0.8))
    close = close or list(dict.fromkeys(found[0].name(app.words) for found in meant if found))
    case = "near" if close else ""
    return BadUsage("usage.command", case, text=mistake.facts["text"], choices=close)
