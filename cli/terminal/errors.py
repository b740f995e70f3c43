"""Shows a refusal, ours or click's."""

from collections.abc import Iterator

import click

from cli.terminal.app import App
from cli.terminal.directory import Listing
from cli.terminal.help import example_of, spelt
from ledger.model.names import nearest
from ledger.model.refusals import BadUsage, Refused
from projections.language.blocks import Block, Line
from projections.language.catalogue import Words
from projections.language.refusals import describe, lines_of

_NOT_THE_RULES = (
    "file",
    "chain",
    "archive",
    "usage",
    "internal",
    "entry",
    "session",
    "export",
    "secret",
)


def refusal_page(refusal: Refused, app: App) -> Iterator[Block]:
    cause, *advice = lines_of(refusal, app.words)
    by_the_rules = refusal.rule.partition(".")[0] not in _NOT_THE_RULES
    kind = "unwritten" if refusal.facts.get("unwritten") else "refused" if by_the_rules else "error"
    yield Line(app.words(f"refused.frame.{kind}", cause=cause, rule=refusal.rule), "bad")
    if refusal.rule == "void.depends":
        # Only this refusal needs the reruns to be loaded.
        from ledger.games.common.amendments import Depends
        from projections.reports.whatif import whatif_page

        if isinstance(refusal, Depends):
            yield from whatif_page(refusal.found, app.narrator())
    yield from map(Line, advice)


def refusal_object(refusal: Refused, app: App) -> dict[str, object]:
    entries: dict[str, object] = {
        key: refusal.facts[key] for key in ("changed", "impossible") if key in refusal.facts
    }
    return {"refused": refusal.rule, "message": describe(refusal, app.words), **entries}


def explained_usage(error: click.UsageError | BadUsage, listing: Listing, words: Words) -> BadUsage:
    mistake = error if isinstance(error, BadUsage) else _ours(error, listing, words)
    mistake.facts.setdefault("example", example_of(listing, words))
    return mistake


def _ours(error: click.UsageError, listing: Listing, words: Words) -> BadUsage:
    parameters = {name: p for p in listing.load().params for name in p.opts}
    match error:
        case click.NoSuchOption():
            close = nearest(error.option_name, [name for name in parameters if name[0] == "-"])
            return BadUsage(
                "usage.option", "near" if close else "", text=error.option_name, choices=close
            )
        case click.MissingParameter(param=click.Parameter() as parameter):
            return BadUsage("usage.missing", parameter=spelt(parameter, words))
        case click.BadOptionUsage():
            is_flag = getattr(parameters.get(error.option_name), "is_flag", False)
            return BadUsage(
                "usage.value", "flag" if is_flag else "", option=error.option_name.lstrip("-")
            )
    return BadUsage("usage.line")
